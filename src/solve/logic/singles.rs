//! Placements that can be read straight off the notes.

use itertools::Itertools;

use super::constraint::Constraint;
use super::notes::Notes;
use super::set::{Cells, Width};
use super::words::{a, or};
use crate::puzzle::{Cell, Digit, Unit, UnitKind};
use crate::solve::{Candidate, Step, Technique};

/// The last candidate of a constraint.
#[derive(Clone, Copy)]
pub struct Single {
    pub candidate: Candidate,
    pub constraint: Constraint,
}

/// Every single, easiest first: a unit's last empty cell, then a hidden single in a region, then in
/// another unit, then a naked one.
pub fn all<W: Width>(notes: &Notes<W>) -> impl Iterator<Item = Single> {
    let mut units: Vec<Unit> = notes.geometry.units().collect();
    let empty = notes.empty_cells();
    units.sort_by_cached_key(|&unit| {
        let count = (empty & notes.geometry.cells_in(unit)).len();
        (count != 1, !matches!(unit.kind(), UnitKind::Box | UnitKind::Region), count)
    });
    hidden(notes, units).chain(naked(notes))
}

pub fn last_in_unit<W: Width>(notes: &Notes<W>) -> Option<Single> {
    let empty = notes.empty_cells();
    let has_one_left = |&unit: &Unit| (empty & notes.geometry.cells_in(unit)).only().is_some();
    hidden(notes, notes.geometry.units().filter(has_one_left)).next()
}

pub fn hidden<W: Width>(
    notes: &Notes<W>,
    units: impl IntoIterator<Item = Unit>,
) -> impl Iterator<Item = Single> {
    units.into_iter().flat_map(move |unit| {
        notes.geometry.digits.iter().filter_map(move |digit| {
            let candidate = Candidate { cell: notes.places(unit, digit).only()?, digit };
            Some(Single { candidate, constraint: Constraint::Unit(unit, digit) })
        })
    })
}

pub fn naked<W: Width>(notes: &Notes<W>) -> impl Iterator<Item = Single> {
    notes.empty_cells().iter().filter_map(|cell| {
        let candidate = Candidate { cell, digit: notes.digits(cell).only()? };
        Some(Single { candidate, constraint: Constraint::Cell(cell) })
    })
}

impl Single {
    fn technique(self) -> Technique {
        match self.constraint {
            Constraint::Cell(_) => Technique::NakedSingle,
            Constraint::Unit(..) => Technique::HiddenSingle,
        }
    }

    pub fn into_step<W: Width>(self, notes: &Notes<W>) -> Step {
        let Candidate { cell, digit } = self.candidate;
        let (because, cells) = match self.constraint {
            Constraint::Cell(_) => why_naked(notes, cell, digit),
            Constraint::Unit(unit, _) => why_hidden(notes, unit, cell, digit),
        };
        Step { cell: Some(cell), digit: Some(digit), ..Step::new(self.technique(), because, cells) }
    }
}

fn why_hidden<W: Width>(
    notes: &Notes<W>,
    unit: Unit,
    cell: Cell,
    digit: Digit,
) -> (String, Vec<Cell>) {
    let rest = notes.geometry.cells_in(unit) - Cells::of(cell);
    let empty = rest & notes.empty_cells();
    let (unit, symbol) = (notes.geometry.name(unit), notes.geometry.symbol(digit));
    if empty.is_empty() {
        let because =
            format!("{cell} is the last empty cell in {unit}, which still needs {}.", a(symbol));
        return (because, rest.iter().collect());
    }
    let blockers: Cells<W> = empty.iter().filter_map(|other| notes.blocker(other, digit)).collect();
    let cells: Vec<Cell> = blockers.iter().collect();
    let see = match cells[..] {
        [] => String::new(),
        _ => format!(": see the {symbol} in {}", Cell::list(&cells)),
    };
    (format!("In {unit}, {cell} is the only place left for {symbol}{see}."), cells)
}

fn why_naked<W: Width>(notes: &Notes<W>, cell: Cell, digit: Digit) -> (String, Vec<Cell>) {
    let blockers: Cells<W> =
        notes.geometry.digits.iter().filter_map(|other| notes.blocker(cell, other)).collect();
    let rest = if blockers.len() + 1 == notes.geometry.digits.len() {
        ""
    } else {
        ", or has been ruled out"
    };
    let kinds = or(notes.geometry.groups_of(cell).map(|unit| unit.kind().name()).dedup());
    let symbol = notes.geometry.symbol(digit);
    let because =
        format!("{cell} can only be {symbol}: every other digit is in its {kinds}{rest}.");
    (because, blockers.iter().collect())
}
