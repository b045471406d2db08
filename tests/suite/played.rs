//! Puzzles with a player's digits on them.

use sudolens::puzzle::Grid;
use sudolens::solve::HintKind;
use sudolens::{Reveal, Status};

use crate::scene::{Camera, Face, Page, Print, classic, entries, solution};
use crate::support::{Folder, blue_pixels, cell, only_reading, photo_of, scan, with};

/// r1c3 should be 4.
fn with_mistake() -> Print {
    Print { entries: with(entries(&classic(), 3), "r1c3", 2), ..Print::of(classic()) }
}

#[test]
fn givens_entries_and_pencil_marks_are_told_apart() {
    for pen in [[30, 50, 150], [125, 125, 130]] {
        let print = Print {
            pen,
            pencil_marks: vec![cell("r1c4"), cell("r5c5"), cell("r9c3")],
            ..with_mistake()
        };
        let reading = only_reading(&photo_of(print.clone()));
        assert_eq!((reading.givens, reading.entries), (classic(), print.entries));
        assert_eq!(
            (reading.solution, reading.mistakes),
            (Some(solution(&classic())), vec![cell("r1c3")])
        );
    }
}

#[test]
fn the_hard_edge_of_a_shadow_changes_no_cell() {
    let print = Print { entries: entries(&classic(), 1), pen: [130; 3], ..Print::of(classic()) };
    let camera = Camera { shadow: 0.65, penumbra: 0.015, ..Camera::default() };
    let reading = only_reading(&camera.shoot(&Page::newspaper(std::slice::from_ref(&print))));
    assert_eq!((reading.givens, reading.entries), (classic(), print.entries));
    assert_eq!(reading.mistakes, []);
    assert!(reading.doubtful.iter().all(|&cell| print.entries[cell].is_some()));
}

#[test]
fn a_pen_as_bright_as_the_paper_is_read_in_colour() {
    let in_yellow = with(Grid::EMPTY, "r1c3", 4);
    let in_blue = Grid::from_fn(|at| entries(&classic(), 3)[at].filter(|_| at != cell("r1c3")));
    let mut page = Page::newspaper(&[Print { entries: in_blue, ..Print::of(classic()) }]);
    page.print(&Print { entries: in_yellow, pen: [255, 245, 70], ..Print::of(Grid::EMPTY) });
    let reading = only_reading(&Camera::default().shoot(&page));
    assert_eq!((reading.givens, reading.entries), (classic(), with(in_blue, "r1c3", 4)));
}

#[test]
fn an_app_s_entries_are_told_by_their_colour() {
    let (mut screen, print) = (
        Page::blank([255; 3]),
        Print { entry_face: Face::Sans, pen: [0, 110, 225], ..with_mistake() },
    );
    screen.print(&print);
    let reading = only_reading(&screen.0);
    assert_eq!(
        (reading.givens, reading.entries, reading.mistakes),
        (classic(), print.entries, vec![cell("r1c3")])
    );
}

#[test]
fn a_puzzle_wholly_in_handwriting_is_not_taken_for_a_played_one() {
    for print in [
        Print { face: Face::Hand, ..Print::of(classic()) },
        Print { entries: classic(), ..Print::of(Grid::EMPTY) },
    ] {
        let reading = only_reading(&photo_of(print));
        assert_eq!((reading.givens, reading.entries), (classic(), Grid::EMPTY));
    }
}

#[test]
fn the_lattice_is_not_led_astray_by_a_page_full_of_large_handwriting() {
    let print = Print {
        entries: entries(&classic(), 1),
        height: 0.72,
        thin: 0.25,
        pen: [20; 3],
        ..Print::of(classic())
    };
    let reading =
        only_reading(&Camera { bend: 12.0, ..Camera::default() }.shoot(&Page::newspaper(&[print])));
    assert_eq!((reading.status, reading.givens), (Status::Solved, classic()));
}

#[test]
fn a_finished_puzzle_is_told_so() {
    let folder = Folder::new();
    folder.photo(
        "done.jpg",
        &photo_of(Print { entries: entries(&classic(), 1), ..Print::of(classic()) }),
    );
    folder.run("scan done.jpg").exits(0).says("Finished, and all correct.");
}

#[test]
fn a_hint_points_to_a_mistake_first() {
    let hint =
        scan(&photo_of(with_mistake())).reveal(Reveal::Hint).grids.remove(0).reading.hint.unwrap();
    assert_eq!((hint.kind, hint.cell, hint.digit), (HintKind::Fix, cell("r1c3"), None));
}

#[test]
fn nothing_leaks_when_the_solution_is_withheld() {
    let (folder, answer) = (Folder::new(), solution(&classic()));
    let key = Print { corner: (610.0, 610.0), pitch: 28.0, ..Print::of(answer) };
    let page =
        Page::newspaper(&[Print { corner: (40.0, 40.0), pen: [90; 3], ..with_mistake() }, key]);
    folder.photo(
        "page.jpg",
        &Camera { size: (1000, 1000), zoom: 1.0, ..Camera::default() }.shoot(&page),
    );
    assert_eq!(
        folder.run("scan page.jpg --format json").record()["grids"].as_array().unwrap().len(),
        2
    );
    folder.run("scan page.jpg --resume log.jsonl").exits(0);
    folder.run("scan page.jpg --resume log.jsonl --reveal none --report r.html").exits(0);
    assert!(!folder.text("r.html").contains(&answer.to_string()));
    for reveal in ["mistakes", "none"] {
        for format in ["text", "json", "line", "csv"] {
            let run = folder
                .run(&format!(
                    "scan page.jpg --reveal {reveal} --format {format} -o out.png --report r.html"
                ))
                .exits(0);
            let digits: String = (run.stdout.clone() + &folder.text("r.html"))
                .chars()
                .filter(char::is_ascii_digit)
                .collect();
            assert!(!digits.contains(&answer.to_string()[..9]), "{reveal} {format}");
            assert_eq!(blue_pixels(&folder.image("out.png")), 0);
            assert_eq!(run.stdout.contains("r1c3"), reveal == "mistakes" && format != "line");
        }
    }
}

#[test]
fn a_key_with_a_cell_lost_is_still_withheld() {
    let photo = photo_of(Print::of(with(solution(&classic()), "r5c5", 0)));
    assert_eq!((scan(&photo).grids.len(), scan(&photo).reveal(Reveal::None).grids.len()), (1, 0));
}

#[test]
fn a_finished_puzzle_with_a_doubtful_entry_is_still_finished_in_csv() {
    let (folder, played) = (Folder::new(), entries(&classic(), 1));
    folder.photo("a.jpg", &photo_of(Print { entries: played, ..Print::of(classic()) }));
    let csv = folder.run("scan a.jpg --format csv").stdout;
    let (header, row) = csv.split_once('\n').unwrap();
    let mut fields: Vec<&str> = row.split(',').collect();
    fields[header.split(',').position(|name| name == "doubtful").unwrap()] = "r1c3";
    folder.pipe("solve", format!("{header}\n{}", fields.join(","))).says("Finished");
}
