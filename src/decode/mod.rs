//! Evidence and the rules to a [`Reading`], or a refusal. Nothing here sees a pixel.

mod belief;
mod colour;
mod corrections;
mod entries;
mod presence;
mod reading;
mod search;
mod style;
mod suspects;

pub use corrections::Corrections;
pub use reading::{Alternative, Correction, Kind, Reading, Reveal, Status};
pub use suspects::{Edit, Suspect, suspects};

use itertools::Itertools;

use crate::evidence::Evidence;
use crate::puzzle::{Cell, Digit, Grid};
use crate::solve::solve;
use belief::Beliefs;
use search::Verdict;

/// A cell that is less likely than this to be as reported is worth a second look.
const DOUBTFUL_BELOW: f32 = 0.8;
/// In a grid that is not solved the fault lies somewhere, so less doubt is worth naming.
const DOUBTFUL_BELOW_IF_UNSOLVED: f32 = 0.95;
/// The contents listed for a doubtful cell: the two likeliest, and further ones that are plausible.
const MAX_ALTERNATIVES: usize = 4;
const PLAUSIBLE: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Whether the rules may overrule the classifier.
    pub correct: bool,
    pub stated: &'a Corrections,
}

pub fn decode(evidence: &Evidence, options: Options) -> Reading {
    let scores = style::sort_out(&presence::weigh(evidence));
    let mut beliefs = Beliefs::new(&scores);
    for (cell, content) in options.stated.stated_givens() {
        beliefs.settle(cell, content);
    }
    let seen = beliefs.first_choices();
    let (givens, solution, status, mut doubtful) = match search::judge(&beliefs, options.correct) {
        Verdict::Solved { givens, solution } => {
            (givens, Some(solution), Status::Solved, Vec::new())
        }
        Verdict::Contested(cells) => (seen, None, Status::Uncertain, cells),
        Verdict::Improper => (seen, None, Status::of(&seen, solve(&seen)), Vec::new()),
    };

    let played = entries::read(&scores, &givens, solution.as_ref(), options);
    let threshold = if solution.is_some() { DOUBTFUL_BELOW } else { DOUBTFUL_BELOW_IF_UNSOLVED };
    doubtful.extend(Cell::all().filter(|&cell| beliefs.of(cell, givens[cell]) < threshold));
    doubtful.extend(played.doubtful);
    doubtful.sort_unstable();
    doubtful.dedup();
    let correction = |cell| Correction { cell, seen: seen[cell], used: givens[cell] };
    let filled = Grid::from_fn(|cell| givens[cell].or(played.entries[cell]));
    Reading {
        is_finished: solution == Some(filled) && filled != givens,
        kind: if givens.count() == 81 { Kind::AnswerKey } else { Kind::Puzzle },
        status,
        givens,
        entries: played.entries,
        solution,
        confidence: confidence(evidence, &filled),
        corrected: seen.differences(&givens).map(correction).collect(),
        conflicts: givens.conflicts(),
        alternatives: doubtful.iter().flat_map(|&cell| alternatives(evidence, cell)).collect(),
        reviewed: !options.stated.is_empty(),
        doubtful,
        mistakes: played.mistakes,
        hint: None,
        nudge: None,
    }
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

fn alternatives(evidence: &Evidence, cell: Cell) -> impl Iterator<Item = Alternative> {
    let scores = &evidence.scores[cell.index()];
    let contents = (0..=9).map(Digit::new);
    contents
        .map(|digit| Alternative { cell, digit, probability: scores.of_content(digit) })
        .sorted_by(|a, b| b.probability.total_cmp(&a.probability))
        .take(MAX_ALTERNATIVES)
        .enumerate()
        .filter_map(|(rank, rival)| (rank < 2 || rival.probability >= PLAUSIBLE).then_some(rival))
}

fn confidence(evidence: &Evidence, reported: &Grid) -> [f32; 81] {
    std::array::from_fn(|index| {
        evidence.scores[index].of_content(reported[Cell::from_index(index)])
    })
}

#[cfg(test)]
mod tests;
