//! Constraint propagation and backtracking on bitboards.
//!
//! A band is three rows. Its candidates for one digit fit 27 bits, and these 27 words lie side
//! by side in the lanes of a few vectors, so every rule is applied to the whole board at once.

mod board;
mod branch;
mod lanes;
mod search;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use super::{Solutions, Solver, SolverError};
use crate::puzzle::{Cell, Grid};
use board::{Board, Until};
use lanes::Portable;

/// The default solver. See [`solve`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Fast;

impl Solver for Fast {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        Ok(solve(grid))
    }
}

/// Solves a grid with the [`Fast`] solver, with AVX2 if this processor has it.
pub fn solve(grid: &Grid) -> Solutions {
    #[cfg(target_arch = "x86_64")]
    if let Some(solutions) = x86::solve_avx2(grid) {
        return solutions;
    }
    search::solve::<Portable>(grid)
}

/// The cells on which the grid's solutions disagree. Empty unless it has several.
pub fn undetermined(grid: &Grid) -> Vec<Cell> {
    let Solutions::Several(first, second) = solve(grid) else { return Vec::new() };
    let mut open: Vec<Cell> = first.differences(&second).collect();
    for cell in Cell::all().filter(|&cell| grid[cell].is_none()) {
        if open.contains(&cell) {
            continue;
        }
        let others = crate::puzzle::Digit::all().filter(|&digit| Some(digit) != first[cell]);
        for digit in others {
            if let Solutions::One(other) | Solutions::Several(other, _) =
                solve(&grid.with(cell, Some(digit)))
            {
                open.extend(first.differences(&other));
                break;
            }
        }
    }
    open.sort_unstable();
    open.dedup();
    open
}

/// Whether singles and locked candidates finish the grid, as they do most published puzzles.
pub(crate) fn yields_to_propagation(grid: &Grid) -> bool {
    let mut board = Board::<Portable>::new(grid);
    board.propagate(Until::NothingChanges) && branch::choose(&board.candidates()).is_none()
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::puzzle::Digit;

    #[test]
    fn the_vector_kernel_agrees_with_the_portable_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let Solutions::Several(full, _) = solve(&Grid::EMPTY) else { panic!("many solutions") };
        for round in 0..600 {
            let kept = rng.u8(15..50);
            let mut grid = Grid::from_fn(|cell| full[cell].filter(|_| rng.u8(..81) < kept));
            if round % 3 == 0 {
                grid[Cell::from_index(rng.usize(..81))] = Digit::new(rng.u8(1..=9));
            }
            assert_eq!(solve(&grid), search::solve::<Portable>(&grid), "{grid}");
        }
    }
}
