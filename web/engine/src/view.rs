//! Everything that the page shows of one puzzle.

use itertools::Itertools;
use serde::Serialize;
use sudolens::present::{Advice, Annotations, GridRecord, annotations, headline, remarks};
use sudolens::puzzle::{Cell, Digit};
use sudolens::{Corrections, Reading, Reveal, ScannedGrid, Status};

use crate::kept::{Kept, cells_to_check};
use crate::restricted;

const UNVOUCHED: &str = "This reading was in doubt, and its picture is not at hand. Compare the \
                         printed digits with the page, correct any that differ, and confirm them.";

#[derive(Serialize)]
pub struct View {
    annotations: Annotations,
    headline: &'static str,
    remarks: Vec<String>,
    /// How the player is doing, if that is to be revealed.
    progress: Option<String>,
    advice: Option<String>,
    doubts: Vec<Doubt>,
    /// Told whatever is revealed, since a finished puzzle has nothing left to spoil.
    is_finished: bool,
    /// The form in which to save it.
    kept: Kept,
}

/// A cell for the user to look at.
#[derive(Serialize)]
struct Doubt {
    cell: Cell,
    role: Role,
    /// What it may hold, likeliest first.
    rivals: Vec<Option<Digit>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Role {
    Given,
    Entry,
}

impl View {
    pub fn of_scanned(grid: &ScannedGrid, stated: &Corrections, reveal: Reveal) -> Self {
        let mut kept = Kept::of(&grid.reading);
        kept.vouched |= stated.confirm;
        let advice = Advice::for_grid(&GridRecord::new(1, grid));
        Self::new(&grid.reading, kept, advice.as_ref().map(Advice::to_string), reveal)
    }

    pub fn of_kept(kept: &Kept, reveal: Reveal) -> Self {
        let reading = kept.reading();
        let advice = if kept.vouched {
            Advice::for_reading(&reading).as_ref().map(Advice::to_string)
        } else {
            Some(UNVOUCHED.into())
        };
        Self::new(&reading, kept.clone(), advice, reveal)
    }

    fn new(reading: &Reading, kept: Kept, advice: Option<String>, reveal: Reveal) -> Self {
        let is_finished = restricted(reading, Reveal::Mistakes).is_finished();
        let reading = restricted(reading, reveal);
        Self {
            annotations: annotations(&reading),
            headline: headline(reading.status),
            remarks: remarks(&reading, reveal),
            progress: Advice::for_player(&reading, reveal).as_ref().map(Advice::to_string),
            advice,
            doubts: cells_to_check(&reading).map(|cell| Doubt::new(&reading, cell)).collect(),
            is_finished,
            kept,
        }
    }
}

impl Doubt {
    fn new(reading: &Reading, cell: Cell) -> Self {
        let (given, entry) = (reading.givens[cell], reading.entries[cell]);
        let overruled = reading.corrected.iter().find(|correction| correction.cell == cell);
        // A puzzle that is solved lacks no given, so what is unread in it is the player's.
        let is_unread_entry =
            given.is_none() && reading.status == Status::Solved && overruled.is_none();
        let role = if entry.is_some() || is_unread_entry { Role::Entry } else { Role::Given };
        let alternatives = reading.alternatives.iter().filter(|rival| rival.cell == cell);
        let seen = alternatives.map(|rival| rival.digit).chain(overruled.map(|fix| fix.seen));
        let rivals = seen.chain([given.or(entry)]).unique().collect();
        Self { cell, role, rivals }
    }
}
