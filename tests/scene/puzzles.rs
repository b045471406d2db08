//! Seeded puzzles.

use fastrand::Rng;
use sudolens::puzzle::{Cell, Digit, Grid};
use sudolens::solve::{Solutions, solve};

pub const CLASSIC: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

pub fn classic() -> Grid {
    CLASSIC.parse().unwrap()
}

pub fn solution(puzzle: &Grid) -> Grid {
    solve(puzzle).unique().expect("a proper puzzle")
}

fn shuffled_cells(rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Cell::all().collect();
    rng.shuffle(&mut cells);
    cells
}

/// A proper puzzle with `clues` givens, or as few as it can spare.
pub fn puzzle(seed: u64, clues: usize) -> Grid {
    let mut rng = Rng::with_seed(seed);
    let mut grid = Grid::EMPTY;
    for cell in shuffled_cells(&mut rng).into_iter().cycle() {
        let tried = grid.with(cell, grid[cell].or(Digit::new(rng.u8(1..=9))));
        match solve(&tried) {
            Solutions::None => {}
            // Taking one of several would tie each seed's puzzle to the solver's order of search.
            Solutions::Several(..) => grid = tried,
            Solutions::One(full) => {
                grid = full;
                break;
            }
        }
    }
    for cell in shuffled_cells(&mut rng) {
        if grid.count() > clues && solve(&grid.with(cell, None)).unique().is_some() {
            grid[cell] = None;
        }
    }
    grid
}

/// Correct entries in every `step`th empty cell.
pub fn entries(givens: &Grid, step: usize) -> Grid {
    let solution = solution(givens);
    let chosen = Cell::all().filter(|&cell| givens[cell].is_none()).step_by(step);
    chosen.fold(Grid::EMPTY, |grid, cell| grid.with(cell, solution[cell]))
}
