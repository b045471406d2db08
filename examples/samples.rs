//! Renders the pictures in `samples/`, and their labels.

#[path = "../tests/scene/mod.rs"]
mod scene;

use scene::{Camera, Face, Page, Print, Sheet, Variant, Variety, entries, jpeg, solution};
use serde_json::json;
use sudolens::puzzle::{Cell, Digit, Grid};

const PUZZLES: [&str; 5] = [
    "..36.8.7..6....2.....3928647....5.9...68.1.....89..4....27.....9.5.2...6.....69.3",
    "....2.4716..43.5..4....9.....32..1.6...87.2.3.4......7.........87.16.3.4..2...918",
    "...27..4..2..4.9....98......7.63.8..94....2..3.....67..84..2...7.245...8.....8.3.",
    ".8.....1..23....6..4..2...8..2.7.9..7.6..18........6..2..743......59...4...6..58.",
    "593647182687192345241835967158279436964513728732486519326751894415928673879364251",
];

fn main() -> std::io::Result<()> {
    classics()?;
    variants()
}

fn variants() -> std::io::Result<()> {
    let mut labels = String::new();
    for (file, sheet, pitch) in [
        ("6x6.jpg", Sheet::plain(Variety::Boxes(6), 1), 48.0),
        ("16x16.jpg", Sheet::plain(Variety::Boxes(16), 1), 32.0),
        ("jigsaw.jpg", Sheet::plain(Variety::Jigsaw(9), 1), 40.0),
        ("killer.jpg", Sheet::plain(Variety::Killer(9), 1), 56.0),
        ("samurai.jpg", Sheet::plain(Variety::Samurai, 1), 28.0),
    ] {
        let camera = Camera { noise: 1.5, blur: 0.6, exposure: 0.95, ..sheet.camera(pitch, 2) };
        std::fs::write(format!("samples/variants/{file}"), jpeg(&camera.shoot(&sheet.page()), 65))?;
        let label = |Variant { layout, givens, solution }: &Variant| {
            let mut label = json!(layout);
            label["givens"] = layout.symbols().spell(givens).into();
            label["solution"] = layout.symbols().spell(solution).into();
            label
        };
        let grids: Vec<_> = sheet.grids.iter().map(label).collect();
        labels += &format!("{}\n", json!({"file": file, "category": "synthetic", "grids": grids}));
    }
    std::fs::write("samples/variants/labels.jsonl", labels)
}

fn classics() -> std::io::Result<()> {
    let [plain, begun, left, right, key] =
        PUZZLES.map(|line| line.parse::<Grid>().expect("81 cells"));
    let usual = Camera::default();
    let mut played = Print { face: Face::Serif, ..Print::of(begun) };
    played.entries = entries(&played.givens, 2);
    let (slip, correct) = played.entries.filled().nth(12).expect("enough entries");
    played.entries[slip] = Digit::new(correct.get() % 9 + 1);
    played.pencil_marks = Cell::all().step_by(13).collect();
    let on_page =
        |grid, corner, pitch| Print { corner, pitch, face: Face::SansBold, ..Print::of(grid) };
    let page = vec![
        on_page(left, (60.0, 70.0), 40.0),
        on_page(right, (480.0, 70.0), 40.0),
        on_page(key, (590.0, 560.0), 26.0),
    ];

    let mut labels = String::new();
    for (file, prints, camera) in [
        (
            "newspaper.jpg",
            vec![Print::of(plain)],
            Camera {
                degrees: -7.0,
                tilt: 0.2,
                bend: 12.0,
                shadow: 0.3,
                zoom: 0.67,
                shift: (0.0, -10.0),
                ..usual
            },
        ),
        ("played.jpg", vec![played], Camera { degrees: 5.0, ..usual }),
        (
            "page.jpg",
            page,
            Camera {
                size: (900, 760),
                zoom: 0.92,
                shift: (0.0, 25.0),
                degrees: -2.0,
                noise: 2.0,
                ..usual
            },
        ),
    ] {
        std::fs::write(
            format!("samples/{file}"),
            jpeg(&camera.shoot(&Page::newspaper(&prints)), 65),
        )?;
        let label = |print: &Print| json!({"givens": print.givens, "entries": print.entries, "solution": solution(&print.givens)});
        let grids: Vec<_> = prints.iter().map(label).collect();
        labels += &format!("{}\n", json!({"file": file, "category": "synthetic", "grids": grids}));
    }
    std::fs::write("samples/labels.jsonl", labels)
}
