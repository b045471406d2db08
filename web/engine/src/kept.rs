//! A grid without its picture: typed, shared, or saved from an earlier visit.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudolens::present::{Highlight, annotations};
use sudolens::puzzle::text::{Item, TextError};
use sudolens::puzzle::{Cell, Grid, Layout, LayoutError};
use sudolens::{Corrections, Reading, Reveal, Status};

use crate::restricted;

/// An unsolved reading's entries have not been weighed against a solution. One that is less sure
/// than this is kept only as a doubt, or the player could later be blamed for our misreading.
const SURE_ENTRY: f32 = 0.999;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub layout: Layout,
    pub givens: Grid,
    pub entries: Grid,
    pub doubtful: Vec<Cell>,
    pub doubtful_layout: Vec<Cell>,
    /// Whether the puzzle shows rules that the layout lacks.
    pub has_unknown_rules: bool,
    /// Whether the scanner or a person stands by the layout and the givens. If not, there is no
    /// answer to show, even if there is one solution, for no pixels are left to weigh a rival by.
    pub vouched: bool,
}

impl Kept {
    pub fn from_text(item: &Item) -> Result<Self, TextError> {
        let puzzle = item.puzzle.clone()?;
        // The text may be a record of the command line's, whose doubt must not be lost.
        let had = |status: Status| item.field("status") == Some(status.name());
        Ok(Self {
            layout: puzzle.layout().clone(),
            has_unknown_rules: !puzzle.unknown_rules().is_empty() || had(Status::UnknownRules),
            givens: puzzle.givens,
            entries: puzzle.entries,
            doubtful: puzzle.unknown,
            doubtful_layout: Vec::new(),
            vouched: !had(Status::Uncertain),
        })
    }

    pub fn of(reading: &Reading) -> Self {
        let vouched = reading.status == Status::Solved;
        // This leaves out the entries that only the solution could settle.
        let read = restricted(reading, Reveal::Mistakes).entries;
        let is_sure = |cell| vouched || reading.confidence_of(cell) >= SURE_ENTRY;
        let entries = Grid::of_size(read.size(), |cell| read[cell].filter(|_| is_sure(cell)));
        let doubtful = cells_to_check(reading).chain(entries.differences(&read)).sorted().dedup();
        Self {
            layout: reading.layout().clone(),
            givens: reading.givens,
            entries,
            doubtful: doubtful.collect(),
            doubtful_layout: layout_to_check(reading).collect(),
            has_unknown_rules: reading.status == Status::UnknownRules,
            vouched,
        }
    }

    pub fn corrected(&self, stated: &Corrections) -> Result<Self, LayoutError> {
        let mut kept = Self { layout: stated.layout(&self.layout)?, ..self.clone() };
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
        let is_laid_out = |cell: &Cell| {
            stated.cages.iter().any(|cage| cage.cells.contains(cell))
                || stated.regions.is_some() && self.layout.cage_of(*cell).is_none()
        };
        kept.doubtful_layout.retain(|cell| !is_laid_out(cell));
        kept.vouched |= stated.confirm;
        Ok(kept)
    }

    pub fn reading(&self) -> Reading {
        let mut reading = Reading::of_layout(&self.layout, &self.givens, &self.entries);
        if reading.status != Status::Solved && self.has_unknown_rules {
            reading.status = Status::UnknownRules;
        } else if reading.status == Status::Solved && !self.vouched {
            reading.restrict(Reveal::None);
            reading.status = Status::Uncertain;
        }
        reading.doubtful.clone_from(&self.doubtful);
        reading.doubtful_layout.clone_from(&self.doubtful_layout);
        reading
    }
}

/// The cells that were hard to read, or that the rules overruled.
pub fn cells_to_check(reading: &Reading) -> impl Iterator<Item = Cell> {
    let overruled = reading.corrected.iter().map(|correction| correction.cell);
    reading.doubtful.iter().copied().chain(overruled).sorted().dedup()
}

/// The cells whose sum, cage or region was.
pub fn layout_to_check(reading: &Reading) -> impl Iterator<Item = Cell> {
    let cells = annotations(reading).cells.into_iter();
    let overruled = cells.filter(|shown| shown.layout_highlight == Some(Highlight::Corrected));
    let doubtful = reading.doubtful_layout.iter().copied();
    doubtful.chain(overruled.map(|shown| shown.cell)).sorted().dedup()
}
