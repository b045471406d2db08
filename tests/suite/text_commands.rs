//! `check` and `solve`.

use serde_json::json;

use crate::scene::{CLASSIC, classic, puzzle, solution};
use crate::support::{Folder, column, with};

#[test]
fn check_tells_valid_solvable_and_proper_apart() {
    let folder = Folder::new();
    let grids = [
        classic(),
        with(classic(), "r1c3", 5),
        with(classic(), "r1c3", 2),
        with(sudolens::puzzle::Grid::EMPTY, "r1c1", 1),
    ];
    folder.write("grids.txt", grids.map(|grid| grid.to_string()).join("\n"));
    let statuses =
        |flags: &str| folder.run(&format!("check grids.txt --format line {flags}")).exits(1).stdout;
    assert_eq!(statuses(""), "solved\nconflict\nno_solution\nmultiple_solutions\n");
    assert_eq!(statuses("--rules-only"), "valid\nconflict\nvalid\nvalid\n");
    folder
        .run("check grids.txt")
        .says("5 twice in row 1: r1c1, r1c3")
        .says("[5] 3 [5]")
        .says("cannot be proper")
        .says("Undetermined: r1c2");
    folder.run(&format!("check --rules-only {}", grids[2])).exits(0);
    folder
        .run(&format!("check {}", with(classic(), "r1c1", 0).to_string().replace('.', "-")))
        .exits(0);
}

#[test]
fn the_record_has_the_promised_fields() {
    let misread = with(classic(), "r1c2", 8).to_string();
    let mut record = Folder::new().pipe("check --format json", &misread).exits(1).record();
    assert_eq!(record["suspects"].take()[0], json!({"cell": "r1c2", "seen": 8, "likely": 3}));
    let conflict = json!({"unit": "box", "number": 1, "digit": 8, "cells": ["r1c2", "r3c3"]});
    let expected = json!({"schema": 1, "source": "-", "index": 1, "givens": misread, "valid": false, "conflicts": [conflict], "status": "conflict", "error": null, "suspects": null, "undetermined": [], "name": null, "unknown": [], "size": 9, "symbols": "123456789", "rules": [], "regions": null, "cages": [], "marks": {}, "unchecked_rules": [], "answer_mistakes": null});
    assert_eq!(record["regions"].take().as_str().unwrap().len(), 81);
    assert_eq!(record, expected);
}

#[test]
fn a_bad_input_is_an_error_record_and_the_rest_go_on() {
    let folder = Folder::with_photo();
    folder.write("empty.txt", "");
    folder.write("short.txt", &CLASSIC[2..]);
    let run = folder
        .run(&format!("solve --format json gone.txt empty.txt short.txt photo.jpg {CLASSIC}"))
        .exits(2);
    assert_eq!(
        column(&run.records(), "/error/code"),
        ["not_found", "no_puzzle", "parse_error", "no_puzzle", ""]
    );
    run.complains("short.txt: line 1, column 1: 79 cells");
}

#[test]
fn each_solver_gives_the_answer_and_a_hint_does_not() {
    let (folder, answer) = (Folder::new(), solution(&classic()).to_string());
    for solver in ["fast", "exact-cover", "csp", "mip"] {
        assert_eq!(
            folder
                .pipe(&format!("solve --format line --solver {solver}"), CLASSIC)
                .exits(0)
                .stdout
                .trim(),
            answer
        );
    }
    let record = folder.pipe("solve --format json --reveal hint", CLASSIC).exits(0).record();
    assert_eq!((&record["solution"], &record["hint"]["kind"]), (&json!(null), &json!("place")));
    assert_eq!(folder.pipe("solve --format line --reveal none", CLASSIC).stdout, "solved\n");
    let csv = folder.pipe("solve --format csv", CLASSIC).stdout;
    assert_eq!(
        folder.pipe("solve --format line", csv).stdout.trim(),
        answer,
        "our own CSV reads back"
    );
}

#[test]
fn a_long_list_comes_out_in_order_and_a_closed_pipe_ends_it_quietly() {
    let (folder, grids) = (Folder::new(), (0..7).map(|seed| puzzle(seed, 32)).collect::<Vec<_>>());
    let listed = |write: fn(&sudolens::puzzle::Grid) -> String| {
        grids.iter().map(|grid| write(grid) + "\n").collect::<String>().repeat(3000)
    };
    folder.write("list.txt", listed(ToString::to_string));
    assert!(
        folder.run("solve list.txt --format line -j 5").exits(0).stdout
            == listed(|grid| solution(grid).to_string())
    );
    assert_eq!(folder.shell("$SUDOLENS solve list.txt -j 3 | head -n 1").stderr, "");
}

#[test]
fn text_is_compared_with_a_photo() {
    let folder = Folder::with_photo();
    folder.run(&format!("check {CLASSIC} --against photo.jpg")).exits(0).says("matches the photo");
    // Still proper, so only the photo can tell.
    let run = folder
        .run(&format!("check {} --against photo.jpg --format json", with(classic(), "r1c3", 4)))
        .exits(1);
    let difference = &run.record()["differences"][0];
    assert_eq!(
        [&difference["cell"], &difference["text"], &difference["photo"]],
        [&json!("r1c3"), &json!(4), &json!(null)]
    );
    folder
        .run(&format!("check {CLASSIC} --against photo.jpg --grid 2"))
        .exits(2)
        .complains("the picture has 1");
    folder.run(&format!("check {CLASSIC} {CLASSIC} --against photo.jpg")).exits(2);
}

