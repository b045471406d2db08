//! `catalog`.

use serde_json::{Value, json};
use sudolens::puzzle::{Cell, Digit, Grid};

use crate::scene::{CLASSIC, classic, puzzle, solution};
use crate::support::{Folder, column, with};

fn renamed(grid: &Grid, name: impl Fn(u8) -> u8) -> Grid {
    Grid::from_fn(|cell| Digit::new(name(grid[cell]?.get())))
}

fn listed(grids: &[Grid]) -> String {
    grids.iter().map(|grid| format!("{grid}\n")).collect()
}

fn field(records: &[Value], pointer: &str) -> Value {
    records.iter().map(|record| record.pointer(pointer).cloned()).collect()
}

#[test]
fn keys_are_matched_by_what_they_hold() {
    let mut puzzles: Vec<Grid> = (0..6).map(|seed| puzzle(seed, 30)).collect();
    let mut keys: Vec<Grid> = puzzles.iter().map(solution).collect();
    keys.swap(0, 1);
    keys[2] = with(keys[2], "r5c5", 0);
    keys[3] = renamed(&keys[3], |digit| if digit <= 2 { 3 - digit } else { digit });
    keys[5] = solution(&puzzle(9, 30));
    puzzles.push(with(classic(), "r1c3", 5));
    keys.push(solution(&classic()));
    let wrong = solution(&puzzles[2])["r5c5".parse::<Cell>().unwrap()].unwrap().get() % 9 + 1;
    keys[2] = with(keys[2], "r5c5", wrong);

    let folder = Folder::new();
    folder.write("keys.txt", listed(&keys));
    folder.write("puzzles.txt", listed(&puzzles));
    let run = folder.run("catalog keys.txt puzzles.txt --format json").exits(1);
    let records = run.records();
    assert_eq!(field(&records, "/key/grid"), json!([2, 1, 3, 4, 5, null, 7]));
    assert_eq!(
        field(&records, "/key_in_order"),
        json!([false, false, true, true, true, null, true])
    );
    let differences = field(&records, "/key/differences");
    assert_eq!(
        [&differences[0], &differences[2], &differences[6]],
        [&json!([]), &json!(["r5c5"]), &json!(["r1c3"])]
    );
    assert_eq!(differences[3].as_array().unwrap().len(), 18);
    run.complains("keys.txt, grid 6: this answer key matches no puzzle")
        .complains("7 answer keys: 3 right, 3 to check, 1 with no puzzle; 2 out of order");
    folder.run("catalog puzzles.txt keys.txt").says("Its key (keys.txt, grid 3) differs at r5c5.");
    folder.pipe("catalog", listed(&[puzzles[2], keys[2]])).exits(1);
    folder.pipe("catalog", listed(&[puzzles[4], keys[4]])).exits(0);
}

#[test]
fn duplicates_are_found_in_disguise() {
    let turned =
        Grid::from_fn(|cell| classic()[Cell::new(10 - cell.column(), cell.row()).unwrap()]);
    let disguised = renamed(&turned, |digit| digit % 9 + 1);
    let (folder, grids) = (Folder::new(), [classic(), puzzle(1, 24), disguised, classic(), turned]);
    let records = folder.pipe("catalog --format json", listed(&grids)).exits(0).records();
    assert_eq!(field(&records, "/duplicate_of/grid"), json!([null, null, 1, 1, 3]));
    assert_eq!(field(&records, "/duplicate_of/exact"), json!([null, null, false, true, false]));
    assert_eq!(
        folder.pipe("catalog --unique --format json", listed(&grids)).records(),
        records[..2]
    );
}

#[test]
fn puzzles_are_rated_and_sorted() {
    let grids: Vec<Grid> = (0..8).map(|seed| puzzle(seed, 17)).collect();
    let ratings = |flags: &str| -> Vec<Option<f64>> {
        let run = Folder::new().pipe(&format!("catalog --format json {flags}"), listed(&grids));
        run.records().iter().map(|record| record["rating"].as_f64()).collect()
    };
    let own: Vec<_> = grids.iter().map(|grid| Some(sudolens::solve::rate(grid)?.value)).collect();
    assert_eq!(ratings(""), own);
    assert!(!own.is_sorted() && ratings("--sort rating").is_sorted());
    assert_eq!(ratings("--no-rate"), [None; 8]);
}

