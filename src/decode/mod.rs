//! Evidence, corrections and the rules to a [`Reading`], or a refusal. Nothing here sees a pixel.

mod belief;
mod corrections;
mod entries;
mod reading;
mod rivals;
mod roles;
mod search;
mod suspects;

use itertools::Itertools;

pub use corrections::Corrections;
pub use reading::{Alternative, Correction, Kind, Reading, Reveal, Status};
pub use rivals::decisive;
pub use suspects::{Edit, Suspect, suspects};

use crate::evidence::Evidence;
use crate::puzzle::{Cell, Digit, Grid};
use crate::solve::{Solutions, solve};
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

pub fn decode(from_pixels: &Evidence, options: Options) -> Reading {
    let evidence = roles::by_count(from_pixels);
    let beliefs = Beliefs::new(&evidence, options.stated);
    let seen = beliefs.first_choices();
    let (givens, solution, status, contested) = match verdict(&evidence, &beliefs, options) {
        Verdict::Solved { givens, solution } => {
            (givens, Some(solution), Status::Solved, Vec::new())
        }
        Verdict::Contested(cells) => (seen, None, Status::Uncertain, cells),
        Verdict::Improper => (seen, None, Status::of(&seen, solve(&seen)), Vec::new()),
    };

    let played = entries::read(&evidence, &givens, solution.as_ref(), options);
    let threshold = if solution.is_some() { DOUBTFUL_BELOW } else { DOUBTFUL_BELOW_IF_UNSOLVED };
    let is_entered = |cell| givens[cell].is_none() && options.stated.entries.contains_key(&cell);
    let unsure =
        Cell::all().filter(|&cell| beliefs.of(cell, givens[cell]) < threshold && !is_entered(cell));
    let doubtful = unsure.chain(contested).chain(played.doubtful).sorted().dedup().collect_vec();
    let correction = |cell| Correction { cell, seen: seen[cell], used: givens[cell] };
    let filled = Grid::from_fn(|cell| givens[cell].or(played.entries[cell]));
    let mut confidence = [0.0; 81];
    for cell in Cell::all() {
        confidence[cell.index()] = from_pixels[cell].of_content(filled[cell]);
    }
    let reading = Reading {
        is_finished: false,
        kind: if givens.count() == 81 { Kind::AnswerKey } else { Kind::Puzzle },
        status,
        givens,
        entries: played.entries,
        solution,
        confidence,
        corrected: seen.differences(&givens).map(correction).collect(),
        conflicts: givens.conflicts(),
        alternatives: doubtful.iter().flat_map(|&cell| alternatives(from_pixels, cell)).collect(),
        reviewed: !options.stated.is_empty(),
        doubtful,
        mistakes: played.mistakes,
        hint: None,
        nudge: None,
    };
    Reading { is_finished: reading.shows_solution(), ..reading }
}

fn verdict(evidence: &Evidence, beliefs: &Beliefs, options: Options) -> Verdict {
    let mut verdict = search::judge(beliefs, options.correct);
    let lacks_givens = || matches!(solve(&beliefs.first_choices()), Solutions::Several(..));
    if options.correct && matches!(verdict, Verdict::Improper) && lacks_givens() {
        let judge = |evidence| search::judge(&Beliefs::new(&evidence, options.stated), true);
        let mut verdicts = roles::with_more_givens(evidence).map(judge);
        verdict = verdicts.find(|found| !matches!(found, Verdict::Improper)).unwrap_or(verdict);
    }
    let Verdict::Solved { givens, solution } = &verdict else { return verdict };
    let disputed = rivals::disputed(evidence, givens, solution, options.stated);
    if disputed.is_empty() { verdict } else { Verdict::Contested(disputed) }
}

fn alternatives(evidence: &Evidence, cell: Cell) -> impl Iterator<Item = Alternative> {
    let contents = (0..=9).map(Digit::new);
    contents
        .map(|digit| Alternative { cell, digit, probability: evidence[cell].of_content(digit) })
        .sorted_by(|a, b| b.probability.total_cmp(&a.probability))
        .take(MAX_ALTERNATIVES)
        .enumerate()
        .filter_map(|(rank, rival)| (rank < 2 || rival.probability >= PLAUSIBLE).then_some(rival))
}

#[cfg(test)]
mod tests;
