//! Sudoku as a constraint problem, on the Pumpkin solver.

use pumpkin_conflict_resolvers::resolvers::ResolutionResolver;
use pumpkin_constraints::{all_different, equals};
use pumpkin_core::results::ProblemSolution;
use pumpkin_core::results::solution_iterator::IteratedSolution;
use pumpkin_core::termination::TerminationCondition;

use super::model::Model;
use super::{Budget, Solutions, Solver, SolverError};
use crate::puzzle::{Grid, Layout};

/// This method is slower than the default, so it may take as long as this many of its searches.
const SOLVES: u32 = 50;

/// The steps that one decision or conflict is worth.
const STEPS_PER_ROUND: usize = 25_000;

/// A variable for each cell, an all-different constraint for each unit and cage, and an equation
/// for each sum. A classic grid has 81 variables and 27 constraints.
#[derive(Clone, Copy, Debug, Default)]
pub struct Csp;

impl Solver for Csp {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        self.solve_in(&Layout::boxed(grid.size()), grid)
    }

    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        let Some(model) = Model::new(layout, grid) else { return Ok(Solutions::None) };
        let mut problem = pumpkin_core::Solver::default();
        let domains = model.givens.iter().map(|given| match given {
            Some(clue) => (clue.get().into(), clue.get().into()),
            None => (1, model.size.side() as i32),
        });
        let variables: Vec<_> =
            domains.map(|(low, high)| problem.new_bounded_integer(low, high)).collect();
        let members = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| variables[cell]));
        for unit in &model.units {
            let tag = problem.new_constraint_tag();
            problem.add_constraint(all_different(members(unit), tag)).post();
        }
        for cage in &model.cages {
            let (tag, members) = (problem.new_constraint_tag(), members(&cage.variables));
            problem.add_constraint(all_different(members.clone(), tag)).post();
            problem.add_constraint(equals(members, cage.sum as i32, tag)).post();
        }

        let (mut brancher, mut resolver) =
            (problem.default_brancher(), ResolutionResolver::default());
        let mut budget = Budget::of_solves(SOLVES);
        let mut search = problem.get_solution_iterator(&mut brancher, &mut budget, &mut resolver);
        let mut found = Solutions::None;
        while !found.are_several() {
            match search.next_solution() {
                IteratedSolution::Solution(solution, ..) => {
                    let value = |cell: usize| solution.get_integer_value(variables[cell]);
                    found = found.and(model.grid(|cell| model.size.digit(value(cell) as u8)));
                }
                IteratedSolution::Finished | IteratedSolution::Unsatisfiable => break,
                IteratedSolution::Unknown => return Err(SolverError::over_budget()),
            }
        }
        Ok(found)
    }
}

impl TerminationCondition for Budget {
    fn should_stop(&mut self) -> bool {
        self.spend(STEPS_PER_ROUND).is_none()
    }
}
