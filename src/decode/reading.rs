use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Conflict, Digit, Grid};
use crate::solve::{Hint, Solutions, hint, solve};

/// What a grid is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A puzzle, played or not.
    Puzzle,
    /// A grid with all 81 digits printed.
    AnswerKey,
}

/// How far a grid could be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It has one solution, and the scanner vouches for the reading.
    Solved,
    /// Rival readings give different answers.
    Uncertain,
    /// The givens break the layout rule.
    Conflict,
    /// No rule is broken, yet nothing completes the grid.
    NoSolution,
    /// More than one completion exists.
    MultipleSolutions,
}

impl Status {
    pub(crate) fn of(givens: &Grid, solutions: Solutions) -> Self {
        match solutions {
            Solutions::One(_) => Self::Solved,
            Solutions::Several(..) => Self::MultipleSolutions,
            Solutions::None if givens.is_valid() => Self::NoSolution,
            Solutions::None => Self::Conflict,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Uncertain => "uncertain",
            Self::Conflict => "conflict",
            Self::NoSolution => "no_solution",
            Self::MultipleSolutions => "multiple_solutions",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How much of the answer is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// The solution, the mistakes and any answer keys.
    #[default]
    Solution,
    /// The next step, and the mistakes.
    Hint,
    /// Only which entries are wrong.
    Mistakes,
    /// Only what was read.
    None,
}

/// A given on which the rules overruled the classifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Correction {
    /// Where.
    pub cell: Cell,
    /// The classifier's first choice.
    pub seen: Option<Digit>,
    /// What is reported instead.
    pub used: Option<Digit>,
}

/// Something that a doubtful cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Where.
    pub cell: Cell,
    /// `None` for no digit.
    pub digit: Option<Digit>,
    /// From pixels alone.
    pub probability: f32,
}

/// What one grid holds, and what follows from it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// A puzzle or an answer key.
    pub kind: Kind,
    /// Whether it is solved, or why not.
    pub status: Status,
    /// The printed digits.
    pub givens: Grid,
    /// The player's digits. Pencil marks are neither givens nor entries.
    pub entries: Grid,
    /// Present only if the status is [`Status::Solved`].
    pub solution: Option<Grid>,
    /// By [`Cell::index`], the probability from pixels alone of what is reported there.
    pub confidence: [f32; 81],
    /// Every given on which the rules overruled the classifier.
    pub corrected: Vec<Correction>,
    /// Every breach of the layout rule among the givens.
    pub conflicts: Vec<Conflict>,
    /// Cells worth a second look.
    pub doubtful: Vec<Cell>,
    /// Entries that differ from the solution.
    pub mistakes: Vec<Cell>,
    /// The next step, after [`Reveal::Hint`].
    pub hint: Option<Hint>,
    /// The likeliest contents of each doubtful cell, by cell and then likeliest first.
    pub alternatives: Vec<Alternative>,
    /// Whether the user has corrected or confirmed it.
    pub reviewed: bool,
    pub(super) is_finished: bool,
}

impl Reading {
    /// The reading of a puzzle that is known for sure, such as one typed in. An entry in the cell
    /// of a given is dropped.
    pub fn of(givens: &Grid, entries: &Grid) -> Self {
        let solutions = solve(givens);
        let solution = solutions.unique();
        let entries = Grid::from_fn(|cell| entries[cell].filter(|_| givens[cell].is_none()));
        let filled = Grid::from_fn(|cell| givens[cell].or(entries[cell]));
        let is_wrong = |&cell: &Cell| solution.is_some_and(|right| right[cell] != entries[cell]);
        Self {
            kind: if givens.count() == 81 { Kind::AnswerKey } else { Kind::Puzzle },
            status: Status::of(givens, solutions),
            givens: *givens,
            entries,
            solution,
            confidence: [1.0; 81],
            corrected: Vec::new(),
            conflicts: givens.conflicts(),
            doubtful: Vec::new(),
            mistakes: entries.filled().map(|(cell, _)| cell).filter(is_wrong).collect(),
            hint: None,
            alternatives: Vec::new(),
            reviewed: false,
            is_finished: solution == Some(filled) && filled != *givens,
        }
    }

    /// Whether the player has filled every cell, correctly. False after [`Reveal::None`].
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub(crate) fn restrict(&mut self, reveal: Reveal) {
        if reveal == Reveal::Hint && self.status == Status::Solved {
            self.hint = hint(&self.givens, &self.entries);
        }
        if reveal != Reveal::Solution {
            self.solution = None;
            // The solution settled these entries, so they would give it away.
            let unclear = self.doubtful.iter().filter(|cell| !self.mistakes.contains(cell));
            unclear.for_each(|&cell| self.entries[cell] = None);
        }
        if reveal == Reveal::None {
            self.mistakes.clear();
            self.is_finished = false;
        }
    }
}
