//! The pencil marks that a careful player would keep.

use super::candidates::Candidates;
use super::geometry::Geometry;
use super::set::{Cells, Digits, Member, Width};
use crate::puzzle::{Cell, Digit, Grid, Size, Unit};
use crate::solve::Candidate;

#[derive(Clone)]
pub struct Notes<'a, W: Width> {
    pub geometry: &'a Geometry<W>,
    grid: Grid,
    /// What no filled cell rules out.
    unblocked: Candidates<W>,
    /// What no pattern has ruled out either.
    open: Candidates<W>,
    /// The same, by a cell's bit.
    digits: [Digits; Size::LARGEST.area()],
}

impl<'a, W: Width> Notes<'a, W> {
    pub fn new(geometry: &'a Geometry<W>, grid: &Grid) -> Self {
        let empty = geometry.cells.filter(|cell| grid[cell].is_none());
        let mut open = Candidates::all(geometry.digits, empty);
        for (cell, digit) in grid.filled() {
            open[digit] = open[digit] - geometry.peers(cell);
        }
        let mut digits = [Digits::EMPTY; _];
        open.iter().for_each(|Candidate { cell, digit }| {
            let bit = Member::<W>::bit(cell);
            digits[bit] = digits[bit] | Digits::of(digit);
        });
        Self { geometry, grid: *grid, unblocked: open, open, digits }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn open(&self) -> Candidates<W> {
        self.open
    }

    /// The candidates that patterns have ruled out, and that the filled cells alone would not.
    pub fn eliminated(&self) -> Candidates<W> {
        self.unblocked - self.open
    }

    pub fn empty_cells(&self) -> Cells<W> {
        self.open.cells()
    }

    /// The first of the empty cells that have fewest candidates.
    pub fn tightest_cell(&self) -> Option<Cell> {
        self.empty_cells().iter().min_by_key(|&cell| self.digits(cell).len())
    }

    /// The cells that have this many candidates.
    pub fn cells_with(&self, count: usize) -> Cells<W> {
        self.empty_cells().filter(|cell| self.digits(cell).len() == count)
    }

    pub fn digits(&self, cell: Cell) -> Digits {
        self.digits[Member::<W>::bit(cell)]
    }

    pub fn digits_of(&self, cells: Cells<W>) -> Digits {
        cells.union_of(|cell| self.digits(cell))
    }

    pub fn cells(&self, digit: Digit) -> Cells<W> {
        self.open[digit]
    }

    pub fn places(&self, unit: Unit, digit: Digit) -> Cells<W> {
        self.open[digit] & self.geometry.cells_in(unit)
    }

    /// A filled cell that keeps the digit out of this one.
    pub fn blocker(&self, cell: Cell, digit: Digit) -> Option<Cell> {
        self.geometry.peers(cell).iter().find(|&other| self.grid[other] == Some(digit))
    }

    pub fn eliminate(&mut self, gone: Candidates<W>) {
        for Candidate { cell, digit } in (gone & self.open).iter() {
            self.digits[Member::<W>::bit(cell)] = self.digits(cell) - Digits::of(digit);
        }
        self.open = self.open - gone;
    }

    pub fn place(&mut self, candidate: Candidate) {
        let Candidate { cell, digit } = candidate;
        let taken = self.geometry.excluded_by(digit, Cells::of(cell)) | candidate.into();
        self.grid[cell] = Some(digit);
        self.unblocked = self.unblocked - taken;
        self.eliminate(taken);
    }
}
