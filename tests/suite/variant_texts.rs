//! `check`, `solve` and `catalog` on other sizes and rules.

use itertools::Itertools;
use serde_json::{Value, json};
use sudolens::puzzle::{Cage, Cell, Grid, Layout, Size, Symbols};

use crate::scene::{CLASSIC, Variant, Variety, classic, entries, samurai};
use crate::support::{Folder, column};

const HEXADECIMAL: &str = "0123456789ABCDEF";

fn record(layout: &Layout, givens: &Grid) -> Value {
    let mut record = json!(layout);
    record["givens"] = json!(layout.symbols().spell(givens));
    record
}

fn lines<'a>(puzzles: impl IntoIterator<Item = &'a Variant>) -> String {
    puzzles.into_iter().map(|it| format!("{}\n", record(&it.layout, &it.givens))).collect()
}

fn in_hexadecimal() -> Variant {
    let puzzle = Variety::Boxes(16).puzzle(1);
    Variant {
        layout: puzzle.layout.with_symbols(Symbols::new(HEXADECIMAL).unwrap()).unwrap(),
        ..puzzle
    }
}

fn one_of_each() -> Vec<Variant> {
    use Variety::*;
    let varieties =
        [Boxes(4), UprightBoxes(6), Boxes(12), Diagonal(9), Windoku, Jigsaw(9), Killer(6), Samurai];
    varieties.into_iter().map(|variety| variety.puzzle(1)).chain([in_hexadecimal()]).collect()
}

#[test]
fn every_layout_is_solved_in_its_own_symbols_and_survives_every_format() {
    let (folder, puzzles) = (Folder::new(), one_of_each());
    let solutions = puzzles.iter().map(|it| it.layout.symbols().spell(&it.solution)).collect_vec();
    folder.write("in.jsonl", lines(&puzzles));
    for command in [
        "solve --format json",
        "check --format json",
        "solve --format csv",
        "catalog --format json",
        "catalog --format csv",
        "catalog --format line",
    ] {
        let printed = folder.run(&format!("{command} in.jsonl --rules auto")).exits(0).stdout;
        let again =
            folder.pipe("solve --rules auto --rate --format json", printed).exits(0).records();
        assert_eq!(column(&again, "/solution"), solutions, "{command}");
        assert!(again.iter().all(|record| record["rating"].is_null()));
    }
}

#[test]
fn every_back_end_takes_a_layout() {
    let puzzle = Variety::Jigsaw(6).puzzle(2);
    for solver in ["exact-cover", "csp", "mip"] {
        let run = Folder::new()
            .pipe(&format!("solve --rules auto --format line --solver {solver}"), lines([&puzzle]));
        assert_eq!(run.exits(0).stdout, format!("{}\n", puzzle.solution));
    }
}

#[test]
fn every_format_takes_variants_unless_the_rules_are_classic() {
    let (folder, text) = (Folder::new(), lines([&Variety::Boxes(6).puzzle(1)]));
    folder.pipe("solve", &text).exits(0).says("6×6, solved");
    assert_eq!(folder.pipe("solve --format json", &text).exits(0).record()["size"], 6);
    folder.pipe("solve --rules classic", &text).exits(2).complains("not a classic one (6×6)");
    let record = folder.pipe("solve --format json", CLASSIC).record();
    assert_eq!(
        [&record["size"], &record["symbols"], &record["rules"], &record["cages"]],
        [&json!(9), &json!("123456789"), &json!([]), &json!([])]
    );
    folder.pipe("solve --rules thermo", CLASSIC).exits(2).complains("joined by commas");
}

#[test]
fn a_rule_can_be_stated() {
    let (folder, puzzle) = (Folder::new(), Variety::Diagonal(9).puzzle_with(1, 22));
    folder.pipe("solve", puzzle.givens.to_string()).exits(1);
    let run = folder.pipe("solve --rules diagonal --format line", puzzle.givens.to_string());
    assert_eq!(run.exits(0).stdout.trim(), puzzle.solution.to_string());
}

#[test]
fn a_board_shows_its_cages_regions_and_diagonals() {
    let size = Size::new(4).unwrap();
    let cells =
        |names: &str| names.split(' ').map(|name| size.cell_named(name).unwrap()).collect_vec();
    let cages = vec![Cage::new(3, cells("r1c1 r1c2")), Cage::new(7, cells("r2c2 r2c3 r3c2"))];
    let killer = Layout::boxed(size).with_cages(cages).unwrap();
    let jigsaw = Layout::boxed(size)
        .with_regions("aaab acbb ccbd cddd".parse().unwrap())
        .unwrap()
        .with_diagonals(true);
    let boards = [
        (
            killer,
            "
      c1  c2  c3  c4
     +3======+=======+
  r1 ‖ 1   . ‖ .   . ‖
     +---+7--+---+   ‖
  r2 ‖ . | . : . | . ‖
     +···+···+===+···+
  r3 ‖ . | . ‖ .   . ‖
     ‖   +---+       ‖
  r4 ‖ .   . : .   . ‖
     +=======+=======+
",
        ),
        (
            jigsaw,
            r"
      c1  c2  c3  c4
     +-----------+---+
  r1 |\1   .   . |/. |
     |   +---+---+   |
  r2 | . |\. |/.   . |
     +---+   |   +---+
  r3 | .  /. |\. | . |
     |   +---+---+   |
  r4 |/. | .   .  \. |
     +---+-----------+
",
        ),
    ];
    for (layout, board) in boards {
        let givens = layout.symbols().grid("1...............").unwrap();
        Folder::new()
            .pipe("check --rules-only", record(&layout, &givens).to_string())
            .exits(0)
            .says(board);
    }
}

