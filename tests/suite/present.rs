//! Records, annotations and advice, on readings that are written out by hand.

use serde_json::{Value, json};
use sudolens::present::{Advice, Highlight, Record, annotations, remarks};
use sudolens::puzzle::{Digit, Grid};
use sudolens::{Corrections, Reading, Reveal};

use crate::scene::{classic, entries, solution};
use crate::support::{PHOTO, cell, scan, with};

const REVEALS: [Reveal; 5] =
    [Reveal::Solution, Reveal::Hint, Reveal::Nudge, Reveal::Mistakes, Reveal::None];

/// The player has filled every cell. r1c3 looks like a 9, and is taken for the 4 that it must be.
fn with_doubtful_entry() -> Reading {
    let mut reading = Reading::of(&classic(), &entries(&classic(), 1));
    let rival = |digit: Value, probability: f32| json!({"cell": "r1c3", "digit": digit, "probability": probability});
    let rivals = json!([rival(json!(9), 0.6), rival(json!(4), 0.3), rival(Value::Null, 0.1)]);
    reading.alternatives = serde_json::from_value(rivals).unwrap();
    reading.doubtful = vec![cell("r1c3")];
    reading.confidence[2] = 0.3;
    reading
}

fn restricted(mut reading: Reading, reveal: Reveal) -> Reading {
    reading.restrict(reveal);
    reading
}

/// Of one grid, with this many pixels to a cell.
fn record_of(reading: &Reading, cell_side: f32) -> Record {
    let (mut grid, side) = (serde_json::to_value(reading).unwrap(), 9.0 * cell_side);
    grid["mirrored"] = json!(false);
    grid["corners"] = json!([[0, 0], [side, 0], [side, side], [0, side]]);
    serde_json::from_value(json!({"schema": 1, "source": "a", "status": "ok", "grids": [grid]}))
        .unwrap()
}

#[test]
fn a_record_reads_back_as_it_was_written() {
    let mut scanned = Record::new("a.pdf", Some(2)).with_scan(&scan(&PHOTO), PHOTO.dimensions());
    scanned.rate();
    let conflict = record_of(&Reading::of(&with(classic(), "r1c2", 8), &Grid::EMPTY), 30.0);
    let error = Record::new("b", None).with_error("empty_file", "the file is empty");
    for record in [scanned, conflict, error, record_of(&with_doubtful_entry(), 30.0)] {
        for reveal in REVEALS {
            let mut record = record.clone();
            record.restrict(reveal);
            let text = serde_json::to_string(&record).unwrap();
            assert_eq!(serde_json::from_str::<Record>(&text).unwrap(), record);
        }
    }
}

#[test]
fn a_record_that_cannot_be_right_is_refused() {
    let reading = Reading::of(&with(classic(), "r1c2", 8), &Grid::EMPTY);
    let good = serde_json::to_value(record_of(&reading, 30.0)).unwrap();
    for (pointer, value, complaint) in [
        ("/schema", json!(2), "needs a newer sudolens"),
        ("/grids/0/givens", json!("123"), "81 characters"),
        ("/grids/0/confidence", json!([1.0]), "not 81"),
        ("/grids/0/conflicts/0/number", json!(0), "nonzero"),
        ("/grids/0/doubtful", json!(["r0c1"]), "like r3c4"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Record>(bad).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn nothing_singles_out_a_digit_that_only_the_solution_settled() {
    // As it would be read if the puzzle wanted the 9.
    let mut other = with_doubtful_entry();
    other.confidence[2] = 0.6;
    for &reveal in &REVEALS[1..] {
        let shown = restricted(with_doubtful_entry(), reveal);
        assert_eq!((shown.entries[cell("r1c3")], shown.solution), (None, None));
        assert_eq!(shown, restricted(other.clone(), reveal));
        assert!(!shown.is_finished());
    }
}

#[test]
fn a_hint_is_never_for_a_cell_that_may_be_filled() {
    let mut reading = with_doubtful_entry();
    assert_eq!(restricted(reading.clone(), Reveal::Hint).hint, None);
    reading.entries[cell("r9c1")] = None;
    assert_eq!(restricted(reading, Reveal::Hint).hint.map(|hint| hint.cell), Some(cell("r9c1")));
}

#[test]
fn an_earlier_restriction_makes_no_difference() {
    let mistaken = Reading::of(&classic(), &with(entries(&classic(), 3), "r1c3", 2));
    for reading in [mistaken, Reading::of(&classic(), &entries(&classic(), 1))] {
        for (first, second) in REVEALS.into_iter().flat_map(|a| REVEALS.map(|b| (a, b))) {
            let twice = restricted(restricted(reading.clone(), first), second);
            assert_eq!(twice, restricted(reading.clone(), second), "{first:?}, {second:?}");
        }
    }
}

#[test]
fn every_cell_that_is_not_surely_filled_gets_its_answer() {
    let played = with(with(entries(&classic(), 1), "r1c4", 0), "r1c6", 1);
    let mut reading = Reading::of(&classic(), &played);
    reading.doubtful = vec![cell("r1c3")];
    let answered = annotations(&reading).cells.into_iter().filter(|cell| cell.answer.is_some());
    let expected =
        [("r1c3", Some(Highlight::Doubtful)), ("r1c4", None), ("r1c6", Some(Highlight::Mistake))];
    assert_eq!(
        answered.map(|shown| (shown.cell, shown.answer, shown.highlight)).collect::<Vec<_>>(),
        expected.map(|(name, mark)| (cell(name), solution(&classic())[cell(name)], mark))
    );
    assert_eq!(remarks(&reading, Reveal::Solution), ["1 mistake: r1c6."]);
}

#[test]
fn the_live_line_says_what_helps_most() {
    let line = |reading: &Reading, side| Advice::for_frame(&record_of(reading, side), Reveal::Hint);
    assert_eq!(Advice::for_frame(&Record::new("", None), Reveal::Hint), Advice::PointCamera);
    assert_eq!(line(&Reading::of(&classic(), &Grid::EMPTY), 10.0), Advice::Solved);

    let mut broken = Reading::of(&with(classic(), "r1c2", 8), &Grid::EMPTY);
    assert_eq!(line(&broken, 10.0), Advice::MoveCloser);
    assert_eq!(line(&broken, 30.0).to_string(), "Conflict: 8 twice in box 1: r1c2, r3c3.");
    broken.doubtful = classic().filled().map(|(cell, _)| cell).collect();
    assert_eq!(line(&broken, 30.0), Advice::HoldStill);
}

#[test]
fn a_given_stated_on_an_entry_is_questioned_only_if_it_does_no_good() {
    let (at, before) = (cell("r1c3"), with_doubtful_entry());
    for (value, is_questioned) in [(0, true), (2, true), (4, false)] {
        let (digit, mut stated) = (Digit::new(value), Corrections::default());
        stated.givens.insert(at, digit);
        let after = Reading::of(&classic().with(at, digit), &before.entries);
        let symbols = before.layout().symbols();
        let expected = is_questioned.then_some(Advice::MeantEntry { cell: at, digit, symbols });
        assert_eq!(Advice::for_corrections(&before, &stated, &after), Vec::from_iter(expected));
    }
}
