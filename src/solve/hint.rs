//! The easiest next step, and every step to the end, explained as a player would find them.

use serde::{Deserialize, Serialize};

use super::path::{Path, needed};
use super::{Step, Technique};
use crate::puzzle::{Cell, Digit, Grid};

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
    let moves = needed(Path::new(givens, entries)?.advance());
    let mut steps: Vec<Step> = moves.into_iter().map(|each| each.step).collect();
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
    let mut path = Path::new(givens, entries)?;
    let stages = std::iter::repeat_with(|| path.advance()).take_while(|moves| !moves.is_empty());
    Some(needed(stages.flatten().collect()).into_iter().map(|each| each.step).collect())
}
