//! The easiest next step, explained as a player would find it.

mod notes;
mod patterns;
mod singles;

use serde::Serialize;

use super::solve;
use crate::puzzle::{Cell, Digit, Grid};
use notes::Notes;

/// What a [`Hint`] asks of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintKind {
    /// Write a digit.
    Place,
    /// Rub out a wrong entry.
    Fix,
}

/// The reasoning behind a [`Hint`] or a [`Step`], easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// An entry differs from the solution.
    Mistake,
    /// A digit has one place left in a unit.
    HiddenSingle,
    /// A cell has one digit left.
    NakedSingle,
    /// A digit's places in one unit all lie in another.
    LockedCandidates,
    /// Two cells of a unit share two digits and have no others.
    NakedPair,
    /// Two digits share two cells of a unit and have no others.
    HiddenPair,
    /// Three cells of a unit share three digits and have no others.
    NakedTriple,
    /// Three digits share three cells of a unit and have no others.
    HiddenTriple,
    /// A digit's places in two lines lie in the same two crossing lines.
    XWing,
    /// A digit's places in three lines lie in the same three crossing lines.
    Swordfish,
    /// Either digit of a two-digit cell forces the same third digit into one of two others.
    XyWing,
    /// No technique here applies, so the digit comes from the solution.
    Reveal,
}

/// A digit that cannot go in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Elimination {
    /// The cell.
    pub cell: Cell,
    /// The digit ruled out.
    pub digit: Digit,
}

/// One piece of reasoning on the way to a [`Hint`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The pattern used.
    pub technique: Technique,
    /// The reasoning, as a sentence.
    pub because: String,
    /// The cells that form the pattern.
    pub cells: Vec<Cell>,
    /// What it rules out.
    pub eliminations: Vec<Elimination>,
}

/// The next thing for a player to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    let solution = solve(givens).unique()?;
    let position = Grid::from_fn(|cell| givens[cell].or(entries[cell]));
    if let Some((cell, wrong)) = position.filled().find(|&(cell, d)| solution[cell] != Some(d)) {
        return Some(fix(&position, cell, wrong));
    }
    let start = Notes::new(position);
    let (mut notes, mut steps) = (start.clone(), Vec::new());
    loop {
        if let Some(single) = singles::all(&notes).next() {
            return Some(with_needed_steps(single, steps, &start));
        }
        let Some(step) = patterns::all(&notes).next() else { return reveal(&notes, &solution) };
        notes.apply(&step);
        steps.push(step);
    }
}

fn fix(position: &Grid, cell: Cell, wrong: Digit) -> Hint {
    let clashes = position.filled().filter(|&(other, digit)| digit == wrong && cell.sees(other));
    let cells: Vec<Cell> = clashes.map(|(other, _)| other).collect();
    let because = if cells.is_empty() {
        format!("The {wrong} in {cell} is wrong: the puzzle cannot be finished with it.")
    } else {
        format!("The {wrong} in {cell} is wrong: it clashes with {}.", Cell::list(&cells))
    };
    let (kind, technique) = (HintKind::Fix, Technique::Mistake);
    Hint { kind, cell, digit: None, technique, because, cells, steps: Vec::new() }
}

fn reveal(notes: &Notes, solution: &Grid) -> Option<Hint> {
    let open = Cell::all().filter(|&cell| notes.grid[cell].is_none());
    let cell = open.min_by_key(|&cell| notes.digits(cell).len())?;
    let digit = solution[cell]?;
    let because = format!("No technique that sudolens teaches applies here; {cell} is {digit}.");
    Some(Hint::place(cell, digit, Technique::Reveal, because, Vec::new()))
}

impl Hint {
    fn place(
        cell: Cell,
        digit: Digit,
        technique: Technique,
        because: String,
        cells: Vec<Cell>,
    ) -> Self {
        let (kind, digit) = (HintKind::Place, Some(digit));
        Self { kind, cell, digit, technique, because, cells, steps: Vec::new() }
    }
}

/// Drops the steps that were found on the way but that the placement does not rest on.
fn with_needed_steps(mut hint: Hint, mut steps: Vec<Step>, start: &Notes) -> Hint {
    for skipped in (0..steps.len()).rev() {
        let mut fewer = steps.clone();
        fewer.remove(skipped);
        if let Some((shorter, replayed)) = replay(&hint, &fewer, start) {
            (hint, steps) = (shorter, replayed);
        }
    }
    let hardest = steps.iter().map(|step| step.technique).max();
    Hint { technique: hardest.unwrap_or(hint.technique), steps, ..hint }
}

/// Finds each step and then the placement afresh, if they still follow.
fn replay(hint: &Hint, steps: &[Step], start: &Notes) -> Option<(Hint, Vec<Step>)> {
    let (mut notes, mut replayed) = (start.clone(), Vec::new());
    for step in steps {
        let gives_as_much = |found: &Step| {
            found.technique == step.technique
                && step.eliminations.iter().all(|gone| found.eliminations.contains(gone))
        };
        let found = patterns::all(&notes).find(gives_as_much)?;
        notes.apply(&found);
        replayed.push(found);
    }
    let single = singles::all(&notes).find(|single| single.cell == hint.cell)?;
    Some((single, replayed))
}
