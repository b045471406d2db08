//! Sudoku as an integer programme, on the microlp solver.

use good_lp::solvers::WithTimeLimit;
use good_lp::{
    Expression, ProblemVariables, ResolutionError, Solution, SolverModel, microlp, variable,
};
use itertools::iproduct;

use super::model::Model;
use super::sums::combinations;
use super::{Solutions, Solver, SolverError};
use crate::puzzle::{Digit, Grid, Layout};

/// For each of the two programmes. `good_lp` offers no limit that is counted.
const MOST_SECONDS: u8 = 30;

/// Binary variables, each saying that a cell holds a digit or a cage a combination, under equations.
/// A classic grid has 729 variables and 324 equations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mip;

impl Solver for Mip {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        self.solve_in(Layout::classic(), grid)
    }

    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        let Some(model) = Model::new(layout, grid) else { return Ok(Solutions::None) };
        let Some(first) = feasible(&model, None)? else { return Ok(Solutions::None) };
        let second = feasible(&model, Some(&first))?;
        let grid = |digits: &Digits| model.grid(|cell| digits[cell]);
        Ok(second.iter().map(grid).fold(Solutions::One(grid(&first)), Solutions::and))
    }
}

/// A digit for each of the model's variables.
type Digits = Vec<Option<Digit>>;

/// Any solution but the excluded one.
fn feasible(model: &Model, excluded: Option<&Digits>) -> Result<Option<Digits>, SolverError> {
    let (cells, digits, side) = (0..model.givens.len(), model.size.digits(), model.size.side());
    let mut variables = ProblemVariables::new();
    let all = variables.add_vector(variable().binary(), cells.len() * side);
    let x = |cell: usize, digit: Digit| all[cell * side + digit.index()];
    let count =
        |cells: &[usize], digit| cells.iter().map(|&cell| x(cell, digit)).sum::<Expression>();
    let choices = Vec::from_iter(model.cages.iter().map(|cage| {
        let sets = combinations(model.size, cage.variables.len(), cage.sum).iter();
        Vec::from_iter(sets.map(|&set| (set, variables.add(variable().binary()))))
    }));
    let mut programme = variables.minimise(0).using(microlp).with_time_limit(MOST_SECONDS);

    for cell in cells.clone() {
        programme.add_constraint(digits.clone().map(|d| x(cell, d)).sum::<Expression>().eq(1));
    }
    for (unit, digit) in iproduct!(&model.units, digits.clone()) {
        programme.add_constraint(count(unit, digit).eq(1));
    }
    // A cage takes one combination. An equation for its sum would bound the search far less.
    for (cage, choices) in model.cages.iter().zip(choices) {
        programme.add_constraint(choices.iter().map(|&(_, y)| y).sum::<Expression>().eq(1));
        for digit in digits.clone() {
            let with_digit = choices.iter().filter(|&&(set, _)| set >> digit.index() & 1 == 1);
            let is_taken: Expression = with_digit.map(|&(_, y)| y).sum();
            programme.add_constraint(count(&cage.variables, digit).eq(is_taken));
        }
    }
    for (cell, clue) in filled(&model.givens) {
        programme.add_constraint(Expression::from(x(cell, clue)).eq(1));
    }
    if let Some(excluded) = excluded {
        // Two solutions differ in four cells at least, which cuts deeper than "in one".
        let shared: Expression = filled(excluded).map(|(cell, digit)| x(cell, digit)).sum();
        programme.add_constraint(shared.leq((cells.len() - 4) as f64));
    }

    match programme.solve() {
        Ok(values) => {
            let chosen = |cell| digits.clone().find(|&digit| values.value(x(cell, digit)) > 0.5);
            Ok(Some(cells.map(chosen).collect()))
        }
        Err(ResolutionError::Infeasible) => Ok(None),
        Err(ResolutionError::Other(reason)) => Err(SolverError::new(reason.to_lowercase())),
        Err(error) => Err(SolverError::new(error)),
    }
}

fn filled(digits: &Digits) -> impl Iterator<Item = (usize, Digit)> {
    digits.iter().enumerate().filter_map(|(cell, &digit)| Some((cell, digit?)))
}
