//! JSON fields, CSV columns and tab-separated lines. Later releases may add to the end of each.

use serde_json::{Value, json};

use super::shape::{self, assert_items, assert_shape};
use super::{CONFLICTING, PUZZLE, SOLUTION, samples};
use crate::support::{Folder, column, in_rows};

const PICTURE_COLUMNS: &str = "source,page,grid,kind,status,givens,entries,solution,corrected,\
                               conflicts,doubtful,mistakes,hint,error";

/// The rows under the header, cut to the released columns.
#[track_caller]
fn rows(csv: &str, header: &str) -> Vec<Vec<String>> {
    let columns: Vec<&str> = header.split(',').collect();
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    let released = |row: csv::Result<csv::StringRecord>| {
        row.unwrap().iter().take(columns.len()).map(str::to_owned).collect()
    };
    let mut rows: Vec<Vec<String>> = reader.into_records().map(released).collect();
    assert_eq!(rows.remove(0), columns);
    rows
}

/// The newspaper's givens and solution, from its label.
fn newspaper(folder: &Folder) -> [String; 2] {
    let labels = crate::support::records(&folder.text("labels.jsonl"));
    let label = labels.iter().find(|label| label["file"] == "newspaper.jpg").unwrap();
    ["givens", "solution"].map(|field| label["grids"][0][field].as_str().unwrap().to_owned())
}

#[test]
fn scan_json() {
    let folder = samples();
    let inputs = "newspaper.jpg played.jpg page.jpg blank.png broken.jpg";
    let records = folder.run(&format!("scan {inputs} --format json")).exits(2).records();
    records.iter().for_each(|record| assert_shape(record, &shape::picture()));
    assert_eq!(column(&records, "/source").join(" "), inputs);
    assert_eq!(column(&records, "/status"), ["ok", "ok", "ok", "no_grid", "error"]);

    let ([givens, solution], grid) = (newspaper(&folder), &records[0]["grids"][0]);
    assert_shape(&records[0], &json!({"page": null, "width": 640, "height": 480, "error": null}));
    assert_shape(grid, &json!({"givens": givens, "solution": solution, "mirrored": false}));
    let length = |array: &Value| array.as_array().unwrap().len();
    assert_eq!(
        [&grid["confidence"], &grid["corners"], &grid["corners"][0]].map(length),
        [81, 4, 2]
    );
    assert_eq!(records[2]["grids"][2]["kind"], "answer_key");
    assert_shape(&records[4]["error"], &json!({"code": "unsupported_format", "message": "<text>"}));

    let grid = |flags: &str| {
        folder.run(&format!("scan newspaper.jpg --format json {flags}")).record()["grids"][0].take()
    };
    assert_items(&grid("--set r1c1=5 --set r1c2=5")["conflicts"], shape::conflict());
    assert_shape(&grid("--reveal hint"), &json!({"solution": null, "hint": shape::hint()}));
    assert_shape(&grid("--reveal none"), &json!({"solution": null, "hint": null}));
}

#[test]
fn scan_csv_and_lines() {
    let folder = samples();
    let ([givens, solution], empty) = (newspaper(&folder), ".".repeat(81));
    let scan = |format: &str| {
        folder.run(&format!("scan newspaper.jpg blank.png broken.jpg --format {format}")).stdout
    };
    let rows = rows(&scan("csv"), PICTURE_COLUMNS);
    assert_eq!(
        rows[0][..8],
        [
            "newspaper.jpg",
            "",
            "1",
            "puzzle",
            "solved",
            &in_rows(&givens),
            &in_rows(&empty),
            &in_rows(&solution)
        ]
    );
    assert_eq!(rows[1][..5], ["blank.png", "", "", "", "no_grid"]);
    assert!(rows[2][4] == "error" && !rows[2][13].is_empty());
    assert_eq!(
        scan("line"),
        format!(
            "{givens}\t{solution}\tnewspaper.jpg\n-\tno_grid\tblank.png\n-\terror\tbroken.jpg\n"
        )
    );
}

#[test]
fn live() {
    let folder = samples();
    let [givens, solution] = newspaper(&folder);
    let live = |format: &str| {
        folder.run(&format!("live --video clip.y4m --headless --format {format}")).exits(0)
    };
    let records = live("json").records();
    assert_eq!(records.len(), 3);
    for (record, frame) in records.iter().zip(1..) {
        assert_shape(record, &shape::picture());
        assert_shape(record, &json!({"source": "clip.y4m", "frame": frame}));
    }
    assert_eq!(records[2]["grids"][0]["solution"], solution);
    assert_eq!(live("line").stdout, format!("{givens}\t{solution}\tclip.y4m\n"));
    assert_eq!(rows(&live("csv").stdout, PICTURE_COLUMNS)[0][7], in_rows(&solution));
}

/// A proper puzzle, one with a conflict, one with several solutions and one that is cut short.
fn four_texts() -> String {
    [PUZZLE, CONFLICTING, &format!("1{}", ".".repeat(80)), &PUZZLE[1..]].join("\n")
}

const FOUR_STATUSES: [&str; 4] = ["solved", "conflict", "multiple_solutions", "error"];

