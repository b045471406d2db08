//! What is read of one puzzle.

use std::sync::Arc;

use super::TextError;
use super::mark::{Mark, Token};
use crate::puzzle::{Cell, Grid};

/// What becomes of a character that stands in a cell's place, and is neither digit nor blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strays {
    /// It is an error.
    Refuse,
    /// The cell is unknown, as it is for `?`.
    Unknown,
}

/// A puzzle as text has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The clues.
    pub givens: Grid,
    /// The player's digits, in the formats that tell them apart.
    pub entries: Grid,
    /// Cells that could not be read, and are left empty.
    pub unknown: Vec<Cell>,
    /// The first stray, until [`Strays`] is applied.
    stray: Option<Box<TextError>>,
}

impl Puzzle {
    /// `None` unless there are 81 marks, and none is a stray.
    pub(super) fn checked(marks: impl IntoIterator<Item = Mark>) -> Option<Self> {
        let marks: Vec<Mark> = marks.into_iter().take(82).collect();
        (marks.len() == 81 && !marks.contains(&Mark::Stray)).then(|| Self::of_marks(marks))
    }

    fn of_marks(marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut puzzle = Self::from(Grid::EMPTY);
        for (cell, mark) in Cell::all().zip(marks) {
            match mark {
                Mark::Blank => {}
                Mark::Given(digit) => puzzle.givens[cell] = Some(digit),
                Mark::Entry(digit) => puzzle.entries[cell] = Some(digit),
                Mark::Unknown | Mark::Stray => puzzle.unknown.push(cell),
            }
        }
        puzzle
    }

    /// From the text of 81 cells.
    pub(super) fn of_tokens(tokens: &[Token<'_>]) -> Self {
        let texts = || tokens.iter().map(|token| token.text);
        match Mark::of_game(texts()) {
            Some(marks) => Self::of_marks(marks),
            None => {
                let stray = tokens.iter().find_map(Token::fault).map(Box::new);
                Self { stray, ..Self::of_marks(texts().map(Mark::of)) }
            }
        }
    }

    /// Takes as entries those digits that stand where no given does.
    pub(super) fn enter(&mut self, played: &Grid) {
        self.entries = Grid::from_fn(|cell| played[cell].filter(|_| self.givens[cell].is_none()));
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self { givens, entries: Grid::EMPTY, unknown: Vec::new(), stray: None }
    }
}

/// Names and values, the innermost last.
pub type Fields = Vec<(Arc<str>, Arc<str>)>;

/// A puzzle or the failure to read one, with what stood beside it.
#[derive(Clone, Debug)]
pub struct Item {
    /// The puzzle.
    pub puzzle: Result<Puzzle, TextError>,
    pub(super) fields: Fields,
    pub(super) comment: String,
}

impl Item {
    /// A column of its row in a CSV list, or a string, number or boolean in the nearest JSON object
    /// around it that has one of this name, in any case. `#` is its place in a JSON list, from 1.
    pub fn field(&self, name: &str) -> Option<&str> {
        let found = self.fields.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| &**value)
    }

    /// The rest of the line, if the puzzle stood on one.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    pub(super) fn is_faultless(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(|puzzle| puzzle.stray.is_none())
    }

    pub(super) fn finished(mut self, strays: Strays) -> Self {
        let entries = self.field("entries").and_then(|entries| entries.parse().ok());
        if let Ok(puzzle) = &mut self.puzzle {
            entries.inspect(|entries| puzzle.enter(entries));
            if let (Some(stray), Strays::Refuse) = (puzzle.stray.take(), strays) {
                self.puzzle = Err(*stray);
            }
        }
        self
    }
}

impl From<Result<Puzzle, TextError>> for Item {
    fn from(puzzle: Result<Puzzle, TextError>) -> Self {
        Self { puzzle, fields: Fields::new(), comment: String::new() }
    }
}
