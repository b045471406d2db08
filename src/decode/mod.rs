//! Evidence, corrections and the rules to a [`Reading`], or a refusal. Nothing here sees a pixel.

mod belief;
mod combinations;
mod corrections;
mod entries;
mod layout;
mod looks;
mod options;
mod overruled;
mod reading;
mod rivals;
mod roles;
mod samurai;
mod search;
mod status;
mod stored;
mod suspects;
mod verdict;

use itertools::{Itertools, chain};

pub use corrections::Corrections;
pub use layout::{has_clear_regions, is_classic};
pub use options::Options;
pub use overruled::{LayoutOverruled, Overruled};
pub use reading::{Alternative, Kind, Reading, Reveal};
pub use rivals::decisive;
pub use samurai::decode_samurai;
pub use status::Status;
pub use suspects::{Edit, Suspect, suspects};

use crate::evidence::{Evidence, Markings};
use crate::puzzle::{Cell, Fault, Grid, Layout, MIN_CLUES, Marks, Rule};
use crate::solve::solve_in;
use belief::contents;
use options::{DOUBTFUL_BELOW, MARGIN, MAX_CHANGE_COST};
use search::MAX_CHANGES;
use verdict::Verdict;

/// In a grid that is not solved the fault lies somewhere, so less doubt is worth naming.
const DOUBTFUL_BELOW_IF_UNSOLVED: f32 = 0.95;
/// The contents listed for a doubtful cell: the two likeliest, and further ones that are plausible.
const MAX_ALTERNATIVES: usize = 4;
const PLAUSIBLE: f32 = 0.02;

pub fn decode(evidence: &Evidence, options: Options) -> Reading {
    let reading = decode_as_marked(evidence, options);
    let stated = options.stated;
    let is_layout_stated =
        !stated.cages.is_empty() || !stated.sums.is_empty() || stated.regions.is_some();
    let may_drop = options.correct && options.reads_rules() && !is_layout_stated;
    if reading.status == Status::Solved || !(may_drop && has_stray_markings(reading.layout())) {
        return reading;
    }
    // Cages only narrow the solutions, so givens that leave one need none. Borders are dropped only
    // where the givens are too many to fit boxes by chance.
    let uncaged = evidence.markings.as_ref().filter(|_| reading.layout().has(Rule::Killer));
    let are_many = reading.givens.count() >= MIN_CLUES;
    chain(uncaged.map(|markings| Some(markings.without_cages())), are_many.then_some(None))
        .map(|markings| decode_as_marked(&Evidence { markings, ..evidence.clone() }, options))
        .filter(|plainer| plainer.status == Status::Solved && plainer.corrected.is_empty())
        .find(|plainer| are_many || plainer.givens == reading.givens)
        .unwrap_or(reading)
}

/// Pencil marks can pass for sums, and a crease for a border, but the layout is then impossible or
/// its cages are few.
fn has_stray_markings(layout: &Layout) -> bool {
    let caged: usize = layout.cages().iter().map(|cage| cage.cells.len()).sum();
    let is_impossible = |fault: &Fault| matches!(fault, Fault::Cage(_)) || caged == 0;
    (1..layout.size().side()).contains(&caged) || layout.faults().iter().any(is_impossible)
}

