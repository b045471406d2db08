//! `review`: the real server, in a real browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};
use sudolens::puzzle::Grid;

use crate::browser::Browser;
use crate::scene::{CLASSIC, Print, classic, entries, solution};
use crate::support::{Folder, PHOTO, photo_of, records, shifted, with};

/// `sudolens review log.jsonl`. Dropping it kills it, with no time to tidy up.
pub struct Served {
    child: Child,
    pub address: String,
}

impl Served {
    pub fn start(folder: &Folder) -> Self {
        let mut child = folder.command("review log.jsonl --no-open").spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
        Self { address: line.unwrap().unwrap(), child }
    }

    fn host(&self) -> &str {
        self.address.split('/').nth(2).unwrap()
    }

    /// The status and the body.
    fn exchange(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.host()).unwrap();
        let ending = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream
            .write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{ending}").as_bytes())
            .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> (u16, String) {
        let token = self.address.split('/').nth(3).unwrap();
        self.exchange(&format!("{method} /{token}/{path}"), &format!("Host: {}", self.host()), body)
    }

    fn case(&self, id: &str) -> Value {
        records(&self.ask("GET", &format!("cases/{id}"), "").1)[0]["case"].take()
    }

    #[track_caller]
    pub fn edit(&self, id: &str, edit: Value) -> Value {
        let posted = json!({"version": self.case(id)["version"], "edit": edit});
        let (status, body) = self.ask("POST", &format!("cases/{id}"), &posted.to_string());
        assert_eq!(status, 200, "{body}");
        records(&body).remove(0)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// In the order of the records: a misprint that is played, a puzzle, a torn one and a blank page.
fn scanned_batch() -> Folder {
    let folder = Folder::new();
    let played = Print { entries: entries(&classic(), 3), ..Print::of(with(classic(), "r1c2", 8)) };
    folder.photo("in/a-misprint.jpg", &photo_of(played));
    folder.photo("in/b-plain.jpg", &photo_of(Print::of(shifted(1))));
    let few = Grid::from_fn(|cell| classic()[cell].filter(|_| cell.row() <= 4));
    folder.photo("in/c-torn.jpg", &photo_of(Print::of(few)));
    folder.photo("in/d-blank.jpg", &image::RgbImage::from_pixel(300, 200, [200; 3].into()));
    folder.run("scan in --resume log.jsonl").exits(1);
    folder
}

fn log(folder: &Folder) -> Vec<Value> {
    records(&folder.text("log.jsonl"))
}

#[track_caller]
fn assert_finished(folder: &Folder) {
    let log = log(folder);
    let grid = &log[0]["grids"][0];
    assert_eq!([&grid["givens"], &grid["mistakes"]], [&json!(CLASSIC), &json!(["r1c3"])]);
    assert!(grid["entries"].as_str().unwrap().starts_with("..26"));
    assert_eq!([&log[2]["grids"], &log[2]["discarded"]], [&json!([]), &json!([1])]);
    assert_eq!(log[3]["confirmed_empty"], true);

    folder.run("scan in --resume log.jsonl").exits(0);
    folder.run("catalog log.jsonl -o book.xlsx").exits(0);
    let rows = folder.workbook("book.xlsx");
    let puzzles: Vec<_> = rows[1..].iter().map(|row| json!([row[0], row[4], row[5]])).collect();
    let expected = [("in/a-misprint.jpg", classic()), ("in/b-plain.jpg", shifted(1))];
    assert_eq!(puzzles, expected.map(|(name, grid)| json!([name, grid, solution(&grid)])));
}

#[test]
fn a_batch_is_finished_by_keyboard_across_a_kill() {
    let folder = scanned_batch();
    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    assert_eq!(browser.text("h2"), "in/a-misprint.jpg, grid 1");
    assert!(browser.text("#verdict").contains("breaks the rules"));
    for (key, finding) in [("1", "no solution"), ("3", "one solution")] {
        browser.press(key);
        assert!(browser.text("#verdict").contains(finding), "{key}");
    }
    // r1c3 holds an entry, which stays one, and r1c4 gets one.
    browser.press("ArrowRight Delete ArrowRight ArrowLeft 2 ArrowRight e 6 7 u");
    drop(served);
    browser.press("Enter");
    assert!(browser.text("#notice").contains("has stopped"));
    assert_eq!(browser.text("#outcome"), "edited");

    let served = Served::start(&folder);
    browser.go(&served.address);
    browser.press("/ a - m Enter");
    assert_eq!(browser.text(".reading .stated"), "3\n2\n6");
    browser.press("Enter");
    browser.go(&served.address);
    assert!(browser.text("#verdict").contains("several solutions"));
    browser.press("d u");
    assert_eq!([browser.text("h2"), browser.text("#outcome")], ["in/c-torn.jpg, grid 1", ""]);
    browser.press("d Enter");
    assert_eq!(browser.text("#progress"), "Nothing is left to check");
    drop(served);
    assert_finished(&folder);
}

#[test]
fn a_batch_is_finished_by_pointer_on_an_upright_tablet() {
    let folder = scanned_batch();
    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    browser.resize(768, 1024);
    let key = |place: usize| format!(".keypad button:nth-child({place})");
    let cell = |name: &str| format!(".reading [title={name}]");
    let writing = [key(3), cell("r1c3"), key(10), key(2), cell("r1c4"), "#entry".into(), key(6)];
    writing.iter().for_each(|control| browser.click(control, 1));
    assert_eq!(browser.evaluate("document.querySelector('main').scrollWidth <= innerWidth"), true);

    browser.click("#confirm", 2);
    assert_eq!(browser.text("#progress"), "2 left to check");
    browser.click("#next", 1);
    browser.click("#previous", 1);
    browser.click("#discard", 2);
    assert_eq!(browser.text("h2"), "in/d-blank.jpg");
    browser.click("#confirm", 1);
    drop(served);
    assert_finished(&folder);
}

#[test]
fn two_tabs_keep_each_others_work() {
    let folder = scanned_batch();
    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    let first = browser.new_tab(&served.address);
    browser.press("3 n d");
    browser.switch_to(first);
    browser.press("Enter");
    assert!(browser.text("#notice").contains("another tab"));
    assert!(browser.text("#verdict").contains("one solution"));
    assert_eq!(log(&folder)[0]["grids"][0]["corrections"]["confirm"], false);

    browser.press("ArrowRight 2 ArrowRight e 6 Enter");
    assert_eq!(browser.text("h2"), "in/d-blank.jpg");
    browser.press("Enter");
    folder.run("scan in --resume log.jsonl").exits(2).complains("another run");
    drop(served);
    assert_finished(&folder);
}

#[test]
fn the_next_case_shows_what_another_tab_did_after_it_was_fetched() {
    let folder = scanned_batch();
    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    browser.evaluate("server.next.shown");
    served.edit("2.1", json!({"do": "write", "cell": "r9c9", "digit": 9, "is_entry": false}));
    browser.press("d");
    assert_eq!(
        [browser.text("h2"), browser.text(".reading .stated")],
        ["in/c-torn.jpg, grid 1", "9"]
    );
}

#[test]
fn anything_is_undone_after_a_restart() {
    let folder = scanned_batch();
    let (before, served) = (log(&folder), Served::start(&folder));
    served.edit("0.1", json!({"do": "write", "cell": "r1c2", "digit": 3, "is_entry": false}));
    served.edit("1.1", json!({"do": "discard"}));
    for id in ["0.1", "3.1"] {
        served.edit(id, json!({"do": "confirm"}));
    }
    drop(served);
    let served = Served::start(&folder);
    assert!(served.case("1.1")["jpeg"].is_string());
    for id in ["0.1", "0.1", "1.1", "3.1"] {
        assert_ne!(log(&folder), before);
        served.edit(id, json!({"do": "undo"}));
    }
    assert_eq!(log(&folder), before);
}

#[test]
fn each_grid_of_a_page_has_its_own_steps_to_undo() {
    let folder = Folder::new();
    folder.pipe("catalog -o book.pdf", format!("{CLASSIC}\n{}", shifted(1))).exits(0);
    folder.run("scan book.pdf --page 1 --resume log.jsonl").exits(0);
    let (before, served) = (log(&folder), Served::start(&folder));
    let enter = |cell| json!({"do": "write", "cell": cell, "digit": 4, "is_entry": true});
    for (id, cell) in [("0.1", "r1c3"), ("0.1", "r1c4"), ("0.2", "r1c3"), ("0.2", "r1c4")] {
        served.edit(id, enter(cell));
    }
    served.edit("0.2", json!({"do": "discard"}));
    let undo = |id| served.edit(id, json!({"do": "undo"}))["case"]["board"]["entries"].take();
    for (id, left) in [("0.1", "..4."), ("0.2", "..44"), ("0.1", "...."), ("0.2", "..4.")] {
        assert_eq!(&undo(id).as_str().unwrap()[..4], left);
    }
    undo("0.2");
    assert_eq!(log(&folder), before);
}

#[test]
fn a_failed_scan_and_one_that_was_thrown_away_can_be_discarded() {
    let folder = scanned_batch();
    folder.write("in/e-broken.jpg", "no picture");
    folder.run("scan in --resume log.jsonl").exits(2);
    for name in ["a-misprint", "c-torn", "d-blank"] {
        std::fs::remove_file(folder.path(format!("in/{name}.jpg"))).unwrap();
    }
    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    browser.press("d d d / e - b Enter Enter");
    folder.run("catalog log.jsonl").exits(1).complains("e-broken.jpg: its scan failed");
    browser.press("d u d");
    assert_eq!(browser.text("#outcome"), "discarded");
    drop(served);
    folder.run("scan in --resume log.jsonl").exits(0).complains("0 errors, 2 with no puzzle");
    folder.run("catalog log.jsonl").exits(0).complains("1 puzzle: 1 solved");

    folder.photo("in/e-broken.jpg", &PHOTO);
    folder.run("scan in --resume log.jsonl").exits(0).says("e-broken.jpg: solved");
}

#[test]
fn all_cages_are_dropped_in_one_step() {
    let folder = Folder::new();
    folder.write("a.jpg", std::fs::read("samples/variants/killer.jpg").unwrap());
    folder.run("scan a.jpg --resume log.jsonl").exits(0);
    let (before, served) = (log(&folder), Served::start(&folder));
    let mut browser = Browser::at(&folder, &served.address);
    assert!(browser.text("#verdict").contains("one solution"));
    browser.press("k");
    assert!(browser.all(".caged", "title").is_empty());
    assert_eq!(log(&folder)[0]["grids"][0]["rules"], json!([]));
    browser.press("u");
    assert_eq!(log(&folder), before);
}

#[test]
fn a_grid_that_was_missed_is_read_from_four_dragged_corners() {
    let folder = Folder::with_photo();
    let mut record = folder.run("scan photo.jpg --format json").record();
    let corners: [[f64; 2]; 4] =
        serde_json::from_value(record["grids"][0]["corners"].take()).unwrap();
    (record["grids"], record["status"]) = (json!([]), json!("no_grid"));
    folder.write("log.jsonl", format!("{record}\n"));

    let served = Served::start(&folder);
    // The scanner now finds a grid there, which nobody has seen.
    served.edit("0.1", json!({"do": "confirm"}));
    assert_eq!(log(&folder)[0]["grids"], json!([]));
    served.edit("0.1", json!({"do": "undo"}));

    let mut browser = Browser::at(&folder, &served.address);
    crate::support::wait_until(|| browser.evaluate("document.images[0].naturalWidth") == 640);
    for (number, [x, y]) in (1..).zip(corners) {
        browser.drag(&format!("[title='Corner {number}']"), ".whole", [x / 640.0, y / 480.0]);
    }
    browser.click("#read", 1);
    assert!(browser.text("#verdict").contains("one solution"), "{}", browser.text("main"));
    let stated: [[f64; 2]; 4] =
        serde_json::from_value(log(&folder)[0]["stated_corners"][0].take()).unwrap();
    assert!(
        stated.as_flattened().iter().zip(corners.as_flattened()).all(|(a, b)| (a - b).abs() < 3.0)
    );
    assert_eq!(log(&folder)[0]["grids"][0]["givens"], CLASSIC);
    browser.click("#undo", 1);
    assert_eq!(log(&folder), [record]);
}

#[test]
fn a_cell_that_changes_untouched_is_named() {
    let folder = Folder::with_photo();
    // As a model that saw one clue more would have recorded it.
    let shown = with(classic(), "r1c3", 4).to_string();
    let record = folder.run("scan photo.jpg --format json").stdout;
    folder.write("log.jsonl", record.replace(CLASSIC, &shown));
    let served = Served::start(&folder);
    let answer =
        served.edit("0.1", json!({"do": "write", "cell": "r1c4", "digit": 6, "is_entry": true}));
    assert_eq!(answer["changed"], json!(["r1c3"]));
    assert_eq!(answer["remarks"], json!(["r1c3 was 4, and is now empty."]));
}

#[test]
fn a_picture_that_is_gone_or_replaced_cannot_be_corrected() {
    let folder = Folder::with_photo();
    folder.run("scan photo.jpg --resume log.jsonl").exits(0);
    let (photo, served) = (folder.read("photo.jpg"), Served::start(&folder));
    let obstacle = || served.case("0.1")["obstacle"].to_string();
    std::fs::remove_file(folder.path("photo.jpg")).unwrap();
    assert!(obstacle().contains("no longer"));
    folder.photo("photo.jpg", &photo_of(Print::of(shifted(1))));
    assert!(obstacle().contains("has changed"));
    folder.write("photo.jpg", photo);
    assert_eq!(obstacle(), "null");

    folder.run("review photo.jpg").exits(2).complains("scan it first");
    folder.run("review none.jsonl").exits(2).complains("no such file");
}

#[test]
fn a_request_without_the_token_or_from_elsewhere_is_refused() {
    let folder = Folder::new();
    folder.photo("photo.jpg", &PHOTO);
    folder.run("scan photo.jpg --resume log.jsonl").exits(0);
    let (before, served) = (log(&folder), Served::start(&folder));
    let (host, token) = (served.host(), served.address.split('/').nth(3).unwrap());
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
    let discard = json!({"version": served.case("0.1")["version"], "edit": {"do": "discard"}});
    let post = |token: &str, headers: String| {
        served.exchange(&format!("POST /{token}/cases/0.1"), &headers, &discard.to_string()).0
    };
    for wrong in ["", &token[..31], &"0".repeat(32)] {
        assert_eq!(post(wrong, format!("Host: {host}")), 403);
    }
    assert_eq!(served.exchange("GET /", &format!("Host: {host}"), "").0, 403);
    assert_eq!(post(token, "Host: example.test".into()), 403);
    for origin in ["http://example.test", "null", "http://127.0.0.1"] {
        assert_eq!(post(token, format!("Host: {host}\r\nOrigin: {origin}")), 403);
    }
    for edit in [
        json!({"do": "write", "cell": "r12c1", "digit": 1, "is_entry": false}),
        json!({"do": "join_region", "cell": "r1c1", "other": "r1c12"}),
        json!({"do": "sum", "cell": "r1c12", "sum": 9}),
        json!({"do": "sum", "cell": "r1c1", "sum": 999}),
    ] {
        let posted = json!({"version": discard["version"], "edit": edit});
        assert_eq!(served.ask("POST", "cases/0.1", &posted.to_string()).0, 422, "{edit}");
    }
    assert_eq!(served.ask("GET", "cases/7.1", "").0, 422);
    assert_eq!(log(&folder), before);
    assert_eq!(post(token, format!("Host: {host}\r\nOrigin: http://{host}")), 200);
}

/// A record of `photo.jpg` under many names.
fn in_boxes(record: &str, count: usize) -> String {
    let named = |n| format!(r#""source":"box {}/{n}.jpg""#, n / 100);
    (0..count).map(|n| record.replace(r#""source":"photo.jpg""#, &named(n))).collect()
}

#[test]
#[ignore = "a benchmark, which `make bench` runs"]
fn time_a_decision_among_100_000_records() {
    // The next case arrives while a person looks at this one.
    const ENTER_UNTIL_DRAWN: &str = "new Promise(async done => {
        await server.next.shown;
        const start = performance.now();
        document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', bubbles: true}));
        await lastAction;
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    })";
    let folder = Folder::with_photo();
    let record = folder.run("scan photo.jpg --reveal none --format json").stdout;
    folder.write("log.jsonl", in_boxes(&record.replace("solved", "uncertain"), 100_000));
    let start = std::time::Instant::now();
    let served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    println!("100,000 records open in {:.1?}", start.elapsed());
    let decide = |_| browser.evaluate(ENTER_UNTIL_DRAWN).as_f64().unwrap();
    let mut times: Vec<f64> = (0..50).map(decide).collect();
    assert_eq!(browser.text("#progress"), "99950 left to check");
    times.sort_by(f64::total_cmp);
    println!("a decision shows in {:.0} ms, and at worst in {:.0} ms", times[25], times[49]);
}

#[cfg(unix)]
#[test]
fn ten_thousand_cases_scroll_and_a_large_file_is_changed_in_place() {
    let folder = Folder::with_photo();
    let record = folder.run("scan photo.jpg --format json").stdout;
    folder.write("log.jsonl", in_boxes(&record, 10_000));
    let mut served = Served::start(&folder);
    let mut browser = Browser::at(&folder, &served.address);
    browser.evaluate("document.querySelector('aside').scrollTop = 1e9");
    crate::support::wait_until(|| {
        browser.text("li:last-child").contains("9999.jpg, grid 1box 99/")
    });
    assert!(browser.evaluate("document.querySelectorAll('*').length").as_u64() < Some(1000));
    browser.click("li:last-child button", 1);
    browser.press("Enter");
    assert_eq!(log(&folder)[9999]["grids"][0]["reviewed"], true);

    crate::support::interrupt(&served.child);
    assert!(served.child.wait().unwrap().success());
    assert!(folder.text("log.jsonl").starts_with(&in_boxes(&record, 9999)));
}

#[test]
fn a_cell_that_two_grids_of_a_samurai_share_is_written_and_undone_in_both() {
    let folder = Folder::new();
    folder.write("a.jpg", std::fs::read("samples/variants/samurai.jpg").unwrap());
    folder.run("scan a.jpg --reveal none --resume log.jsonl").exits(0);
    let (before, served) = (log(&folder), Served::start(&folder));
    // The first grid's r9c9 is the third's r3c3.
    for (id, cell, digit) in [("0.1", "r9c9", 1), ("0.3", "r3c3", 2)] {
        served.edit(id, json!({"do": "write", "cell": cell, "digit": digit, "is_entry": false}));
        let grids = log(&folder)[0]["grids"].take();
        let given = |grid: usize, at: usize| grids[grid]["givens"].as_str().unwrap().as_bytes()[at];
        assert_eq!([given(0, 80), given(2, 20)], [b'0' + digit; 2]);
        assert_eq!(grids[0]["solution"], Value::Null);
    }
    drop(served);
    Served::start(&folder).edit("0.3", json!({"do": "undo"}));
    assert_eq!(log(&folder), before);
}