#[test]
fn check_names_what_is_wrong_in_the_puzzles_own_terms() {
    let (folder, hexadecimal) = (Folder::new(), in_hexadecimal());
    let twice = hexadecimal.layout.symbols().grid(&format!("CC{}", ".".repeat(254))).unwrap();
    let run = folder.pipe("check", record(&hexadecimal.layout, &twice).to_string());
    run.exits(1).says("C twice in row 1: r1c1, r1c2").says("only for classic puzzles");

    let killer = Variety::Killer(6).puzzle(1);
    let mut misprint = record(&killer.layout, &killer.solution);
    let sum = killer.layout.cages()[0].sum;
    misprint["cages"][0]["sum"] = json!(sum + 1);
    for flags in ["", "--rules-only"] {
        let run = folder
            .pipe(&format!("check {flags}"), misprint.to_string())
            .exits(1)
            .says("6×6 killer, not valid");
        run.says("the cages add up to 127, not 126")
            .says(&format!("adds up to {sum}, not {}", sum + 1));
    }
}

#[test]
fn a_variant_is_compared_with_its_picture_and_scored() {
    let folder = Folder::new();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/variants/jigsaw.jpg");
    folder.write("a.jpg", std::fs::read(sample).unwrap());
    let mut grid = folder.run("scan a.jpg --format json").record()["grids"][0].take();
    let check = |text: &Value| folder.pipe("check --against a.jpg --format json", text.to_string());
    // Bare digits break the rule of boxes, which this puzzle does not have.
    assert_eq!(
        check(&json!({"grid": grid["givens"]})).exits(0).record()["rules"],
        json!(["jigsaw"])
    );
    folder.write("labels.jsonl", json!({"file": "a.jpg", "grids": [grid]}).to_string());
    assert_eq!(folder.run("eval . --format json").exits(0).record()["exact"], 1);

    grid["regions"] = json!(Variety::Jigsaw(9).puzzle(7).layout.regions());
    let record = check(&grid).exits(1).record();
    assert!(record["verdict"] == "differs" && record["layout_differences"] != json!([]));
}

#[test]
fn solve_judges_no_entry_that_the_scan_was_unsure_of() {
    let played = entries(&classic(), 1);
    let finished = |doubtful: Value| {
        let record = json!({"source": "a.jpg", "status": "solved", "givens": CLASSIC, "entries": played, "doubtful": doubtful, "mistakes": [], "finished": false});
        Folder::new().pipe("solve --format json", record.to_string()).record()["finished"].take()
    };
    assert_eq!([finished(json!([])), finished(json!(["r1c3"]))], [true, false]);
}

#[test]
fn a_catalog_finds_the_duplicates_and_keys_of_variants() {
    let killer = Variety::Killer(6).puzzle(1);
    let size = killer.layout.size();
    let mirror = |cell: &Cell| size.cell(cell.row(), 7 - cell.column()).unwrap();
    let cages =
        killer.layout.cages().iter().map(|cage| Cage::new(cage.sum, cage.cells.iter().map(mirror)));
    let mirrored = Variant {
        layout: killer.layout.clone().with_cages(cages.collect()).unwrap(),
        ..killer.clone()
    };
    let key = Variant { layout: Layout::boxed(size), givens: killer.solution, ..killer.clone() };
    let text = lines([&killer, &Variety::Killer(6).puzzle(2), &mirrored, &killer, &key]);
    let records = Folder::new().pipe("catalog --rules auto --format json", text).exits(0).records();
    let found = records.iter().map(|it| {
        json!([it["duplicate_of"]["grid"], it["duplicate_of"]["exact"], it["key"]["grid"]])
    });
    assert_eq!(
        json!(found.collect_vec()),
        json!([[null, null, 5], [null, null, null], [1, false, null], [1, true, null]])
    );
}

#[test]
fn a_collection_holds_a_variant_or_says_that_it_cannot() {
    let (folder, killer) = (Folder::new(), Variety::Killer(6).puzzle(1));
    folder.write("variants.jsonl", lines([&killer]) + &lines(&samurai(1)));
    folder.write("classic.txt", CLASSIC);
    let run = folder.run("catalog classic.txt variants.jsonl -o a.sdm -o a.xlsx -o a.pdf").exits(0);
    run.complains("a.sdm: left out 6 grids: this format holds only classic puzzles");
    assert_eq!(folder.text("a.sdm").trim(), CLASSIC.replace('.', "0"));
    let row = folder.workbook("a.xlsx").remove(2);
    assert_eq!(row[13], "6×6 killer");
    assert_eq!(serde_json::from_str::<Layout>(row[14].as_str().unwrap()).unwrap(), killer.layout);
    let pdf = folder.read("a.pdf");
    let streams = (0..pdf.len()).filter_map(|at| pdf[at..].strip_prefix(b"stream\n"));
    let pages = streams.filter_map(|it| miniz_oxide::inflate::decompress_to_vec_zlib(it).ok());
    let pdf = String::from_utf8_lossy(&pages.concat()).into_owned();
    assert!(pdf.contains("6x6 killer") && pdf.contains("Answer 3") && !pdf.contains("Puzzle 4"));

    folder.run("catalog variants.jsonl -o b.opensudoku").exits(2).complains("only classic puzzles");
    assert!(!folder.path("b.opensudoku").exists());
}
