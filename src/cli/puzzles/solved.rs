//! `solve`'s answer to one puzzle.

use itertools::Itertools;
use serde::Serialize;

use super::Entry;
use super::common::Common;
use crate::cli::args::{Backend, Format};
use crate::cli::board::{self, Board};
use crate::cli::escape::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::{describe, fields};
use crate::present::{finding, next_step, rating, remarks, step_sentence};
use crate::puzzle::{Cell, Grid};
use crate::solve::{Hint, Nudge, Rating, Solutions, Solver, Step, explain_in};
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
    /// In the puzzle's own symbols.
    solution: Option<String>,
    /// Only where there are entries to judge or a next step to give, since it solves again.
    game: Option<Reading>,
    rating: Option<Rating>,
    steps: Option<Vec<Step>>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    common: Common<'a>,
    solution: Option<&'a str>,
    hint: Option<&'a Hint>,
    nudge: Option<&'a Nudge>,
    entries: Option<String>,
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
            let solutions = match self.solver.solve_in(entry.layout(), givens) {
                // No back end has a budget for a classic puzzle, so it has failed.
                Err(error) if entry.layout().is_classic() => return Err(error.into()),
                solutions => solutions,
            };
            let status = entry.status(givens, &solutions);
            if let (Status::Solved, Ok(Solutions::One(solution))) = (status, &solutions) {
                findings = self.findings(entry, givens, solution);
            }
            Ok(status)
        });
        let common = || Common::new(entry, status.clone().map(Status::name));
        match (self.format, &status) {
            (Format::Line, _) => findings.line(&status, out),
            (Format::Json, _) => *out += &findings.json(common()),
            (Format::Csv, _) => *out += &findings.csv(&common()),
            (Format::Text, &Ok(status)) => *out += &self.text(&findings, &common(), status),
            (Format::Text, Err(_)) => {}
        }
        status.map(|status| Outcome::answered_if(status == Status::Solved))
    }

    fn findings(&self, entry: &Entry, givens: &Grid, solution: &Grid) -> Findings {
        let is_game =
            entry.entries.count() > 0 || matches!(self.reveal, Reveal::Hint | Reveal::Nudge);
        Findings {
            solution: (self.reveal == Reveal::Solution).then(|| entry.spell(solution)),
            game: is_game.then(|| self.reading(entry, givens, Status::Solved)),
            rating: self.rate.then(|| rating(entry.layout(), givens)).flatten(),
            steps: self
                .explain
                .then(|| explain_in(entry.layout(), givens, &entry.entries))
                .flatten(),
        }
    }

    fn reading(&self, entry: &Entry, givens: &Grid, status: Status) -> Reading {
        let mut reading = entry.reading(givens, status);
        reading.restrict(self.reveal);
        reading
    }

    fn text(&self, findings: &Findings, common: &Common, status: Status) -> String {
        let entry = common.entry;
        let Ok(givens) = &entry.grid else { return String::new() };
        let reading = findings.game.clone().unwrap_or_else(|| self.reading(entry, givens, status));
        let is_played = reading.entries.count() > 0;
        let mut boards = Vec::new();
        boards.extend((is_played || reading.solution.is_none()).then(|| Board::as_read(&reading)));
        boards.extend(reading.solution.map(|_| Board::solved(&reading)));

        let mut lines = Vec::from_iter(is_played.then(|| describe::ENTRY_LEGEND.to_owned()));
        lines.extend(remarks(&reading, self.reveal));
        lines.extend(entry.unknown_rules_remark());
        lines.extend(findings.rating.map(describe::difficulty));
        if self.rate && !entry.layout().is_classic() {
            lines.push("Only classic puzzles are rated.".into());
        }
        lines.extend(findings.numbered_steps());
        if !matches!(status, Status::Solved | Status::UnknownRules) && entry.layout().is_classic() {
            lines.push("`sudolens check` suggests which cell is wrong.".into());
        }
        let (title, finding) = (common.title(), finding(&reading));
        format!("{title}: {finding}\n{}{}", board::draw(&boards), describe::indented(&lines))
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
        *out += self
            .solution
            .as_deref()
            .unwrap_or(status.as_ref().map_or("error", |status| status.name()));
        *out += &fields::line_ending(self.rating, self.nudge());
        out.extend(self.numbered_steps().map(|step| format!("\t{step}")));
        out.push('\n');
    }

    fn json(&self, common: Common) -> String {
        json_line(&Json {
            solution: self.solution.as_deref(),
            hint: self.game.as_ref().and_then(|game| game.hint.as_ref()),
            nudge: self.nudge(),
            entries: entries(common.entry),
            mistakes: self.mistakes(),
            finished: self.game.as_ref().is_some_and(Reading::is_finished),
            rating: self.rating,
            steps: self.steps.as_deref(),
            common,
        })
    }

    fn csv(&self, common: &Common) -> String {
        let own = [
            describe::or_blank(self.solution.as_ref()),
            self.game.iter().flat_map(next_step).join(" "),
        ];
        let [rating, difficulty, hardest] = fields::rating(self.rating);
        let entries = describe::or_blank(entries(common.entry));
        let (mistakes, steps) = (Cell::list(self.mistakes()), self.numbered_steps().join(" "));
        common.csv(&own, &[entries, mistakes, rating, difficulty, hardest, steps])
    }
}

fn entries(entry: &Entry) -> Option<String> {
    entry.grid.is_ok().then(|| entry.spell(&entry.entries))
}
