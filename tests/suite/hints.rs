//! Hints, nudges, ratings and new puzzles, through the library.

use std::collections::BTreeSet;

use sudolens::puzzle::{Cell, Digit, Grid, Layout};
use sudolens::solve::{
    Difficulty, Hint, HintKind, Nudge, Rating, Step, Technique, explain, generate, hint, nudge,
    rate, solve,
};

use crate::hints_player::Player;
use crate::scene::{classic, entries, puzzle, solution};

/// Arto Inkala's puzzle of 2012, which is beyond every technique here.
const BEYOND: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn following_hints_solves_any_puzzle_and_each_follows_from_its_steps() {
    for seed in 0..60 {
        let (givens, mut entries) = (puzzle(seed, 0), Grid::EMPTY);
        while let Some(hint) = hint(&givens, &entries) {
            assert_eq!(hint.kind, HintKind::Place);
            assert_ne!(hint.technique, Technique::Reveal, "{givens}");
            assert!(hint.because.contains(&hint.cell.to_string()));
            let mut player = Player::classic(&givens, &entries);
            hint.steps.iter().for_each(|step| player.follow(step));
            player.place((hint.cell, hint.digit.unwrap()), hint.technique);
            entries[hint.cell] = hint.digit;
        }
        assert_eq!(givens.count() + entries.count(), 81);
    }
}

#[test]
fn an_explanation_proves_every_cell() {
    let mut used = BTreeSet::new();
    for givens in (0..600).map(|seed| puzzle(seed, 0)).chain([BEYOND.parse().unwrap()]) {
        let mut player = Player::classic(&givens, &Grid::EMPTY);
        for step in explain(&givens, &Grid::EMPTY).unwrap() {
            player.follow(&step);
            used.insert(step.technique);
        }
        assert!(player.is_done(), "{givens}");
    }
    assert!(used.len() >= 25 && used.last() == Some(&Technique::Reveal), "{used:?}");
}

#[test]
fn an_explanation_starts_with_every_mistake_and_skips_right_entries() {
    let (givens, mut played) = (classic(), entries(&classic(), 3));
    let wrong: Vec<Cell> = played.filled().map(|(cell, _)| cell).step_by(9).collect();
    for &cell in &wrong {
        played[cell] = Digit::all().find(|&digit| Some(digit) != played[cell]);
    }
    let steps = explain(&givens, &played).unwrap();
    let (fixes, rest) = steps.split_at(wrong.len());
    assert!(fixes.iter().all(|fix| fix.technique == Technique::Mistake && fix.digit.is_none()));
    assert_eq!(fixes.iter().filter_map(|fix| fix.cell).collect::<Vec<_>>(), wrong);
    assert_eq!(rest.len(), 81 - givens.count() - played.count() + wrong.len());

    let nudge = nudge(&givens, &played).unwrap();
    assert!(nudge.kind == HintKind::Fix && nudge.cells.contains(&wrong[0]));
}

#[test]
fn a_nudge_points_to_the_hint_and_never_holds_the_digit() {
    const NUMBERS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    for givens in (0..30).map(|seed| puzzle(seed, 0)).chain([BEYOND.parse().unwrap()]) {
        let mut entries = Grid::EMPTY;
        while let Some(hint) = hint(&givens, &entries) {
            let nudge = nudge(&givens, &entries).unwrap();
            assert_eq!((nudge.kind, nudge.technique), (hint.kind, hint.technique));
            assert!(Layout::classic().units().contains(&(nudge.unit, nudge.cells.clone())));
            let hardest = hint.steps.iter().find(|step| step.technique == hint.technique);
            let touched = hardest.map_or(vec![hint.cell], |step| {
                step.cells.iter().copied().chain(step.eliminations.iter().map(|e| e.cell)).collect()
            });
            assert!(touched.iter().any(|cell| nudge.cells.contains(cell)), "{}", nudge.text);

            let names_a_number = nudge.text.split(' ').any(|word| NUMBERS.contains(&word));
            assert!(!names_a_number && !nudge.text.contains(char::is_numeric), "{}", nudge.text);
            let json = serde_json::to_value(&nudge).unwrap();
            let fields: BTreeSet<&str> =
                json.as_object().unwrap().keys().map(String::as_str).collect();
            assert_eq!(fields, ["cells", "kind", "number", "technique", "text", "unit"].into());
            entries[hint.cell] = hint.digit;
        }
    }
}

