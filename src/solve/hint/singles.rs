//! Placements that can be read straight off the notes.

use super::notes::Notes;
use super::{Hint, Technique};
use crate::puzzle::{Cell, Digit, Unit, UnitKind};

/// Easiest first: a unit's last empty cell, then boxes, lines and lone candidates.
pub fn all(notes: &Notes) -> impl Iterator<Item = Hint> + '_ {
    let mut units: Vec<Unit> = Unit::all().collect();
    units.sort_by_key(|unit| {
        let empty = unit.cells().iter().filter(|&&cell| notes.grid[cell].is_none()).count();
        (empty != 1, unit.kind() != UnitKind::Box, empty)
    });
    let in_unit = move |unit| Digit::all().filter_map(move |digit| hidden(notes, unit, digit));
    units.into_iter().flat_map(in_unit).chain(Cell::all().filter_map(|cell| naked(notes, cell)))
}

fn hidden(notes: &Notes, unit: Unit, digit: Digit) -> Option<Hint> {
    let [cell] = notes.places(unit, digit)[..] else { return None };
    let rest = unit.cells().into_iter().filter(|&other| other != cell);
    let empty = rest.clone().filter(|&other| notes.grid[other].is_none());
    let mut cells: Vec<Cell> = empty.clone().filter_map(|c| notes.blocker(c, digit)).collect();
    cells.sort_unstable();
    cells.dedup();
    let because = if empty.count() == 0 {
        cells = rest.collect();
        format!("{cell} is the last empty cell in {unit}, which still needs a {digit}.")
    } else if cells.is_empty() {
        format!("In {unit}, {cell} is the only place left for {digit}.")
    } else {
        let blockers = Cell::list(&cells);
        format!(
            "In {unit}, {cell} is the only place left for {digit}: see the {digit} in {blockers}."
        )
    };
    Some(Hint::place(cell, digit, Technique::HiddenSingle, because, cells))
}

fn naked(notes: &Notes, cell: Cell) -> Option<Hint> {
    let [digit] = notes.digits(cell)[..] else { return None };
    let mut cells: Vec<Cell> = Digit::all().filter_map(|d| notes.blocker(cell, d)).collect();
    cells.sort_unstable();
    let rest = if cells.len() == 8 { "" } else { ", or was just ruled out" };
    let because = format!(
        "{cell} can only be {digit}: every other digit is in its row, column or box{rest}."
    );
    Some(Hint::place(cell, digit, Technique::NakedSingle, because, cells))
}
