//! What can be seen to be wrong without solving.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cage, Cell, Digit, Grid, Layout, Size, Symbols, Unit};

/// A digit that stands more than once in a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conflict {
    /// Where the rule is broken.
    #[serde(flatten)]
    pub unit: Unit,
    /// The repeated digit.
    pub digit: Digit,
    /// Every cell of the unit that holds it.
    pub cells: Vec<Cell>,
}

impl Conflict {
    /// As it displays, but with the digit as the puzzle prints it.
    pub fn describe(&self, symbols: Symbols) -> String {
        let times = match self.cells.len() {
            2 => "twice".into(),
            // A number here would run into the digit before it.
            times => format!("appears {times} times"),
        };
        format!(
            "{} {times} in {}: {}",
            symbols.name(self.digit),
            self.unit,
            Cell::list(&self.cells)
        )
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Symbols::numbers(Size::LARGEST)))
    }
}

/// Why no digits at all could fill a [`Layout`]. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// These cells are a region, and are too many or too few.
    Region(Vec<Cell>),
    /// No different digits make this cage's sum.
    Cage(Cage),
    /// The cages cover the grid, and their sums do not add up to its digits.
    Total {
        /// What they add up to.
        found: usize,
        /// What they should.
        expected: usize,
    },
}

impl Fault {
    /// The cells that it is about.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Region(cells) | Self::Cage(Cage { cells, .. }) => cells,
            Self::Total { .. } => &[],
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, count) = (Cell::list(self.cells().get(..1).unwrap_or(&[])), self.cells().len());
        let cells = if count == 1 { "1 cell".into() } else { format!("{count} cells") };
        match self {
            Self::Region(_) => write!(f, "the region at {first} has {cells}"),
            Self::Cage(cage) => {
                write!(f, "the cage at {first} cannot make {} of {cells}", cage.sum)
            }
            Self::Total { found, expected } => {
                write!(f, "the cages add up to {found}, not {expected}")
            }
        }
    }
}

impl Layout {
    /// Every digit that a grid of this size repeats in a unit or a cage, in the order of
    /// [`units`](Self::units).
    pub fn conflicts(&self, grid: &Grid) -> Vec<Conflict> {
        if self.is_classic() && grid.is_valid() {
            return Vec::new();
        }
        let in_unit = |(unit, cells): (Unit, Vec<Cell>)| {
            let repeated = cells.iter().filter_map(|&cell| grid[cell]).duplicates().sorted();
            repeated.map(move |digit| {
                let holders = cells.iter().copied().filter(|&cell| grid[cell] == Some(digit));
                Conflict { unit, digit, cells: holders.collect() }
            })
        };
        self.units().into_iter().chain(self.cage_units()).flat_map(in_unit).collect()
    }

    /// What is wrong with the layout itself. With any fault there is no solution.
    pub fn faults(&self) -> Vec<Fault> {
        let (size, cages) = (self.size(), self.cages().iter());
        let misshapen =
            self.regions().cells().into_iter().filter(|cells| cells.len() != size.side());
        let impossible = cages.clone().filter(|cage| !cage.is_possible(size)).cloned();
        let found = cages.map(|cage| usize::from(cage.sum)).sum();
        let expected = self.cage_total().filter(|&expected| expected != found);
        let total = expected.map(|expected| Fault::Total { found, expected });
        misshapen.map(Fault::Region).chain(impossible.map(Fault::Cage)).chain(total).collect()
    }
}

impl Grid {
    /// Whether no digit stands twice in a row, column or box. A valid grid may have no solution.
    pub fn is_valid(&self) -> bool {
        if self.size() != Size::CLASSIC {
            return self.conflicts().is_empty();
        }
        let mut seen = [[0_u32; 9]; 3];
        self.filled().all(|(cell, digit)| {
            cell.units().into_iter().zip(&mut seen).all(|(unit, seen)| {
                let digits = &mut seen[usize::from(unit.number() - 1)];
                let is_new = *digits >> digit.get() & 1 == 0;
                *digits |= 1 << digit.get();
                is_new
            })
        })
    }

    /// Every digit that stands twice in a row, column or box: rows first, then columns, then boxes.
    pub fn conflicts(&self) -> Vec<Conflict> {
        match self.size() {
            Size::CLASSIC => Layout::classic().conflicts(self),
            size => Layout::boxed(size).conflicts(self),
        }
    }
}
