//! A puzzle of any layout as variables and constraints, which is all that a back end needs.

use itertools::Itertools;

use crate::puzzle::{Cell, Digit, Grid, Layout, Samurai, Size};

/// The cells along a side of a whole samurai.
const SAMURAI_SIDE: usize = 21;

/// A variable stands for a cell. The grid's own come first, row by row, and then those of the rest
/// of its samurai.
pub struct Model {
    pub size: Size,
    /// By variable.
    pub givens: Vec<Option<Digit>>,
    /// Variables that hold each digit once. The first are the layout's own units, in their order.
    pub units: Vec<Vec<usize>>,
    pub cages: Vec<Cage>,
}

/// Variables whose digits differ, and add up to a sum.
pub struct Cage {
    pub sum: usize,
    pub variables: Vec<usize>,
}

impl Model {
    /// `None` if there is plainly no solution: the layout has a fault, the grid or a digit is of
    /// another size, or two grids of a samurai differ about a cell.
    pub fn new(layout: &Layout, grid: &Grid) -> Option<Self> {
        let size = layout.size();
        if grid.size() != size || !layout.faults().is_empty() {
            return None;
        }
        let variables = |cells: &[Cell]| cells.iter().map(|&cell| size.index(cell)).collect_vec();
        let cages = layout.cages().iter();
        let mut model = Self {
            size,
            givens: grid.cells().map(|cell| grid[cell]).collect(),
            units: layout.units().iter().map(|(_, cells)| variables(cells)).collect(),
            cages: cages
                .map(|cage| Cage { sum: cage.sum.into(), variables: variables(&cage.cells) })
                .collect(),
        };
        if let Some(samurai) = layout.samurai() {
            model.add_other_grids(samurai)?;
        }
        model.givens.iter().flatten().all(|digit| digit.index() < size.side()).then_some(model)
    }

    fn add_other_grids(&mut self, samurai: &Samurai) -> Option<()> {
        let position = |place: usize, cell: Cell| {
            let ((top, left), (row, column)) = (Samurai::OFFSETS[place], cell.position());
            (top + row) * SAMURAI_SIDE + left + column
        };
        let mut variable_at = [None; SAMURAI_SIDE * SAMURAI_SIDE];
        for cell in Cell::all() {
            variable_at[position(samurai.place(), cell)] = Some(cell.index());
        }
        let units = Layout::classic().units();
        let grids = samurai.other_givens().iter().enumerate();
        for (place, givens) in grids.filter(|&(place, _)| place != samurai.place()) {
            let mut variables = Vec::new();
            for cell in Cell::all() {
                let variable = *variable_at[position(place, cell)].get_or_insert_with(|| {
                    self.givens.push(None);
                    self.givens.len() - 1
                });
                if givens[cell]
                    .is_some_and(|given| *self.givens[variable].get_or_insert(given) != given)
                {
                    return None;
                }
                variables.push(variable);
            }
            for (_, cells) in &units {
                let unit = cells.iter().map(|cell| variables[cell.index()]).collect();
                // A shared box is one unit.
                if !self.units.contains(&unit) {
                    self.units.push(unit);
                }
            }
        }
        Some(())
    }

    /// The grid's own part of an assignment of digits to variables.
    pub fn grid(&self, digit_of: impl Fn(usize) -> Option<Digit>) -> Grid {
        Grid::of_size(self.size, |cell| digit_of(self.size.index(cell)))
    }
}
