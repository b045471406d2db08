use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Digit};

/// 81 cells, each empty or holding a digit. It need not obey the rules.
///
/// As text it is 81 characters, row by row, with `.` for an empty cell. For other layouts see
/// [`text`](super::text).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid([Option<Digit>; 81]);

impl Grid {
    /// The grid with no digits.
    pub const EMPTY: Self = Self([None; 81]);

    /// Builds a grid by asking for each cell's content, row by row.
    pub fn from_fn(mut content: impl FnMut(Cell) -> Option<Digit>) -> Self {
        Self(std::array::from_fn(|index| content(Cell::from_index(index))))
    }

    /// The cells that hold a digit, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone + '_ {
        Cell::all().filter_map(|cell| Some((cell, self[cell]?)))
    }

    /// How many cells hold a digit.
    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// This grid with one cell changed.
    #[must_use]
    pub fn with(mut self, cell: Cell, content: Option<Digit>) -> Self {
        self[cell] = content;
        self
    }

    /// The cells in which two grids differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        Cell::all().filter(|&cell| self[cell] != other[cell])
    }

    pub(crate) fn to_ascii(self) -> [u8; 81] {
        self.0.map(|content| content.map_or(b'.', |digit| b'0' + digit.get()))
    }

    /// Reads digits, `0` and `.` without a branch per cell: lists run to millions of lines.
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        let is_plain = text.iter().fold(true, |all, &b| all & (b.is_ascii_digit() | (b == b'.')));
        is_plain.then(|| Self(text.map(|byte| Digit::new(byte.saturating_sub(b'0')))))
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    fn index(&self, cell: Cell) -> &Self::Output {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Self::Output {
        &mut self.0[cell.index()]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// The text is not a grid on one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid is 81 characters, each a digit, or '.' or '0' for an empty cell")]
#[non_exhaustive]
pub struct ParseGridError;

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.as_bytes().try_into().ok().and_then(Self::from_ascii).ok_or(ParseGridError)
    }
}