fn decode_as_marked(from_pixels: &Evidence, options: Options) -> Reading {
    let (stated, markings) = (options.stated, from_pixels.markings.as_ref());
    // Unknown rules may be why the givens leave several solutions, so none is added to mend that.
    let has_unknown_rules =
        options.reads_rules() && markings.is_some_and(Markings::shows_unknown_rules);
    let options = Options { correct: options.correct && !has_unknown_rules, ..options };
    let layouts = layout::read(from_pixels, options);
    let known_layout = (!has_unknown_rules).then_some(&layouts.seen);
    let hypotheses = roles::hypotheses(from_pixels, known_layout, options.correct);
    let Verdict { evidence, beliefs, is_key, proper, doubts, .. } =
        verdict::weigh(from_pixels, &hypotheses, &layouts, options);

    let seen = beliefs.first_choices();
    let is_proper = proper.is_some();
    // A key's lost digits are filled in, and count as overruled.
    let proper = proper
        .map(|it| (&it.candidate.value, if is_key { it.solution } else { it.givens }, it.solution));
    let solved = proper.filter(|(layout, givens, _)| {
        let changes = seen.differences(givens).count();
        let is_as_seen = changes == 0 && **layout == layouts.seen;
        doubts.is_none() && changes <= MAX_CHANGES && (options.correct || is_as_seen)
    });
    let (layout, givens, solution) = match solved {
        Some((layout, givens, solution)) => (layout, givens, Some(solution)),
        None => (&layouts.seen, seen, None),
    };
    let hints_at_rules =
        options.reads_rules() && markings.is_some_and(Markings::hints_at_unknown_rules);
    let status = match solution {
        Some(_) => Status::Solved,
        None if has_unknown_rules => Status::UnknownRules,
        None if is_proper => Status::Uncertain,
        None => match why_improper(layout, &givens) {
            Status::MultipleSolutions if hints_at_rules => Status::UnknownRules,
            status => status,
        },
    };
    let doubts = doubts.filter(|_| status == Status::Uncertain).unwrap_or_default();

    let played = entries::read(&evidence, &givens, solution.as_ref(), options);
    let threshold = if solution.is_some() { DOUBTFUL_BELOW } else { DOUBTFUL_BELOW_IF_UNSOLVED };
    let is_entered = |cell| givens[cell].is_none() && stated.entries.contains_key(&cell);
    let is_unsure = |&cell: &Cell| beliefs.of(cell, givens[cell]) < threshold && !is_entered(cell);
    let mut doubtful = givens.cells().filter(is_unsure).chain(doubts.givens).collect_vec();
    if doubtful.is_empty() && stated.is_empty() {
        doubtful = likely_causes(&evidence, layout, &givens, status);
    }
    let doubtful = doubtful.into_iter().chain(played.doubtful).sorted().dedup().collect_vec();
    let review = markings.map(|markings| layout::review(layout, markings, options, threshold));
    let review = review.unwrap_or_default();
    let filled = givens.or(&played.entries);
    let (mut marks, mut doubtful_marks) = marks(&evidence, &filled);
    stated.apply_marks(&mut marks, &mut doubtful_marks);
    let overruled = |cell| Overruled { cell, seen: seen[cell], used: givens[cell] };
    let mut reading = Reading {
        entries: played.entries,
        marks: marks.without(&filled),
        doubtful_marks,
        solution,
        confidence: givens.cells().map(|cell| from_pixels[cell].of_content(filled[cell])).collect(),
        corrected: seen.differences(&givens).map(overruled).collect(),
        corrected_layout: review.corrected,
        alternatives: doubtful.iter().flat_map(|&cell| alternatives(from_pixels, cell)).collect(),
        reviewed: !stated.is_empty(),
        doubtful,
        doubtful_layout: chain(review.doubtful, doubts.layout).sorted().dedup().collect(),
        mistakes: played.mistakes,
        ..Reading::unplayed(layout, givens, status)
    };
    if is_key {
        reading.kind = Kind::AnswerKey;
    }
    reading.is_finished = reading.shows_solution();
    reading.judge_marks();
    if !options.correct && !reading.corrected_layout.is_empty() {
        reading.withdraw_answer();
    }
    reading
}

/// The pencil marks as they look, whatever the rules say, and the cells in which they are unclear.
fn marks(evidence: &Evidence, filled: &Grid) -> (Marks, Vec<Cell>) {
    let read = evidence.marks.iter().filter(|(cell, _)| filled[**cell].is_none());
    let marks =
        read.clone().flat_map(|(&cell, odds)| odds.seen(filled.size()).map(move |d| (cell, d)));
    (marks.collect(), read.filter(|(_, odds)| !odds.is_clear()).map(|(&cell, _)| cell).collect())
}

/// The cells to look at, in a grid that is not solved though no given is in doubt.
fn likely_causes(evidence: &Evidence, layout: &Layout, givens: &Grid, status: Status) -> Vec<Cell> {
    match status {
        Status::MultipleSolutions => {
            givens.cells().filter(|&c| evidence[c].foreign > 0.5).collect()
        }
        Status::NoSolution if evidence.is_typeset() => rivals::removable(layout, givens),
        _ => Vec::new(),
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
