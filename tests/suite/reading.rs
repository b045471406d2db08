//! Finding and reading printed puzzles, through the library.

use image::{RgbImage, imageops};
use sudolens::puzzle::{Cell, Grid};
use sudolens::{Kind, Overlay, Picture, Scanner, Status};

use crate::scene::{Border, Camera, Face, Page, Print, classic, puzzle, solution};
use crate::support::{PHOTO, SCANNER, blue_pixels, cell, only_reading, photo_of, scan, with};

#[track_caller]
fn assert_reads(what: &str, image: &RgbImage) {
    let scan = scan(image);
    let read: Vec<_> =
        scan.grids.iter().map(|grid| (grid.reading.givens, grid.reading.solution)).collect();
    assert_eq!(read, [(classic(), Some(solution(&classic())))], "{what}");
}

#[test]
fn the_scanner_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>(scanner: &T) -> &T {
        scanner
    }
    let read = || {
        shared::<Scanner>(&SCANNER).scan(&PHOTO.clone().into()).unwrap().grids[0].reading.clone()
    };
    std::thread::scope(|scope| assert_eq!(scope.spawn(read).join().unwrap(), read()));
}

#[test]
fn the_samples_read_as_their_labels_say() {
    for label in crate::support::records(include_str!("../../samples/labels.jsonl")) {
        let picture =
            Picture::open(format!("samples/{}", label["file"].as_str().unwrap())).unwrap();
        let grids = SCANNER.scan(&picture).unwrap().grids;
        let read = grids.iter().map(|grid| serde_json::json!({"givens": grid.reading.givens, "entries": grid.reading.entries, "solution": grid.reading.solution}));
        assert_eq!(serde_json::Value::from_iter(read), label["grids"]);
    }
}

#[test]
fn any_way_of_holding_the_camera() {
    let (page, usual) = (Page::newspaper(&[Print::of(classic())]), Camera::default());
    for (what, camera) in [
        ("curved", Camera { bend: 26.0, ..usual }),
        ("wavy", Camera { ripple: 24.0, ..usual }),
        ("steep", Camera { tilt: 0.5, zoom: 0.58, shift: (0.0, -50.0), ..usual }),
        ("blurred", Camera { blur: 2.2, ..usual }),
        ("dim", Camera { exposure: 0.16, noise: 2.0, ..usual }),
        ("dim and blurred", Camera { exposure: 0.07, noise: 0.7, blur: 2.0, ..usual }),
        ("noisy", Camera { noise: 14.0, ..usual }),
        ("shadow", Camera { shadow: 0.65, ..usual }),
        ("glare", Camera { glare: 0.7, ..usual }),
        ("border cut off", Camera { degrees: 0.0, bend: 0.0, shift: (0.0, -66.0), ..usual }),
        (
            "14 pixels a cell",
            Camera { size: (2000, 1500), zoom: 0.235, blur: 0.4, shift: (400.0, 200.0), ..usual },
        ),
    ] {
        assert_reads(what, &camera.shoot(&page));
    }
}

#[test]
fn any_rotation_mirrored_or_not() {
    let print = Print::of(classic());
    let page = Page::newspaper(std::slice::from_ref(&print));
    for (degrees, is_mirrored) in
        [0.0, 45.0, 90.0, 160.0, 180.0, 270.0].into_iter().flat_map(|d| [(d, false), (d, true)])
    {
        let camera = Camera { degrees, is_mirrored, size: (600, 600), ..Camera::default() };
        let found = scan(&camera.shoot(&page)).grids.remove(0);
        assert_eq!(
            (found.reading.givens, found.is_mirrored()),
            (classic(), is_mirrored),
            "{degrees}"
        );
        let [x, y] = found.corners()[1];
        let (x, y) = camera.on_page(x, y);
        assert!((x - 720.0).hypot(y - 180.0) < 6.0, "the corner at r1c9 is at {x}, {y}");
    }
}

