//! Placements that can be read straight off the notes.

use super::candidates::Constraint;
use super::notes::Notes;
use super::set::Cells;
use crate::puzzle::{Cell, Digit, Unit, UnitKind};
use crate::solve::{Candidate, Step, Technique};

/// The last candidate of a constraint.
#[derive(Clone, Copy)]
pub struct Single {
    pub candidate: Candidate,
    pub constraint: Constraint,
}

/// A unit's last empty cell, or else a hidden single in a box, then in a line, then a naked one.
pub fn easiest(notes: &Notes) -> Option<Single> {
    let mut units: Vec<Unit> = Unit::all().collect();
    let empty = notes.empty_cells();
    units.sort_by_cached_key(|&unit| {
        let count = (empty & Cells::in_unit(unit)).len();
        (count != 1, unit.kind() != UnitKind::Box, count)
    });
    hidden(notes, units).or_else(|| naked(notes))
}

pub fn last_in_unit(notes: &Notes) -> Option<Single> {
    let empty = notes.empty_cells();
    hidden(notes, Unit::all().filter(|&unit| (empty & Cells::in_unit(unit)).only().is_some()))
}

pub fn hidden(notes: &Notes, units: impl IntoIterator<Item = Unit>) -> Option<Single> {
    units.into_iter().find_map(|unit| {
        Digit::all().find_map(|digit| {
            let candidate = Candidate { cell: notes.places(unit, digit).only()?, digit };
            Some(Single { candidate, constraint: Constraint::Unit(unit, digit) })
        })
    })
}

pub fn naked(notes: &Notes) -> Option<Single> {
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

    pub fn into_step(self, notes: &Notes) -> Step {
        let Candidate { cell, digit } = self.candidate;
        let (because, cells) = match self.constraint {
            Constraint::Cell(_) => why_naked(notes, cell, digit),
            Constraint::Unit(unit, _) => why_hidden(notes, unit, cell, digit),
        };
        Step { cell: Some(cell), digit: Some(digit), ..Step::new(self.technique(), because, cells) }
    }
}

fn why_hidden(notes: &Notes, unit: Unit, cell: Cell, digit: Digit) -> (String, Vec<Cell>) {
    let rest = Cells::in_unit(unit) - Cells::of(cell);
    let empty = rest & notes.empty_cells();
    if empty.is_empty() {
        let because =
            format!("{cell} is the last empty cell in {unit}, which still needs {}.", a(digit));
        return (because, rest.iter().collect());
    }
    let blockers: Cells = empty.iter().filter_map(|other| notes.blocker(other, digit)).collect();
    let cells: Vec<Cell> = blockers.iter().collect();
    let see = match cells[..] {
        [] => String::new(),
        _ => format!(": see the {digit} in {}", Cell::list(&cells)),
    };
    (format!("In {unit}, {cell} is the only place left for {digit}{see}."), cells)
}

fn why_naked(notes: &Notes, cell: Cell, digit: Digit) -> (String, Vec<Cell>) {
    let blockers: Cells = Digit::all().filter_map(|other| notes.blocker(cell, other)).collect();
    let rest = if blockers.len() == 8 { "" } else { ", or has been ruled out" };
    let because = format!(
        "{cell} can only be {digit}: every other digit is in its row, column or box{rest}."
    );
    (because, blockers.iter().collect())
}

fn a(digit: Digit) -> String {
    format!("{} {digit}", if digit.get() == 8 { "an" } else { "a" })
}
