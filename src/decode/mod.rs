//! Evidence, corrections and the rules to a [`Reading`], or a refusal. Nothing here sees a pixel.

mod belief;
mod combinations;
mod corrections;
mod entries;
mod layout;
mod reading;
mod rivals;
mod roles;
mod samurai;
mod search;
mod status;
mod stored;
mod suspects;

use itertools::Itertools;

pub use corrections::Corrections;
pub use layout::{LayoutOverruled, has_clear_regions, is_classic};
pub use reading::{Alternative, Kind, Overruled, Reading, Reveal};
pub use rivals::decisive;
pub use samurai::decode_samurai;
pub use status::Status;
pub use suspects::{Edit, Suspect, suspects};

use crate::evidence::{Evidence, Markings};
use crate::puzzle::{Cell, Fault, Grid, Layout, Rules, Samurai};
use crate::solve::{Budget, Solutions, solve_in, solve_within};
use belief::{Beliefs, contents};
use layout::Layouts;
use search::{Doubts, Verdict};

/// What is read at odds of 100 to 1 or better is clear, and is never overruled: newspapers
/// misprint, and people test scanners with invalid grids.
const MAX_CHANGE_COST: f32 = 4.6;
/// An answer must be 100 times likelier than any other.
const MARGIN: f32 = 4.6;
/// The work that weighing one grid's readings may take, in the budgets of single solves.
const SOLVES: u32 = 3;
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
    pub rules: &'a Rules,
    pub stated: &'a Corrections,
    pub samurai: Option<&'a Samurai>,
}

pub fn decode(evidence: &Evidence, options: Options) -> Reading {
    let reading = decode_as_marked(evidence, options);
    let may_drop_cages = options.correct
        && *options.rules == Rules::Auto
        && options.stated.cages.is_empty()
        && options.stated.sums.is_empty();
    if reading.status == Status::Solved || !(may_drop_cages && has_stray_cages(reading.layout())) {
        return reading;
    }
    // Cages only narrow the solutions, so givens that leave one need none.
    let markings = evidence.markings.as_ref().map(Markings::without_cages);
    let uncaged = decode_as_marked(&Evidence { markings, ..evidence.clone() }, options);
    let suffice = uncaged.status == Status::Solved && uncaged.givens == reading.givens;
    if suffice { uncaged } else { reading }
}

/// Pencil marks can pass for sums, but the cages that they make are few or impossible.
fn has_stray_cages(layout: &Layout) -> bool {
    let caged: usize = layout.cages().iter().map(|cage| cage.cells.len()).sum();
    let is_impossible = layout.faults().iter().any(|fault| matches!(fault, Fault::Cage(_)));
    caged > 0 && (caged < layout.size().side() || is_impossible)
}

