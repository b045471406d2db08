//! `check`'s diagnosis of one puzzle.

use serde::Serialize;

use super::against::{Comparison, Photo};
use super::source::{Common, Entry};
use crate::cli::args::Format;
use crate::cli::board::{self, Board, Mark};
use crate::cli::describe;
use crate::cli::escape::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::present::headline;
use crate::puzzle::{Cell, Grid, MIN_CLUES};
use crate::solve::{solve, undetermined};
use crate::{Edit, Status, Suspect, suspects};

pub const CSV_HEADER: &[&str] = &[
    "source",
    "index",
    "givens",
    "valid",
    "status",
    "conflicts",
    "suspects",
    "undetermined",
    "differences",
    "error",
];
const VALID: &str = "valid";
const SUSPECTS_IN_TEXT: usize = 3;

pub struct Task {
    pub format: Format,
    pub rules_only: bool,
    pub photo: Option<Photo>,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    common: Common<'a>,
    suspects: Vec<Suspect>,
    undetermined: Vec<Cell>,
    #[serde(flatten)]
    comparison: Option<Comparison>,
}

impl Task {
    pub fn answer(&self, entry: &Entry, out: &mut String) -> Result<Outcome, Failure> {
        // `None` is a valid grid that was not to be solved.
        let judge = |grid: Grid| match self.rules_only {
            true => (!grid.is_valid()).then_some(Status::Conflict),
            false => Some(Status::of(&grid, solve(&grid))),
        };
        let status = entry.grid.clone().map(judge);
        let common =
            Common::new(entry, status.clone().map(|status| status.map_or(VALID, Status::name)));
        let is_right = matches!(status, Ok(None | Some(Status::Solved)));
        let to_diagnose =
            common.givens.filter(|_| !is_right && !self.rules_only && self.format != Format::Line);
        let checked = Checked {
            suspects: to_diagnose.as_ref().map(suspects).unwrap_or_default(),
            undetermined: to_diagnose.as_ref().map(undetermined).unwrap_or_default(),
            comparison: self
                .photo
                .as_ref()
                .zip(common.givens)
                .map(|(photo, text)| photo.compare(&text)),
            common,
        };
        *out += &match self.format {
            Format::Json => json_line(&checked),
            Format::Csv => checked.csv(),
            Format::Line => format!("{}\n", checked.common.status),
            Format::Text => status.as_ref().map(|&status| checked.text(status)).unwrap_or_default(),
        };
        status.map(|_| {
            Outcome::answered_if(
                is_right && checked.comparison.is_none_or(|comparison| comparison.agrees()),
            )
        })
    }
}

fn suggestion(suspect: &Suspect) -> String {
    let words = |edit: Edit| {
        format!(
            "{} is {}, not {}",
            edit.cell,
            describe::content(edit.likely),
            describe::content(edit.seen)
        )
    };
    std::iter::once(suspect.edit).chain(suspect.with).map(words).collect::<Vec<_>>().join(", and ")
}

impl Checked<'_> {
    fn csv(&self) -> String {
        let suspects: Vec<String> = self.suspects.iter().map(suggestion).collect();
        let differences = self.comparison.as_ref().map(Comparison::remarks).unwrap_or_default();
        self.common.csv(&[
            suspects.join(". "),
            Cell::list(&self.undetermined),
            differences.join(" "),
        ])
    }

    fn text(&self, status: Option<Status>) -> String {
        let givens = self.common.givens.unwrap_or(Grid::EMPTY);
        let mut board = Board::of(&givens);
        board.mark(self.undetermined.iter().copied(), Mark::Doubt);
        board.mark(
            self.common.conflicts.iter().flat_map(|conflict| conflict.cells.clone()),
            Mark::Fault,
        );
        board.mark(self.comparison.iter().flat_map(Comparison::cells), Mark::Fault);
        let headline = match status {
            None => "valid: no digit twice in a row, column or box",
            Some(Status::Solved) => "proper: valid, with exactly one solution",
            Some(Status::MultipleSolutions) => {
                "valid and solvable, but not proper: it has several solutions"
            }
            Some(Status::NoSolution) => "valid, but not solvable",
            Some(other) => headline(other),
        };

        let mut lines: Vec<String> =
            self.common.conflicts.iter().map(ToString::to_string).collect();
        if status.is_some() && givens.count() < MIN_CLUES {
            let clues = describe::counted(givens.count(), "clue");
            lines.push(format!(
                "With {clues} it cannot be proper: that takes at least {MIN_CLUES}."
            ));
        }
        if !self.undetermined.is_empty() {
            lines.push(format!("Undetermined: {}.", Cell::list(&self.undetermined)));
        }
        if !self.suspects.is_empty() {
            lines.push("It would have exactly one solution if, likeliest first:".into());
            lines.extend(
                self.suspects
                    .iter()
                    .take(SUSPECTS_IN_TEXT)
                    .map(|suspect| format!("  {}", suggestion(suspect))),
            );
        }
        lines.extend(self.comparison.iter().flat_map(Comparison::remarks));
        format!(
            "{}: {headline}\n{}{}",
            self.common.title(),
            board::draw(&[board]),
            describe::indented(&lines)
        )
    }
}
