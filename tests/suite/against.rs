//! `check` on another OCR's output.

use serde_json::json;
use sudolens::puzzle::{Cell, Grid};

use crate::browser::Browser;
use crate::scene::{CLASSIC, Camera, Page, Print, classic, puzzle};
use crate::support::{Folder, PHOTO, column, photo_of, scan, with};

/// `photos` holds the classic puzzle as `a` and `b`, a page of two, and a misprint.
fn with_photos() -> Folder {
    let folder = Folder::new();
    folder.photo("photos/a.jpg", &PHOTO);
    folder.photo("photos/more/b.jpg", &PHOTO);
    folder.photo("photos/misprint.jpg", &photo_of(Print::of(with(classic(), "r1c2", 8))));
    let prints = [(classic(), 50.0), (puzzle(4, 30), 480.0)].map(|(grid, x)| Print {
        corner: (x, 270.0),
        pitch: 40.0,
        ..Print::of(grid)
    });
    let camera = Camera { size: (900, 500), zoom: 0.95, ..Camera::default() };
    folder.photo("photos/page.jpg", &camera.shoot(&Page::newspaper(&prints)));
    folder
}

#[test]
fn each_file_of_a_folder_is_compared_with_the_picture_of_its_stem() {
    let folder = with_photos();
    // The extra clue is right by the rules, so only the photo can tell.
    let texts = [("a", classic()), ("b", with(classic(), "r1c3", 4)), ("lost", classic())];
    for (stem, grid) in texts.into_iter().chain([("misprint", classic()), ("page", puzzle(4, 30))])
    {
        folder.write(format!("ocr/{stem}.txt"), grid.to_string());
    }
    let run = folder
        .run("check ocr --against photos --format json --report ocr/r.html")
        .exits(2)
        .complains("no picture is named like lost.txt")
        .complains("5 grids: 2 agree, 1 differ, 0 incomplete, 1 unverified, 1 error");
    let records = run.records();
    assert_eq!(
        column(&records, "/verdict"),
        ["agrees", "differs", "unverified", "unverified", "agrees"]
    );
    assert_eq!([&records[0]["name"], &records[4]["photo_grid"]], [&json!(null), &json!(2)]);
    let lines = folder.run("check ocr --against photos --format line -j 3").stdout;
    assert_eq!(lines, "solved\ndiffers\nerror\nsolved\nsolved\n");

    let mut browser = Browser::open(&folder, "ocr/r.html");
    assert_eq!(browser.text("h2"), "ocr/b.txt, puzzle 1");
    assert_eq!(browser.all(".marks .mistake", "title"), ["r1c3"]);
    assert!(browser.all("#original", "href")[0].ends_with("/photos/more/b.jpg"));
}

#[test]
fn names_travel_with_the_grids_in_their_order() {
    let folder = with_photos();
    let rows = [("page.jpg", puzzle(4, 30)), ("C:\\scans\\a.jpg", classic()), ("page", classic())];
    let csv: String = rows.iter().map(|(name, grid)| format!("{name},{grid}\r\n")).collect();
    folder.write("ocr.csv", format!("file,grid\r\n{csv}"));
    folder.write(
        "ocr.json",
        json!(rows.map(|(id, grid)| json!({"id": id, "grid": grid}))).to_string(),
    );
    for file in ["ocr.csv", "ocr.json"] {
        let run = folder.run(&format!("check {file} --against photos --format json")).exits(0);
        assert_eq!(column(&run.records(), "/name"), rows.map(|row| row.0));
    }
    folder.run(&format!("check {CLASSIC} {} --against photos/page.jpg", puzzle(4, 30))).exits(0);
}

