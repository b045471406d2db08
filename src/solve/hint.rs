//! The easiest next step, and every step to the end, explained as a player would find them.

use serde::{Deserialize, Serialize};

use super::path::{Goal, walk};
use super::{Step, Technique};
use crate::puzzle::{Cell, Digit, Grid, Layout};

/// What a [`Hint`] asks of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintKind {
    /// Write a digit.
    Place,
    /// Rub out a wrong entry.
    Fix,
}

impl HintKind {
    pub(super) fn of(technique: Technique) -> Self {
        if technique == Technique::Mistake { Self::Fix } else { Self::Place }
    }
}

/// The next thing for a player to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// Whether to write or to rub out.
    pub kind: HintKind,
    /// Where.
    pub cell: Cell,
    /// The digit to write. A fix gives none, so as not to spoil the cell.
    pub digit: Option<Digit>,
    /// The hardest technique needed.
    pub technique: Technique,
    /// The last piece of reasoning, as a sentence.
    pub because: String,
    /// The cells that justify that sentence.
    pub cells: Vec<Cell>,
    /// The eliminations that must be seen first, in order.
    pub steps: Vec<Step>,
}

/// The easiest next step from the givens and the player's entries, or the first mistake.
///
/// `None` if the puzzle is finished, or the givens do not have exactly one solution.
pub fn hint(givens: &Grid, entries: &Grid) -> Option<Hint> {
    hint_in(Layout::classic(), givens, entries)
}

/// [`hint`] for any layout. Its sentences use the layout's symbols.
///
/// It is also `None` if [`solve_in`](super::solve_in) gives up, or an entry is not of this size.
pub fn hint_in(layout: &Layout, givens: &Grid, entries: &Grid) -> Option<Hint> {
    let mut steps = steps(layout, givens, entries, Goal::NextCell)?;
    let technique = steps.iter().map(|step| step.technique).max()?;
    let Step { cell, digit, because, cells, .. } = steps.pop()?;
    Some(Hint {
        kind: HintKind::of(technique),
        cell: cell?,
        digit,
        technique,
        because,
        cells,
        steps,
    })
}

/// Every step from the givens and the player's entries to the solution, mistakes first.
///
/// A step either rules out candidates or changes its [`cell`](Step::cell). There are none if the
/// puzzle is finished, and `None` if the givens do not have exactly one solution.
pub fn explain(givens: &Grid, entries: &Grid) -> Option<Vec<Step>> {
    explain_in(Layout::classic(), givens, entries)
}

/// [`explain`] for any layout, as [`hint_in`] is.
pub fn explain_in(layout: &Layout, givens: &Grid, entries: &Grid) -> Option<Vec<Step>> {
    steps(layout, givens, entries, Goal::Solution)
}

fn steps(layout: &Layout, givens: &Grid, entries: &Grid, goal: Goal) -> Option<Vec<Step>> {
    Some(walk(layout, givens, entries, goal)?.into_iter().map(|(step, _)| step).collect())
}
