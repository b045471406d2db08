//! Sudoku as exact cover, solved by Knuth's Algorithm X.

use std::sync::LazyLock;

use super::{Solutions, Solver, SolverError};
use crate::puzzle::{Cell, Digit, Grid};

const CHOICES: usize = 729;
const CONSTRAINTS: usize = 324;

/// Picks 81 of the 729 placements so that each of 324 constraints is met exactly once.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExactCover;

impl Solver for ExactCover {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        let mut cover = Cover::new();
        for (cell, clue) in grid.filled() {
            let choice = cell.index() * 9 + clue.index();
            if !cover.is_open[choice] {
                return Ok(Solutions::None);
            }
            cover.choose(choice);
        }
        let mut search = Search { found: Solutions::None, dead_ends: [1; CONSTRAINTS] };
        search.extend(&cover);
        Ok(search.found)
    }
}

/// The sparse matrix, by row and by column.
struct Matrix {
    met_by_choice: [[usize; 4]; CHOICES],
    choices_meeting: Vec<Vec<usize>>,
}

static MATRIX: LazyLock<Matrix> = LazyLock::new(|| {
    // A placement fills its cell, and supplies its digit to a row, a column and a box.
    let met_by_choice: [[usize; 4]; CHOICES] = std::array::from_fn(|choice| {
        let (cell, digit) = (choice / 9, choice % 9);
        let units = Cell::from_index(cell).units();
        let [row, column, block] = units.map(|unit| usize::from(unit.number() - 1) * 9 + digit);
        [cell, 81 + row, 162 + column, 243 + block]
    });
    let meeting = |constraint| {
        (0..CHOICES).filter(|&choice| met_by_choice[choice].contains(&constraint)).collect()
    };
    Matrix { choices_meeting: (0..CONSTRAINTS).map(meeting).collect(), met_by_choice }
});

/// What is left of the matrix. It is small enough to copy, so nothing needs undoing.
#[derive(Clone)]
struct Cover {
    is_open: [bool; CHOICES],
    is_met: [bool; CONSTRAINTS],
    open_choices: [u8; CONSTRAINTS],
    grid: Grid,
}

impl Cover {
    fn new() -> Self {
        Self {
            is_open: [true; CHOICES],
            is_met: [false; CONSTRAINTS],
            open_choices: [9; CONSTRAINTS],
            grid: Grid::EMPTY,
        }
    }

    fn choose(&mut self, choice: usize) {
        self.grid[Cell::from_index(choice / 9)] = Digit::new((choice % 9 + 1) as u8);
        for constraint in MATRIX.met_by_choice[choice] {
            self.is_met[constraint] = true;
            for &rival in &MATRIX.choices_meeting[constraint] {
                if std::mem::take(&mut self.is_open[rival]) {
                    for other in MATRIX.met_by_choice[rival] {
                        self.open_choices[other] -= 1;
                    }
                }
            }
        }
    }
}

struct Search {
    found: Solutions,
    /// How often each constraint has run out of choices. Favouring those that often do keeps a
    /// sparse grid's one contradiction from being found again under every unrelated choice.
    dead_ends: [u64; CONSTRAINTS],
}

impl Search {
    fn extend(&mut self, cover: &Cover) {
        let urgency = |&constraint: &usize| match u64::from(cover.open_choices[constraint]) {
            forced @ 0..=1 => u64::MAX - forced,
            open => (self.dead_ends[constraint] << 16) / (open * open),
        };
        let unmet = (0..CONSTRAINTS).filter(|&constraint| !cover.is_met[constraint]);
        let Some(constraint) = unmet.max_by_key(urgency) else {
            self.found = self.found.and(cover.grid);
            return;
        };
        self.dead_ends[constraint] += u64::from(cover.open_choices[constraint] == 0);
        for &choice in &MATRIX.choices_meeting[constraint] {
            if cover.is_open[choice] && !self.found.are_several() {
                let mut rest = cover.clone();
                rest.choose(choice);
                self.extend(&rest);
            }
        }
    }
}
