//! Renders the pictures in `samples/`, and their labels.

#[path = "../tests/scene/mod.rs"]
mod scene;

use scene::{Camera, Face, Page, Print, entries, jpeg, puzzle, solution};
use serde_json::json;
use sudolens::puzzle::{Cell, Digit};

fn main() -> std::io::Result<()> {
    let usual = Camera::default();
    let mut played = Print { face: Face::Serif, ..Print::of(puzzle(2, 30)) };
    played.entries = entries(&played.givens, 2);
    let (slip, right) = played.entries.filled().nth(12).expect("enough entries");
    played.entries[slip] = Digit::new(right.get() % 9 + 1);
    played.pencil_marks = Cell::all().step_by(13).collect();
    let on_page =
        |grid, corner, pitch| Print { corner, pitch, face: Face::SansBold, ..Print::of(grid) };
    let page = vec![
        on_page(puzzle(3, 28), (60.0, 70.0), 40.0),
        on_page(puzzle(4, 26), (480.0, 70.0), 40.0),
        on_page(solution(&puzzle(5, 28)), (590.0, 560.0), 26.0),
    ];

    let mut labels = String::new();
    for (file, prints, camera) in [
        (
            "newspaper.jpg",
            vec![Print::of(puzzle(1, 30))],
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
