//! What `live` prints: JSON for every frame, and otherwise each puzzle once.

use std::collections::HashSet;

use crate::cli::args::Format;
use crate::cli::failure::Failure;
use crate::cli::record::{CSV_HEADER, Record};
use crate::cli::terminal::Stdout;
use crate::puzzle::Grid;
use crate::solve::solve;
use crate::{Reveal, Scan, ScannedGrid, Status};

pub struct Printer {
    stdout: Stdout,
    format: Format,
    /// Solutions, since a given may come and go under a finger while the puzzle stays the same.
    printed: HashSet<Grid>,
}

impl Printer {
    pub fn new(format: Format) -> Result<Self, Failure> {
        Ok(Self { stdout: Stdout::new(format, CSV_HEADER)?, format, printed: HashSet::new() })
    }

    pub fn print(&mut self, record: &Record, reveal: Reveal) -> Result<(), Failure> {
        if self.format == Format::Json {
            return self.stdout.print(&record.render(Format::Json));
        }
        let is_news = |ScannedGrid { reading, .. }: &&ScannedGrid| {
            reading.status == Status::Solved
                && solve(&reading.givens).unique().is_some_and(|answer| self.printed.insert(answer))
        };
        let grids: Vec<ScannedGrid> = record.scan().puzzles().filter(is_news).cloned().collect();
        if grids.is_empty() {
            return Ok(());
        }
        let mut news = Record::new(record.source.clone(), None);
        news.frame = record.frame;
        news.set_scan(Scan { grids }, reveal);
        self.stdout.print(&news.render(self.format))
    }
}