#[test]
fn help_completions_and_the_manual() {
    let folder = Folder::new();
    folder.run("scan --help").exits(0).says("Examples:");
    folder.run("completions bash").exits(0).says("--solution-color");
    folder.run("man").exits(0).says(".SH SCAN").says("\\-\\-resume");
}

#[test]
fn a_wrong_answer_is_named_and_fails() {
    let (folder, answer) = (Folder::new(), solution(&classic()));
    let mistakes = |command: &str, answer: String, code| {
        let text = format!("{CLASSIC}\n\nSolution:\n{answer}");
        let mut record =
            folder.pipe(&format!("{command} --format json"), text).exits(code).record();
        record["answer_mistakes"].take()
    };
    for command in ["check", "check --rules-only", "solve"] {
        assert_eq!(mistakes(command, answer.to_string(), 0), json!([]));
        assert_eq!(mistakes(command, with(answer, "r1c3", 6).to_string(), 1), json!(["r1c3"]));
        let cut = mistakes(command, answer.to_string()[1..].into(), 1);
        assert_eq!(cut.as_array().unwrap().len(), 81 - classic().count());
    }
    // Any solution is a right answer, though the puzzle has several.
    let open = format!("5{},{answer}", ".".repeat(80));
    assert_eq!(folder.pipe("check --format json", open).record()["answer_mistakes"], json!([]));
    let wrong = format!("{CLASSIC},{}", with(answer, "r1c3", 6));
    folder.pipe("check", &wrong).exits(1).says("The stated answer is wrong in r1c3.");
    folder.pipe("check --format line", &wrong).exits(1).says("wrong_answer");
    folder.pipe("solve --format line", &wrong).exits(1).complains("wrong in r1c3");
}

#[test]
fn a_grid_with_unchecked_rules_is_never_called_right() {
    let folder = Folder::new();
    let status = |command: &str, givens: String| {
        let text = json!({"givens": givens, "rules": ["thermometer"]}).to_string();
        let run = folder.pipe(&format!("{command} --format json"), text);
        assert_eq!(run.record()["unchecked_rules"], json!(["thermometer"]));
        (run.record()["status"].take(), run.code)
    };
    let full = solution(&classic()).to_string();
    for command in ["check", "check --rules-only", "solve"] {
        assert_eq!(status(command, full.clone()), (json!("unknown_rules"), 1));
    }
    assert_eq!(status("check", CLASSIC.into()), (json!("unknown_rules"), 1));
    assert_eq!(status("solve", CLASSIC.into()), (json!("solved"), 0));
}

#[test]
fn marks_and_unchecked_rules_survive_every_record() {
    let folder = Folder::new();
    let game = json!({"givens": CLASSIC, "marks": {"r1c3": "14"}, "unchecked_rules": ["arrow"]});
    for command in ["check --format json", "solve --format json", "solve --format csv"] {
        let printed = folder.pipe(command, game.to_string()).stdout;
        let record = folder.pipe("solve --format json", printed).record();
        for field in ["givens", "marks", "unchecked_rules"] {
            assert_eq!(record[field], game[field], "{command}");
        }
    }
}

#[test]
fn solve_prints_a_link_that_reads_back() {
    let folder = Folder::new();
    for site in ["sudokupad", "sudoku.coach", "sudokuwiki"] {
        let link = folder.pipe(&format!("solve --link {site}"), CLASSIC).exits(0).stdout;
        assert!(link.starts_with("https://") && link.contains(site), "{link}");
        assert_eq!(folder.run(&format!("check --format json {link}")).record()["givens"], CLASSIC);
    }
    folder.pipe("solve --link sudokuwiki --rules diagonal", CLASSIC).exits(2).complains("classic");
}

#[test]
fn explaining_needs_the_solution_to_be_shown() {
    Folder::new().pipe("solve --explain --reveal hint", CLASSIC).exits(2).complains("--explain");
}

#[test]
fn a_scan_that_is_mended_in_its_text_has_no_answer_until_it_is_confirmed() {
    let solve = |text: String| Folder::new().pipe("solve --format line", text).stdout;
    let answer = format!("{}\n", solution(&classic()));
    for status in ["conflict", "no_solution", "multiple_solutions", "unknown_rules", "undecided"] {
        let grid = json!({"givens": CLASSIC, "status": status});
        for text in [
            json!({"source": "a.jpg", "status": "ok", "grids": [grid]}).to_string(),
            format!("source,status,givens\na.jpg,{status},{CLASSIC}"),
            format!("{CLASSIC}\t{status}\ta.jpg"),
        ] {
            assert_eq!(solve(text.replace(status, "solved")), answer, "{text}");
            assert_eq!(solve(text), "uncertain\n", "{status}");
        }
    }
    let typed = json!({"source": "a.txt", "index": 1, "givens": CLASSIC, "status": "conflict"});
    assert_eq!(solve(typed.to_string()), answer);
}
