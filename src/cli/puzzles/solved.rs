//! `solve`'s answer to one puzzle.

use std::fmt::Write;

use serde::Serialize;

use super::source::{Common, Entry};
use crate::cli::args::{Backend, Format};
use crate::cli::board::{self, Board};
use crate::cli::describe;
use crate::cli::escape::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::present::{headline, hint_sentences, remarks};
use crate::puzzle::Grid;
use crate::solve::{Hint, Solver, hint};
use crate::{Reading, Reveal, Status};

pub const CSV_HEADER: &[&str] =
    &["source", "index", "givens", "valid", "status", "conflicts", "solution", "hint", "error"];

pub struct Task {
    pub format: Format,
    pub reveal: Reveal,
    pub solver: Backend,
}

#[derive(Serialize)]
struct Solved<'a> {
    #[serde(flatten)]
    common: Common<'a>,
    solution: Option<Grid>,
    hint: Option<Hint>,
}

impl Task {
    pub fn answer(&self, entry: &Entry, out: &mut String) -> Result<Outcome, Failure> {
        let mut solution = None;
        let status = entry.grid.as_ref().map_err(Clone::clone).and_then(|grid| {
            let solutions = self.solver.solve(grid)?;
            let status = entry.status(grid, solutions);
            let is_shown = status == Status::Solved && self.reveal == Reveal::Solution;
            solution = solutions.unique().filter(|_| is_shown);
            Ok(status)
        });
        if self.format == Format::Line {
            let _ = match solution {
                Some(solution) => writeln!(out, "{solution}"),
                None => {
                    writeln!(out, "{}", status.as_ref().map_or("error", |status| status.name()))
                }
            };
        } else {
            let common = Common::new(entry, status.clone().map(Status::name));
            let wanted = common
                .givens
                .filter(|_| self.reveal == Reveal::Hint && matches!(status, Ok(Status::Solved)));
            let solved = Solved {
                hint: wanted.and_then(|givens| hint(&givens, &entry.entries)),
                common,
                solution,
            };
            *out += &match self.format {
                Format::Json => json_line(&solved),
                Format::Csv => solved.csv(),
                _ => status.as_ref().map(|&status| solved.text(status)).unwrap_or_default(),
            };
        }
        status.map(|status| Outcome::answered_if(status == Status::Solved))
    }
}

impl Solved<'_> {
    fn csv(&self) -> String {
        let hint: Vec<String> = self.hint.iter().flat_map(hint_sentences).collect();
        self.common.csv(
            &[self.solution.map(|grid| grid.to_string()).unwrap_or_default(), hint.join(" ")],
            &[],
        )
    }

    fn text(&self, status: Status) -> String {
        let givens = self.common.givens.unwrap_or(Grid::EMPTY);
        let mut reading = Reading::of(&givens, &Grid::EMPTY);
        (reading.solution, reading.hint) = (self.solution, self.hint.clone());
        let board = match self.solution {
            Some(_) => Board::solved(&reading),
            None => Board::as_read(&reading),
        };
        let mut lines = remarks(&reading, Reveal::None);
        lines.extend(
            (status != Status::Solved)
                .then(|| "`sudolens check` suggests which cell is wrong.".into()),
        );
        format!(
            "{}: {}\n{}{}",
            self.common.title(),
            headline(status),
            board::draw(&[board]),
            describe::indented(&lines)
        )
    }
}
