//! Whether a frame still shows the same puzzle.

use crate::evidence::{Evidence, Markings, Scores};

/// Log odds of "the same" over "some other" that are enough for 81 cells. A clear frame gives about 100, one
/// with a quarter of it hidden about 70, and another puzzle about -90.
const ENOUGH: f32 = 10.0;
/// The share of cells that a finger, glare or blur may have spoilt.
const SPOILT: f32 = 0.1;
/// How often a cell of any puzzle is empty.
const EMPTY_BY_CHANCE: f32 = 0.6;

/// Both are in the same symbols.
pub fn is_same_puzzle(known: &Evidence, frame: &Evidence) -> bool {
    let side = known.size().side() as f32;
    let log_odds = |(known, seen): (&Scores, &Scores)| {
        let same_digit: f32 = known.digit.iter().zip(seen.digit.iter()).map(|(a, b)| a * b).sum();
        let both_filled =
            known.has_digit() * seen.has_digit() * same_digit * side / (1.0 - EMPTY_BY_CHANCE);
        let both_empty =
            (known.empty + known.foreign) * (seen.empty + seen.foreign) / EMPTY_BY_CHANCE;
        let either_hidden = 1.0 - (1.0 - known.hidden) * (1.0 - seen.hidden);
        ((1.0 - SPOILT) * (both_filled + both_empty + either_hidden) + SPOILT).ln()
    };
    let enough = ENOUGH * (side / 9.0).powi(2);
    known.iter().zip(frame.iter()).map(log_odds).sum::<f32>() >= enough
        && frame.markings.as_ref().is_none_or(|seen| {
            known.markings.as_ref().is_some_and(|known| have_same_borders(known, seen))
        })
}

/// Killers without givens differ in nothing else.
fn have_same_borders(known: &Markings, frame: &Markings) -> bool {
    let borders =
        |shown: &Markings, edge| [shown.region_border(edge) > 0.0, shown.cage_border(edge) > 0.0];
    let changed = known.size.edges().filter(|&edge| borders(known, edge) != borders(frame, edge));
    changed.count() as f32 <= SPOILT * known.size.edges().count() as f32
}
