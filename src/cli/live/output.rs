//! What `live` prints: JSON for every frame, and otherwise each puzzle once, and again in
//! text if its hint or nudge changes.

use std::collections::HashMap;

use crate::cli::args::Format;
use crate::cli::failure::Failure;
use crate::cli::record::{CSV_HEADER, render};
use crate::cli::terminal::Stdout;
use crate::present::{GridRecord, Record};
use crate::puzzle::Grid;
use crate::solve::{Hint, Nudge, solve_in};
use crate::{Reveal, Status};

/// About as long as it takes to write a digit. A cell may stay hard to read for good.
const MOST_FRAMES_WAITED: usize = 60;

pub struct Printer {
    stdout: Stdout,
    format: Format,
    /// Solutions, since a given may come and go under a finger while the puzzle stays the same.
    /// Each has the hint that was printed for a person, who must not be left with an old one.
    printed: HashMap<Option<Grid>, (Option<Hint>, Option<Nudge>)>,
    /// By solution, for how many frames the hinted cell has been hard to read.
    waited: HashMap<Option<Grid>, usize>,
}

impl Printer {
    pub fn new(format: Format) -> Result<Self, Failure> {
        let stdout = Stdout::new(format, CSV_HEADER)?;
        Ok(Self { stdout, format, printed: HashMap::new(), waited: HashMap::new() })
    }

    pub fn print(&mut self, record: &Record, reveal: Reveal) -> Result<(), Failure> {
        let mut news = record.clone();
        if self.format != Format::Json {
            news.grids = record.puzzles().filter(|grid| self.is_news(grid)).cloned().collect();
            if news.grids.is_empty() {
                return Ok(());
            }
        }
        self.stdout.print(&render(&news, self.format, reveal))
    }

    fn is_news(&mut self, GridRecord { reading, .. }: &GridRecord) -> bool {
        if reading.status != Status::Solved {
            return false;
        }
        // The solution is not in the reading unless it is to be revealed.
        let solution =
            reading.solution.or_else(|| solve_in(reading.layout(), &reading.givens).ok()?.unique());
        let step = match self.format {
            Format::Text => (reading.hint.clone(), reading.nudge.clone()),
            _ => (None, None),
        };
        // While the player writes in the hinted cell, it is hard to read and the hint looks elsewhere.
        let hinted = self.printed.get(&solution).and_then(|(hint, _)| hint.as_ref());
        let is_writing = hinted.is_some_and(|hint| reading.doubtful.contains(&hint.cell));
        let waited = self.waited.entry(solution).or_default();
        *waited = if is_writing { *waited + 1 } else { 0 };
        if (1..=MOST_FRAMES_WAITED).contains(waited) {
            return false;
        }
        let earlier = self.printed.insert(solution, step.clone());
        earlier.is_none_or(|earlier| step != (None, None) && step != earlier)
    }
}