#[test]
fn a_turned_grid_is_called_that() {
    let folder = Folder::with_photo();
    let moved = |from: fn(u8, u8) -> Option<Cell>| {
        Grid::from_fn(|cell| classic()[from(cell.row(), cell.column()).unwrap()])
    };
    let check = |grid: Grid| folder.run(&format!("check {grid} --against photo.jpg --format json"));
    let record = check(moved(|row, column| Cell::new(column, row))).exits(1).record();
    assert_eq!(
        [&record["orientation"], &record["differences"]],
        [&json!("transposed"), &json!([])]
    );

    // The first row of a grid that is turned clockwise is the first column, from below.
    let record = check(with(moved(|row, column| Cell::new(10 - column, row)), "r1c9", 9)).record();
    assert_eq!([&record["orientation"], &record["verdict"]], ["turned_clockwise", "differs"]);
    assert_eq!(column(record["differences"].as_array().unwrap(), "/cell"), ["r1c9"]);

    assert_eq!(check(puzzle(1, 30)).record()["orientation"], "upright");
    folder.run(&format!("check {} --against photo.jpg", puzzle(1, 30))).says("another puzzle");
}

#[test]
fn unread_cells_are_filled_from_the_photo_or_the_rules() {
    let folder = Folder::with_photo();
    folder.write("ocr.csv", format!("file,grid\nphoto.jpg,?3|{}\n", &CLASSIC[3..]));
    folder.run("check ocr.csv").exits(2).complains("\"|\"");
    let resolved = |flags: &str| {
        let mut record =
            folder.run(&format!("check ocr.csv --lenient --format json {flags}")).record();
        assert_eq!(record["unknown"], json!(["r1c1", "r1c3"]));
        record["resolved"].take()
    };
    let by = |witness: &str, third: Option<u8>| json!([{"cell": "r1c1", "digit": 5, "by": witness}, {"cell": "r1c3", "digit": third, "by": witness}]);
    assert_eq!(resolved(""), by("rules", Some(4)));
    assert_eq!(resolved("--against ."), by("photo", None));
}

#[test]
fn a_reading_that_lacks_digits_is_incomplete() {
    let folder = Folder::with_photo();
    let verdict = |text: String, code| {
        let run = folder.pipe("check --against photo.jpg --lenient --format json", text);
        run.exits(code).record()["verdict"].take()
    };
    assert_eq!(verdict(CLASSIC.replace('.', "?"), 0), "agrees");
    assert_eq!(verdict(CLASSIC.replace(['6', '8', '9'], "?"), 1), "incomplete");
    assert_eq!(verdict(CLASSIC.replace('6', "?").replacen('5', "1", 1), 1), "differs");
    assert_eq!(verdict("1.../..2./.3../...4".into(), 1), "differs");
}

#[test]
fn an_engines_boxes_are_put_in_their_cells() {
    let (folder, scan) = (Folder::with_photo(), scan(&PHOTO));
    let placement = scan.grids[0].placement();
    // Each row's digits are one run, which does not show its blanks.
    let runs = CLASSIC.as_bytes().chunks(9).zip(0_u8..).map(|(row, number)| {
        let (row, top) = (str::from_utf8(row).unwrap(), f32::from(number) + 0.2);
        let [left, right] = [row.find(char::is_numeric), row.rfind(char::is_numeric)];
        let (left, right) = (left.unwrap() as f32 + 0.3, right.unwrap() as f32 + 0.7);
        let corners = [(left, top), (right, top), (right, top + 0.6), (left, top + 0.6)];
        json!([corners.map(|(x, y)| placement.point(x, y)), row.replace('.', ""), 0.9])
    });
    let caption = json!([[[0, 0], [30, 0], [30, 20], [0, 20]], "12", 0.9]);
    let boxes = json!(runs.chain([caption]).collect::<Vec<_>>()).to_string();
    let check = |boxes: &str| folder.pipe("check --against photo.jpg --format json", boxes);
    assert_eq!(check(&boxes).exits(0).record()["givens"], CLASSIC);
    let misread = check(&boxes.replace("\"6195\"", "\"6795\"")).exits(1).record();
    assert_eq!(column(misread["differences"].as_array().unwrap(), "/cell"), ["r2c4"]);
    folder.pipe("check", &boxes).exits(2).complains("picture is needed");

    folder.write("labels.jsonl", json!({"file": "photo.jpg", "grids": [CLASSIC]}).to_string());
    folder.write("ocr/photo.json", &boxes);
    assert_eq!(folder.run("eval . --predictions ocr --format json").record()["exact"], 1);
}
