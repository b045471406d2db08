//! Whether a frame still shows the same puzzle.

use crate::evidence::{Evidence, Scores};

/// Log odds of "the same" over "some other" that are enough. A clear frame gives about 100, one
/// with a quarter of it hidden about 70, and another puzzle about -90.
const ENOUGH: f32 = 10.0;
/// The share of cells that a finger, glare or blur may have spoilt.
const SPOILT: f32 = 0.1;
/// How often a cell of any puzzle is empty.
const EMPTY_BY_CHANCE: f32 = 0.6;

pub fn is_same_puzzle(known: &Evidence, frame: &Evidence) -> bool {
    let log_odds = |(known, seen): (&Scores, &Scores)| {
        let same_digit: f32 = known.digit.iter().zip(seen.digit).map(|(a, b)| a * b).sum();
        let both_filled =
            known.has_digit() * seen.has_digit() * same_digit * 9.0 / (1.0 - EMPTY_BY_CHANCE);
        let both_empty =
            (known.empty + known.foreign) * (seen.empty + seen.foreign) / EMPTY_BY_CHANCE;
        let either_hidden = 1.0 - (1.0 - known.hidden) * (1.0 - seen.hidden);
        ((1.0 - SPOILT) * (both_filled + both_empty + either_hidden) + SPOILT).ln()
    };
    known.iter().zip(frame.iter()).map(log_odds).sum::<f32>() >= ENOUGH
}