#[test]
fn check() {
    let folder = samples();
    let check = |flags: &str| folder.pipe(&format!("check {flags}"), four_texts()).exits(2);
    let edit = json!({"cell": "<cell>", "seen": "<digit>|<null>", "likely": "<digit>|<null>"});
    let records = check("--format json").records();
    for (record, index) in records.iter().zip(1..) {
        assert_shape(record, &shape::text());
        let own = json!({"index": index, "suspects": [edit], "undetermined": ["<cell>"]});
        assert_shape(record, &own);
    }
    assert_eq!(column(&records, "/status"), FOUR_STATUSES);
    assert_shape(&records[0], &json!({"source": "-", "givens": PUZZLE, "valid": true}));
    assert_items(&records[1]["conflicts"], shape::conflict());
    assert_items(&records[1]["suspects"], edit.clone());
    assert_items(&records[2]["undetermined"], json!("<cell>"));
    let error = json!({"code": "parse_error", "message": "<text>"});
    assert_shape(&records[3], &json!({"givens": null, "valid": null, "error": error}));

    let two_faults = CONFLICTING.replace("8..79", "8.779");
    let record = folder.pipe("check --format json", two_faults).record();
    assert_items(&record["suspects"], json!({"cell": "<cell>", "with": edit}));

    assert_eq!(check("--format line").stdout, FOUR_STATUSES.join("\n") + "\n");
    assert_eq!(check("--format line --rules-only").stdout, "valid\nconflict\nvalid\nerror\n");
    let header =
        "source,index,givens,valid,status,conflicts,suspects,undetermined,differences,error";
    let rows = rows(&check("--format csv").stdout, header);
    let fields: Vec<_> = rows[0][1..].iter().map(|field| field.replace('/', "")).collect();
    assert_eq!(fields, ["1", PUZZLE, "true", "solved", "", "", "", "", ""]);
}

#[test]
fn check_against_a_photo() {
    let record = samples().pipe("check --against newspaper.jpg --format json", PUZZLE).record();
    assert_shape(&record, &shape::text());
    assert_eq!(record["photo_status"], "solved");
    let difference = json!({
        "cell": "<cell>", "text": "<digit>|<null>", "photo": "<digit>|<null>",
        "confidence": "<number>",
    });
    assert_items(&record["differences"], difference);
}

#[test]
fn solve() {
    let folder = Folder::new();
    let solve = |flags: &str| folder.pipe(&format!("solve {flags}"), four_texts()).exits(2);
    let records = solve("--format json").records();
    for record in &records {
        assert_shape(record, &shape::text());
        assert_shape(record, &json!({"solution": "<grid>|<null>", "hint": null}));
    }
    assert_eq!(column(&records, "/status"), FOUR_STATUSES);
    assert_eq!(column(&records, "/solution"), [SOLUTION, "", "", ""]);
    let hinted = &solve("--format json --reveal hint").records()[0];
    assert_shape(hinted, &json!({"solution": null, "hint": shape::hint()}));

    let lines = format!("{SOLUTION}\nconflict\nmultiple_solutions\nerror\n");
    assert_eq!(solve("--format line").stdout, lines);
    let header = "source,index,givens,valid,status,conflicts,solution,hint,error";
    let rows = rows(&solve("--format csv").stdout, header);
    let fields: Vec<_> = rows[0][1..].iter().map(|field| field.replace('/', "")).collect();
    assert_eq!(fields, ["1", PUZZLE, "true", "solved", "", SOLUTION, "", ""]);
}

#[test]
fn eval() {
    let folder = Folder::new();
    let label = json!({"file": "a.jpg", "category": "mine", "grids": [{"givens": PUZZLE}]});
    folder.write("labels.jsonl", label.to_string());
    folder.write("ocr.csv", format!("file,grid\na.jpg,{PUZZLE}\n"));
    let eval =
        |format: &str| folder.run(&format!("eval . --predictions ocr.csv --format {format}"));
    let record = json!({
        "schema": 1, "category": "mine", "grids": 1, "exact": 1, "full": 1, "solved": 1,
        "wrong": 0, "missed": 0, "extra": 0, "cell_accuracy": 1.0, "confusion": [["<count>"]],
    });
    assert_shape(&eval("json").exits(0).record(), &record);
    let header = "category,grids,exact,full,solved,wrong,missed,extra,cell_accuracy";
    let row = ["mine", "1", "1", "1", "1", "0", "0", "0", "1.0000"];
    assert_eq!(rows(&eval("csv").stdout, header), [row]);
    assert_eq!(eval("line").stdout, row.join("\t") + "\n");
}

#[test]
fn error_codes() {
    let folder = samples();
    folder.write("empty.jpg", "");
    folder.write("cut.jpg", &folder.read("newspaper.jpg")[..5000]);
    folder.write(
        "vast.gif",
        b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\x80\0\0\0\0\0\0\x02\x02D\x01\0;",
    );
    let records =
        folder.run("scan gone.jpg empty.jpg broken.jpg cut.jpg vast.gif --format json").records();
    assert_eq!(
        column(&records, "/error/code"),
        ["not_found", "empty_file", "unsupported_format", "corrupt_file", "too_large"]
    );
    assert_eq!(folder.pipe("solve --format json", "words").record()["error"]["code"], "no_puzzle");
}
