//! What a person states, by flag and by file.

use serde_json::{Value, json};

use crate::scene::{CLASSIC, Camera, Page, Print, classic, entries, puzzle};
use crate::support::{Folder, PHOTO, column, photo_of, records, with};

/// `two.jpg` holds the classic puzzle with a misprint at r1c2, and another puzzle.
fn with_two_puzzles() -> Folder {
    let prints = [(with(classic(), "r1c2", 8), 50.0), (puzzle(4, 30), 480.0)]
        .map(|(grid, x)| Print { corner: (x, 270.0), pitch: 40.0, ..Print::of(grid) });
    let camera = Camera { size: (900, 500), zoom: 0.95, ..Camera::default() };
    let folder = Folder::with_photo();
    folder.photo("two.jpg", &camera.shoot(&Page::newspaper(&prints)));
    folder
}

fn lines(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

#[test]
fn an_entry_can_be_corrected_and_a_mixed_up_flag_is_named() {
    let folder = Folder::new();
    let print = Print { entries: with(entries(&classic(), 3), "r1c3", 2), ..Print::of(classic()) };
    folder.photo("played.jpg", &photo_of(print));
    let grid = |flags: &str| {
        folder.run(&format!("scan played.jpg --format json {flags}")).record()["grids"][0].take()
    };
    assert_eq!(grid("")["mistakes"], json!(["r1c3"]));
    for (stated, entry) in [("4", "..4"), (".", "...")] {
        let grid = grid(&format!("--enter r1c3={stated}"));
        assert_eq!([&grid["mistakes"], &grid["reviewed"]], [&json!([]), &json!(true)]);
        assert!(grid["entries"].as_str().unwrap().starts_with(entry));
    }
    folder.run("scan played.jpg --set r1c3=.").exits(0).complains("--enter r1c3=.");
    let run = folder.run("scan played.jpg --set r1c3=1").exits(1).complains("--enter r1c3=1");
    assert!(!run.stdout.contains("misprint"));
    folder.run("scan played.jpg --enter r1c1=.").complains("--set r1c1=.");
    assert_eq!(folder.run("scan played.jpg --set r1c3=4").exits(0).stderr, "");
}

#[test]
fn a_grid_is_read_from_its_corners() {
    let folder = with_two_puzzles();
    let found = folder.run("scan two.jpg --grid 2 --format json").record()["grids"][0].take();
    let corners = found["corners"].to_string().replace(['[', ']'], "");
    let given = folder.run(&format!("scan two.jpg --corners {corners} --format json")).exits(0);
    assert_eq!(column(&given.records(), "/grids/0/givens"), [puzzle(4, 30).to_string()]);
    folder.run("scan two.jpg --corners 1,2,3").exits(2).complains("four corners");
    folder.run("scan two.jpg --corners -9,0,400,400,400,0,0,400").exits(2).complains("in order");
    folder.run("scan two.jpg photo.jpg --confirm").exits(2).complains("--corrections");
}

#[test]
fn one_page_of_a_document_can_be_corrected() {
    let folder = Folder::new();
    let mut tiff = std::io::Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut tiff).unwrap();
    for page in [&*PHOTO, &photo_of(Print::of(with(classic(), "r1c2", 8)))] {
        encoder.write_image::<tiff::encoder::colortype::RGB8>(640, 480, page).unwrap();
    }
    folder.write("book.tif", tiff.into_inner());
    folder.run("scan book.tif --set r1c2=3").exits(2).complains("--page N");
    let run = folder.run("scan book.tif --page 2 --set r1c2=3 -o out.png --format json").exits(0);
    assert_eq!((&run.record()["page"], folder.path("out.png").exists()), (&json!(2), true));
    folder.run("scan book.tif --page 3").exits(2).complains("the file has 2");
    // As pandas writes whole numbers in a column that has blanks.
    let line = json!({"source": "book.tif", "page": 2.0, "grid": "1", "set": {"r1c2": 3.0}});
    folder.write("fix.jsonl", lines(&[line]));
    folder.run("scan book.tif --corrections fix.jsonl").exits(0);
    for flags in ["", "--resume log.jsonl"] {
        folder.write("fix.jsonl", lines(&[json!({"source": "book.tif", "confirm": true})]));
        let run = folder.run(&format!("scan book.tif --corrections fix.jsonl {flags}"));
        run.exits(2).complains("fix.jsonl: line 1: nothing matches book.tif");
    }
}

