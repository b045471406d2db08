//! `catalog`.

use serde_json::{Value, json};
use sudolens::puzzle::{Cell, Digit, Grid};

use crate::scene::{CLASSIC, classic, puzzle, solution};
use crate::support::{Folder, column, shifted, with};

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
fn a_solved_puzzle_is_not_left_out_for_a_copy_that_is_in_doubt() {
    let doubted = scanned("a.jpg", "", &classic()).replace("solved", "uncertain");
    let (folder, text) = (Folder::new(), doubted + &scanned("b.jpg", "", &classic()));
    let record = folder.pipe("catalog --unique --format json -o a.sdm", text).exits(1).record();
    assert_eq!(record["source"], "b.jpg");
    assert_eq!(folder.text("a.sdm").trim(), CLASSIC.replace('.', "0"));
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
        let record = folder.pipe("catalog --format json", &scanned).record();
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

/// A grid as a scan's record has it.
fn scanned(source: &str, caption: &str, grid: &Grid) -> String {
    let grid = json!({"status": "solved", "givens": grid, "caption": caption});
    format!("{}\n", json!({"source": source, "status": "ok", "grids": [grid]}))
}

#[test]
fn the_scanned_book_is_safe_from_any_folder() {
    let folder = Folder::new();
    folder.pipe("catalog -o book.pdf", CLASSIC).exits(0);
    folder.run("catalog book.pdf").exits(2).complains("scan it first");
    let book = folder.read("book.pdf");
    folder.shell("mkdir sub; $SUDOLENS scan book.pdf --resume r.jsonl").exits(0);
    folder.write("old.jsonl", scanned("book.pdf", "", &classic()));
    for script in [
        "cd sub; $SUDOLENS catalog ../r.jsonl -o first.sdm -o ../book.pdf",
        "cd sub; $SUDOLENS catalog ../old.jsonl -o ../book.pdf",
        "cd sub; $SUDOLENS catalog -o ../book.pdf < ../r.jsonl",
    ] {
        folder.shell(script).exits(2).complains("also an input");
    }
    assert!(folder.read("book.pdf") == book && !folder.path("sub/first.sdm").exists());
}

#[test]
fn keys_stay_with_their_book() {
    let puzzles: Vec<Grid> = (1..5).map(shifted).collect();
    for (key_file, n) in [("book.pdf", 5), ("keys.pdf", 1)] {
        let loose = (1..4).rev().map(|at| scanned(&format!("{at}.jpg"), "", &puzzles[at]));
        let book = puzzles.iter().map(|grid| scanned("book.pdf", "", grid));
        let keys = puzzles.iter().map(|grid| scanned(key_file, "", &solution(grid)));
        let text: String = loose.chain(book).chain(keys).collect();
        let records =
            Folder::new().pipe("catalog --no-rate --format json", text).exits(0).records();
        assert_eq!(field(&records, "/key/grid"), json!([null, null, null, n, n + 1, n + 2, n + 3]));
        assert_eq!(field(&records[3..], "/key_in_order"), json!([true, true, true, true]));
    }
}

#[test]
fn a_key_goes_to_the_puzzle_with_its_number() {
    let puzzles: Vec<Grid> = (1..5).map(shifted).collect();
    let book = |word: &str, numbers: [u8; 4], grids: [Grid; 4]| -> String {
        let numbered = numbers.iter().zip(&grids);
        numbered.map(|(n, grid)| scanned("b.pdf", &format!("{word} {n} - é"), grid)).collect()
    };
    // Two have changed places, and one is of no puzzle at all.
    let keys = [puzzles[1], puzzles[0], puzzles[2], classic()].map(|grid| solution(&grid));
    let folder = Folder::new();
    folder.write(
        "r.jsonl",
        book("Puzzle", [1, 2, 3, 4], puzzles.try_into().unwrap())
            + &book("Answer", [1, 2, 3, 4], keys),
    );
    let run =
        folder.run("catalog r.jsonl --no-rate --format json -o a.xlsx -o a.pdf -o a.opensudoku");
    let records = run.exits(1).records();
    assert_eq!(field(&records, "/key/grid"), json!([5, 6, 7, 8]));
    assert_eq!(field(&records, "/key_in_order"), json!([false, false, true, true]));
    assert_eq!(records[2]["key"]["differences"], json!([]));

    assert_eq!(records[0]["caption"], "Puzzle 1 - é");
    assert!(folder.workbook("a.xlsx")[1].as_array().unwrap().contains(&records[0]["caption"]));
    assert!(folder.text("a.opensudoku").contains("Puzzle 1 - é"));
    let printed = folder.run("scan a.pdf --page 1 --format json").record();
    assert_eq!(printed["grids"][1]["caption"], "Puzzle 2: Puzzle 2 - é");
}

#[test]
fn a_key_that_is_hard_to_read_is_to_check_and_not_wrong() {
    let key = with(with(with(solution(&classic()), "r1c3", 1), "r1c4", 0), "r9c1", 9);
    let key = json!({"kind": "answer_key", "givens": key, "doubtful": ["r1c3", "r5c5"]});
    let (folder, text) = (Folder::new(), format!("{}\n{key}\n", json!({"givens": CLASSIC})));
    let key = &folder.pipe("catalog --format json", &text).exits(1).record()["key"];
    assert_eq!(
        [&key["differences"], &key["doubtful"]],
        [&json!(["r9c1"]), &json!(["r1c3", "r1c4"])]
    );
    folder.pipe("catalog", text).says("hard to read; check r1c3");
}

#[test]
fn all_that_is_unread_or_lacks_a_key_is_listed() {
    let folder = Folder::new();
    let good = scanned("b.pdf", "", &classic()) + &scanned("b.pdf", "", &solution(&classic()));
    let trouble = |source: &str, status: &str| {
        let error =
            (status == "error").then(|| json!({"code": "corrupt_file", "message": "cut short"}));
        json!({"source": source, "page": 2, "status": status, "error": error, "grids": []})
            .to_string()
    };
    folder.pipe("catalog -o a.xlsx", &good).exits(0);
    assert_eq!(folder.sheet("a.xlsx", "To check").len(), 1);
    for (record, source, problem) in [
        (trouble("cover.pdf", "no_grid"), "cover.pdf", "no grid"),
        (trouble("broken.pdf", "error"), "broken.pdf", "may be missing: cut short"),
        (scanned("b.pdf", "", &shifted(1)), "b.pdf", "no answer key"),
    ] {
        folder.pipe("catalog -o a.xlsx", good.clone() + &record).exits(1);
        let rows = folder.sheet("a.xlsx", "To check");
        assert_eq!((rows.len(), &rows[1][0]), (2, &json!(source)));
        assert!(rows[1][4].as_str().unwrap().contains(problem), "{rows:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_temporary_folder_that_is_full_or_missing_is_an_error() {
    let folder = Folder::new();
    folder.write("a.xlsx", "old");
    // The rows are written as they come, or else when the last few are flushed.
    for (count, limit) in [(1, "export TMPDIR=gone"), (300, "ulimit -f 40"), (8, "ulimit -f 1")] {
        folder.write("a.txt", listed(&vec![classic(); count]));
        let script = format!("trap '' XFSZ; {limit}; $SUDOLENS catalog a.txt --no-rate -o a.xlsx");
        folder.shell(&script).exits(2).complains("cannot write a.xlsx");
        assert_eq!(folder.text("a.xlsx"), "old");
    }
}

#[test]
fn every_kind_of_puzzle_comes_back_from_its_link_and_from_ipuz() {
    use sudolens::puzzle::{Layout, Regions, Size, Symbols};

    let labels = crate::support::records(include_str!("../../samples/variants/labels.jsonl"));
    let grids = labels.iter().map(|label| label["grids"].as_array().unwrap());
    let mut puzzles: Vec<Value> =
        grids.filter(|all| all.len() == 1).map(|all| all[0].clone()).collect();
    let (six, nine) = (Size::new(6).unwrap(), Layout::classic().clone());
    for layout in [
        nine.clone().with_diagonals(true),
        nine.clone().with_windows(true).unwrap(),
        nine.with_symbols(Symbols::new("012345678").unwrap()).unwrap(),
        Layout::boxed(six).with_regions(Regions::boxes_either_way(six).nth(1).unwrap()).unwrap(),
    ] {
        let found = sudolens::solve::solve_in(&layout, &Grid::empty(layout.size())).unwrap();
        let sudolens::solve::Solutions::Several(full, _) = found else { unreachable!() };
        let mut puzzle = json!(layout);
        puzzle["givens"] = layout.symbols().spell(&with(full, "r1c1", 0)).into();
        puzzles.push(puzzle);
    }
    let folder = Folder::new();
    folder.write("all.jsonl", puzzles.iter().map(|it| format!("{it}\n")).collect::<String>());
    let run = folder.run("catalog all.jsonl --format json -o a.ipuz -o a.xlsx");
    let (records, rows) =
        (run.exits(0).complains("a-1.ipuz to a-8.ipuz").records(), folder.workbook("a.xlsx"));
    let link = rows[0].as_array().unwrap().iter().position(|name| name == "link").unwrap();
    for (number, record) in (1..).zip(&records) {
        let exported =
            folder.run(&format!("check a-{number}.ipuz --format json")).exits(0).record();
        let linked =
            folder.pipe("check --format json", rows[number][link].as_str().unwrap()).record();
        for name in ["givens", "symbols", "status", "rules", "regions", "cages", "unchecked_rules"]
        {
            assert_eq!(exported[name], record[name], "{name} of {number}");
            assert!(
                linked[name] == record[name] || ["givens", "symbols"].contains(&name),
                "{name} of {number}"
            );
        }
    }
    folder.pipe("catalog -o one.ipuz", CLASSIC).exits(0);
    assert_eq!(folder.run("check one.ipuz --format json").record()["givens"], CLASSIC);
}
