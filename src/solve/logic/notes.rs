//! The pencil marks that a careful player would keep.

use super::candidates::Candidates;
use super::set::{Cells, Digits};
use crate::puzzle::{Cell, Digit, Grid, Unit};
use crate::solve::Candidate;

#[derive(Clone)]
pub struct Notes {
    grid: Grid,
    /// What no filled cell rules out.
    unblocked: Candidates,
    /// What no pattern has ruled out either.
    open: Candidates,
    /// The same, by cell.
    digits: [Digits; 81],
}

impl Notes {
    pub fn new(grid: &Grid) -> Self {
        let taken = grid.filled().map(|(cell, digit)| taken_by(Candidate { cell, digit }));
        let open = Candidates::all(Digits::ALL, Cells::ALL) - taken.collect();
        let digits = std::array::from_fn(|index| open.digits_in(Cell::from_index(index)));
        Self { grid: *grid, unblocked: open, open, digits }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn open(&self) -> Candidates {
        self.open
    }

    /// The candidates that patterns have ruled out, and that the filled cells alone would not.
    pub fn eliminated(&self) -> Candidates {
        self.unblocked - self.open
    }

    pub fn empty_cells(&self) -> Cells {
        self.open.cells()
    }

    /// The first of the empty cells that have fewest candidates.
    pub fn tightest_cell(&self) -> Option<Cell> {
        self.empty_cells().iter().min_by_key(|&cell| self.digits(cell).len())
    }

    /// The cells that have this many candidates.
    pub fn cells_with(&self, count: usize) -> Cells {
        self.empty_cells().filter(|cell| self.digits(cell).len() == count)
    }

    pub fn digits(&self, cell: Cell) -> Digits {
        self.digits[cell.index()]
    }

    pub fn digits_of(&self, cells: Cells) -> Digits {
        cells.union_of(|cell| self.digits(cell))
    }

    pub fn cells(&self, digit: Digit) -> Cells {
        self.open[digit]
    }

    pub fn places(&self, unit: Unit, digit: Digit) -> Cells {
        self.open[digit] & Cells::in_unit(unit)
    }

    /// A filled cell that keeps the digit out of this one.
    pub fn blocker(&self, cell: Cell, digit: Digit) -> Option<Cell> {
        Cells::seeing(cell).iter().find(|&other| self.grid[other] == Some(digit))
    }

    pub fn eliminate(&mut self, gone: Candidates) {
        for Candidate { cell, digit } in (gone & self.open).iter() {
            self.digits[cell.index()] = self.digits(cell) - Digits::of(digit);
        }
        self.open = self.open - gone;
    }

    pub fn place(&mut self, candidate: Candidate) {
        let taken = taken_by(candidate);
        self.grid[candidate.cell] = Some(candidate.digit);
        self.unblocked = self.unblocked - taken;
        self.eliminate(taken);
    }
}

/// The marks that go when a digit is written.
fn taken_by(candidate: Candidate) -> Candidates {
    Candidates::excluded_by(candidate.digit, Cells::of(candidate.cell)) | candidate.into()
}
