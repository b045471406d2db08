//! A case as the page shows it for editing.

use itertools::Itertools;
use serde::Serialize;

use super::edit::{takes_entries, takes_layout};
use super::id::Id;
use super::pages::Page;
use crate::cli::failure::Failure;
use crate::cli::report::{self, Body};
use crate::present::{GridRecord, Record, RecordStatus, breaches};
use crate::puzzle::Cell;
use crate::solve::solve_in;
use crate::{Reading, Reveal, Status};

#[derive(Default, Serialize)]
pub struct Case {
    version: u32,
    #[serde(flatten)]
    body: Body,
    /// The address of the whole picture.
    original: Option<String>,
    /// The width and height of a picture that has no grid.
    whole: Option<(u32, u32)>,
    editing: Option<Editing>,
    /// Why it cannot be edited.
    obstacle: Option<String>,
}

#[derive(Serialize)]
struct Editing {
    /// What a confirmation would lead to.
    verdict: String,
    is_proper: bool,
    stated: Vec<Cell>,
    /// The cells that hold an entry, or did when they were scanned.
    entries: Vec<Cell>,
    takes_entries: bool,
    takes_layout: bool,
}

impl Case {
    /// The grid's picture is left out unless it is wanted.
    pub fn new(
        id: Id,
        record: &Record,
        page: Result<&Page, &Failure>,
        wants_picture: bool,
    ) -> Self {
        let stored = id.grid(record).filter(|_| record.error.is_none());
        let mut case = Self {
            version: id.version(record),
            body: match stored {
                Some(grid) => Body::of_grid(grid, record.reveal()),
                None if record.status == RecordStatus::Ok => {
                    Body { headline: "discarded".into(), ..Body::default() }
                }
                None => Body::of_trouble(record),
            },
            ..Self::default()
        };
        let shown =
            page.map_err(Clone::clone).and_then(|it| case.show(id, record, it, wants_picture));
        case.obstacle = shown.err().map(|failure| failure.message);
        case
    }

    fn show(
        &mut self,
        id: Id,
        record: &Record,
        page: &Page,
        wants_picture: bool,
    ) -> Result<(), Failure> {
        self.original = Some(format!("pictures/{id}"));
        if record.status == RecordStatus::NoGrid {
            self.whole = Some(page.picture.dimensions());
            self.body.remarks.clear();
            return Ok(());
        }
        let scanned = page.as_scanned(record, id.number)?;
        self.body.jpeg =
            wants_picture.then(|| report::jpeg(&page.picture, scanned.placement(), true));
        match id.grid(record) {
            Some(grid) => self.editing = Some(Editing::new(record, grid, &scanned.reading)),
            None => {
                let unsolved = scanned.reading.restricted(Reveal::None);
                self.body.board = Some(report::Board::of_reading(&unsolved));
            }
        }
        Ok(())
    }
}

impl Editing {
    fn new(record: &Record, grid: &GridRecord, scanned: &Reading) -> Self {
        let (reading, layout) = (&grid.reading, grid.reading.layout());
        let status = match reading.status {
            Status::Solved => Status::Solved,
            _ => Status::of_layout(layout, &reading.givens, &solve_in(layout, &reading.givens)),
        };
        let finding = match status {
            Status::Solved => "has one solution",
            _ if !breaches(layout, &reading.givens).is_empty() => "breaks the rules",
            Status::NoSolution => "has no solution",
            Status::MultipleSolutions => "has several solutions",
            _ => "is more than the solver can decide",
        };
        let stated =
            grid.corrections.iter().flat_map(|it| it.givens.keys().chain(it.entries.keys()));
        let entries = scanned.entries.filled().chain(reading.entries.filled());
        Self {
            verdict: format!("As it stands, the grid {finding}."),
            is_proper: status == Status::Solved,
            stated: stated.copied().unique().collect(),
            entries: entries.map(|(cell, _)| cell).unique().collect(),
            takes_entries: takes_entries(layout),
            takes_layout: takes_layout(record, layout),
        }
    }
}
