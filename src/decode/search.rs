//! Looks for the likeliest reading with one solution, then for rivals to its answer.
//!
//! A dropped clue never leads to a wrong answer, but about one wrong digit in thirty does. So
//! having one solution is not enough: no reading nearly as likely may allow another.

use itertools::Itertools;

use super::belief::{Beliefs, GivenChange};
use super::combinations::Combinations;
use super::layout::{Candidate, Candidates};
use super::{MARGIN, MAX_CHANGE_COST};
use crate::puzzle::{Cell, Grid, Layout, MIN_CLUES};
use crate::solve::{Budget, Solutions, solve_within};

const MAX_TOTAL_COST: f32 = 7.0;
pub const MAX_CHANGES: usize = 4;
/// The cost of supposing that a puzzle has several solutions, through a hidden clue or by design.
const IMPROPER_COST: f32 = 6.0;
/// Readings tried in each search. A count, so that speed does not alter results.
pub const MAX_READINGS: usize = 3000;

/// A reading with exactly one solution.
pub struct Proper<'a> {
    pub candidate: &'a Candidate<Layout>,
    pub givens: Grid,
    pub solution: Grid,
    /// Of its layout and its givens, over the likeliest.
    pub cost: f32,
}

#[derive(Default)]
pub struct Doubts {
    pub givens: Vec<Cell>,
    /// Cells whose region, cage or sum is in doubt.
    pub layout: Vec<Cell>,
}

/// The likeliest reading with one solution, and what decides between its answer and any rival's.
pub fn judge<'a>(
    layouts: &'a Candidates<Layout>,
    beliefs: &Beliefs,
    correct: bool,
    budget: &mut Budget,
) -> Option<(Proper<'a>, Option<Doubts>)> {
    let proper = likeliest_proper(layouts, beliefs, correct, budget)?;
    let about_answer = beliefs.about_answer(&proper.givens);
    let limit = proper.candidate.cost + about_answer.cost(&proper.givens) + MARGIN;
    let rival = layouts.up_to(limit).find_map(|rival| {
        let givens = contested_cells(&about_answer, rival, &proper, limit - rival.cost, budget)?;
        Some(Doubts { givens, layout: rival.value.differences(&proper.candidate.value) })
    });
    let mut doubts = rival.or_else(|| (!layouts.is_complete_to(limit)).then(Doubts::default));
    if let Some(doubts) = &mut doubts {
        doubts.givens.extend(beliefs.first_choices().differences(&proper.givens));
    }
    Some((proper, doubts))
}

fn likeliest_proper<'a>(
    layouts: &'a Candidates<Layout>,
    beliefs: &Beliefs,
    correct: bool,
    budget: &mut Budget,
) -> Option<Proper<'a>> {
    let first = beliefs.first_choices();
    let changes = if correct { beliefs.changes(MAX_CHANGE_COST) } else { Vec::new() };
    let (mut best, mut limit) = (None, MAX_TOTAL_COST);
    let mut layout_limit = if correct { MAX_CHANGE_COST } else { 0.0 };
    for candidate in layouts.up_to(layout_limit) {
        if candidate.cost > limit.min(layout_limit) {
            break;
        }
        let layout = &candidate.value;
        let as_seen = solve_within(layout, &first, budget)?;
        // Several solutions mean a lost clue. Changing another would only make up for it by chance.
        let lacks_clue = matches!(as_seen, Solutions::Several(..));
        if lacks_clue {
            layout_limit = candidate.cost;
        }
        let changes = changes.iter().filter(|change| !lacks_clue || first[change.place].is_none());
        let min_clues = if layout.is_classic() { MIN_CLUES } else { 0 };
        let readings = readings(first, changes.copied(), limit - candidate.cost);
        for (givens, cost) in readings.take(MAX_READINGS) {
            if givens.count() < min_clues || first.differences(&givens).count() > MAX_CHANGES {
                continue;
            }
            let solutions =
                if givens == first { as_seen } else { solve_within(layout, &givens, budget)? };
            if let Solutions::One(solution) = solutions {
                limit = candidate.cost + cost;
                best = Some(Proper { candidate, givens, solution, cost: limit });
                break;
            }
        }
    }
    best
}

/// If a reading in this layout has another answer and costs no more than `limit`, the givens in
/// which it differs.
fn contested_cells(
    beliefs: &Beliefs,
    Candidate { value: layout, .. }: &Candidate<Layout>,
    Proper { candidate, givens, solution, .. }: &Proper,
    limit: f32,
    budget: &mut Budget,
) -> Option<Vec<Cell>> {
    let first = beliefs.first_choices();
    // A further clue cannot open up another answer; it can only make a rival proper.
    let (further_clues, changes): (Vec<GivenChange>, Vec<GivenChange>) = beliefs
        .changes(limit.max(IMPROPER_COST))
        .into_iter()
        .partition(|change| first[change.place].is_none() && givens[change.place].is_none());
    let rescue = further_clues.iter().find(|clue| clue.content != solution[clue.place]);
    let improper_cost = rescue.map_or(IMPROPER_COST, |clue| clue.cost.min(IMPROPER_COST));

    let in_play = changes.iter().filter(|change| change.cost <= limit).map(|change| change.place);
    let beyond_doubt = in_play.clone().fold(*givens, |grid, cell| grid.with(cell, None));
    let is_as_solved = beyond_doubt == *givens && *layout == candidate.value;
    if is_as_solved
        || solve_within(layout, &beyond_doubt, budget) == Some(Solutions::One(*solution))
    {
        return None;
    }
    // With readings left untried, there is no vouching for the answer.
    let untried = || Some(in_play.clone().take(MAX_CHANGES).collect_vec());
    for (tried, (rival, cost)) in readings(first, changes.iter().copied(), limit).enumerate() {
        let is_rival = match solve_within(layout, &rival, budget).filter(|_| tried < MAX_READINGS) {
            None => return untried(),
            Some(Solutions::None) => false,
            Some(Solutions::One(answer)) => {
                let mistakes = |answer| beliefs.cost_of_mistakes(givens, answer);
                answer != *solution && cost + mistakes(&answer) - mistakes(solution) <= limit
            }
            // Any other answer may need the player, who saw the page itself, to be wrong.
            Some(Solutions::Several(..)) => {
                let played = rival.or(&beliefs.entries(givens));
                cost + improper_cost <= limit
                    && solve_within(layout, &played, budget) != Some(Solutions::One(*solution))
            }
        };
        if is_rival {
            return Some(rival.differences(givens).collect());
        }
    }
    None
}

/// The first choices under each combination of changes, with its cost.
fn readings(
    first: Grid,
    changes: impl IntoIterator<Item = GivenChange>,
    limit: f32,
) -> impl Iterator<Item = (Grid, f32)> {
    Combinations::new(changes, limit).map(move |(changes, cost)| {
        (changes.iter().fold(first, |grid, change| grid.with(change.place, change.content)), cost)
    })
}
