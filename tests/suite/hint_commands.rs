//! Hints, ratings and new puzzles, from the command line.

use serde_json::{Value, json};
use sudolens::puzzle::{Grid, Layout};
use sudolens::solve::{Difficulty, Position, generate, hint, rate};

use crate::scene::{CLASSIC, classic, entries, solution};
use crate::support::{Folder, cell, column, with};

fn game(played: &Grid) -> String {
    json!({"givens": CLASSIC, "entries": played}).to_string()
}

fn rows(grid: &Grid) -> String {
    let cells: Vec<char> = grid.to_string().chars().collect();
    cells.chunks(9).map(|row| row.iter().collect::<String>() + "\n").collect()
}

#[test]
fn solve_hints_from_a_game_s_entries_in_any_format_that_holds_them() {
    let first = hint(&classic(), &Grid::EMPTY).unwrap();
    let played = Grid::EMPTY.with(first.cell, first.digit);
    let next = hint(&classic(), &played).unwrap();
    let state = classic().with(first.cell, first.digit);
    let sdk = format!("[Puzzle]\n{}[State]\n{}", rows(&classic()), rows(&state));
    let folder = Folder::new();
    let own = ["json", "csv"].map(|to| folder.pipe(&format!("solve --format {to}"), &sdk).stdout);
    for text in [game(&played), sdk].into_iter().chain(own) {
        let record = folder.pipe("solve --reveal hint --format json", &text).exits(0).record();
        assert_eq!(
            (&record["givens"], &record["entries"]),
            (&json!(CLASSIC), &json!(played)),
            "{text}"
        );
        assert_eq!(record["hint"], json!(next));
    }
}

#[test]
fn solve_judges_entries_unless_told_not_to() {
    let (folder, wrong) = (Folder::new(), game(&with(entries(&classic(), 3), "r1c3", 2)));
    let solve = |flags: &str| folder.pipe(&format!("solve {flags}"), &wrong).exits(0);
    let hinted = solve("--reveal hint --format json").record();
    assert_eq!((&hinted["mistakes"], &hinted["hint"]["kind"]), (&json!(["r1c3"]), &json!("fix")));
    solve("--reveal mistakes").says("1 mistake: r1c3.").says("[2]");
    assert_eq!(solve("--reveal none --format json").record()["mistakes"], json!([]));
    assert!(!solve("--reveal none").stdout.contains(['[', '(']));
    folder.pipe("solve", game(&entries(&classic(), 1))).says("Finished, and all correct.");
}

#[test]
fn an_uncertain_reading_gets_no_hint_rating_or_blame() {
    let played = with(Grid::EMPTY, "r1c3", 2);
    let text = json!({"givens": CLASSIC, "entries": played, "status": "uncertain"}).to_string();
    for flag in ["--reveal hint", "--explain"] {
        let solve = |format| format!("solve {flag} --rate --format {format}");
        let record = Folder::new().pipe(&solve("json"), &text).exits(1).record();
        assert!(
            ["solution", "hint", "rating", "steps"].iter().all(|field| record[field].is_null())
        );
        assert_eq!(record["mistakes"], json!([]));
        assert!(!Folder::new().pipe(&solve("text"), &text).stdout.contains(['[', '>']));
    }
}

#[test]
fn a_nudge_is_given_in_every_format_and_the_answer_in_none() {
    let (folder, first) = (Folder::with_photo(), hint(&classic(), &Grid::EMPTY).unwrap());
    for command in [format!("solve {CLASSIC}"), "scan photo.jpg".to_owned()] {
        for format in ["text", "json", "line", "csv"] {
            let run = folder.run(&format!("{command} --reveal nudge --format {format}")).exits(0);
            let leaks = [first.because.clone(), solution(&classic()).to_string(), ">".into()];
            assert!(leaks.iter().all(|leak| !run.stdout.contains(leak)), "{}", run.stdout);
            run.says("for a hidden single: a digit that fits in only a single cell.");
        }
    }
}

