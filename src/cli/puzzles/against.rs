//! `check --against`: the text beside our own reading of the photo.

use std::num::NonZeroUsize;
use std::path::Path;

use serde::Serialize;

use crate::cli::args::scanner_with;
use crate::cli::describe::content;
use crate::cli::failure::Failure;
use crate::cli::scan::{chosen_grid, open_document};
use crate::puzzle::{Cell, Digit, Grid};
use crate::{Reading, Status};

/// `None` if the photo has no grid.
pub struct Photo(Option<Reading>);

#[derive(Serialize)]
pub struct Comparison {
    photo_status: &'static str,
    differences: Vec<Difference>,
}

#[derive(Serialize)]
struct Difference {
    cell: Cell,
    text: Option<Digit>,
    photo: Option<Digit>,
    confidence: f32,
}

impl Photo {
    pub fn read(path: &Path, number: Option<NonZeroUsize>) -> Result<Self, Failure> {
        let read = || -> Result<Self, Failure> {
            let document = open_document(path)?;
            if document.pages() > Some(1) {
                return Err(Failure::usage("--against takes one page, and this has several"));
            }
            let scan = scanner_with(None)?.scan(&document.picture(1)?)?;
            if let Some(number) =
                number.filter(|number| (1..number.get()).contains(&scan.grids.len()))
            {
                return Err(Failure::usage(format!(
                    "no grid {number}; the picture has {}",
                    scan.grids.len()
                )));
            }
            Ok(Self(
                chosen_grid(&scan, number)?.map(|number| scan.grids[number - 1].reading.clone()),
            ))
        };
        read().map_err(|failure| failure.about(path))
    }

    pub fn compare(&self, text: &Grid) -> Comparison {
        let Some(reading) = &self.0 else {
            return Comparison { photo_status: "no_grid", differences: Vec::new() };
        };
        // The text may hold the player's digits or leave them out.
        let differs = |&cell: &Cell| text[cell].is_none() || text[cell] != reading.entries[cell];
        let difference = |cell: Cell| Difference {
            cell,
            text: text[cell],
            photo: reading.givens[cell].or(reading.entries[cell]),
            confidence: (reading.confidence[cell.index()] * 1e4).round() / 1e4,
        };
        let differences =
            text.differences(&reading.givens).filter(differs).map(difference).collect();
        Comparison { photo_status: reading.status.name(), differences }
    }
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.differences.is_empty() && self.photo_status == Status::Solved.name()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.differences.iter().map(|difference| difference.cell)
    }

    pub fn remarks(&self) -> Vec<String> {
        let words = |d: &Difference| {
            let sure = (d.confidence * 100.0).floor();
            format!(
                "{} is {} in the text, but {} in the photo ({sure}% sure).",
                d.cell,
                content(d.text),
                content(d.photo)
            )
        };
        let mut lines: Vec<String> = self.differences.iter().map(words).collect();
        if self.agrees() {
            lines.push("The text matches the photo.".into());
        } else if self.photo_status != Status::Solved.name() {
            lines.push(format!(
                "The photo could not be read with certainty ({}).",
                self.photo_status
            ));
        }
        lines
    }
}
