//! What earlier releases stored, each file as the release in its name wrote it, by
//!
//! ```sh
//! sudolens scan newspaper.jpg page.jpg blank.png broken.jpg --resume 039c635.jsonl
//! sudolens scan played.jpg --reveal hint --resume 039c635.jsonl
//!
//! sudolens scan 6x6.jpg newspaper.jpg jigsaw.jpg page.jpg --resume 8d46411-classic.jsonl
//! sudolens scan --resume 8d46411-classic.jsonl --corrections 8d46411-corrections.jsonl
//! sudolens scan played.jpg killer.jpg samurai.jpg --rules auto --reveal hint --rate \
//!     --resume 8d46411-auto.jsonl
//! ```

use serde_json::{Value, json};
use sudolens::present::Record;

use super::samples;
use super::shape::{self, assert_shape};
use crate::support::{column, records};

const RECORDS: &str = include_str!("039c635.jsonl");
const CLASSIC: &str = include_str!("8d46411-classic.jsonl");
const AUTO: &str = include_str!("8d46411-auto.jsonl");
const CORRECTIONS: &str = include_str!("8d46411-corrections.jsonl");
const INPUTS: &str = "newspaper.jpg page.jpg blank.png played.jpg";

#[test]
fn what_the_release_recorded_is_counted_and_not_scanned_again() {
    let folder = samples();
    folder.write("records.jsonl", RECORDS);
    for reveal in ["solution", "hint", "mistakes", "none"] {
        let flags = format!("--resume records.jsonl --report {reveal}.html --reveal {reveal}");
        let run = folder.run(&format!("scan {INPUTS} {flags} --rules classic")).exits(2);
        assert_eq!(run.complains("3 solved, 0 to check, 1 no grid, 1 error").stdout, "");
        assert_eq!(folder.text("records.jsonl"), RECORDS);

        let report = folder.text(&format!("{reveal}.html"));
        assert!(INPUTS.split(' ').chain(["broken.jpg"]).all(|name| report.contains(name)));
    }
}

#[test]
fn its_errors_are_tried_again_and_its_solved_records_kept_to_the_byte() {
    let folder = samples();
    folder.write("records.jsonl", RECORDS);
    folder.write("broken.jpg", folder.read("newspaper.jpg"));
    folder.write("new.jpg", folder.read("newspaper.jpg"));
    let arguments =
        format!("scan {INPUTS} broken.jpg new.jpg --resume records.jsonl --format json");
    let run = folder.run(&arguments).exits(1);
    assert_eq!(column(&run.records(), "/source"), ["blank.png", "broken.jpg", "new.jpg"]);

    let (old, new): (Vec<_>, Vec<_>) = (RECORDS.lines().collect(), run.stdout.lines().collect());
    let file = folder.text("records.jsonl");
    assert!(file.lines().eq([old[0], old[1], new[0], old[4], new[1], new[2]]));
    records(&file).iter().for_each(|record| assert_shape(record, &shape::picture()));
}

#[test]
fn its_records_are_read_as_puzzles_and_as_predictions() {
    let folder = samples();
    folder.write("records.jsonl", RECORDS);
    let read = folder.run("solve records.jsonl --format json").records();
    assert_eq!(column(&read, "/status").iter().filter(|&&status| status == "solved").count(), 5);

    let labels = records(RECORDS)
        .into_iter()
        .map(|record| format!("{}\n", json!({"file": record["source"], "grids": record["grids"]})));
    folder.write("labels.jsonl", labels.collect::<String>());
    let score = folder.run("eval . --predictions records.jsonl --format json").exits(0).record();
    assert_shape(&score, &json!({"grids": 5, "full": 5, "wrong": 0}));
}

/// Whether `new` has all that `old` has, with the same values.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_stored_field_is_read_and_written_back() {
    for line in [RECORDS, CLASSIC, AUTO].into_iter().flat_map(str::lines) {
        let written =
            serde_json::to_string(&serde_json::from_str::<Record>(line).unwrap()).unwrap();
        assert!(holds(&records(&written)[0], &records(line)[0]), "{line}\n{written}");
    }
}

#[test]
fn what_the_classic_rules_missed_is_read_again_in_place() {
    let folder = samples();
    folder.write("records.jsonl", CLASSIC);
    folder.write("jigsaw.jpg", "no longer a picture");
    let scan = || {
        folder.run(
            "scan 6x6.jpg newspaper.jpg jigsaw.jpg page.jpg --resume records.jsonl --format json",
        )
    };
    let run = scan().exits(1).complains("its earlier record stays");
    assert_shape(&run.record(), &json!({"source": "6x6.jpg", "grids": [{"status": "solved"}]}));
    let expected = run.stdout.lines().chain(CLASSIC.lines().skip(1));
    assert!(folder.text("records.jsonl").lines().eq(expected));

    folder.write("jigsaw.jpg", std::fs::read("samples/variants/jigsaw.jpg").unwrap());
    assert_eq!(scan().record()["grids"][0]["status"], "solved");
    assert_eq!(scan().stdout, "");
}

#[test]
fn a_run_on_variants_goes_on_under_the_default_rules() {
    let folder = samples();
    folder.write("records.jsonl", AUTO);
    let run = folder.run("scan played.jpg killer.jpg samurai.jpg --resume records.jsonl");
    assert_eq!(run.exits(0).complains("7 puzzles: 7 solved").stdout, "");
    assert_eq!(folder.text("records.jsonl"), AUTO);
}

#[test]
fn stored_corrections_reach_the_grids_that_they_were_made_for() {
    let folder = samples();
    folder.write("corrections.jsonl", CORRECTIONS);
    let reviewed = records(CLASSIC).remove(3);
    // As if the release had not found the page's first grid.
    let mut partial = records(RECORDS).remove(1);
    partial["grids"].as_array_mut().unwrap().remove(0);
    let givens = |record: &Value| column(record["grids"].as_array().unwrap(), "/givens").join(" ");
    let corrected = |records: &str| {
        folder.write("records.jsonl", records);
        let flags = "--resume records.jsonl --corrections corrections.jsonl --format json";
        folder.run(&format!("scan {flags}")).record()
    };
    assert_eq!(givens(&corrected(RECORDS)), givens(&reviewed));

    let (record, before) = (corrected(&partial.to_string()), givens(&partial));
    assert!(givens(&record).starts_with(&format!("2{}", &before[1..81])));
    assert_eq!(column(record["grids"].as_array().unwrap(), "/kind"), ["puzzle", "puzzle"]);
}
