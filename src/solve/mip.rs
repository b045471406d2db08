//! Sudoku as an integer programme, on the microlp solver.

use std::time::Duration;

use itertools::iproduct;
use microlp::ComparisonOp::{Eq, Le};
use microlp::{Error, OptimizationDirection, Problem, Solution, SolveOptions, SolveOutcome};

use super::model::Model;
use super::sums::combinations;
use super::{Budget, Solutions, Solver, SolverError};
use crate::puzzle::{Digit, Grid, Layout};

/// microlp has no limit on iterations, so it is paused this often for them to be counted.
const BETWEEN_COUNTS: Duration = Duration::from_secs(1);

/// Binary variables, each saying that a cell holds a digit or a cage a combination, under equations.
/// A classic grid has 729 variables and 324 equations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mip;

impl Solver for Mip {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        self.solve_in(&Layout::boxed(grid.size()), grid)
    }

    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        let Some(model) = Model::new(layout, grid) else { return Ok(Solutions::None) };
        let budget = &mut Budget::unless_classic(layout, 1);
        let Some(first) = feasible(&model, None, budget)? else { return Ok(Solutions::None) };
        let second = feasible(&model, Some(&first), budget)?;
        let grid = |digits: &Digits| model.grid(|cell| digits[cell]);
        Ok(second.iter().map(grid).fold(Solutions::One(grid(&first)), Solutions::and))
    }
}

/// A digit for each of the model's variables.
type Digits = Vec<Option<Digit>>;

/// Any solution but the excluded one.
fn feasible(
    model: &Model,
    excluded: Option<&Digits>,
    budget: &mut Budget,
) -> Result<Option<Digits>, SolverError> {
    let (cells, digits, side) = (0..model.givens.len(), model.size.digits(), model.size.side());
    let mut programme = Problem::new(OptimizationDirection::Minimize);
    let all = Vec::from_iter((0..cells.len() * side).map(|_| programme.add_binary_var(0.0)));
    let x = |cell: usize, digit: Digit| all[cell * side + digit.index()];

    for cell in cells.clone() {
        programme.add_constraint(digits.clone().map(|digit| (x(cell, digit), 1.0)), Eq, 1.0);
    }
    for (unit, digit) in iproduct!(&model.units, digits.clone()) {
        programme.add_constraint(unit.iter().map(|&cell| (x(cell, digit), 1.0)), Eq, 1.0);
    }
    // A cage takes one combination. An equation for its sum would bound the search far less.
    for cage in &model.cages {
        let sets = combinations(model.size, cage.variables.len(), cage.sum).iter();
        let choices = Vec::from_iter(sets.map(|&set| (set, programme.add_binary_var(0.0))));
        programme.add_constraint(choices.iter().map(|&(_, y)| (y, 1.0)), Eq, 1.0);
        for digit in digits.clone() {
            let held = cage.variables.iter().map(|&cell| (x(cell, digit), 1.0));
            let with_digit = choices.iter().filter(|&&(set, _)| set >> digit.index() & 1 == 1);
            programme.add_constraint(held.chain(with_digit.map(|&(_, y)| (y, -1.0))), Eq, 0.0);
        }
    }
    for (cell, clue) in filled(&model.givens) {
        programme.add_constraint([(x(cell, clue), 1.0)], Eq, 1.0);
    }
    if let Some(excluded) = excluded {
        // Two solutions differ in four cells at least, which cuts deeper than "in one".
        let shared = filled(excluded).map(|(cell, digit)| (x(cell, digit), 1.0));
        programme.add_constraint(shared, Le, (cells.len() - 4) as f64);
    }

    let Some(values) = run(&programme, all.len(), budget)? else { return Ok(None) };
    let chosen = |cell| digits.clone().find(|&digit| values.var_value(x(cell, digit)) > 0.5);
    Ok(Some(cells.map(chosen).collect()))
}

/// `None` if it is infeasible. An iteration of the simplex method costs a step for each variable.
fn run(
    programme: &Problem,
    variables: usize,
    budget: &mut Budget,
) -> Result<Option<Solution>, SolverError> {
    let mut options = SolveOptions::default();
    options.time_limit = Some(BETWEEN_COUNTS);
    let (mut outcome, mut counted) = (programme.solve_with(options), 0);
    loop {
        outcome = match outcome {
            Ok(SolveOutcome::Solution(solution)) => return Ok(Some(solution)),
            Ok(paused) => {
                let iterations = paused.stats().lp_iterations as usize;
                let steps = (iterations - counted) * variables;
                budget.spend(steps).ok_or_else(SolverError::over_budget)?;
                counted = iterations;
                paused.resume()
            }
            Err(Error::Infeasible) => return Ok(None),
            Err(error) => return Err(SolverError::new(error)),
        };
    }
}

fn filled(digits: &Digits) -> impl Iterator<Item = (usize, Digit)> {
    digits.iter().enumerate().filter_map(|(cell, &digit)| Some((cell, digit?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programme_that_would_not_end_is_given_up() {
        let regions =
            "aaabbcdddaaaabcdddaabbbcdddeeebccfffeeebccfffgeebchiffgeggchifigggghhiiighhhhhiii";
        let layout = Layout::classic().clone().with_regions(regions.parse().unwrap()).unwrap();
        let model = Model::new(&layout, &Grid::EMPTY).unwrap();
        let error = feasible(&model, None, &mut Budget::of_solves(0)).unwrap_err();
        assert_eq!(error.to_string(), SolverError::over_budget().to_string());
    }
}
