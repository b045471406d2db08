use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Size};

/// Cells of a killer puzzle whose digits differ, and add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Cage {
    /// What they add up to.
    pub sum: u8,
    /// In a [`Layout`](super::Layout) they are in reading order, and the first shows the sum.
    pub cells: Vec<Cell>,
}

impl Cage {
    /// A cage of these cells.
    pub fn new(sum: u8, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { sum, cells: cells.into_iter().collect() }
    }

    /// Whether that many different digits can make its sum.
    pub(crate) fn is_possible(&self, size: Size) -> bool {
        let count = self.cells.len();
        let least = count * (count + 1) / 2;
        count <= size.side()
            && (least..=least + count * (size.side() - count)).contains(&self.sum.into())
    }
}
