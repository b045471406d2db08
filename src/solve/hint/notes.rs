//! The pencil marks that a careful player would keep.

use super::Step;
use crate::puzzle::{Cell, Digit, Grid, Unit};

#[derive(Clone)]
pub struct Notes {
    pub grid: Grid,
    is_possible: [[bool; 9]; 81],
}

impl Notes {
    pub fn new(grid: Grid) -> Self {
        let mut is_possible = [[false; 9]; 81];
        for cell in Cell::all().filter(|&cell| grid[cell].is_none()) {
            is_possible[cell.index()] = [true; 9];
            for (_, digit) in grid.filled().filter(|&(other, _)| cell.sees(other)) {
                is_possible[cell.index()][digit.index()] = false;
            }
        }
        Self { grid, is_possible }
    }

    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        self.is_possible[cell.index()][digit.index()]
    }

    pub fn digits(&self, cell: Cell) -> Vec<Digit> {
        Digit::all().filter(|&digit| self.allows(cell, digit)).collect()
    }

    pub fn places(&self, unit: Unit, digit: Digit) -> Vec<Cell> {
        unit.cells().into_iter().filter(|&cell| self.allows(cell, digit)).collect()
    }

    /// A filled cell that keeps the digit out of this one.
    pub fn blocker(&self, cell: Cell, digit: Digit) -> Option<Cell> {
        Cell::all().find(|&other| self.grid[other] == Some(digit) && cell.sees(other))
    }

    pub fn apply(&mut self, step: &Step) {
        for gone in &step.eliminations {
            self.is_possible[gone.cell.index()][gone.digit.index()] = false;
        }
    }
}