#[test]
fn any_style_of_printing() {
    let usual = || Print::of(classic());
    for (what, print) in [
        ("no border", Print { border: Border::Absent, ..usual() }),
        ("faint border", Print { border: Border::Thin, ..usual() }),
        ("doubled border", Print { border: Border::Doubled, ..usual() }),
        ("heavy border", Print { border: Border::Heavy, ..usual() }),
        ("dotted lines", Print { is_dotted: true, ..usual() }),
        ("faint lines", Print { thin: 0.15, ..usual() }),
        ("box lines only", Print { thin: 0.0, ..usual() }),
        ("red on green", Print { ink: [200, 40, 40], shade: Some([170, 205, 160]), ..usual() }),
        ("small serif", Print { face: Face::Serif, height: 0.36, ..usual() }),
        ("large bold", Print { face: Face::SansBold, height: 0.76, ..usual() }),
    ] {
        assert_reads(what, &photo_of(print));
    }
}

#[test]
fn screenshots_dark_and_tiled() {
    let mut dark = Page::blank([18, 18, 22]);
    dark.print(&Print {
        ink: [225; 3],
        lines: [120; 3],
        shade: Some([40, 46, 70]),
        ..Print::of(classic())
    });
    assert_reads("dark mode", &dark.0);
    assert_reads(
        "cropped to the border",
        &imageops::crop_imm(&dark.0, 180, 180, 540, 540).to_image(),
    );
    assert_reads("photo of a screen", &Camera::default().shoot(&dark));

    // The lines are darker than some cells and lighter than others.
    let mut tiled = Page::blank([70; 3]);
    for cell in Cell::all().filter(|cell| (cell.row() * 2 + cell.column()) % 5 < 3) {
        let (x, y) = Print::of(classic()).middle_of(cell);
        tiled.fill((x - 30.0, y - 30.0), (x + 30.0, y + 30.0), [130; 3], 1.0);
    }
    tiled.print(&Print { ink: [250; 3], lines: [100; 3], ..Print::of(classic()) });
    assert_reads("tiles", &tiled.0);
}

#[test]
fn several_puzzles_come_in_reading_order_before_the_key() {
    let grids = [puzzle(1, 30), puzzle(2, 30), puzzle(3, 30), solution(&classic())];
    let places = [
        ((60.0, 80.0), 40.0),
        ((480.0, 60.0), 40.0),
        ((60.0, 480.0), 40.0),
        ((520.0, 470.0), 24.0),
    ];
    let prints: Vec<_> = grids
        .iter()
        .zip(places)
        .map(|(&grid, (corner, pitch))| Print { corner, pitch, ..Print::of(grid) })
        .collect();
    for degrees in [2.0, 178.0] {
        let camera = Camera { size: (1100, 1100), zoom: 1.1, degrees, ..Camera::default() };
        let scan = scan(&camera.shoot(&Page::newspaper(&prints)));
        assert_eq!(scan.grids.iter().map(|grid| grid.reading.givens).collect::<Vec<_>>(), grids);
        assert_eq!(scan.grids[3].reading.kind, Kind::AnswerKey);
    }
}

