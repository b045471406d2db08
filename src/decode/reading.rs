use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Conflict, Digit, Grid};
use crate::solve::{Hint, Nudge, Solutions, hint, nudge, solve};

/// What a grid is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A puzzle, played or not.
    Puzzle,
    /// A grid with all 81 digits printed.
    AnswerKey,
}

impl Kind {
    /// The kind as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::AnswerKey => "answer_key",
        }
    }
}

/// How far a grid could be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// The status of givens that are known for sure, from their solutions.
    pub fn of(givens: &Grid, solutions: Solutions) -> Self {
        match solutions {
            Solutions::One(_) => Self::Solved,
            Solutions::Several(..) => Self::MultipleSolutions,
            Solutions::None if givens.is_valid() => Self::NoSolution,
            Solutions::None => Self::Conflict,
        }
    }

    /// The status as JSON spells it.
    pub fn name(self) -> &'static str {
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// Where to look for the next step, with no digit, and the mistakes.
    Nudge,
}

impl Reveal {
    /// Whether a grid of this kind is shown at all.
    pub fn shows(self, kind: Kind) -> bool {
        self == Self::Solution || kind == Kind::Puzzle
    }
}

/// A given on which the rules overruled the classifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    #[serde(with = "per_cell")]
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
    /// Where to look, after [`Reveal::Nudge`].
    pub nudge: Option<Nudge>,
    /// The likeliest contents of each doubtful cell, by cell and then likeliest first.
    #[serde(default)]
    pub alternatives: Vec<Alternative>,
    /// Whether the user has corrected or confirmed it.
    #[serde(default)]
    pub reviewed: bool,
    #[serde(default, rename = "finished")]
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
            nudge: None,
            alternatives: Vec::new(),
            reviewed: false,
            is_finished: solution == Some(filled) && filled != *givens,
        }
    }

    /// Whether the player has filled every cell, correctly. False after [`Reveal::None`].
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Leaves exactly what `reveal` shows, with a hint or a nudge if it asks for one.
    ///
    /// The outcome follows from what was read, so it is the same for a reading that was stored or
    /// restricted before. Only an entry that was withheld does not come back.
    pub fn restrict(&mut self, reveal: Reveal) {
        if self.status != Status::Solved {
            return;
        }
        if self.solution.is_none() {
            let Self { solution, mistakes, .. } = Self::of(&self.givens, &self.entries);
            (self.solution, self.mistakes) = (solution, mistakes);
        }
        if reveal == Reveal::None {
            self.mistakes.clear();
        }
        if reveal != Reveal::Solution {
            self.withhold_doubtful_entries();
        }
        self.is_finished = reveal != Reveal::None && self.shows_solution();
        self.solution = self.solution.filter(|_| reveal == Reveal::Solution);
        self.hint = (reveal == Reveal::Hint).then(|| hint(&self.givens, &self.entries)).flatten();
        self.nudge =
            (reveal == Reveal::Nudge).then(|| nudge(&self.givens, &self.entries)).flatten();
    }

    /// Whether the entries complete the puzzle, none of them only by the benefit of the doubt.
    pub(super) fn shows_solution(&self) -> bool {
        let filled = Grid::from_fn(|cell| self.givens[cell].or(self.entries[cell]));
        let is_as_seen = |(cell, digit)| {
            let likeliest = self.alternatives.iter().find(|rival| rival.cell == cell);
            likeliest.is_none_or(|likeliest| likeliest.digit == Some(digit))
        };
        self.solution == Some(filled)
            && filled != self.givens
            && self.entries.filled().all(is_as_seen)
    }

    /// The solution settled these entries, so they would give it away. So would their confidence,
    /// since it singles out one of the alternatives.
    fn withhold_doubtful_entries(&mut self) {
        for &cell in self.doubtful.iter().filter(|cell| !self.mistakes.contains(cell)) {
            if self.entries[cell].take().is_some() {
                let empty = self.alternatives.iter().find(|a| a.cell == cell && a.digit.is_none());
                self.confidence[cell.index()] = empty.map_or(0.0, |empty| empty.probability);
            }
        }
    }
}

/// serde knows no array as long as 81.
mod per_cell {
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(values: &[f32; 81], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(values)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; 81], D::Error> {
        let values = Vec::deserialize(deserializer)?;
        values.try_into().map_err(|values: Vec<_>| de::Error::invalid_length(values.len(), &"81"))
    }
}
