//! Sudoku as a constraint problem, on the Pumpkin solver.

use pumpkin_conflict_resolvers::resolvers::ResolutionResolver;
use pumpkin_constraints::all_different;
use pumpkin_core::results::ProblemSolution;
use pumpkin_core::results::solution_iterator::IteratedSolution;
use pumpkin_core::termination::Indefinite;

use super::{Solutions, Solver, SolverError};
use crate::puzzle::{Cell, Digit, Grid, Unit};

/// 81 variables from 1 to 9 under 27 all-different constraints.
#[derive(Clone, Copy, Debug, Default)]
pub struct Csp;

impl Solver for Csp {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        let mut model = pumpkin_core::Solver::default();
        let variables: Vec<_> = Cell::all()
            .map(|cell| {
                let (low, high) = grid[cell].map_or((1, 9), |clue| (clue.get(), clue.get()));
                model.new_bounded_integer(low.into(), high.into())
            })
            .collect();
        for unit in Unit::all() {
            let tag = model.new_constraint_tag();
            let members = unit.cells().map(|cell| variables[cell.index()]);
            model.add_constraint(all_different(members, tag)).post();
        }

        let (mut brancher, mut resolver) =
            (model.default_brancher(), ResolutionResolver::default());
        let mut never = Indefinite;
        let mut search = model.get_solution_iterator(&mut brancher, &mut never, &mut resolver);
        let mut found = Solutions::None;
        while !found.are_several() {
            match search.next_solution() {
                IteratedSolution::Solution(solution, ..) => {
                    let value = |cell: Cell| solution.get_integer_value(variables[cell.index()]);
                    found = found.and(Grid::from_fn(|cell| Digit::new(value(cell) as u8)));
                }
                IteratedSolution::Finished | IteratedSolution::Unsatisfiable => break,
                IteratedSolution::Unknown => return Err(SolverError::new("the search stopped")),
            }
        }
        Ok(found)
    }
}
