//! What a killer puzzle's cages say about the sums of its cells, and how that is put in words.

use itertools::{Itertools, chain};

use super::bits::Width;
use super::geometry::Geometry;
use super::notes::Notes;
use super::set::Cells;
use super::words::and;
use crate::puzzle::{Cell, Grid, Unit, UnitKind};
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
    /// What is added up, as the start of a sentence.
    premise: String,
}

impl<W: Width> Equation<W> {
    pub fn cells(&self) -> Cells<W> {
        self.added | self.taken
    }
}

impl<W: Width> Sum<W> {
    /// Those of the cages, and then the others, those of fewest units first.
    pub fn all(geometry: &Geometry<W>) -> Vec<Self> {
        let (layout, size) = (&geometry.layout, geometry.layout.size());
        let stated =
            geometry.of_shape(UnitKind::Cage).zip(layout.cages()).map(|(unit, cage)| Self {
                technique: Technique::CageSum,
                unit,
                equation: Equation {
                    added: geometry.cells_in(unit),
                    taken: Cells::EMPTY,
                    total: cage.sum.into(),
                },
                premise: format!("The digits of {} add up to {}", geometry.name(unit), cage.sum),
            });
        let model = Model::new(layout, &Grid::empty(size));
        let units = geometry.units().collect_vec();
        let cells = size.cells().collect_vec();
        // The rest of a samurai has units too, which are no part of this grid.
        let implied = (model.iter().flat_map(balances))
            .filter(|balance| balance.units.iter().all(|&place| place < units.len()))
            .sorted_by_key(|balance| balance.units.len())
            .map(|balance| Self::implied(geometry, &balance, &units, &cells));
        stated.chain(implied).collect()
    }

    fn implied(geometry: &Geometry<W>, balance: &Balance, units: &[Unit], cells: &[Cell]) -> Self {
        let area = balance.units.iter().map(|&place| units[place]).collect_vec();
        let name = match area[..] {
            [first, .., last] if matches!(first.kind(), UnitKind::Row | UnitKind::Column) => {
                let joint = if area.len() == 2 { "and" } else { "to" };
                format!("{}s {} {joint} {}", first.kind().name(), first.number(), last.number())
            }
            _ => and(area.iter().map(|&unit| geometry.name(unit))),
        };
        let which = match balance.counted {
            Share::Whole => "wholly",
            Share::Most => "wholly or mostly",
            Share::Any => "wholly or partly",
        };
        let whole = (area.len() * geometry.layout.size().unit_sum()) as isize;
        let set = |variables: &[usize]| variables.iter().map(|&variable| cells[variable]).collect();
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
        }
    }

    /// What it says of the cells that are still empty. If there are any, some are `added`.
    pub fn rest(&self, notes: &Notes<W>) -> Equation<W> {
        let Equation { added, taken, total } = self.equation;
        let written = |cells: Cells<W>| -> isize {
            let digits = cells.iter().filter_map(|cell| notes.grid()[cell]);
            digits.map(|digit| isize::from(digit.get())).sum()
        };
        let (total, empty) = (total - written(added) + written(taken), notes.empty_cells());
        match [added & empty, taken & empty] {
            [added, taken] if added.is_empty() => {
                Equation { added: taken, taken: added, total: -total }
            }
            [added, taken] => Equation { added, taken, total },
        }
    }

    /// The reasoning that leads to [`rest`](Self::rest), without a full stop.
    pub fn statement(&self, notes: &Notes<W>) -> String {
        let (premise, rest) = (&self.premise, self.rest(notes));
        let filled = self.equation.cells() - rest.cells();
        let outcome = if rest.taken.is_empty() {
            format!("leaves {} for {}", rest.total, and(rest.added.iter()))
        } else {
            let taken = rest.taken.iter().map(|cell| cell.to_string());
            let terms = chain([rest.added.iter().join(" + ")], taken).join(" - ");
            format!("makes {terms} = {}", rest.total)
        };
        match (filled.is_empty(), self.technique) {
            (true, Technique::CageSum) => premise.clone(),
            (true, _) => format!("{premise}, which {outcome}"),
            (false, _) => format!("{premise}. With {} filled, that {outcome}", and(filled.iter())),
        }
    }
}
