use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Unit, UnitKind};

/// One of the 81 places in a grid, written `r3c4`. Cells sort row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at a row and column, if both are from 1 to 9.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        let inside = (1..=9).contains(&row) && (1..=9).contains(&column);
        inside.then(|| Self((row - 1) * 9 + column - 1))
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The row, from 1 to 9.
    pub const fn row(self) -> u8 {
        self.0 / 9 + 1
    }

    /// The column, from 1 to 9.
    pub const fn column(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The place in [`Cell::all`], from 0 to 80.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, column and box that hold this cell.
    pub fn units(self) -> [Unit; 3] {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box].map(|kind| Unit::holding(self, kind))
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    /// Whether the other cell is a different one that shares a unit with this.
    pub(crate) fn sees(self, other: Self) -> bool {
        self != other && self.units().iter().any(|unit| unit.contains(other))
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
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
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
        match *text.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Self::new(row - b'0', column - b'0').ok_or(ParseCellError)
            }
            _ => Err(ParseCellError),
        }
    }
}
