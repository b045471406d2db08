//! A grid in a byte a cell. A [`Grid`] has room for the largest size, and a catalog holds millions.

use crate::puzzle::{Digit, Grid, Size};

/// Row by row, with 0 for an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Digits(Box<[u8]>);

impl Digits {
    pub fn of(grid: &Grid) -> Self {
        let mut values = Vec::with_capacity(grid.size().area());
        values.extend(grid.cells().map(|cell| grid[cell].map_or(0, Digit::get)));
        Self(values.into())
    }

    pub fn grid(&self) -> Grid {
        let size = Size::of_area(self.0.len()).unwrap_or(Size::CLASSIC);
        Grid::of_size(size, |cell| size.digit(self.0[size.index(cell)]))
    }

    /// The cells in which both hold the same digit. There are none if their sizes differ.
    pub fn agreement(&self, other: &Self) -> usize {
        let agrees = |(&a, &b): (&u8, &u8)| u16::from((a == b) & (a != 0));
        if self.0.len() == other.0.len() {
            self.0.iter().zip(&other.0).map(agrees).sum::<u16>().into()
        } else {
            0
        }
    }
}
