//! Givens that, if misread, would have led to a wrong answer.

use itertools::Itertools;

use super::belief::Beliefs;
use super::search::{MAX_READINGS, Proper};
use super::{Corrections, MARGIN};
use crate::evidence::Evidence;
use crate::puzzle::{Cell, Digit, Grid, Layout};
use crate::solve::{Budget, Solutions, solve, solve_within};

/// A digit that is less likely than this is not worth a closer look, even if it would matter.
const CONCEIVABLE: f32 = 1e-3;
/// This many mistakes at once are reason to ask whether a given is misread instead.
const MANY_MISTAKES: usize = 4;
/// A player may overlook a given once, but hardly this often.
const MANY_CLASHES: usize = 2;

/// The givens with another in this cell.
fn misread(givens: &Grid, cell: Cell, digit: Digit) -> Option<Grid> {
    (givens[cell] != Some(digit)).then(|| givens.with(cell, Some(digit)))
}

/// The givens of a classic grid whose misreading the rules could not reveal, and the pixels do not quite rule out.
pub fn decisive(evidence: &Evidence) -> Vec<Cell> {
    let givens = Grid::from_fn(|cell| evidence[cell].seen());
    let has_rival = |&cell: &Cell| {
        let digits = Digit::all().filter(|&d| evidence[cell].of_given(Some(d)) >= CONCEIVABLE);
        let mut rivals = digits.filter_map(|digit| misread(&givens, cell, digit));
        rivals.any(|rival| solve(&rival).unique().is_some())
    };
    givens.filled().map(|(cell, _)| cell).filter(has_rival).collect()
}

/// The givens that a player with many mistakes seems to have read otherwise than we did, or that may be
/// the one mistake where entries are typeset too.
pub fn disputed(
    evidence: &Evidence,
    Proper { candidate, givens, solution, .. }: &Proper,
    stated: &Corrections,
    budget: &mut Budget,
) -> Vec<Cell> {
    let (layout, size) = (&candidate.value, givens.size());
    // A stated entry may have been played on our own reading, so it is no witness.
    let is_on_page = |cell| givens[cell].is_none() && !stated.entries.contains_key(&cell);
    let entries = Grid::of_size(size, |cell| {
        evidence[cell]
            .seen()
            .filter(|_| is_on_page(cell) && evidence[cell].legibility() > super::DOUBTFUL_BELOW)
    });
    let mistakes = |answer: &Grid| {
        entries.filled().filter(|&(cell, digit)| answer[cell] != Some(digit)).count()
    };
    let count = mistakes(solution);
    let read = givens.filled().map(|(cell, _)| cell).filter(|c| !stated.givens.contains_key(c));
    if count > 1 && entries.filled().all(|(cell, _)| evidence.looks.contains_key(&cell)) {
        let all = givens.or(&entries);
        let mut solve = |cell| solve_within(layout, &all.with(cell, None), budget);
        return read.filter(|&cell| solve(cell).is_some_and(|it| it != Solutions::None)).collect();
    }
    if count < MANY_MISTAKES {
        return Vec::new();
    }
    let conflicts = layout.conflicts(&givens.or(&entries));
    let is_overlooked = |cell: Cell| {
        let clashes = conflicts.iter().filter(|conflict| conflict.cells.contains(&cell));
        let others = clashes.flat_map(|conflict| &conflict.cells).filter(|&&other| other != cell);
        others.unique().count() >= MANY_CLASHES
    };
    let mut explains_most = |cell| {
        let rivals = size.digits().filter_map(|digit| misread(givens, cell, digit));
        let mut answers = rivals.filter_map(|rival| solve_within(layout, &rival, budget)?.unique());
        answers.any(|answer| 2 * mistakes(&answer) < count)
    };
    read.filter(|&cell| is_overlooked(cell) || explains_most(cell)).collect()
}

/// The digits whose role the picture does not show, if taking others of them for the givens gives
/// another answer that the player's digits do not rule out.
pub fn by_hidden_roles(
    beliefs: &Beliefs,
    Proper { candidate, givens, solution, .. }: &Proper,
    highlighted: &[Cell],
    stated: &Corrections,
    budget: &mut Budget,
) -> Option<Vec<Cell>> {
    let limit = beliefs.cost_of_mistakes(givens, solution) + MARGIN;
    let digits = givens.or(&beliefs.entries(givens));
    let changed = beliefs.first_choices().differences(givens).collect_vec();
    let unsure = highlighted.iter().copied().chain(changed).unique();
    let unsure =
        unsure.filter(|&cell| digits[cell].is_some() && !stated.givens.contains_key(&cell));
    // Another answer needs a given that this one contradicts, so each rival starts with such a digit.
    let (mut unsure, right): (Vec<_>, Vec<_>) = unsure.partition(|&c| digits[c] != solution[c]);
    let starts = 0..unsure.len();
    unsure.extend(right);
    let add = |to: Grid, place: usize| (to.with(unsure[place], digits[unsure[place]]), place + 1);
    let sure = unsure.iter().fold(*givens, |grid, &cell| grid.with(cell, None));
    let mut pending = starts.map(|place| add(sure, place)).collect_vec();
    for _ in 0..MAX_READINGS {
        let (rival, next) = pending.pop()?;
        match solve_within(&candidate.value, &rival, budget) {
            Some(Solutions::Several(..)) => {
                pending.extend((next..unsure.len()).map(|place| add(rival, place)));
            }
            Some(Solutions::None) => {}
            Some(Solutions::One(answer)) if beliefs.cost_of_mistakes(&rival, &answer) > limit => {}
            _ => break,
        }
    }
    Some(unsure)
}

/// Of digits that have no solution, those whose removal leaves one. Any may be a wrong entry that
/// looks like a given, or a misprint.
pub fn removable(layout: &Layout, givens: &Grid) -> Vec<Cell> {
    let budget = &mut Budget::of_solves(1);
    let mut solutions = |cell| solve_within(layout, &givens.with(cell, None), budget);
    let cells = givens.filled().map(|(cell, _)| cell);
    cells.filter(|&cell| matches!(solutions(cell), Some(Solutions::One(_)))).collect()
}
