//! Single givens that, if misread, would have led to a wrong answer.

use super::Corrections;
use crate::evidence::Evidence;
use crate::puzzle::{Cell, Digit, Grid};
use crate::solve::solve;

/// A digit that is less likely than this is not worth a closer look, even if it would matter.
const CONCEIVABLE: f32 = 1e-3;
/// This many mistakes at once are reason to ask whether a given is misread instead.
const MANY_MISTAKES: usize = 4;
/// A player may overlook a given once, but hardly this often.
const MANY_CLASHES: usize = 2;

/// The answer if this cell held another given, should there be exactly one.
fn rival_answer(givens: &Grid, cell: Cell, digit: Digit) -> Option<Grid> {
    (givens[cell] != Some(digit)).then(|| solve(&givens.with(cell, Some(digit))).unique())?
}

/// The givens whose misreading the rules could not reveal, and the pixels do not quite rule out.
pub fn decisive(evidence: &Evidence) -> Vec<Cell> {
    let givens = Grid::from_fn(|cell| evidence[cell].seen().filter(|_| evidence[cell].given > 0.5));
    let has_rival = |&cell: &Cell| {
        let mut digits = Digit::all().filter(|&d| evidence[cell].of_given(Some(d)) >= CONCEIVABLE);
        digits.any(|digit| rival_answer(&givens, cell, digit).is_some())
    };
    givens.filled().map(|(cell, _)| cell).filter(has_rival).collect()
}

/// The givens that a player with many mistakes seems to have read otherwise than we did. On a
/// screenshot we see just what the player saw.
pub fn disputed(
    evidence: &Evidence,
    givens: &Grid,
    solution: &Grid,
    stated: &Corrections,
) -> Vec<Cell> {
    // A stated entry may have been played on our own reading, so it is no witness.
    let is_on_page = |cell| givens[cell].is_none() && !stated.entries.contains_key(&cell);
    let entries = Grid::from_fn(|cell| {
        evidence[cell]
            .seen()
            .filter(|_| is_on_page(cell) && evidence[cell].legibility() > super::DOUBTFUL_BELOW)
    });
    let mistakes = |answer: &Grid| {
        entries.filled().filter(|&(cell, digit)| answer[cell] != Some(digit)).count()
    };
    let count = mistakes(solution);
    if count < MANY_MISTAKES || evidence.is_screenshot {
        return Vec::new();
    }
    let is_overlooked = |cell: Cell, given| {
        entries.filled().filter(|&(other, entry)| entry == given && cell.sees(other)).count()
            >= MANY_CLASHES
    };
    let explains_most = |cell| {
        let mut answers = Digit::all().filter_map(|digit| rival_answer(givens, cell, digit));
        answers.any(|answer| 2 * mistakes(&answer) < count)
    };
    let read = givens.filled().filter(|(cell, _)| !stated.givens.contains_key(cell));
    read.filter(|&(cell, given)| is_overlooked(cell, given) || explains_most(cell))
        .map(|(cell, _)| cell)
        .collect()
}
