use itertools::iproduct;
use serde::{Deserialize, Serialize};

use super::LayoutError;
use crate::puzzle::{Cell, Grid, Size};

/// What ties a 9×9 grid to the other four of its samurai.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Samurai {
    place: usize,
    givens: [Grid; 5],
}

impl Samurai {
    /// Where each grid begins, in reading order: the rows above it, and the columns to its left.
    pub const OFFSETS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
    /// The place of the grid that touches all the others.
    pub const CENTRE: usize = 2;

    /// The grid at this place in [`OFFSETS`](Self::OFFSETS), among the givens of all five. Its own
    /// are dropped, in the boxes that it shares too, since they are what is solved and corrected.
    ///
    /// # Errors
    /// If there is no such place, or a grid is not 9×9.
    pub fn new(place: usize, givens: &[Grid; 5]) -> Result<Self, LayoutError> {
        if place >= givens.len() || givens.iter().any(|grid| grid.size() != Size::CLASSIC) {
            return Err(LayoutError::Samurai);
        }
        let others = |other: usize| {
            let is_shared = |cell| Self::translate(cell, other, place).is_some();
            Grid::from_fn(|cell| givens[other][cell].filter(|_| !is_shared(cell)))
        };
        Ok(Self { place, givens: std::array::from_fn(others) })
    }

    /// This grid's place in [`OFFSETS`](Self::OFFSETS).
    pub fn place(&self) -> usize {
        self.place
    }

    /// The givens of all five, in the cells that are not this grid's.
    pub fn other_givens(&self) -> &[Grid; 5] {
        &self.givens
    }

    /// The givens of all five, with these as this grid's own.
    pub fn all_givens(&self, own: &Grid) -> [Grid; 5] {
        std::array::from_fn(|place| {
            Grid::from_fn(|cell| match Self::translate(cell, place, self.place) {
                Some(shared) => own[shared],
                None => self.givens[place][cell],
            })
        })
    }

    /// Each shared cell: the place of its corner grid, its name there, and its name in the centre.
    /// Where the two grids differ about one, the corner grid's word stands.
    pub fn shared_cells() -> impl Iterator<Item = (usize, Cell, Cell)> {
        iproduct!(0..5, Cell::all()).filter(|&(place, _)| place != Self::CENTRE).filter_map(
            |(place, cell)| Some((place, cell, Self::translate(cell, place, Self::CENTRE)?)),
        )
    }

    /// What a cell of the grid at one place is called in the grid at another, if it lies in both.
    pub fn translate(cell: Cell, from: usize, to: usize) -> Option<Cell> {
        let (from, to) = (Self::OFFSETS.get(from)?, Self::OFFSETS.get(to)?);
        let moved =
            |number: u8, from: usize, to: usize| (number + from as u8).checked_sub(to as u8);
        Cell::new(moved(cell.row(), from.0, to.0)?, moved(cell.column(), from.1, to.1)?)
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// From 1.
    grid: usize,
    givens: [Grid; 5],
}

impl From<Samurai> for Stored {
    fn from(Samurai { place, givens }: Samurai) -> Self {
        Self { grid: place + 1, givens }
    }
}

impl TryFrom<Stored> for Samurai {
    type Error = LayoutError;

    fn try_from(Stored { grid, givens }: Stored) -> Result<Self, LayoutError> {
        Self::new(grid.checked_sub(1).ok_or(LayoutError::Samurai)?, &givens)
    }
}