#[test]
fn only_the_named_records_are_redone_and_rounds_add_up() {
    let folder = with_two_puzzles();
    folder.run("scan two.jpg photo.jpg --resume log.jsonl").exits(1);
    let untouched = folder.text("log.jsonl").lines().nth(1).unwrap().to_owned();
    std::fs::remove_file(folder.path("photo.jpg")).unwrap();

    let first =
        json!({"schema": 1, "source": "two.jpg", "page": null, "grid": 1, "set": {"r1c2": 3}});
    folder.write("first.jsonl", format!("\u{feff}{first}\r\n\r\n"));
    let apply = |file: &str| {
        folder.run(&format!("scan --resume log.jsonl --corrections {file}.jsonl")).exits(0);
        folder.text("log.jsonl")
    };
    let once = apply("first");
    assert_eq!(once.lines().nth(1), Some(&*untouched));
    assert_eq!(apply("first"), once);

    folder
        .write("second.jsonl", lines(&[json!({"source": "two.jpg", "grid": 2, "discard": true})]));
    let twice = apply("second");
    assert_eq!([apply("second"), apply("first")], [&*twice; 2]);
    let record = &records(&twice)[0];
    assert_eq!(
        [&record["grids"][0]["givens"], &record["grids"][1]],
        [&json!(CLASSIC), &Value::Null]
    );
}

#[test]
fn a_confirmed_misprint_is_no_longer_to_check() {
    let folder = with_two_puzzles();
    folder.write("yes.jsonl", lines(&[json!({"source": "two.jpg", "grid": 1, "confirm": true})]));
    let run = folder.run("scan two.jpg photo.jpg --corrections yes.jsonl").exits(1);
    run.complains("3 puzzles: 2 solved, 0 to check, 1 confirmed faulty");
}

#[test]
fn one_bad_line_changes_nothing() {
    let folder = with_two_puzzles();
    folder.run("scan photo.jpg two.jpg --resume log.jsonl").exits(1);
    let before = folder.text("log.jsonl");
    for (bad, complaint) in [
        (json!({"source": "other.jpg"}), "nothing matches other.jpg"),
        (json!({"source": "two.jpg", "page": 2}), "nothing matches two.jpg, page 2"),
        (json!({"source": "two.jpg", "grid": 3}), "no grid 3"),
        (json!({"source": "two.jpg", "confirm": true}), "must say which"),
        (json!({"source": "two.jpg", "sett": {}}), "no field \"sett\""),
        (json!(5), "no JSON object"),
        (json!({"source": "two.jpg", "set": [1]}), "\"set\" cannot be [1]"),
        (json!({"source": "two.jpg", "grid": 1, "set": {"r1c1": 10}}), "from 1 to 9"),
        (json!({"grid": 1}), "no \"source\""),
        (json!({"schema": 2, "source": "two.jpg"}), "newer sudolens"),
    ] {
        folder.write("fix.jsonl", lines(&[json!({"source": "photo.jpg", "discard": true}), bad]));
        for flags in ["--resume log.jsonl", ""] {
            let run =
                folder.run(&format!("scan photo.jpg two.jpg --corrections fix.jsonl {flags}"));
            run.exits(2).complains("fix.jsonl: line 2").complains(complaint);
        }
        assert_eq!(folder.text("log.jsonl"), before);
    }
    folder.run("scan --corrections log.jsonl --resume log.jsonl").exits(2);
    assert_eq!(folder.text("log.jsonl"), before);
}

#[test]
fn what_is_confirmed_is_what_the_record_showed() {
    let folder = Folder::with_photo();
    // As a model that saw one clue more would have recorded it.
    let shown = with(classic(), "r1c3", 4).to_string();
    folder.write(
        "log.jsonl",
        folder.run("scan photo.jpg --format json").stdout.replace(CLASSIC, &shown),
    );
    folder.write("yes.jsonl", lines(&[json!({"source": "photo.jpg", "confirm": true})]));
    for _ in 0..2 {
        folder
            .run("scan --resume log.jsonl --corrections yes.jsonl --format line")
            .exits(0)
            .says(&shown);
    }
}
