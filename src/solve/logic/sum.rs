//! What a killer puzzle's cages say about the sums of its cells, and how that is put in words.

use itertools::{Itertools, chain};

use super::set::{Cells, Width};
use super::words::{and, unit_name};
use crate::puzzle::{Cell, Grid, Layout, Size, Unit};
use crate::solve::Technique;
use crate::solve::model::Model;
use crate::solve::sums::{Balance, Share, balances};

/// The `added` cells, less the `taken` ones, make `total`.
#[derive(Clone, Copy)]
pub struct Equation<W> {
    pub added: Cells<W>,
    pub taken: Cells<W>,
    pub total: isize,
}

/// An equation that a cage states, or that follows by the rule of 45.
pub struct Sum<W> {
    pub technique: Technique,
    /// The cage, or the first of the units that are added up.
    pub unit: Unit,
    pub equation: Equation<W>,
    /// The cage or the units, in words.
    place: String,
    /// What is added up, as the start of a sentence.
    premise: String,
}

impl<W: Width> Equation<W> {
    pub fn cells(&self) -> Cells<W> {
        self.added | self.taken
    }

    /// `r1c1 + r1c2 - r2c1`.
    pub fn terms(&self) -> String {
        let taken = self.taken.iter().map(|cell| cell.to_string());
        chain([self.added.iter().join(" + ")], taken).join(" - ")
    }
}

impl<W: Width> Sum<W> {
    /// Those of the cages, and then the others, those of fewest units first.
    pub fn all(layout: &Layout) -> Vec<Self> {
        if layout.cages().is_empty() {
            return Vec::new();
        }
        let size = layout.size();
        let own = layout.cage_units().zip(layout.cages()).map(|((unit, cells), cage)| Self {
            technique: Technique::CageSum,
            unit,
            premise: format!(
                "The digits of {} add up to {}",
                unit_name(size, unit, &cells),
                cage.sum
            ),
            place: unit_name(size, unit, &cells),
            equation: Equation {
                added: cells.into_iter().collect(),
                taken: Cells::EMPTY,
                total: cage.sum.into(),
            },
        });
        let model = Model::new(layout, &Grid::empty(size));
        let named = |(unit, cells): (Unit, Vec<Cell>)| (unit, unit_name(size, unit, &cells));
        let units = layout.units().into_iter().map(named).collect_vec();
        // The rest of a samurai has units too, which are no part of this grid.
        let implied = (model.iter().flat_map(balances))
            .filter(|balance| balance.units.iter().all(|&place| place < units.len()))
            .sorted_by_key(|balance| balance.units.len())
            .map(|balance| Self::implied(size, &balance, &units));
        own.chain(implied).collect()
    }

    fn implied(size: Size, balance: &Balance, units: &[(Unit, String)]) -> Self {
        let area = balance.units.iter().map(|&place| units[place].0).collect_vec();
        let name = match area[..] {
            [first, .., last] if first.kind().is_line() => {
                let joint = if area.len() == 2 { "and" } else { "to" };
                format!("{}s {} {joint} {}", first.kind().name(), first.number(), last.number())
            }
            _ => and(balance.units.iter().map(|&place| &units[place].1)),
        };
        let which = match balance.counted {
            Share::Whole => "wholly",
            Share::Most => "wholly or mostly",
            Share::Any => "wholly or partly",
        };
        let whole = (area.len() * size.unit_sum()) as isize;
        let cell = |&variable: &usize| Cell::at((variable / size.side(), variable % size.side()));
        let set = |variables: &[usize]| variables.iter().map(cell).collect();
        Self {
            technique: Technique::InniesAndOuties,
            unit: area[0],
            equation: Equation {
                added: set(&balance.innies),
                taken: set(&balance.outies),
                total: balance.difference,
            },
            premise: format!(
                "The digits of {name} add up to {whole}, and the cages {which} inside to {}",
                whole - balance.difference
            ),
            place: name,
        }
    }

    /// What it says of the cells that are still empty. If there are any, some are `added`.
    pub fn rest(&self, grid: &Grid) -> Equation<W> {
        let Equation { added, taken, total } = self.equation;
        let written = |cells: Cells<W>| -> isize {
            let digits = cells.iter().filter_map(|cell| grid[cell]);
            digits.map(|digit| isize::from(digit.get())).sum()
        };
        let total = total - written(added) + written(taken);
        let empty = (added | taken).filter(|cell| grid[cell].is_none());
        match [added & empty, taken & empty] {
            [added, taken] if added.is_empty() => {
                Equation { added: taken, taken: added, total: -total }
            }
            [added, taken] => Equation { added, taken, total },
        }
    }

    /// What to call it within a sentence.
    pub fn name(&self, grid: &Grid) -> String {
        let rest = self.rest(grid);
        match self.technique {
            Technique::CageSum => format!("the sum of {}", self.place),
            _ => format!("{} = {} (from the cages in {})", rest.terms(), rest.total, self.place),
        }
    }

    /// The reasoning that leads to [`rest`](Self::rest), without a full stop.
    pub fn statement(&self, grid: &Grid) -> String {
        let (premise, rest) = (&self.premise, self.rest(grid));
        let filled = self.equation.cells() - rest.cells();
        let outcome = if rest.taken.is_empty() {
            format!("leaves {} for {}", rest.total, and(rest.added.iter()))
        } else {
            format!("makes {} = {}", rest.terms(), rest.total)
        };
        match (filled.is_empty(), self.technique) {
            (true, Technique::CageSum) => premise.clone(),
            (true, _) => format!("{premise}, which {outcome}"),
            (false, _) => format!("{premise}. With {} filled, that {outcome}", and(filled.iter())),
        }
    }
}
