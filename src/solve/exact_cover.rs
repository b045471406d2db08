//! Sudoku as exact cover, solved by Knuth's Algorithm X.

use itertools::iproduct;

use super::masks::ones;
use super::model::Model;
use super::sums::combinations;
use super::{Budget, Solutions, Solver, SolverError};
use crate::puzzle::{Digit, Grid, Layout};

/// This method is slower than the default, so it may take as long as this many of its searches.
const SOLVES: u32 = 20;

/// Picks placements, and a combination for each cage, so that every constraint is met exactly once.
/// A classic grid has 729 placements and 324 constraints.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExactCover;

impl Solver for ExactCover {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        self.solve_in(&Layout::boxed(grid.size()), grid)
    }

    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        let Some(model) = Model::new(layout, grid) else { return Ok(Solutions::None) };
        let matrix = Matrix::new(&model);
        let mut search = Search {
            model: &model,
            matrix: &matrix,
            budget: Budget::unless_classic(layout, SOLVES),
            chosen: Vec::new(),
            dead_ends: vec![1; matrix.choices_meeting.len()],
            found: Solutions::None,
        };
        search.extend(&Cover::new(&matrix)).ok_or_else(SolverError::over_budget)?;
        Ok(search.found)
    }
}

/// The sparse matrix, by row and by column.
#[derive(Default)]
struct Matrix {
    /// The cell and digit of each of the first choices. The rest are combinations.
    placements: Vec<(usize, Digit)>,
    met_by_choice: Vec<Vec<usize>>,
    choices_meeting: Vec<Vec<usize>>,
}

impl Matrix {
    fn new(model: &Model) -> Self {
        let (size, cells) = (model.size, model.givens.len());
        let mut matrix = Self::default();

        // A placement fills its cell, and supplies its digit to each unit and cage that holds it.
        let mut supplied_by = vec![Vec::new(); cells];
        let mut add_group = |members: &[usize], matrix: &mut Self| {
            let first = matrix.add_constraints(size.side());
            members.iter().for_each(|&cell| supplied_by[cell].push(first));
            first
        };
        matrix.add_constraints(cells);
        for unit in &model.units {
            add_group(unit, &mut matrix);
        }
        let cages =
            Vec::from_iter(model.cages.iter().map(|cage| add_group(&cage.variables, &mut matrix)));
        for (cell, digit) in iproduct!(0..cells, size.digits()) {
            if model.givens[cell].is_none_or(|clue| clue == digit) {
                matrix.placements.push((cell, digit));
                let supplied = supplied_by[cell].iter().map(|first| first + digit.index());
                matrix.add_choice(supplied.chain([cell]).collect());
            }
        }

        // A cage takes one combination, which stands in for the digits that it leaves out.
        for (cage, first) in model.cages.iter().zip(cages) {
            let takes_one = matrix.add_constraints(1);
            for &digits in combinations(size, cage.variables.len(), cage.sum) {
                let left_out = ones(!digits).take_while(|&index| index < size.side());
                matrix.add_choice(left_out.map(|index| first + index).chain([takes_one]).collect());
            }
        }
        matrix
    }

    /// Returns the first.
    fn add_constraints(&mut self, count: usize) -> usize {
        let first = self.choices_meeting.len();
        self.choices_meeting.resize(first + count, Vec::new());
        first
    }

    fn add_choice(&mut self, met: Vec<usize>) {
        let choice = self.met_by_choice.len();
        met.iter().for_each(|&constraint| self.choices_meeting[constraint].push(choice));
        self.met_by_choice.push(met);
    }
}

/// What is left of the matrix. It is small enough to copy, so nothing needs undoing.
#[derive(Clone)]
struct Cover {
    is_open: Vec<bool>,
    is_met: Vec<bool>,
    open_choices: Vec<u16>,
}

impl Cover {
    fn new(matrix: &Matrix) -> Self {
        Self {
            is_open: vec![true; matrix.met_by_choice.len()],
            is_met: vec![false; matrix.choices_meeting.len()],
            open_choices: matrix.choices_meeting.iter().map(|all| all.len() as u16).collect(),
        }
    }

    fn with(&self, choice: usize, matrix: &Matrix) -> Self {
        let mut rest = self.clone();
        for &constraint in &matrix.met_by_choice[choice] {
            rest.is_met[constraint] = true;
            for &rival in &matrix.choices_meeting[constraint] {
                if std::mem::take(&mut rest.is_open[rival]) {
                    for &other in &matrix.met_by_choice[rival] {
                        rest.open_choices[other] -= 1;
                    }
                }
            }
        }
        rest
    }
}

struct Search<'a> {
    model: &'a Model,
    matrix: &'a Matrix,
    budget: Budget,
    chosen: Vec<usize>,
    /// How often each constraint has run out of choices. Favouring those that often do keeps a
    /// sparse grid's one contradiction from being found again under every unrelated choice.
    dead_ends: Vec<u64>,
    found: Solutions,
}

impl Search<'_> {
    /// `None` if the budget runs out.
    fn extend(&mut self, cover: &Cover) -> Option<()> {
        self.budget.spend(cover.is_met.len())?;
        let urgency = |&constraint: &usize| match u64::from(cover.open_choices[constraint]) {
            forced @ 0..=1 => u64::MAX - forced,
            open => (self.dead_ends[constraint] << 16) / (open * open),
        };
        let unmet = (0..cover.is_met.len()).filter(|&constraint| !cover.is_met[constraint]);
        let Some(constraint) = unmet.max_by_key(urgency) else {
            self.found = self.found.and(self.solution());
            return Some(());
        };
        self.dead_ends[constraint] += u64::from(cover.open_choices[constraint] == 0);
        for &choice in &self.matrix.choices_meeting[constraint] {
            if cover.is_open[choice] && !self.found.are_several() {
                self.chosen.push(choice);
                self.extend(&cover.with(choice, self.matrix))?;
                self.chosen.pop();
            }
        }
        Some(())
    }

    fn solution(&self) -> Grid {
        let mut digits = vec![None; self.model.givens.len()];
        let placements =
            self.chosen.iter().filter_map(|&choice| self.matrix.placements.get(choice));
        placements.for_each(|&(cell, digit)| digits[cell] = Some(digit));
        self.model.grid(|cell| digits[cell])
    }
}
