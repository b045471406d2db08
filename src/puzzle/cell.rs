use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Size;

/// A place in a grid, written `r3c4`. Cells sort row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Both count from 0.
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a row and column, if both are from 1 to 9.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        Size::CLASSIC.cell(row, column)
    }

    /// Every cell of a classic grid, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self::from_index)
    }

    /// The row, from 1.
    pub const fn row(self) -> u8 {
        self.row + 1
    }

    /// The column, from 1.
    pub const fn column(self) -> u8 {
        self.column + 1
    }

    /// The place in [`Cell::all`]. For other sizes see [`Size::index`].
    pub(crate) const fn index(self) -> usize {
        debug_assert!(Size::CLASSIC.contains(self));
        Size::CLASSIC.index(self)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self::at((index / 9, index % 9))
    }

    /// The cell at a row and column, counted from 0.
    pub(crate) const fn at((row, column): (usize, usize)) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// The reverse of `at`.
    pub(crate) const fn position(self) -> (usize, usize) {
        (self.row as usize, self.column as usize)
    }

    /// Names cells for a sentence: `r1c1, r1c5`.
    pub fn list(cells: &[Self]) -> String {
        cells.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let cell = Size::LARGEST.cell_named(&String::deserialize(deserializer)?);
        cell.ok_or_else(|| de::Error::custom("a cell is written like r3c4, up to r16c16"))
    }
}

/// The text does not name a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is written like r3c4, with a row and a column from 1 to 9")]
#[non_exhaustive]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Size::CLASSIC.cell_named(text).ok_or(ParseCellError)
    }
}
