//! The real output of other programs. `make test` installs them.

use serde_json::json;

use crate::scene::classic;
use crate::support::{Folder, column};

#[test]
fn solos_ids_are_read_with_their_rules() {
    for (parameters, size, rules) in [
        ("3x3", 9, json!([])),
        ("2x3", 6, json!([])),
        ("3x2", 6, json!([])),
        ("3x4", 12, json!([])),
        ("3x3x", 9, json!(["diagonal"])),
        ("9j", 9, json!(["jigsaw"])),
        ("3x3k", 9, json!(["killer"])),
        ("6jk", 6, json!(["jigsaw", "killer"])),
    ] {
        let script = format!(
            "/usr/games/sgt-solo --generate 1 {parameters}#1 | $SUDOLENS check --format json"
        );
        let record = Folder::new().shell(&script).exits(0).record();
        assert_eq!((&record["size"], &record["rules"]), (&json!(size), &rules), "{parameters}");
    }
}

#[test]
fn qqwing_is_read_in_each_of_its_formats() {
    let folder = Folder::new();
    let printed = |format: &str| {
        let flags = "--solve --puzzle --solution --stats --instructions";
        let script = format!(
            "echo {} | qqwing {flags} --{format} | $SUDOLENS solve --format json",
            classic()
        );
        folder.shell(&script).exits(0).records()
    };
    for format in ["one-line", "compact", "readable"] {
        let records = printed(format);
        let (givens, solutions) = (column(&records, "/givens"), column(&records, "/solution"));
        assert_eq!(givens, [&classic().to_string(), solutions[0]], "{format}");
    }
    assert_eq!(printed("csv")[0]["answer_mistakes"], json!([]));
}

#[test]
fn tesseracts_boxes_are_compared_with_their_picture() {
    let digits = classic()
        .filled()
        .map(|(cell, digit)| {
            let [x, y] = [cell.column(), cell.row()].map(|number| 50 * u32::from(number));
            format!("text {},{} '{digit}' ", x - 12, y + 13)
        })
        .collect::<String>();
    let lines = (0..=9)
        .map(|number| {
            let (width, at) = (if number % 3 == 0 { 3 } else { 1 }, 25 + 50 * number);
            format!("stroke-width {width} line 25,{at} 475,{at} line {at},25 {at},475 ")
        })
        .collect::<String>();
    // Tesseract gets the picture without its lines, which it would take for letters.
    let script = format!(
        "convert -size 500x500 xc:white -font DejaVu-Sans -pointsize 36 -draw \"{digits}\" bare.png
        convert bare.png -stroke black -draw '{lines}' grid.png
        OMP_THREAD_LIMIT=1 tesseract bare.png - --psm 6 -c tessedit_char_whitelist=123456789 tsv |
            $SUDOLENS check --against grid.png --format json"
    );
    let record = Folder::new().shell(&script).exits(0).record();
    assert_eq!([&record["givens"], &record["verdict"]], [&classic().to_string(), "agrees"]);
}
