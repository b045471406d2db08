//! The review page, in a real browser.

use serde_json::json;
use sudolens::puzzle::Grid;

use crate::browser::Browser;
use crate::scene::{CLASSIC, Print, classic, entries, puzzle, solution};
use crate::support::{Folder, PHOTO, photo_of, records, wait_until, with};

/// Presses S, and waits for the file.
fn save(browser: &mut Browser, folder: &Folder) {
    browser.press("s");
    wait_until(|| folder.path("corrections.jsonl").metadata().is_ok_and(|file| file.len() > 0));
}

#[test]
fn cases_go_from_easy_to_hopeless_and_can_be_filtered() {
    let (folder, hostile) =
        (Folder::new(), "in/a</script><img src=x onerror=document.body.remove()>.jpg");
    let few = Grid::from_fn(|cell| classic()[cell].filter(|_| cell.row() <= 4));
    folder.photo(hostile, &PHOTO);
    folder.photo("in/b-covered.jpg", &photo_of(Print::of(few)));
    folder.photo("in/c-key.jpg", &photo_of(Print::of(with(solution(&classic()), "r5c5", 1))));
    folder.photo("in/d-misprint.jpg", &photo_of(Print::of(with(classic(), "r1c2", 8))));
    folder.write("in/e-empty.jpg", "");
    // The second run draws its pictures for records that it did not make.
    folder
        .run("scan in --resume log.jsonl")
        .exits(2)
        .complains("1 answer key: 0 valid, 1 to check");
    folder.run("scan in --resume log.jsonl --report report.html").exits(2);

    let mut browser = Browser::open(&folder, "report.html");
    let titles = browser.all("li button", "title");
    assert_eq!(titles.iter().map(|title| &title[3..4]).collect::<String>(), "dcbea");
    assert_eq!(titles[4], format!("{hostile}, grid 1"));
    assert_eq!(browser.all(".marks .conflict", "title"), ["r1c2", "r3c3"]);
    assert_eq!(browser.evaluate("document.images[0].naturalWidth"), 468);
    assert_eq!(
        browser.all("#original", "pathname"),
        [folder.path("in/d-misprint.jpg").to_str().unwrap()]
    );

    browser.press("/ < Enter");
    assert_eq!(browser.text("h2"), titles[4]);
    assert!(browser.all("#play", "href")[0].ends_with(&CLASSIC.replace('.', "0")));
    browser.evaluate("document.querySelector('nav [value=Errors]').click()");
    assert_eq!(browser.text("main"), "Nothing matches.");
}

#[test]
fn a_folder_is_finished_by_keyboard() {
    let (folder, second) = (Folder::new(), puzzle(4, 30));
    let played = Print { entries: entries(&classic(), 3), ..Print::of(with(classic(), "r1c2", 8)) };
    folder.photo("in/misprint.jpg", &photo_of(played));
    folder.photo("in/plain.jpg", &photo_of(Print::of(second)));
    let few = Grid::from_fn(|cell| classic()[cell].filter(|_| cell.row() <= 4));
    folder.photo("in/torn.jpg", &photo_of(Print::of(few)));
    folder.run("scan in --resume log.jsonl --report report.html").exits(1);

    let mut browser = Browser::open(&folder, "report.html");
    assert!(browser.text("#verdict").contains("breaks the rules at r1c2, r3c3"));
    for (key, finding) in [("1", "no solution"), ("3", "one solution")] {
        browser.press(key);
        assert!(browser.text("#verdict").contains(finding), "{key}");
    }
    // r1c3 holds an entry, and r1c4 gets one.
    browser.press("ArrowRight 2 ArrowRight e 6");
    browser.reload();
    assert_eq!(browser.text(".reading .stated"), "3\n2\n6");
    browser.press("Enter");
    assert!(browser.text("#verdict").contains("several solutions"));
    browser.press("5 u d");
    assert_eq!(browser.text("#progress"), "2 of 2 reviewed");
    save(&mut browser, &folder);

    folder
        .run("scan in --resume log.jsonl --corrections corrections.jsonl")
        .exits(0)
        .complains("2 puzzles: 2 solved, 0 to check");
    let log = records(&folder.text("log.jsonl"));
    let grid = &log[0]["grids"][0];
    assert_eq!([&grid["givens"], &grid["mistakes"]], [&json!(CLASSIC), &json!(["r1c3"])]);
    assert!(grid["entries"].as_str().unwrap().starts_with("..26"));
    assert_eq!([&log[2]["grids"], &log[2]["discarded"]], [&json!([]), &json!([1])]);

    folder.run("catalog log.jsonl -o book.xlsx").exits(0);
    let rows = folder.workbook("book.xlsx");
    let puzzles: Vec<_> = rows[1..].iter().map(|row| json!([row[0], row[4], row[5]])).collect();
    let expected = [("in/misprint.jpg", classic()), ("in/plain.jpg", second)];
    assert_eq!(puzzles, expected.map(|(name, grid)| json!([name, grid, solution(&grid)])));
}

#[test]
fn five_thousand_cases_are_shown_one_at_a_time() {
    let folder = Folder::with_photo();
    let record = folder.run("scan photo.jpg --format json").stdout;
    folder.write(
        "log.jsonl",
        (1..5000).map(|n| record.replace("photo.jpg", &format!("{n}.jpg"))).collect::<String>(),
    );
    folder.run("scan photo.jpg --resume log.jsonl --report report.html").exits(0);
    let mut browser = Browser::open(&folder, "report.html");
    browser.press("PageDown PageDown n");
    assert_eq!(browser.text("h2"), "82.jpg, grid 1");
    assert!(browser.text("nav").contains("Solved (5000)"));
    assert!(browser.evaluate("document.querySelectorAll('*').length").as_u64() < Some(1000));
}

#[test]
fn a_resumed_report_shows_what_a_fresh_one_does() {
    let folder = Folder::new();
    let print = Print { entries: with(entries(&classic(), 3), "r1c3", 2), ..Print::of(classic()) };
    folder.photo("played.jpg", &photo_of(print));
    // The pictures differ a little, since a record holds only the grid's corners.
    let shown = |flags: String| {
        folder.run(&format!("scan played.jpg --report r.html {flags}")).exits(0);
        let page = folder.text("r.html");
        let body = page.lines().find(|line| line.starts_with("{\"headline\"")).unwrap();
        body.split_once("\"jpeg\"").unwrap().0.to_owned()
    };
    for stored in ["solution", "none"] {
        folder.run(&format!("scan played.jpg --reveal {stored} --resume {stored}.jsonl")).exits(0);
    }
    for reveal in ["solution", "hint", "mistakes", "none"] {
        let fresh = shown(format!("--reveal {reveal}"));
        assert_eq!(fresh.contains("Hint:"), reveal == "hint");
        for stored in ["solution", "none"] {
            assert_eq!(shown(format!("--reveal {reveal} --resume {stored}.jsonl")), fresh);
        }
    }
}
