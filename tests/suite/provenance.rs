//! A record knows its file and how that was scanned, so no later run loses or misplaces work.

use serde_json::{Value, json};

use crate::scene::{CLASSIC, Print, classic};
use crate::support::{Folder, PHOTO, column, photo_of, records, shifted, with};

const CONFIRM: &str = r#"{"source": "photo.jpg", "confirm": true}"#;

#[test]
fn a_scan_that_is_replaced_is_read_again_and_its_review_set_aside() {
    let (folder, other) = (Folder::with_photo(), shifted(1));
    folder.write("yes.jsonl", CONFIRM);
    folder.run("scan photo.jpg --resume r.jsonl --corrections yes.jsonl").exits(0);
    let reviewed = folder.text("r.jsonl");
    folder.photo("photo.jpg", &photo_of(Print::of(other)));

    for inputs in ["", "photo.jpg"] {
        let run = folder.run(&format!("scan {inputs} --resume r.jsonl --corrections yes.jsonl"));
        run.exits(2).complains("has changed since it was scanned");
        assert_eq!(folder.text("r.jsonl"), reviewed);
    }
    folder.run("scan photo.jpg --resume r.jsonl").exits(0).complains("r.jsonl.replaced");
    assert_eq!(column(&records(&folder.text("r.jsonl")), "/grids/0/givens"), [other.to_string()]);
    assert_eq!(folder.text("r.jsonl.replaced"), reviewed);
    assert_eq!(folder.run("scan photo.jpg --resume r.jsonl").exits(0).stdout, "");
}

#[test]
fn a_file_is_known_from_any_folder_and_apart_from_its_namesake() {
    let (folder, other) = (Folder::new(), shifted(1));
    folder.photo("box/a/photo.jpg", &PHOTO);
    folder.photo("box/b/photo.jpg", &photo_of(Print::of(other)));
    folder.write("yes.jsonl", CONFIRM);
    let script = "cd box/a; $SUDOLENS scan photo.jpg --resume ../r.jsonl
        cd ../b; $SUDOLENS scan photo.jpg --resume ../r.jsonl
        $SUDOLENS scan photo.jpg ../a --resume ../r.jsonl
        cd ../..; mv box moved; $SUDOLENS scan --resume moved/r.jsonl --corrections yes.jsonl";
    folder.shell(script).exits(0);
    let log = records(&folder.text("moved/r.jsonl"));
    assert_eq!(column(&log, "/source"), ["photo.jpg", "b/photo.jpg"]);
    assert_eq!(column(&log, "/source_path"), ["a/photo.jpg", "b/photo.jpg"]);
    assert_eq!(column(&log, "/grids/0/givens"), [CLASSIC, &other.to_string()]);
    assert_eq!(log[0]["grids"][0]["reviewed"], true);
}

#[test]
fn a_correction_changes_only_what_it_states() {
    let folder = Folder::with_photo();
    folder.photo("misprint.jpg", &photo_of(Print::of(with(classic(), "r1c2", 8))));
    folder.write("fix.jsonl", r#"{"source": "misprint.jpg", "set": {"r1c2": 3}}"#);
    folder.run("scan photo.jpg misprint.jpg --rate --reveal none --rules classic --resume r.jsonl");
    let stored = records(&folder.text("r.jsonl"));
    let as_earlier_release = |record: &Value| {
        let mut record = record.clone();
        let fields = record.as_object_mut().unwrap();
        fields.retain(|name, _| !["scanned_with", "fingerprint", "source_path"].contains(&&**name));
        format!("{record}\n")
    };
    folder.write("old.jsonl", stored.iter().map(as_earlier_release).collect::<String>());

    for file in ["r.jsonl", "old.jsonl"] {
        let flags = format!("--resume {file} --corrections fix.jsonl --report r.html");
        let run = folder.run(&format!("scan {flags}")).exits(0);
        let grid = &records(&folder.text(file))[1]["grids"][0];
        assert_eq!([&grid["status"], &grid["solution"]], [&json!("solved"), &Value::Null]);
        assert!(grid["rating"].is_number() && grid["rating"] == stored[0]["grids"][0]["rating"]);
        assert!(run.stdout.contains("Difficulty"));
        assert!(!folder.text("r.html").contains("\"answers\":\"..46"));
    }
    assert_eq!(records(&folder.text("r.jsonl"))[1]["read_as"], Value::Null);
    let flags = "--resume r.jsonl --corrections fix.jsonl --reveal solution --report r.html";
    let record = folder.run(&format!("scan {flags} --format json")).record();
    assert!(record["grids"][0]["solution"].is_string());
    assert!(folder.text("r.html").contains("\"answers\":\"..46"));
}

#[test]
fn the_drafts_of_a_killed_run_are_cleared_away_but_not_those_of_a_living_one() {
    let folder = Folder::with_photo();
    for name in [".sudolensKilled", ".sudolensLiving", ".sudolens.toml"] {
        folder.write(name, "half");
    }
    let living = std::fs::File::open(folder.path(".sudolensLiving")).unwrap();
    living.lock().unwrap();
    folder.run("scan photo.jpg --resume r.jsonl").exits(0);
    let left = folder.shell("LC_ALL=C ls -A").stdout;
    assert_eq!(left, ".sudolens.toml\n.sudolensLiving\nphoto.jpg\nr.jsonl\n");
}
