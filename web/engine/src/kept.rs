//! A puzzle without its picture: typed, shared, or saved from an earlier visit.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudolens::puzzle::text::{Item, TextError};
use sudolens::puzzle::{Cell, Grid};
use sudolens::{Corrections, Reading, Reveal, Status};

use crate::restricted;

/// An unsolved reading's entries have not been weighed against a solution. One that is less sure
/// than this is kept only as a doubt, or the player could later be blamed for our misreading.
const SURE_ENTRY: f32 = 0.999;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub givens: Grid,
    pub entries: Grid,
    pub doubtful: Vec<Cell>,
    /// Whether the scanner or a person stands by the givens. If not, there is no answer to show,
    /// even if they have one solution, for no pixels are left to weigh a rival reading by.
    pub vouched: bool,
}

impl Kept {
    pub fn from_text(item: Item) -> Result<Self, TextError> {
        // The text may be a record of the command line's, whose doubt must not be lost.
        let vouched = item.field("status") != Some(Status::Uncertain.name());
        let puzzle = item.puzzle?;
        Ok(Self {
            givens: puzzle.givens,
            entries: puzzle.entries,
            doubtful: puzzle.unknown,
            vouched,
        })
    }

    pub fn of(reading: &Reading) -> Self {
        let vouched = reading.status == Status::Solved;
        // This leaves out the entries that only the solution could settle.
        let read = restricted(reading, Reveal::Mistakes).entries;
        let is_sure = |cell: Cell| vouched || reading.confidence[cell.index()] >= SURE_ENTRY;
        let entries = Grid::from_fn(|cell| read[cell].filter(|_| is_sure(cell)));
        let doubtful = cells_to_check(reading).chain(entries.differences(&read)).sorted().dedup();
        Self { givens: reading.givens, entries, doubtful: doubtful.collect(), vouched }
    }

    pub fn corrected(&self, stated: &Corrections) -> Self {
        let mut kept = self.clone();
        for (&cell, &entry) in &stated.entries {
            kept.entries[cell] = entry;
            kept.givens[cell] = kept.givens[cell].filter(|_| entry.is_none());
        }
        for (&cell, &given) in &stated.givens {
            kept.givens[cell] = given;
            kept.entries[cell] = kept.entries[cell].filter(|_| given.is_none());
        }
        // Saying that a cell has no given does not settle what the player wrote there.
        let is_settled = |cell: &Cell| {
            stated.entries.contains_key(cell)
                || stated.givens.get(cell).is_some_and(Option::is_some)
        };
        kept.doubtful.retain(|cell| !is_settled(cell));
        kept.vouched |= stated.confirm;
        kept
    }

    pub fn reading(&self) -> Reading {
        let mut reading = Reading::of(&self.givens, &self.entries);
        if !self.vouched && reading.status == Status::Solved {
            reading.restrict(Reveal::None);
            reading.status = Status::Uncertain;
        }
        reading.doubtful.clone_from(&self.doubtful);
        reading
    }
}

/// The cells that were hard to read, or that the rules overruled.
pub fn cells_to_check(reading: &Reading) -> impl Iterator<Item = Cell> {
    let overruled = reading.corrected.iter().map(|correction| correction.cell);
    reading.doubtful.iter().copied().chain(overruled).sorted().dedup()
}
