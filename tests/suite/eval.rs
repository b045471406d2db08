use serde_json::{Value, json};

use crate::scene::{CLASSIC, classic, puzzle};
use crate::support::{Folder, PHOTO};

fn counts(record: &Value) -> Value {
    ["grids", "exact", "solved", "wrong", "missed", "extra"]
        .iter()
        .map(|field| record[field].clone())
        .collect()
}

#[test]
fn the_scanner_is_scored_against_dat_files() {
    let folder = Folder::new();
    for (name, label) in [("right", classic()), ("mislabelled", puzzle(1, 30))] {
        folder.photo(format!("set/{name}.jpg"), &PHOTO);
        let cells: Vec<String> =
            label.to_string().replace('.', "0").chars().map(String::from).collect();
        let rows: Vec<String> = cells.chunks(9).map(|row| row.join(" ")).collect();
        folder.write(
            format!("set/{name}.dat"),
            format!("phone 7\n640x480:24 JPG\n{}\n", rows.join("\n")),
        );
    }
    assert_eq!(
        counts(&folder.run("eval set --format json").exits(0).record()),
        json!([2, 1, 1, 1, 0, 0])
    );
    folder.run("eval .").exits(2).complains("no labels");
}

#[test]
fn another_ocr_is_scored_from_csv_or_json_lines() {
    let folder = Folder::new();
    let label = |file: &str| {
        format!("{}\n", json!({"file": file, "grids": [{"givens": CLASSIC, "entries": null}]}))
    };
    folder.write("set/labels.jsonl", ["a.jpg", "b.jpg", "c.jpg"].map(label).concat());
    let misread = CLASSIC.replacen('3', "8", 1);
    folder.write(
        "ocr.csv",
        format!("\u{feff}grid;file\r\n{CLASSIC};C:\\set\\a.jpg\r\n{misread};b.jpg\r\n"),
    );
    folder.write(
        "ocr.jsonl",
        format!(
            "{}\n{}\n",
            json!({"file": "a.jpg", "grid": CLASSIC}),
            json!({"file": "b.jpg", "grid": misread})
        ),
    );
    let array = json!([{"id": "a", "grid": CLASSIC}, {"id": "b", "grid": misread}]);
    folder.write("ocr.json", format!("{array:#}"));
    folder.write("ocr/a.txt", CLASSIC);
    folder.write("ocr/b.jpg.txt", &misread);
    let failures = "eval set --predictions ocr --failures";
    folder.run(failures).says("b.jpg, grid 1: misread; r1c2 is 3, not 8\nc.jpg, grid 1: missed\n");
    assert_eq!(
        folder.run(&format!("{failures} --format json")).record()["failures"][0]["cells"],
        json!([{"cell": "r1c2", "entry": false, "label": 3, "read": 8}])
    );
    for file in ["ocr.csv", "ocr.jsonl", "ocr.json", "ocr"] {
        let record =
            folder.run(&format!("eval set --predictions {file} --format json")).exits(0).record();
        assert_eq!(counts(&record), json!([3, 1, 1, 0, 1, 0]));
        assert_eq!(
            (
                &record["confusion"][3][8],
                record["cell_accuracy"].as_f64().map(|share| (share * 162.0).round())
            ),
            (&json!(1), Some(161.0))
        );
    }
}
