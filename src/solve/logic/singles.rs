//! Placements that can be read straight off the notes.

use itertools::Itertools;

use super::bits::Width;
use super::candidates::Constraint;
use super::notes::Notes;
use super::set::Cells;
use super::words::{a, or};
use crate::puzzle::{Cell, Digit, Unit, UnitKind};
use crate::solve::{Candidate, Step, Technique};

/// The last candidate of a constraint.
#[derive(Clone, Copy)]
pub struct Single {
    pub candidate: Candidate,
    pub constraint: Constraint,
}

/// A unit's last empty cell, or else a hidden single in a region, then in another unit, then a naked one.
pub fn easiest<W: Width>(notes: &Notes<W>) -> Option<Single> {
    let mut units: Vec<Unit> = notes.geometry.units().collect();
    let empty = notes.empty_cells();
    units.sort_by_cached_key(|&unit| {
        let count = (empty & notes.geometry.cells_in(unit)).len();
        (count != 1, !matches!(unit.kind(), UnitKind::Box | UnitKind::Region), count)
    });
    hidden(notes, units).or_else(|| naked(notes))
}

pub fn last_in_unit<W: Width>(notes: &Notes<W>) -> Option<Single> {
    let empty = notes.empty_cells();
    hidden(
        notes,
        notes
            .geometry
            .units()
            .filter(|&unit| (empty & notes.geometry.cells_in(unit)).only().is_some()),
    )
}

pub fn hidden<W: Width>(notes: &Notes<W>, units: impl IntoIterator<Item = Unit>) -> Option<Single> {
    units.into_iter().find_map(|unit| {
        notes.geometry.digits.iter().find_map(|digit| {
            let candidate = Candidate { cell: notes.places(unit, digit).only()?, digit };
            Some(Single { candidate, constraint: Constraint::Unit(unit, digit) })
        })
    })
}

pub fn naked<W: Width>(notes: &Notes<W>) -> Option<Single> {
    notes.empty_cells().iter().find_map(|cell| {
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
    let shapes = or(notes.geometry.groups_of(cell).map(|unit| unit.kind().name()).dedup());
    let symbol = notes.geometry.symbol(digit);
    let because =
        format!("{cell} can only be {symbol}: every other digit is in its {shapes}{rest}.");
    (because, blockers.iter().collect())
}
