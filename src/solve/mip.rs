//! Sudoku as an integer programme, on the microlp solver.

use good_lp::{
    Expression, ProblemVariables, ResolutionError, Solution, SolverModel, microlp, variable,
};

use super::{Solutions, Solver, SolverError};
use crate::puzzle::{Cell, Digit, Grid, Unit};

/// 729 binary variables, each saying that a cell holds a digit, under 324 equations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mip;

impl Solver for Mip {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        let Some(first) = feasible(grid, None)? else { return Ok(Solutions::None) };
        let second = feasible(grid, Some(&first))?;
        Ok(second.map_or(Solutions::One(first), |second| Solutions::Several(first, second)))
    }
}

/// Any solution but the excluded one.
fn feasible(grid: &Grid, excluded: Option<&Grid>) -> Result<Option<Grid>, SolverError> {
    let mut variables = ProblemVariables::new();
    let all = variables.add_vector(variable().binary(), 729);
    let x = |cell: Cell, digit: Digit| all[cell.index() * 9 + digit.index()];
    let mut model = variables.minimise(0).using(microlp);

    for cell in Cell::all() {
        model.add_constraint(Digit::all().map(|digit| x(cell, digit)).sum::<Expression>().eq(1));
    }
    for unit in Unit::all() {
        for digit in Digit::all() {
            let places = unit.cells().map(|cell| x(cell, digit));
            model.add_constraint(places.iter().sum::<Expression>().eq(1));
        }
    }
    for (cell, clue) in grid.filled() {
        model.add_constraint(Expression::from(x(cell, clue)).eq(1));
    }
    if let Some(excluded) = excluded {
        // Two solutions differ in four cells at least, which cuts deeper than "in one".
        let shared: Expression = excluded.filled().map(|(cell, digit)| x(cell, digit)).sum();
        model.add_constraint(shared.leq(81 - 4));
    }

    match model.solve() {
        Ok(values) => {
            let chosen = |cell| Digit::all().find(|&digit| values.value(x(cell, digit)) > 0.5);
            Ok(Some(Grid::from_fn(chosen)))
        }
        Err(ResolutionError::Infeasible) => Ok(None),
        Err(error) => Err(SolverError::new(error)),
    }
}
