//! What a grid shows besides its digits.

use std::collections::BTreeMap;

use ndarray::{Array2, Zip};
use serde::{Deserialize, Serialize};

use super::Distribution;
use crate::puzzle::{Cell, Layout, Rule, Size, UnitKind};

/// Cages show if this many cells hold a sum.
const MIN_SUMS: usize = 2;
/// Two views that are both this sure of a sum do not differ by chance.
const SURE_SUM: f32 = 0.9;
/// Marks of an unknown rule show if so many cells have them at these log odds. A player may ring
/// a cell or two.
const UNKNOWN_MARKS: (usize, LogOdds) = (3, 2.0);
const HINT_OF_UNKNOWN: LogOdds = -1.0;

/// The log of how many times likelier something is than not.
pub type LogOdds = f32;

/// Of the sums from 1 to 45.
pub type Sums = Distribution<45>;

pub fn probability(log_odds: LogOdds) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellMarkings {
    /// Along its right side, then along its bottom.
    pub region_borders: [LogOdds; 2],
    pub cage_borders: [LogOdds; 2],
    pub is_caged: LogOdds,
    pub has_sum: LogOdds,
    pub is_on_diagonal: LogOdds,
    pub is_in_window: LogOdds,
    /// A thermometer, an arrow, a dot or the like.
    pub has_unknown_mark: LogOdds,
    /// It belongs to a KenKen, a crossword, a table or the like.
    pub is_foreign: LogOdds,
}

impl CellMarkings {
    pub const COUNT: usize = 10;

    pub fn from_array([a, b, c, d, e, f, g, h, i, j]: [LogOdds; Self::COUNT]) -> Self {
        Self {
            region_borders: [a, b],
            cage_borders: [c, d],
            is_caged: e,
            has_sum: f,
            is_on_diagonal: g,
            is_in_window: h,
            has_unknown_mark: i,
            is_foreign: j,
        }
    }

    fn to_array(self) -> [LogOdds; Self::COUNT] {
        let Self { region_borders: [a, b], cage_borders: [c, d], is_caged, has_sum, .. } = self;
        let Self { is_on_diagonal, is_in_window, has_unknown_mark, is_foreign, .. } = self;
        [a, b, c, d, is_caged, has_sum, is_on_diagonal, is_in_window, has_unknown_mark, is_foreign]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Markings {
    pub size: Size,
    /// By row and column.
    pub cells: Array2<CellMarkings>,
    /// For each cell that may hold a sum, supposing that it does.
    pub sums: BTreeMap<Cell, Sums>,
}

impl Markings {
    pub fn of(&self, cell: Cell) -> &CellMarkings {
        &self.cells[cell.position()]
    }

    /// `edge` is one of [`Size::edges`].
    pub fn region_border(&self, edge @ [first, _]: [Cell; 2]) -> LogOdds {
        self.of(first).region_borders[side(edge)]
    }

    pub fn cage_border(&self, edge @ [first, _]: [Cell; 2]) -> LogOdds {
        self.of(first).cage_borders[side(edge)]
    }

    /// Whether boxes or other regions are marked out at all.
    pub fn shows_regions(&self) -> bool {
        let borders = self.size.edges().filter(|&edge| self.region_border(edge) > 0.0);
        borders.count() >= self.size.side()
    }

    pub fn shows_cages(&self) -> bool {
        let is_sum = |cell: &&CellMarkings| cell.has_sum > 0.0 && cell.is_caged > 0.0;
        self.cells.iter().filter(is_sum).count() >= MIN_SUMS
    }

    /// Whether most cells of both diagonals, or of all four windows, are drawn as such.
    pub fn shows(&self, rule: Rule) -> bool {
        let layout = Layout::boxed(self.size).with_diagonals(true);
        let (layout, shape, marking): (_, _, fn(&CellMarkings) -> LogOdds) = match rule {
            Rule::Diagonal => (Ok(layout), UnitKind::Diagonal, |cell| cell.is_on_diagonal),
            Rule::Windoku => {
                (layout.with_windows(true), UnitKind::Window, |cell| cell.is_in_window)
            }
            _ => return false,
        };
        let is_drawn = |cells: &[Cell]| {
            cells.iter().map(|&cell| marking(self.of(cell))).sum::<LogOdds>() > 0.0
        };
        layout.is_ok_and(|layout| {
            layout.units().iter().all(|(unit, cells)| unit.kind() != shape || is_drawn(cells))
        })
    }

    pub fn shows_unknown_rules(&self) -> bool {
        let marked = self.cells.iter().filter(|cell| cell.has_unknown_mark > UNKNOWN_MARKS.1);
        marked.count() >= UNKNOWN_MARKS.0
    }

    /// Enough to explain a puzzle with several solutions.
    pub fn hints_at_unknown_rules(&self) -> bool {
        let likely = self.cells.iter().filter(|cell| cell.has_unknown_mark > HINT_OF_UNKNOWN);
        likely.count() >= UNKNOWN_MARKS.0
    }

    pub fn is_another_puzzle(&self) -> bool {
        self.cells.iter().map(|cell| cell.is_foreign).sum::<LogOdds>() > 0.0
    }

    pub fn without_cages(&self) -> Self {
        let cells = self.cells.map(|cell| CellMarkings { is_caged: f32::MIN, ..*cell });
        Self { cells, sums: BTreeMap::new(), ..*self }
    }

    /// Whether another view surely shows other sums, and so another puzzle in the same cages.
    pub fn has_other_sums(&self, other: &Self) -> bool {
        let sure = |sums: &Sums| (sums.peak() > SURE_SUM).then(|| sums.likeliest());
        let pairs =
            self.sums.iter().filter_map(|(cell, own)| sure(own).zip(sure(other.sums.get(cell)?)));
        pairs.filter(|(own, other)| own != other).count() >= MIN_SUMS
    }

    /// Pools two views of a grid, as [`Distribution::pooled`] does.
    pub fn pooled(&self, other: &Self, share: f32) -> Self {
        let mean = |a: &CellMarkings, b: &CellMarkings| {
            let (a, b) = (a.to_array(), b.to_array());
            CellMarkings::from_array(std::array::from_fn(|i| a[i] + share * (b[i] - a[i])))
        };
        let mut sums = self.sums.clone();
        for (&cell, new) in &other.sums {
            sums.entry(cell).and_modify(|old| *old = old.pooled(new, share)).or_insert(*new);
        }
        Self { cells: Zip::from(&self.cells).and(&other.cells).map_collect(mean), sums, ..*self }
    }
}

fn side([first, second]: [Cell; 2]) -> usize {
    usize::from(first.row() != second.row())
}
