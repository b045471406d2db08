//! What the user is asked to look at.

use itertools::Itertools;
use serde::Serialize;
use sudolens::puzzle::{Cell, Digit};
use sudolens::{Reading, Status};

use crate::kept::{cells_to_check, layout_to_check};

#[derive(Serialize)]
pub struct Doubt {
    /// Its place among the puzzle's grids.
    grid: usize,
    cell: Cell,
    about: Subject,
    /// The digits that it may hold, likeliest first.
    rivals: Vec<Option<Digit>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Subject {
    Given,
    Entry,
    /// The cell's sum, cage or region.
    Layout,
}

pub fn doubts(grid: usize, reading: &Reading) -> impl Iterator<Item = Doubt> {
    let layout = reading.layout();
    let one_a_cage = layout_to_check(reading)
        .unique_by(|&cell| layout.cage_of(cell).map_or(cell, |cage| cage.cells[0]))
        .map(move |cell| Doubt { grid, cell, about: Subject::Layout, rivals: Vec::new() });
    cells_to_check(reading).map(move |cell| of_digit(grid, reading, cell)).chain(one_a_cage)
}

fn of_digit(grid: usize, reading: &Reading, cell: Cell) -> Doubt {
    let (given, entry) = (reading.givens[cell], reading.entries[cell]);
    let overruled = reading.corrected.iter().find(|correction| correction.cell == cell);
    // A puzzle that is solved lacks no given, so what is unread in it is the player's.
    let is_unread_entry =
        given.is_none() && reading.status == Status::Solved && overruled.is_none();
    let about = if entry.is_some() || is_unread_entry { Subject::Entry } else { Subject::Given };
    let alternatives = reading.alternatives.iter().filter(|rival| rival.cell == cell);
    let seen = alternatives.map(|rival| rival.digit).chain(overruled.map(|fix| fix.seen));
    Doubt { grid, cell, about, rivals: seen.chain([given.or(entry)]).unique().collect() }
}
