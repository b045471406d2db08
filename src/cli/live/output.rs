//! What `live` prints: JSON for every frame, and otherwise each puzzle once.

use std::collections::HashSet;

use crate::cli::args::Format;
use crate::cli::failure::Failure;
use crate::cli::record::{CSV_HEADER, Record};
use crate::cli::terminal::Stdout;
use crate::puzzle::Grid;
use crate::solve::solve;
use crate::{Reveal, Scan, Status};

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
        let mut grids = Vec::new();
        for grid in record.scan().puzzles().filter(|grid| grid.reading.status == Status::Solved) {
            // The solution is not in the reading unless it is to be revealed.
            let answer = grid.reading.solution.or_else(|| solve(&grid.reading.givens).unique());
            if self.printed.insert(answer.unwrap_or(grid.reading.givens)) {
                grids.push(grid.clone());
            }
        }
        if grids.is_empty() {
            return Ok(());
        }
        let mut news = Record::new(record.source.clone(), None);
        news.frame = record.frame;
        news.set_scan(Scan { grids }, reveal);
        self.stdout.print(&news.render(self.format))
    }
}
