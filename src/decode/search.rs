//! Looks for the likeliest reading with one solution, then for rivals to its answer.
//!
//! A dropped clue never leads to a wrong answer, but about one wrong digit in thirty does. So
//! having one solution is not enough: no reading nearly as likely may allow another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::belief::{Beliefs, Change};
use crate::puzzle::{Cell, Grid, MIN_CLUES};
use crate::solve::{Solutions, solve};

/// A cell that is read at odds of 100 to 1 or better is clear, and is never overruled:
/// newspapers misprint, and people test scanners with invalid grids.
const MAX_CHANGE_COST: f32 = 4.6;
const MAX_TOTAL_COST: f32 = 7.0;
const MAX_CHANGES: usize = 4;
/// An answer must be 100 times likelier than any other.
const MARGIN: f32 = 4.6;
/// The cost of supposing that a puzzle has several solutions, through a hidden clue or by design.
const IMPROPER_COST: f32 = 6.0;
/// Readings tried in each of the two searches. A count, so that speed does not alter results.
const BUDGET: usize = 3000;

pub enum Verdict {
    Solved {
        givens: Grid,
        solution: Grid,
    },
    /// These cells decide between different answers.
    Contested(Vec<Cell>),
    /// No plausible reading has exactly one solution.
    Improper,
}

pub fn judge(beliefs: &Beliefs, correct: bool) -> Verdict {
    let first = beliefs.first_choices();
    let mut changes = if correct { beliefs.changes(MAX_CHANGE_COST) } else { Vec::new() };
    // Several solutions mean a lost clue. Changing another would only make up for it by chance.
    if matches!(solve(&first), Solutions::Several(..)) {
        changes.retain(|change| first[change.cell].is_none());
    }
    let proper = Readings::new(first, &changes, MAX_TOTAL_COST)
        .take(BUDGET)
        .filter(|(givens, _)| {
            givens.count() >= MIN_CLUES && first.differences(givens).count() <= MAX_CHANGES
        })
        .find_map(|(givens, _)| Some((givens, solve(&givens).unique()?)));
    let Some((givens, solution)) = proper else { return Verdict::Improper };
    match contested_cells(&beliefs.about_answer(&givens), &givens, &solution) {
        None => Verdict::Solved { givens, solution },
        Some(cells) => {
            Verdict::Contested(cells.into_iter().chain(first.differences(&givens)).collect())
        }
    }
}

/// The cells in which a close rival with another answer differs, if there is one.
fn contested_cells(beliefs: &Beliefs, givens: &Grid, solution: &Grid) -> Option<Vec<Cell>> {
    let (first, limit) = (beliefs.first_choices(), beliefs.cost(givens) + MARGIN);
    // A further clue cannot open up another answer; it can only make a rival proper.
    let (further_clues, changes): (Vec<Change>, Vec<Change>) = beliefs
        .changes(limit.max(IMPROPER_COST))
        .into_iter()
        .partition(|change| first[change.cell].is_none() && givens[change.cell].is_none());
    let rescue = further_clues.iter().find(|clue| clue.content != solution[clue.cell]);
    let improper_cost = rescue.map_or(IMPROPER_COST, |clue| clue.cost.min(IMPROPER_COST));

    let in_play = changes.iter().filter(|change| change.cost <= limit).map(|change| change.cell);
    let beyond_doubt = in_play.clone().fold(*givens, |grid, cell| grid.with(cell, None));
    if beyond_doubt == *givens || solve(&beyond_doubt) == Solutions::One(*solution) {
        return None;
    }
    let mut readings = Readings::new(first, &changes, limit);
    let rival = readings.by_ref().take(BUDGET).find(|(rival, cost)| match solve(rival) {
        Solutions::None => false,
        Solutions::One(answer) => answer != *solution,
        Solutions::Several(..) => cost + improper_cost <= limit,
    });
    match rival {
        Some((rival, _)) => Some(rival.differences(givens).collect()),
        // With readings left untried, there is no vouching for the answer.
        None => readings.next().map(|_| in_play.take(MAX_CHANGES).collect()),
    }
}

/// Every combination of changes up to a cost, cheapest first, starting with none.
struct Readings<'a> {
    first: Grid,
    changes: &'a [Change],
    limit: f32,
    /// The cost's bits, which sort as it does, and ascending places in `changes`.
    queue: BinaryHeap<Reverse<(u32, Vec<usize>)>>,
}

impl<'a> Readings<'a> {
    fn new(first: Grid, changes: &'a [Change], limit: f32) -> Self {
        Self { first, changes, limit, queue: BinaryHeap::from([Reverse((0, Vec::new()))]) }
    }

    /// Queues `kept` with the cheapest change from `from` on that touches another cell.
    fn queue_extension(&mut self, kept: &[usize], from: usize) {
        let is_free =
            |&next: &usize| kept.iter().all(|&k| self.changes[k].cell != self.changes[next].cell);
        let Some(next) = (from..self.changes.len()).find(is_free) else { return };
        let chosen = [kept, &[next]].concat();
        let cost: f32 = chosen.iter().map(|&index| self.changes[index].cost).sum();
        if cost <= self.limit {
            self.queue.push(Reverse((cost.abs().to_bits(), chosen)));
        }
    }
}

impl Iterator for Readings<'_> {
    type Item = (Grid, f32);

    fn next(&mut self) -> Option<Self::Item> {
        let Reverse((cost, chosen)) = self.queue.pop()?;
        self.queue_extension(&chosen, chosen.last().map_or(0, |last| last + 1));
        if let Some((last, rest)) = chosen.split_last() {
            self.queue_extension(rest, last + 1);
        }
        let changes = chosen.iter().map(|&index| self.changes[index]);
        Some((
            changes.fold(self.first, |grid, change| grid.with(change.cell, change.content)),
            f32::from_bits(cost),
        ))
    }
}
