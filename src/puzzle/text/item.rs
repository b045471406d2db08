//! What is read of one puzzle.

use std::sync::Arc;

use super::variant::{Laid, Variant};
use super::{Mark, Span, TextError, mark};
use crate::puzzle::{Cell, Grid, Size};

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
    pub(super) stray: Option<Box<TextError>>,
    /// `None` if it is classic.
    pub(super) laid: Option<Arc<Laid>>,
}

impl Puzzle {
    /// `None` unless there are 81 marks, and none is a stray.
    pub(super) fn checked(marks: impl IntoIterator<Item = Mark>) -> Option<Self> {
        let marks: Vec<Mark> = marks.into_iter().take(82).collect();
        (marks.len() == 81 && !marks.contains(&Mark::Stray))
            .then(|| Self::of_marks(Size::CLASSIC, marks))
    }

    pub(super) fn of_marks(size: Size, marks: impl IntoIterator<Item = Mark>) -> Self {
        let mut puzzle = Self::from(Grid::empty(size));
        for (cell, mark) in size.cells().zip(marks) {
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
    pub(super) fn of_cells(cells: &[Span<'_>]) -> Self {
        let texts = || cells.iter().map(|cell| cell.text);
        let game = Mark::of_game(texts());
        let stray = cells.iter().filter(|_| game.is_none()).find_map(mark::fault).map(Box::new);
        let marks = game.unwrap_or_else(|| texts().map(Mark::of).collect());
        Self { stray, ..Self::of_marks(Size::CLASSIC, marks) }
    }

    /// Takes as entries those digits that stand where no given does.
    pub(super) fn enter(&mut self, played: &Grid) {
        self.entries = played.without(&self.givens);
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        let entries = Grid::empty(givens.size());
        Self { givens, entries, unknown: Vec::new(), stray: None, laid: None }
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
    /// Where the text that it was read from begins.
    pub(super) line: usize,
    pub(super) variant: Option<Box<Variant>>,
}

impl Item {
    /// A column of its row in a CSV list, or a member of the nearest JSON object around it that has
    /// one of this name, in any case: a string, number or boolean, or strings joined by `", "`. `#`
    /// is its place in a JSON list, from 1.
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

    pub(super) fn finish(&mut self, strays: Strays) {
        let spelt = self.field("entries").zip(self.puzzle.as_ref().ok());
        let entries = spelt.and_then(|(text, puzzle)| puzzle.layout().symbols().grid(text));
        if let Ok(puzzle) = &mut self.puzzle {
            entries.inspect(|entries| puzzle.enter(entries));
            if let (Some(stray), Strays::Refuse) = (puzzle.stray.take(), strays) {
                self.puzzle = Err(*stray);
            }
        }
    }
}

impl From<Result<Puzzle, TextError>> for Item {
    fn from(puzzle: Result<Puzzle, TextError>) -> Self {
        Self { puzzle, fields: Fields::new(), comment: String::new(), line: 1, variant: None }
    }
}
