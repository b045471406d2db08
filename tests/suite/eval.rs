use serde_json::{Value, json};

use crate::scene::{CLASSIC, Variety, classic, puzzle, solution};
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

#[test]
fn predictions_are_read_as_check_reads_them() {
    let (folder, answer) = (Folder::new(), solution(&classic()));
    let killer = Variety::Killer(6).puzzle(1);
    let mut variant = json!(killer.layout);
    variant["givens"] = json!(killer.givens);
    let played = json!({"givens": CLASSIC, "entries": answer.without(&classic())});
    let labels = [("a.jpg", &played), ("b.jpg", &played), ("c.jpg", &played), ("d.jpg", &variant)];
    let labels = labels.map(|(file, grid)| json!({"file": file, "grids": [grid]}).to_string());
    folder.write("set/labels.jsonl", labels.join("\n"));
    let unread = format!("{}\n{}", &CLASSIC[..9], "?????????\n".repeat(8));
    let rows = [
        ("a", json!(answer)),
        ("b", json!(unread)),
        ("c", json!("I see no grid.")),
        ("d", variant),
    ];
    let rows = rows.map(|(id, grid)| json!({"id": id, "grid": grid}).to_string());
    folder.write("ocr.jsonl", format!("# A run\n```json\n{}\n```\n", rows.join("\n")));
    let score = |flags: &str| {
        folder.run(&format!("eval set --predictions ocr.jsonl --format json {flags}")).record()
    };
    assert_eq!((counts(&score("")), &score("")["full"]), (json!([4, 2, 2, 0, 1, 0]), &json!(2)));
    assert_eq!(score("--rules classic")["grids"], 3);
}
