//! The default solver, which takes a classic puzzle to the fast kernel and any other to the general one.

use super::{Budget, Solutions, Solver, SolverError, fast, general};
use crate::puzzle::{Cell, Grid, Layout, Size};

/// [`undetermined_in`] solves the puzzle again for most cells, but seldom with much of a search.
const SOLVES_FOR_UNDETERMINED: u32 = 4;

/// The default solver. See [`solve`] and [`solve_in`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Fast;

impl Solver for Fast {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        match grid.size() {
            Size::CLASSIC => Ok(solve(grid)),
            size => solve_in(&Layout::boxed(size), grid),
        }
    }

    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        solve_in(layout, grid)
    }
}

/// Solves a grid that has [boxes](Layout::boxed) and no further rules with the [`Fast`] solver, with
/// AVX2 if this processor has it. It never gives up, so for a large grid that may be misread, prefer
/// [`solve_in`].
pub fn solve(grid: &Grid) -> Solutions {
    let budget = &mut Budget::endless();
    let solutions = match grid.size() {
        Size::CLASSIC => solve_classic(grid, budget),
        size => general::solve(&Layout::boxed(size), grid, budget),
    };
    solutions.expect("an endless budget is never spent")
}

/// The fast kernel hands on a sparse grid on which it is lost, since the general solver learns
/// where the dead ends lie.
#[inline]
fn solve_classic(grid: &Grid, budget: &mut Budget) -> Option<Solutions> {
    fast::solve(grid, budget).or_else(|| general::solve(Layout::classic(), grid, budget))
}

/// Solves a grid of any layout with the [`Fast`] solver.
///
/// There is no solution if the layout has [faults](Layout::faults), or the grid is of another size.
/// A samurai is solved as one, and its solutions are given as they show in this grid, where two of
/// them may look the same.
///
/// ```
/// use sudolens::puzzle::{Layout, Size};
/// use sudolens::solve::solve_in;
///
/// let layout = Layout::boxed(Size::new(4).unwrap()).with_diagonals(true);
/// let puzzle = layout.symbols().grid("123....2........").unwrap();
/// assert!(solve_in(&layout, &puzzle)?.unique().is_some());
/// # Ok::<(), sudolens::solve::SolverError>(())
/// ```
///
/// # Errors
/// If the search uses up a fixed budget of steps, as that of a misread puzzle may. A classic one
/// never does.
pub fn solve_in(layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
    solve_within(layout, grid, &mut Budget::unless_classic(layout, 1))
        .ok_or_else(SolverError::over_budget)
}

/// The same on a budget that several calls share. `None` once that is spent.
#[inline]
pub(crate) fn solve_within(layout: &Layout, grid: &Grid, budget: &mut Budget) -> Option<Solutions> {
    if layout.is_classic() {
        solve_classic(grid, budget)
    } else {
        general::solve(layout, grid, budget)
    }
}

/// The cells on which the grid's solutions disagree. Empty unless it has several.
pub fn undetermined(grid: &Grid) -> Vec<Cell> {
    undetermined_in(&Layout::boxed(grid.size()), grid)
}

/// The same for any layout. If the search uses up its budget, they are those found by then.
pub fn undetermined_in(layout: &Layout, grid: &Grid) -> Vec<Cell> {
    let mut budget = Budget::unless_classic(layout, SOLVES_FOR_UNDETERMINED);
    let mut solve = |grid: &Grid| solve_within(layout, grid, &mut budget);
    let Some(Solutions::Several(first, second)) = solve(grid) else { return Vec::new() };
    let mut open: Vec<Cell> = first.differences(&second).collect();
    // A cell that proves to be determined is written in, which shortens the later searches.
    let mut known = *grid;
    for cell in grid.cells().filter(|&cell| grid[cell].is_none()) {
        if open.contains(&cell) {
            continue;
        }
        let others = grid.size().digits().filter(|&digit| Some(digit) != first[cell]);
        let mut outcomes = others.map(|digit| solve(&known.with(cell, Some(digit))));
        match outcomes.find(|outcome| *outcome != Some(Solutions::None)) {
            Some(Some(Solutions::One(other) | Solutions::Several(other, _))) => {
                open.extend(first.differences(&other));
            }
            Some(_) => break,
            None => known[cell] = first[cell],
        }
    }
    open.sort_unstable();
    open.dedup();
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classic_solves_use_up_a_shared_budget_but_only_by_the_thousand() {
        let budget = &mut Budget::of_solves(1);
        let solves = std::iter::from_fn(|| solve_within(Layout::classic(), &Grid::EMPTY, budget));
        assert!((6_000..100_000).contains(&solves.take(100_000).count()));
    }
}
