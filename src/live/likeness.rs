//! Whether a frame still shows the same puzzle.

use crate::evidence::{Evidence, Scores};
use crate::puzzle::{Cell, Grid};

/// Log odds of "the same" over "some other" that are enough. A clear frame gives about 100, one
/// with a quarter of it hidden about 70, and another puzzle about -90.
const ENOUGH: f32 = 10.0;
/// The share of cells that a finger, glare or blur may have spoilt.
const SPOILT: f32 = 0.1;
/// How often a cell of any puzzle is empty.
const EMPTY_BY_CHANCE: f32 = 0.6;
/// A printed digit this certain is no trick of the light.
const UNMISTAKABLE: f32 = 0.99;

pub fn is_same_puzzle(known: &Evidence, frame: &Evidence) -> bool {
    let log_odds = |(known, seen): (&Scores, &Scores)| {
        let same_digit: f32 = known.digit.iter().zip(seen.digit).map(|(a, b)| a * b).sum();
        let both_filled =
            known.has_digit() * seen.has_digit() * same_digit * 9.0 / (1.0 - EMPTY_BY_CHANCE);
        let both_empty = (1.0 - known.has_digit()) * (1.0 - seen.has_digit()) / EMPTY_BY_CHANCE;
        ((1.0 - SPOILT) * (both_filled + both_empty) + SPOILT).ln()
    };
    known.scores.iter().zip(&frame.scores).map(log_odds).sum::<f32>() >= ENOUGH
}

/// Whether a digit is plainly printed against the answer, as on a page that differs from the
/// last by only a clue or two. The player's own digits may differ from it freely.
pub fn contradicts(frame: &Evidence, solution: &Grid, entries: &Grid) -> bool {
    Cell::all().any(|cell| {
        let scores = &frame.scores[cell.index()];
        let is_plain = |digit| scores.printed * scores.of(digit) > UNMISTAKABLE;
        scores.seen().is_some_and(|digit| {
            is_plain(digit) && solution[cell] != Some(digit) && entries[cell] != Some(digit)
        })
    })
}
