//! The easiest next step, and every step to the end, explained as a player would find them.

use serde::{Deserialize, Serialize};

use super::path::{Goal, walk};
use super::{Position, Step, Technique};
use crate::puzzle::{Cell, Digit, Grid, Layout};

/// What a [`Hint`] asks of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintKind {
    /// Write a digit.
    Place,
    /// Rub out a wrong entry, or put back a lost pencil mark.
    Fix,
    /// Rub out the pencil marks that the hint's one step rules out.
    Eliminate,
}

impl HintKind {
    /// That of a hint which ends in this step.
    pub(super) fn of(last: &Step) -> Self {
        match (last.technique, last.cell) {
            (Technique::Mistake | Technique::LostMark, _) => Self::Fix,
            (_, Some(_)) => Self::Place,
            (_, None) => Self::Eliminate,
        }
    }
}

/// The next thing for a player to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hint {
    /// Whether to write or to rub out.
    pub kind: HintKind,
    /// Where. For an elimination, the first cell that loses a mark.
    pub cell: Cell,
    /// The digit to write, or the mark to put back. A wrong entry gets none, so as not to spoil the
    /// cell.
    pub digit: Option<Digit>,
    /// The hardest technique needed.
    pub technique: Technique,
    /// The last piece of reasoning, as a sentence.
    pub because: String,
    /// The cells that justify that sentence.
    pub cells: Vec<Cell>,
    /// The eliminations that must be seen first, in order, or the one that is to be made.
    pub steps: Vec<Step>,
}

impl Position<'_> {
    /// A wrong entry, or else the easiest way on.
    ///
    /// With [full](super::Notation::Full) marks that is one step: a lost mark, then the marks that
    /// placed digits rule out, then the easiest step that the player has not made. Otherwise it is
    /// the next digit, with the steps that it needs.
    ///
    /// `None` if no legible cell is empty, the givens are not found to have exactly one solution, or
    /// a grid is not of the layout's size.
    pub fn hint(&self) -> Option<Hint> {
        let mut steps = steps(self, Goal::NextChange)?;
        let technique = steps.iter().map(|step| step.technique).max()?;
        let kind = HintKind::of(steps.last()?);
        let last = if kind == HintKind::Eliminate { steps.last()?.clone() } else { steps.pop()? };
        let Step { cell, digit, because, cells, eliminations, .. } = last;
        let cell = cell.or(eliminations.first().map(|gone| gone.cell))?;
        Some(Hint { kind, cell, digit, technique, because, cells, steps })
    }
}

/// The [hint](Position::hint) for a grid with boxes and no further rules, and no pencil marks.
pub fn hint(givens: &Grid, entries: &Grid) -> Option<Hint> {
    hint_in(&Layout::boxed(givens.size()), givens, entries)
}

/// [`hint`] for any layout. Its sentences use the layout's symbols.
pub fn hint_in(layout: &Layout, givens: &Grid, entries: &Grid) -> Option<Hint> {
    Position::new(layout, givens, entries).hint()
}

/// Every step from the givens and the player's entries to the solution, mistakes first.
///
/// A step either rules out candidates or changes its [`cell`](Step::cell). There are none if the
/// puzzle is finished, and `None` if the givens do not have exactly one solution.
pub fn explain(givens: &Grid, entries: &Grid) -> Option<Vec<Step>> {
    explain_in(&Layout::boxed(givens.size()), givens, entries)
}

/// [`explain`] for any layout, as [`hint_in`] is.
pub fn explain_in(layout: &Layout, givens: &Grid, entries: &Grid) -> Option<Vec<Step>> {
    steps(&Position::new(layout, givens, entries), Goal::Solution)
}

fn steps(position: &Position, goal: Goal) -> Option<Vec<Step>> {
    Some(walk(position, goal)?.into_iter().map(|(step, _)| step).collect())
}
