//! `records.jsonl` is as the release wrote it, by
//!
//! ```sh
//! sudolens scan newspaper.jpg page.jpg blank.png broken.jpg --resume records.jsonl
//! sudolens scan played.jpg --reveal hint --resume records.jsonl
//! ```

use super::samples;
use super::shape::{self, assert_shape};
use crate::support::{column, records};

const RECORDS: &str = include_str!("records.jsonl");
const INPUTS: &str = "newspaper.jpg page.jpg blank.png played.jpg";

#[test]
fn what_the_release_recorded_is_counted_and_not_scanned_again() {
    let folder = samples();
    folder.write("records.jsonl", RECORDS);
    for reveal in ["solution", "hint", "mistakes", "none"] {
        let flags = format!("--resume records.jsonl --report {reveal}.html --reveal {reveal}");
        let run = folder.run(&format!("scan {INPUTS} {flags}")).exits(2);
        assert_eq!(run.complains("3 solved, 0 to check, 1 no grid, 1 error").stdout, "");
        assert_eq!(folder.text("records.jsonl"), RECORDS);

        let report = folder.text(&format!("{reveal}.html"));
        assert!(INPUTS.split(' ').chain(["broken.jpg"]).all(|name| report.contains(name)));
    }
}

#[test]
fn its_errors_are_tried_again_and_its_other_records_kept_to_the_byte() {
    let folder = samples();
    folder.write("records.jsonl", RECORDS);
    folder.write("broken.jpg", folder.read("newspaper.jpg"));
    folder.write("new.jpg", folder.read("newspaper.jpg"));
    let arguments =
        format!("scan {INPUTS} broken.jpg new.jpg --resume records.jsonl --format json");
    let run = folder.run(&arguments).exits(1);
    assert_eq!(column(&run.records(), "/source"), ["broken.jpg", "new.jpg"]);

    let kept = RECORDS.split_inclusive('\n').filter(|line| !line.contains("broken.jpg"));
    let file = folder.text("records.jsonl");
    assert_eq!(file, kept.collect::<String>() + &run.stdout);
    records(&file).iter().for_each(|record| assert_shape(record, &shape::picture()));
}

#[test]
fn its_records_are_read_as_puzzles_and_as_predictions() {
    let folder = samples();
    folder.write("records.jsonl", RECORDS);
    let read = folder.run("solve records.jsonl --format json").records();
    assert_eq!(column(&read, "/status").iter().filter(|&&status| status == "solved").count(), 5);

    let labels = records(RECORDS).into_iter().map(|record| {
        format!("{}\n", serde_json::json!({"file": record["source"], "grids": record["grids"]}))
    });
    folder.write("labels.jsonl", labels.collect::<String>());
    let score = folder.run("eval . --predictions records.jsonl --format json").exits(0).record();
    assert_shape(&score, &serde_json::json!({"grids": 5, "full": 5, "wrong": 0}));
}
