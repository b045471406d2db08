//! Constraint propagation and backtracking on bitboards.
//!
//! A band is three rows. Its candidates for one digit fit 27 bits, and these 27 words lie side
//! by side in the lanes of a few vectors, so a rule is applied to many of them at once.

mod board;
mod branch;
mod lanes;
mod portable;
mod rules;
mod search;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use super::{Budget, Solutions};
use crate::puzzle::{Grid, Size};
use board::{Board, Until};
use portable::Portable;

/// The steps that one guess is worth, and so is the start.
const STEPS_PER_GUESS: usize = 150;

/// `None` if the budget runs out, or this search is not the one for the grid.
#[inline]
pub fn solve(grid: &Grid, budget: &mut Budget) -> Option<Solutions> {
    budget.spend(STEPS_PER_GUESS)?;
    if grid.size() != Size::CLASSIC {
        return Some(Solutions::None);
    }
    let mut guesses = 0;
    #[cfg(target_arch = "x86_64")]
    let solutions = x86::solve(grid, &mut guesses);
    #[cfg(not(target_arch = "x86_64"))]
    let solutions = search::solve::<Portable>(grid, &mut guesses);
    // A search is short enough to be paid for afterwards.
    budget.spend(guesses * STEPS_PER_GUESS);
    solutions
}

/// Whether singles and locked candidates finish the grid, as they do most published puzzles.
pub(crate) fn yields_to_propagation(grid: &Grid) -> bool {
    if grid.size() != Size::CLASSIC {
        return false;
    }
    let mut board = Board::<Portable>::new(grid);
    board.propagate(Until::NothingChanges) && branch::choose(&board.candidates).is_none()
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::puzzle::{Cell, Digit};

    #[test]
    fn the_vector_kernel_agrees_with_the_portable_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let Some(Solutions::Several(full, _)) = solve(&Grid::EMPTY, &mut Budget::endless()) else {
            panic!("many solutions")
        };
        for round in 0..600 {
            let share = rng.u8(15..50);
            let mut grid = Grid::from_fn(|cell| full[cell].filter(|_| rng.u8(..81) < share));
            if round % 3 == 0 {
                grid[Cell::from_index(rng.usize(..81))] = Digit::new(rng.u8(1..=9));
            }
            assert_eq!(
                x86::solve(&grid, &mut 0),
                search::solve::<Portable>(&grid, &mut 0),
                "{grid}"
            );
        }
    }
}
