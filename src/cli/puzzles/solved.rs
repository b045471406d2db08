//! `solve`'s answer to one puzzle.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::source::{Common, Entry};
use crate::cli::args::{Backend, Format};
use crate::cli::board::{self, Board};
use crate::cli::escape::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{describe, fields};
use crate::present::{headline, next_step, remarks, step_sentence};
use crate::puzzle::{Cell, Grid};
use crate::solve::{Hint, Nudge, Rating, Solver, Step, explain, rate};
use crate::{Reading, Reveal, Status};

pub const CSV_HEADER: &[&str] = &[
    "source",
    "index",
    "givens",
    "valid",
    "status",
    "conflicts",
    "solution",
    "hint",
    "error",
    "entries",
    "mistakes",
    "rating",
    "difficulty",
    "hardest",
    "steps",
];

pub struct Task {
    pub format: Format,
    pub reveal: Reveal,
    pub solver: Backend,
    pub rate: bool,
    pub explain: bool,
}

/// What was asked for about a puzzle. It is empty unless the puzzle is solved.
#[derive(Default)]
struct Findings {
    solution: Option<Grid>,
    /// Only where there are entries to judge or a next step to give, since it solves again.
    game: Option<Reading>,
    rating: Option<Rating>,
    steps: Option<Vec<Step>>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    common: Common<'a>,
    solution: Option<Grid>,
    hint: Option<&'a Hint>,
    nudge: Option<&'a Nudge>,
    entries: Option<Grid>,
    mistakes: &'a [Cell],
    finished: bool,
    #[serde(flatten)]
    rating: Option<Rating>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
}

impl Task {
    /// Whether a puzzle takes milliseconds, and not microseconds.
    pub fn is_slow(&self) -> bool {
        matches!(self.solver, Backend::Csp | Backend::Mip) || self.rate || self.explain
    }

    pub fn answer(&self, entry: &Entry, out: &mut String) -> Result<Outcome, Failure> {
        let mut findings = Findings::default();
        let status = entry.grid.as_ref().map_err(Clone::clone).and_then(|givens| {
            let solutions = self.solver.solve(givens)?;
            let status = entry.status(givens, solutions);
            if let (Status::Solved, Some(solution)) = (status, solutions.unique()) {
                findings = self.findings(givens, &entry.entries, solution);
            }
            Ok(status)
        });
        let common = || Common::new(entry, status.clone().map(Status::name));
        match (self.format, &status) {
            (Format::Line, _) => findings.line(&status, out),
            (Format::Json, _) => *out += &findings.json(common(), entry.entries),
            (Format::Csv, _) => *out += &findings.csv(&common(), entry.entries),
            (Format::Text, &Ok(status)) => *out += &self.text(&findings, &common(), entry, status),
            (Format::Text, Err(_)) => {}
        }
        status.map(|status| Outcome::answered_if(status == Status::Solved))
    }

    fn findings(&self, givens: &Grid, entries: &Grid, solution: Grid) -> Findings {
        let is_game =
            *entries != Grid::EMPTY || matches!(self.reveal, Reveal::Hint | Reveal::Nudge);
        Findings {
            solution: (self.reveal == Reveal::Solution).then_some(solution),
            game: is_game.then(|| self.reading(givens, entries, Status::Solved)),
            rating: self.rate.then(|| rate(givens)).flatten(),
            steps: self.explain.then(|| explain(givens, entries)).flatten(),
        }
    }

    fn reading(&self, givens: &Grid, entries: &Grid, status: Status) -> Reading {
        let mut reading = Reading::of(givens, entries);
        if status != Status::Solved {
            // An uncertain grid may have a solution, but nothing is to be judged by it.
            (reading.status, reading.solution, reading.mistakes) = (status, None, Vec::new());
        }
        reading.restrict(self.reveal);
        reading
    }

    fn text(&self, findings: &Findings, common: &Common, entry: &Entry, status: Status) -> String {
        let givens = common.givens.unwrap_or(Grid::EMPTY);
        let reading =
            findings.game.clone().unwrap_or_else(|| self.reading(&givens, &entry.entries, status));
        let is_played = reading.entries.count() > 0;
        let mut boards = Vec::new();
        boards.extend((is_played || reading.solution.is_none()).then(|| Board::as_read(&reading)));
        boards.extend(reading.solution.map(|_| Board::solved(&reading)));

        let mut lines = Vec::from_iter(is_played.then(|| describe::ENTRY_LEGEND.to_owned()));
        lines.extend(remarks(&reading, self.reveal));
        lines.extend(findings.rating.map(describe::difficulty));
        lines.extend(findings.numbered_steps());
        if status != Status::Solved {
            lines.push("`sudolens check` suggests which cell is wrong.".into());
        }
        let (title, headline) = (common.title(), headline(status));
        format!("{title}: {headline}\n{}{}", board::draw(&boards), describe::indented(&lines))
    }
}

impl Findings {
    fn nudge(&self) -> Option<&Nudge> {
        self.game.as_ref()?.nudge.as_ref()
    }

    fn mistakes(&self) -> &[Cell] {
        self.game.as_ref().map_or(&[], |game| &game.mistakes)
    }

    fn numbered_steps(&self) -> impl Iterator<Item = String> {
        let steps = (1..).zip(self.steps.iter().flatten());
        steps.map(|(number, step)| format!("{number}. {}", step_sentence(step)))
    }

    fn line(&self, status: &Result<Status, Failure>, out: &mut String) {
        let _ = match self.solution {
            Some(solution) => write!(out, "{solution}"),
            None => out.write_str(status.as_ref().map_or("error", |status| status.name())),
        };
        *out += &fields::line_ending(self.rating, self.nudge());
        out.extend(self.numbered_steps().map(|step| format!("\t{step}")));
        out.push('\n');
    }

    fn json(&self, common: Common, entries: Grid) -> String {
        json_line(&Json {
            solution: self.solution,
            hint: self.game.as_ref().and_then(|game| game.hint.as_ref()),
            nudge: self.nudge(),
            entries: common.givens.map(|_| entries),
            mistakes: self.mistakes(),
            finished: self.game.as_ref().is_some_and(Reading::is_finished),
            rating: self.rating,
            steps: self.steps.as_deref(),
            common,
        })
    }

    fn csv(&self, common: &Common, entries: Grid) -> String {
        let own =
            [describe::or_blank(self.solution), self.game.iter().flat_map(next_step).join(" ")];
        let [rating, difficulty, hardest] = fields::rating(self.rating);
        let entries = describe::or_blank(common.givens.map(|_| entries));
        let (mistakes, steps) = (Cell::list(self.mistakes()), self.numbered_steps().join(" "));
        common.csv(&own, &[entries, mistakes, rating, difficulty, hardest, steps])
    }
}
