use std::fmt;

use itertools::iproduct;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Cell, Digit, LayoutError};

/// The cells along a side of a grid, which is also the number of its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Size(u8);

impl Size {
    /// 9×9.
    pub const CLASSIC: Self = Self(9);
    /// 16×16.
    pub const LARGEST: Self = Self(16);

    /// Every size, ascending.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [4, 6, 8, 9, 12, 16].map(Self).into_iter()
    }

    /// The size with this side, if that is 4, 6, 8, 9, 12 or 16.
    pub fn new(side: usize) -> Option<Self> {
        Self::all().find(|size| size.side() == side)
    }

    /// The size with this many cells.
    pub fn of_area(area: usize) -> Option<Self> {
        Self::all().find(|size| size.area() == area)
    }

    /// The cells along a side.
    pub const fn side(self) -> usize {
        self.0 as usize
    }

    /// The cells in all.
    pub const fn area(self) -> usize {
        self.side() * self.side()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        iproduct!(0..self.side(), 0..self.side()).map(Cell::at)
    }

    /// Each pair of cells that share a side: the left or upper one, then the other.
    pub fn edges(self) -> impl Iterator<Item = [Cell; 2]> + Clone {
        iproduct!(self.cells(), [(0, 1), (1, 0)]).filter_map(move |(cell, (down, right))| {
            Some([cell, self.cell(cell.row() + down, cell.column() + right)?])
        })
    }

    /// Every digit, ascending.
    pub fn digits(self) -> impl Iterator<Item = Digit> + Clone {
        (0..self.side()).map(Digit::from_index)
    }

    /// The cell at a row and column, counted from 1, if there is one.
    pub fn cell(self, row: u8, column: u8) -> Option<Cell> {
        let is_inside = [row, column].iter().all(|number| (1..=self.0).contains(number));
        is_inside.then(|| Cell::at((usize::from(row - 1), usize::from(column - 1))))
    }

    /// The cell that is written like `r12c3`, if there is one.
    pub fn cell_named(self, name: &str) -> Option<Cell> {
        let number = |text: &str| text.parse().ok().filter(|_| !text.starts_with(['0', '+']));
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        self.cell(number(row)?, number(column)?)
    }

    /// The digit with this value, if there is one.
    pub fn digit(self, value: u8) -> Option<Digit> {
        (1..=self.0).contains(&value).then(|| Digit::from_index(usize::from(value - 1)))
    }

    /// Whether a grid of this size has the cell.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() <= self.0 && cell.column() <= self.0
    }

    /// Whether it has the cell, and the digit if there is one.
    pub(crate) fn check(self, cell: Cell, digit: Option<Digit>) -> Result<(), LayoutError> {
        match digit.map(Digit::get) {
            _ if !self.contains(cell) => Err(LayoutError::Outside { cell, size: self }),
            Some(value) if value > self.0 => Err(LayoutError::Digit { value, size: self }),
            _ => Ok(()),
        }
    }

    /// A cell's place in [`cells`](Self::cells).
    pub const fn index(self, cell: Cell) -> usize {
        let (row, column) = cell.position();
        row * self.side() + column
    }

    /// The sum of a row's digits.
    pub(crate) const fn unit_sum(self) -> usize {
        self.side() * (self.side() + 1) / 2
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.0)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(usize::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a size is 4, 6, 8, 9, 12 or 16"))
    }
}