#[test]
fn other_grids_are_not_sudokus() {
    let usual = || Print::of(classic());
    let (mut crossword, mut chessboard, mut letters) =
        (Page::blank([235; 3]), Page::blank([235; 3]), Page::blank([235; 3]));
    for cell in Cell::all() {
        let ((x, y), index) = (usual().middle_of(cell), Grid::EMPTY.size().index(cell));
        let square =
            |page: &mut Page| page.fill((x - 30.0, y - 30.0), (x + 30.0, y + 30.0), [30; 3], 1.0);
        if index % 7 < 2 {
            square(&mut crossword);
        } else if index % 3 == 0 {
            crossword.write(
                char::from(b'1' + cell.row() - 1),
                Face::Sans,
                (x - 19.0, y - 18.0),
                12.0,
                [30; 3],
            );
        }
        if index % 2 == 0 {
            square(&mut chessboard);
        }
        letters.write(char::from(b'A' + (index * 7 % 26) as u8), Face::Sans, (x, y), 32.0, [30; 3]);
    }
    for page in [&mut crossword, &mut letters] {
        page.print(&Print { cells: (9, 1), ..Print::of(Grid::EMPTY) });
    }
    let cut_off = Camera { shift: (190.0, 0.0), degrees: 0.0, ..Camera::default() };
    for (what, image) in [
        ("crossword", Camera::default().shoot(&crossword)),
        ("chessboard", Camera::default().shoot(&chessboard)),
        ("word search", Camera::default().shoot(&letters)),
        ("empty", photo_of(Print::of(Grid::EMPTY))),
        ("6×6", photo_of(Print { cells: (6, 3), ..usual() })),
        (
            "16×16",
            photo_of(Print { cells: (16, 4), pitch: 36.0, corner: (160.0, 160.0), ..usual() }),
        ),
        ("table", photo_of(Print { cells: (11, 11), pitch: 50.0, ..usual() })),
        ("part of a puzzle", cut_off.shoot(&Page::newspaper(&[usual()]))),
        ("text", Camera::default().shoot(&Page::newspaper(&[]))),
    ] {
        assert_eq!(scan(&image).grids.len(), 0, "{what}");
    }
}

#[test]
fn pictures_of_any_shape_are_survived() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (width, height) in [(0, 0), (1, 1), (1, 5000), (5000, 2), (72, 72), (97, 3000), (400, 300)]
    {
        let noise = RgbImage::from_fn(width, height, |_, _| [rng.u8(..); 3].into());
        assert!(scan(&noise).grids.is_empty());
    }
}

#[test]
fn a_misprint_is_reported_as_printed() {
    let misprint = with(classic(), "r1c2", 8);
    let reading = only_reading(&photo_of(Print::of(misprint)));
    assert_eq!(
        (reading.status, reading.givens, reading.solution),
        (Status::Conflict, misprint, None)
    );
    assert!(reading.conflicts[0].cells.contains(&cell("r1c2")));
}

#[test]
fn a_covered_clue_never_leads_to_a_wrong_answer() {
    let print = Print::of(puzzle(9, 0));
    let mut refusals = 0;
    for (index, (cell, _)) in print.givens.filled().enumerate() {
        let (mut page, (x, y)) =
            (Page::newspaper(std::slice::from_ref(&print)), print.middle_of(cell));
        page.cover((x + [0.0, 14.0, 30.0][index % 3], y + 8.0), 34.0, [205, 150, 125]);
        let answer = scan(&Camera::default().shoot(&page))
            .grids
            .first()
            .and_then(|grid| grid.reading.solution);
        assert!(answer.is_none_or(|answer| answer == solution(&print.givens)), "{cell}");
        refusals += usize::from(answer.is_none());
    }
    assert!(refusals > 0, "every clue of this puzzle is needed");
}

#[test]
fn the_answer_is_drawn_in_the_middle_of_each_empty_cell_of_a_bent_page() {
    let (print, camera) =
        (Print::of(classic()), Camera { bend: 24.0, tilt: 0.3, zoom: 0.62, ..Camera::default() });
    let mut image = camera.shoot(&Page::newspaper(std::slice::from_ref(&print)));
    let found = scan(&image);
    assert_eq!(blue_pixels(&image), 0);
    Overlay::default().draw(&mut image, &found);
    let mut inked = Grid::EMPTY;
    for (x, y, _) in image.enumerate_pixels().filter(|(.., pixel)| pixel[2] > 170 && pixel[0] < 80)
    {
        let (x, y) = camera.on_page(x as f32, y as f32);
        let is_near = |&cell: &Cell| {
            (print.middle_of(cell).0 - x).abs().max((print.middle_of(cell).1 - y).abs()) < 25.0
        };
        inked[Cell::all().find(is_near).expect("ink well inside a cell")] =
            sudolens::puzzle::Digit::new(1);
    }
    assert!(Cell::all().all(|cell| inked[cell].is_some() != classic()[cell].is_some()));
}