#[test]
fn explain_lists_steps_that_fill_the_grid() {
    let (folder, givens) = (Folder::new(), generate(Difficulty::Hard, 0));
    let record = folder.run(&format!("solve {givens} --explain --format json")).exits(0).record();
    let (mut filled, steps) = (givens, record["steps"].as_array().unwrap());
    for step in steps.iter().filter(|step| step["cell"].is_string()) {
        filled =
            with(filled, step["cell"].as_str().unwrap(), step["digit"].as_u64().unwrap() as u8);
    }
    assert_eq!(filled, solution(&givens));
    assert!(steps.iter().any(|step| step["eliminations"] != json!([])));
    for format in ["text", "line", "csv"] {
        let run = folder.run(&format!("solve {givens} --explain --format {format}"));
        run.says("1. Hidden single. ").says(&format!("{}. Hidden single. ", steps.len()));
    }
}

#[test]
fn scan_and_solve_give_one_rating_in_every_format() {
    let folder = Folder::with_photo();
    let formats = [
        ("text", "Difficulty: easy (1.2, hidden single)."),
        ("json", r#""rating":1.2,"difficulty":"easy","hardest":"hidden_single""#),
        ("line", "\t1.2\teasy\thidden_single\n"),
        ("csv", ",1.2,easy,hidden_single"),
    ];
    for command in [format!("solve {CLASSIC}"), "scan photo.jpg".to_owned()] {
        for (format, words) in formats {
            folder.run(&format!("{command} --rate --format {format}")).exits(0).says(words);
        }
        assert!(!folder.run(&format!("{command} --format json")).stdout.contains("rating"));
    }
}

#[test]
fn generate_repeats_itself_for_a_seed_and_only_then() {
    let folder = Folder::new();
    let made = |flags: &str| folder.run(&format!("generate --format line {flags}")).exits(0).stdout;
    let nine = made("--seed 5 --count 9 --difficulty hard -j 3");
    assert!(nine.starts_with(&made("--seed 5 --count 4 --difficulty HARD -j 1")));
    assert!(nine.starts_with(&generate(Difficulty::Hard, 5).to_string()));
    let others = made("--seed 6 --count 9 --difficulty hard");
    let all: std::collections::BTreeSet<&str> = nine.lines().chain(others.lines()).collect();
    assert_eq!(all.len(), 18);
    assert!(
        all.iter().all(|line| rate(&line.parse().unwrap()).unwrap().difficulty == Difficulty::Hard)
    );

    let unseeded = folder.run("generate --format json").record();
    assert_eq!(made(&format!("--seed {}", unseeded["seed"])).trim(), unseeded["givens"]);
    assert_ne!(made(""), made(""));
    assert_eq!(made("--count 0"), "");
    folder.run("generate --difficulty fiendish").exits(2).complains("easy, medium, hard");
}

#[test]
fn every_format_of_generate_is_read_back() {
    let folder = Folder::new();
    let made =
        |format| folder.run(&format!("generate --seed 1 --count 3 --format {format}")).stdout;
    for format in ["text", "json", "line", "csv"] {
        let records: Vec<Value> =
            folder.pipe("check --format json", made(format)).exits(0).records();
        assert_eq!(
            column(&records, "/givens"),
            made("line").lines().collect::<Vec<_>>(),
            "{format}"
        );
    }
}

#[test]
fn solve_finds_a_lost_mark_and_only_the_hint_names_its_digit() {
    let mut marks = Position::new(Layout::classic(), &classic(), &Grid::EMPTY).candidates();
    marks.remove(cell("r1c3"), solution(&classic())[cell("r1c3")].unwrap());
    let text = json!({"givens": CLASSIC, "marks": marks.spell(Layout::classic().symbols())});
    let folder = Folder::new();
    let solve = |flags: &str| folder.pipe(&format!("solve {flags}"), text.to_string()).exits(0);
    let record = solve("--reveal hint --format json").record();
    assert_eq!([&record["mark_mistakes"], &record["notation"]], [&json!(["r1c3"]), &json!("full")]);
    assert_eq!([&record["hint"]["kind"], &record["hint"]["digit"]], [&json!("fix"), &json!(4)]);
    solve("--reveal mistakes").says("missing from the pencil marks of r1c3.");
    assert!(!solve("--reveal nudge").stdout.contains("lack a 4"));
    assert_eq!(solve("--reveal none --format json").record()["mark_mistakes"], json!([]));
}
