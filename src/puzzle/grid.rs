use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Cell, Digit, Size, Symbols};

/// A square of cells, each empty or holding a digit. It need not obey the rules.
///
/// As text it is a character for each cell, row by row, with `.` for an empty one and `A` to `G`
/// for 10 to 16. Only a classic grid parses from that: for the rest see [`Symbols::grid`], and for
/// other formats [`text`](super::text).
///
/// Indexing with a cell that lies outside it panics.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// Row by row, and then nothing.
    digits: [Option<Digit>; Size::LARGEST.area()],
}

impl Grid {
    /// The classic grid with no digits.
    pub const EMPTY: Self = Self::empty(Size::CLASSIC);

    /// A grid of any size with no digits.
    pub const fn empty(size: Size) -> Self {
        Self { size, digits: [None; _] }
    }

    /// Builds a classic grid by asking for each cell's content, row by row.
    pub fn from_fn(content: impl FnMut(Cell) -> Option<Digit>) -> Self {
        Self::of_size(Size::CLASSIC, content)
    }

    /// The same for any size.
    pub fn of_size(size: Size, mut content: impl FnMut(Cell) -> Option<Digit>) -> Self {
        let mut grid = Self::empty(size);
        size.cells().for_each(|cell| grid[cell] = content(cell));
        grid
    }

    /// Its size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.size.cells()
    }

    /// The cells that hold a digit, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone + '_ {
        self.cells().filter_map(|cell| Some((cell, self[cell]?)))
    }

    /// How many cells hold a digit.
    pub fn count(&self) -> usize {
        // Summed in few bits, it takes few vectors.
        self.contents().iter().map(|it| u16::from(it.is_some())).sum::<u16>().into()
    }

    /// Whether every cell does.
    pub fn is_full(&self) -> bool {
        self.count() == self.size.area()
    }

    /// This grid, with another's digits in its empty cells.
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self::of_size(self.size, |cell| self[cell].or(other[cell]))
    }

    /// This grid, emptied where another has a digit.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        Self::of_size(self.size, |cell| self[cell].filter(|_| other[cell].is_none()))
    }

    /// This grid with one cell changed.
    #[must_use]
    pub fn with(mut self, cell: Cell, content: Option<Digit>) -> Self {
        self[cell] = content;
        self
    }

    /// The cells in which two grids differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        self.cells().filter(|&cell| self[cell] != other[cell])
    }

    /// What each cell holds, row by row.
    pub(crate) fn contents(&self) -> &[Option<Digit>] {
        &self.digits[..self.size.area()]
    }

    /// The reverse of that, for a classic grid.
    pub(crate) fn of_contents(contents: &[Option<Digit>]) -> Self {
        let mut grid = Self::EMPTY;
        grid.digits[..81].copy_from_slice(contents);
        grid
    }

    fn place(&self, cell: Cell) -> usize {
        assert!(self.size.contains(cell), "the cell lies outside the grid");
        self.size.index(cell)
    }

    /// Reads digits, `0` and `.` without a branch per cell: lists run to millions of lines.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        Self::is_plain(text).then(|| {
            let mut grid = Self::EMPTY;
            for (content, byte) in grid.digits.iter_mut().zip(text) {
                *content = Digit::new(byte.saturating_sub(b'0'));
            }
            grid
        })
    }

    /// Whether that would read them.
    pub(crate) fn is_plain(text: &[u8; 81]) -> bool {
        let is_stray = |&byte: &u8| u8::from(!byte.is_ascii_digit() & (byte != b'.'));
        text.iter().map(is_stray).sum::<u8>() == 0
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    fn index(&self, cell: Cell) -> &Self::Output {
        &self.digits[self.place(cell)]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Self::Output {
        &mut self.digits[self.place(cell)]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let character = |value: u8| match value {
            0 => b'.',
            1..=9 => b'0' + value,
            _ => b'A' - 10 + value,
        };
        let mut text = [0; Size::LARGEST.area()];
        for (byte, content) in text.iter_mut().zip(self.contents()) {
            *byte = character(content.map_or(0, Digit::get));
        }
        f.write_str(str::from_utf8(&text[..self.size.area()]).map_err(|_| fmt::Error)?)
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
        let text = String::deserialize(deserializer)?;
        let grid = Size::of_area(text.len()).and_then(|size| Symbols::numbers(size).grid(&text));
        grid.ok_or_else(|| de::Error::custom(ParseGridError))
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
