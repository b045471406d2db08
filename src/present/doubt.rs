//! What the user is asked to look at.

use itertools::Itertools;
use serde::Serialize;

use crate::puzzle::{Cell, Digit};
use crate::{Reading, Status};

/// A question for the user about one cell.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Doubt {
    /// The place of its grid in the puzzle.
    pub grid: usize,
    /// Where.
    pub cell: Cell,
    /// What is in doubt there.
    pub about: Subject,
    /// The digits that it may hold, likeliest first.
    pub rivals: Vec<Option<Digit>>,
}

/// What a [`Doubt`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// What is printed.
    Given,
    /// What the player wrote.
    Entry,
    /// The cell's sum, cage or region.
    Layout,
}

pub fn doubts(grid: usize, reading: &Reading) -> impl Iterator<Item = Doubt> {
    let layout = reading.layout();
    let one_a_cage = reading
        .layout_to_check()
        .unique_by(|&cell| layout.cage_of(cell).map_or(cell, |cage| cage.cells[0]))
        .map(move |cell| Doubt { grid, cell, about: Subject::Layout, rivals: Vec::new() });
    reading.cells_to_check().map(move |cell| of_digit(grid, reading, cell)).chain(one_a_cage)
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
