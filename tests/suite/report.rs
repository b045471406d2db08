//! The report, in a real browser.

use sudolens::puzzle::Grid;

use crate::browser::Browser;
use crate::scene::{CLASSIC, Print, classic, entries, solution};
use crate::support::{Folder, PHOTO, photo_of, with};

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

    browser.press("3 Enter d");
    assert_eq!([browser.text("h2"), browser.text("#bar #confirm")], [&*titles[0], ""]);

    browser.press("/ < Enter");
    assert_eq!(browser.text("h2"), titles[4]);
    assert!(browser.all("#play", "href")[0].ends_with(&CLASSIC.replace('.', "0")));
    browser.evaluate("document.querySelector('nav [value=Errors]').click()");
    browser.settle();
    assert_eq!(browser.text("#case"), "Nothing matches.");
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

#[test]
fn a_cell_of_a_turned_text_is_outlined_under_the_name_that_the_remarks_give_it() {
    let (folder, size) = (Folder::with_photo(), classic().size());
    let transposed = Grid::from_fn(|cell| classic()[size.cell(cell.column(), cell.row()).unwrap()]);
    folder.write("photo.txt", with(transposed, "r2c1", 1).to_string());
    folder.run("check photo.txt --against photo.jpg --report r.html").exits(1);
    let mut browser = Browser::open(&folder, "r.html");
    assert!(browser.text(".panel").contains("r2c1"));
    assert_eq!(browser.all(".marks > :nth-child(2).mistake", "title"), ["r2c1"]);
    assert!(
        browser.text(".columns").starts_with("r1r2") && browser.text(".rows").starts_with("c1c2")
    );
}