fn decode_as_marked(from_pixels: &Evidence, options: Options) -> Reading {
    let (stated, markings) = (options.stated, from_pixels.markings.as_ref());
    // Unknown rules may be why the givens leave several solutions, so none is added to mend that.
    let has_unknown_rules =
        *options.rules == Rules::Auto && markings.is_some_and(Markings::shows_unknown_rules);
    let options = Options { correct: options.correct && !has_unknown_rules, ..options };
    let layouts = layout::read(from_pixels, options);
    let evidence = roles::by_count(from_pixels, (!has_unknown_rules).then_some(&layouts.seen));
    let beliefs = Beliefs::new(&evidence, stated);
    let seen = beliefs.first_choices();
    let unsolved = |status, doubts| (&layouts.seen, seen, None, status, doubts);
    let (layout, givens, solution, status, doubts) =
        match verdict(&evidence, &layouts, &beliefs, options) {
            Verdict::Solved(proper)
                if options.correct || proper.candidate.value == layouts.seen =>
            {
                let layout = &proper.candidate.value;
                (layout, proper.givens, Some(proper.solution), Status::Solved, Doubts::default())
            }
            _ if has_unknown_rules => unsolved(Status::UnknownRules, Doubts::default()),
            Verdict::Contested(doubts) => unsolved(Status::Uncertain, doubts),
            Verdict::Solved(_) => unsolved(Status::Uncertain, Doubts::default()),
            Verdict::Improper => unsolved(why_improper(&layouts.seen, &seen), Doubts::default()),
        };

    let played = entries::read(&evidence, &givens, solution.as_ref(), options);
    let threshold = if solution.is_some() { DOUBTFUL_BELOW } else { DOUBTFUL_BELOW_IF_UNSOLVED };
    let is_entered = |cell| givens[cell].is_none() && stated.entries.contains_key(&cell);
    let is_unsure = |&cell: &Cell| beliefs.of(cell, givens[cell]) < threshold && !is_entered(cell);
    let unsure = givens.cells().filter(is_unsure);
    let doubtful =
        unsure.chain(doubts.givens).chain(played.doubtful).sorted().dedup().collect_vec();
    let review = markings.map(|markings| layout::review(layout, markings, options, threshold));
    let review = review.unwrap_or_default();
    let correction = |cell| Overruled { cell, seen: seen[cell], used: givens[cell] };
    let mut reading = Reading {
        entries: played.entries,
        solution,
        corrected: seen.differences(&givens).map(correction).collect(),
        corrected_layout: review.corrected,
        alternatives: doubtful.iter().flat_map(|&cell| alternatives(from_pixels, cell)).collect(),
        reviewed: !stated.is_empty(),
        doubtful,
        doubtful_layout: review
            .doubtful
            .into_iter()
            .chain(doubts.layout)
            .sorted()
            .dedup()
            .collect(),
        mistakes: played.mistakes,
        ..Reading::unplayed(layout, givens, status)
    };
    let filled = givens.or(&played.entries);
    for (cell, confidence) in givens.cells().zip(&mut reading.confidence) {
        *confidence = from_pixels[cell].of_content(filled[cell]);
    }
    reading.is_finished = reading.shows_solution();
    if !options.correct && !reading.corrected_layout.is_empty() {
        reading.withdraw_answer();
    }
    reading
}

fn verdict<'a>(
    evidence: &Evidence,
    layouts: &'a Layouts,
    beliefs: &Beliefs,
    options: Options,
) -> Verdict<'a> {
    let (candidates, budget) = (&layouts.candidates, &mut Budget::of_solves(SOLVES));
    let mut verdict = search::judge(candidates, beliefs, options.correct, budget);
    let mut lacks_givens = || {
        let solutions = candidates
            .likeliest()
            .and_then(|layout| solve_within(layout, &beliefs.first_choices(), budget));
        matches!(solutions, Some(Solutions::Several(..)))
    };
    if options.correct && matches!(verdict, Verdict::Improper) && lacks_givens() {
        let mut verdicts = roles::with_more_givens(evidence).map(|evidence| {
            search::judge(candidates, &Beliefs::new(&evidence, options.stated), true, budget)
        });
        verdict = verdicts.find(|found| !matches!(found, Verdict::Improper)).unwrap_or(verdict);
    }
    let Verdict::Solved(proper) = &verdict else { return verdict };
    let givens = rivals::disputed(evidence, proper, options.stated, budget);
    if givens.is_empty() {
        verdict
    } else {
        Verdict::Contested(Doubts { givens, ..Doubts::default() })
    }
}

fn why_improper(layout: &Layout, givens: &Grid) -> Status {
    match Status::of_layout(layout, givens, &solve_in(layout, givens)) {
        // Publishers do not misprint regions or totals, so those are misread.
        _ if !layout.faults().is_empty() => Status::Uncertain,
        // The search gave up before it came to this.
        Status::Solved => Status::Undecided,
        status => status,
    }
}

fn alternatives(evidence: &Evidence, cell: Cell) -> impl Iterator<Item = Alternative> {
    contents(evidence.size())
        .map(|digit| Alternative { cell, digit, probability: evidence[cell].of_content(digit) })
        .sorted_by(|a, b| b.probability.total_cmp(&a.probability))
        .take(MAX_ALTERNATIVES)
        .enumerate()
        .filter_map(|(rank, rival)| (rank < 2 || rival.probability >= PLAUSIBLE).then_some(rival))
}

#[cfg(test)]
mod tests;