#[test]
fn the_easiest_step_comes_first() {
    let first = hint(&classic(), &Grid::EMPTY).unwrap();
    assert_eq!((first.technique, first.steps.len()), (Technique::HiddenSingle, 0));
    assert!(first.cells.iter().all(|&cell| classic()[cell] == first.digit));
}

#[test]
fn there_is_nothing_to_say_of_a_finished_or_improper_puzzle() {
    for (givens, played) in [(classic(), entries(&classic(), 1)), (Grid::EMPTY, Grid::EMPTY)] {
        assert_eq!((hint(&givens, &played), nudge(&givens, &played)), (None, None));
    }
    assert_eq!(explain(&classic(), &entries(&classic(), 1)), Some(Vec::new()));
    assert_eq!(explain(&Grid::EMPTY, &Grid::EMPTY), None);
    assert_eq!((rate(&Grid::EMPTY), rate(&solution(&classic()))), (None, None));
}

#[test]
fn results_survive_json_and_a_released_step_still_loads() {
    let givens: Grid = BEYOND.parse().unwrap();
    let none = &Grid::EMPTY;
    let all = (hint(&givens, none), nudge(&givens, none), explain(&givens, none), rate(&givens));
    let back: (Option<Hint>, Option<Nudge>, Option<Vec<Step>>, Option<Rating>) =
        serde_json::from_str(&serde_json::to_string(&all).unwrap()).unwrap();
    assert_eq!(back, all);

    let released = r#"{"technique": "x_wing", "because": "So.", "cells": ["r1c1"],
        "eliminations": [{"cell": "r2c1", "digit": 4}]}"#;
    let step: Step = serde_json::from_str(released).unwrap();
    assert_eq!(
        (step.technique, step.eliminations.len(), step.links.len()),
        (Technique::XWing, 1, 0)
    );
}

#[test]
fn a_rating_is_that_of_the_hardest_step() {
    let rated = |givens: &Grid| serde_json::to_string(&rate(givens)).unwrap();
    let full = solution(&classic());
    let last_cell = full.with(Cell::new(1, 1).unwrap(), None);
    assert_eq!(
        rated(&last_cell),
        r#"{"rating":1.0,"difficulty":"easy","hardest":"hidden_single"}"#
    );
    assert_eq!(
        rated(&classic()),
        r#"{"rating":1.2,"difficulty":"easy","hardest":"hidden_single"}"#
    );
    let beyond = rated(&BEYOND.parse().unwrap());
    assert_eq!(beyond, r#"{"rating":9.5,"difficulty":"extreme","hardest":"reveal"}"#);
}

#[test]
fn a_rating_agrees_with_what_the_hints_need() {
    for givens in (0..150).map(|seed| puzzle(seed, 0)) {
        let rating = rate(&givens).unwrap();
        let steps = explain(&givens, &Grid::EMPTY).unwrap();
        let taught = steps.iter().map(|step| step.technique).max().unwrap();
        // Each bound is the scale's number for the last technique of a family.
        for (technique, value) in
            [(Technique::NakedSingle, 2.3), (Technique::LockedCandidates, 2.8)]
        {
            assert!(taught > technique || rating.value <= value, "{givens} is rated {rating}");
        }
        for (value, technique) in [(1.5, Technique::HiddenSingle), (3.8, Technique::Swordfish)] {
            assert!(rating.value > value || taught <= technique, "{givens} needs {taught}");
        }
    }
}

#[test]
fn new_puzzles_are_proper_symmetric_and_as_hard_as_asked() {
    let mut all = BTreeSet::new();
    for &difficulty in Difficulty::ALL {
        for seed in [0, 1, u64::MAX] {
            let givens = generate(difficulty, seed);
            let filled: Vec<bool> = Cell::all().map(|cell| givens[cell].is_some()).collect();
            assert!(filled.iter().eq(filled.iter().rev()), "{givens}");
            assert_eq!(rate(&givens).unwrap().difficulty, difficulty);
            assert!(all.insert(solve(&givens).unique().unwrap().to_string()));
        }
    }
}

#[test]
fn a_seed_keeps_its_puzzle() {
    let easy = "....3...137......2...746..8..4.73...7.2...6.4...21.7..5..429...4......892...8....";
    let expert =
        "14.....9...9.....6.....354..8..3547....4.9....1478..2..783.....4.....7...6.....18";
    let made = [Difficulty::Easy, Difficulty::Expert].map(|each| generate(each, 7).to_string());
    assert_eq!(made, [easy, expert]);
}