#[test]
fn the_records_of_a_scan_keep_their_places_and_their_doubt_in_every_format() {
    let folder = Folder::with_photo();
    folder.photo("cover.jpg", &image::RgbImage::new(99, 99));
    for format in ["json", "csv", "line"] {
        let flags = format!("--reveal none --format {format}");
        let scanned = folder.run(&format!("scan cover.jpg photo.jpg {flags}")).stdout;
        let record = folder.pipe("catalog --format json", &scanned).exits(0).record();
        assert_eq!([&record["source"], &record["grid"]], [&json!("photo.jpg"), &json!(1)]);

        let doubted = scanned.replace("solved", "uncertain");
        for command in ["catalog", "check", "solve"] {
            let run = folder.pipe(&format!("{command} --format json"), &doubted);
            let record = run.records().pop().unwrap();
            assert_eq!(
                [&record["status"], &record["solution"]],
                [&json!("uncertain"), &Value::Null]
            );
            assert_ne!(run.code, 0, "{format} {command}");
        }
    }
}

#[test]
fn a_page_that_pandas_wrote_is_still_that_page() {
    let csv = format!("source,page,grid,status,givens\nbook.pdf,2.0,3.0,solved,{CLASSIC}\n");
    Folder::new().pipe("catalog", csv).exits(0).says("book.pdf, page 2, grid 3: solved");
}

#[test]
fn every_collection_reads_back() {
    let (folder, grids) = (Folder::new(), (0..7).map(|seed| puzzle(seed, 28)).collect::<Vec<_>>());
    folder.write("=1+1.txt", listed(&grids) + &listed(&[with(classic(), "r1c3", 5)]));
    folder
        .run("catalog =1+1.txt -o a.sdm -o a&b.opensudoku -o a.pdf -o a.xlsx")
        .exits(1)
        .complains("a.pdf: left out 1 unsolved puzzle");
    let givens: Vec<String> = grids.iter().map(Grid::to_string).collect();
    for file in ["a.sdm", "a&b.opensudoku"] {
        let run = folder.run(&format!("check {file} --format json")).exits(0);
        assert_eq!(column(&run.records(), "/givens"), givens);
    }

    let scanned = folder.run("scan a.pdf --format json").exits(0).stdout;
    let run = folder.pipe("catalog --format json", scanned).exits(0).complains("7 right");
    assert_eq!(column(&run.records(), "/givens"), givens);
    assert_eq!(field(&run.records(), "/page"), json!([1, 1, 1, 1, 1, 1, 2]));

    let rows = folder.workbook("a.xlsx");
    let first = json!(["=1+1.txt", null, 1, "solved", grids[0], solution(&grids[0])]);
    assert_eq!(rows[1].as_array().unwrap()[..6], first.as_array().unwrap()[..]);
    assert_eq!((rows.len(), &rows[8][3]), (9, &json!("conflict")));
}

#[test]
fn no_collection_replaces_what_it_was_made_from() {
    let folder = Folder::new();
    folder.write("a.sdm", CLASSIC);
    folder.write("book.pdf", "the scans");
    let record = json!({"source": "book.pdf", "page": 1, "status": "solved", "givens": CLASSIC});
    folder.run("catalog a.sdm -o a.sdm").exits(2).complains("also an input");
    folder.pipe("catalog -o book.pdf", record.to_string()).exits(2).complains("also an input");
    folder.run("catalog a.sdm -o a.doc").exits(2).complains(".xlsx");
    folder.pipe("catalog -o a.sdm", "words").exits(2);
    assert_eq!([folder.text("a.sdm"), folder.text("book.pdf")], [CLASSIC, "the scans"]);
}
