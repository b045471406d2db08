//! `check`'s diagnosis of one puzzle.

use serde::Serialize;

use super::Entry;
use super::against::{Comparison, Verdict};
use super::common::Common;
use crate::cli::args::Format;
use crate::cli::board::{self, Board, Mark};
use crate::cli::describe;
use crate::cli::escape::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::present::{content, headline};
use crate::puzzle::{Cell, Digit, MIN_CLUES};
use crate::solve::{Solutions, solve_in, undetermined_in};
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
    "name",
    "unknown",
    "verdict",
];
const VALID: &str = "valid";
const SUSPECTS_IN_TEXT: usize = 3;

pub struct Task {
    pub format: Format,
    pub rules_only: bool,
}

#[derive(Serialize)]
pub struct Checked<'a> {
    #[serde(flatten)]
    pub common: Common<'a>,
    suspects: Vec<Suspect>,
    undetermined: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    resolved: Vec<Resolved>,
    #[serde(flatten)]
    comparison: Option<&'a Comparison>,
    /// `None` for a valid grid that was not to be solved, and for an error.
    #[serde(skip)]
    status: Option<Status>,
}

/// What belongs in a cell that the OCR could not read.
#[derive(Serialize)]
struct Resolved {
    cell: Cell,
    digit: Option<Digit>,
    by: Witness,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Witness {
    Photo,
    Rules,
}

impl Task {
    pub fn answer(&self, entry: &Entry, out: &mut String) -> Result<Outcome, Failure> {
        let checked = Checked::new(entry, self, None, None);
        *out += &checked.render(self.format);
        checked.outcome()
    }
}

impl<'a> Checked<'a> {
    /// `failure` is why the entry could not be compared with its picture.
    pub fn new(
        entry: &'a Entry,
        task: &Task,
        comparison: Option<&'a Comparison>,
        failure: Option<Failure>,
    ) -> Self {
        let grid = failure.map_or_else(|| entry.grid.clone(), Err);
        let (layout, givens) = (entry.layout(), grid.as_ref().ok());
        let solutions = givens.filter(|_| !task.rules_only).map(|givens| solve_in(layout, givens));
        let mut common = Common::new(entry, grid.as_ref().map(|_| VALID).map_err(Clone::clone));
        let status = givens.and_then(|givens| match &solutions {
            Some(solutions) => Some(entry.status(givens, solutions)),
            None => (common.valid == Some(false)).then_some(Status::Conflict),
        });
        common.status = status.map_or(common.status, Status::name);
        let solutions = solutions.and_then(Result::ok);
        let is_improper = solutions.is_some_and(|solutions| solutions.unique().is_none());
        let needs_diagnosis =
            is_improper && status != Some(Status::UnknownRules) && task.format != Format::Line;
        let to_diagnose = givens.filter(|_| needs_diagnosis);
        let undetermined =
            to_diagnose.map(|givens| undetermined_in(layout, givens)).unwrap_or_default();

        let resolve = |&cell: &Cell| {
            let mut seen = comparison.iter().flat_map(|comparison| &comparison.unknown);
            match (seen.find(|seen| seen.0 == cell), solutions) {
                (Some(&(_, digit)), _) => Some(Resolved { cell, digit, by: Witness::Photo }),
                (None, Some(Solutions::Several(..)))
                    if !needs_diagnosis || !layout.is_classic() =>
                {
                    None
                }
                (None, Some(Solutions::One(solution) | Solutions::Several(solution, _))) => {
                    let resolved = Resolved { cell, digit: solution[cell], by: Witness::Rules };
                    (!undetermined.contains(&cell)).then_some(resolved)
                }
                _ => None,
            }
        };
        Self {
            resolved: entry.unknown.iter().filter_map(resolve).collect(),
            suspects: to_diagnose.filter(|_| layout.is_classic()).map(suspects).unwrap_or_default(),
            undetermined,
            common,
            comparison,
            status,
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        self.comparison.map(|comparison| comparison.verdict)
    }

    pub fn outcome(&self) -> Result<Outcome, Failure> {
        let is_right = matches!(self.status, None | Some(Status::Solved))
            && matches!(self.verdict(), None | Some(Verdict::Agrees));
        self.common.error.clone().map_or(Ok(Outcome::answered_if(is_right)), Err)
    }

    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Json => json_line(self),
            Format::Csv => self.csv(),
            Format::Line if self.verdict() == Some(Verdict::Differs) => "differs\n".into(),
            Format::Line => format!("{}\n", self.common.status),
            Format::Text if self.common.error.is_some() => String::new(),
            Format::Text => self.text(),
        }
    }

    fn csv(&self) -> String {
        let suspects: Vec<String> = self.suspects.iter().map(suggestion).collect();
        let compared = self.comparison.filter(|_| self.common.error.is_none());
        let differences = compared.map(Comparison::remarks).unwrap_or_default();
        self.common.csv(
            &[suspects.join(". "), Cell::list(&self.undetermined), differences.join(" ")],
            &[
                describe::or_blank(self.common.name),
                Cell::list(self.common.unknown),
                describe::or_blank(self.verdict().map(Verdict::name)),
            ],
        )
    }

    fn text(&self) -> String {
        let layout = self.common.entry.layout();
        let Ok(givens) = &self.common.entry.grid else { return String::new() };
        let mut board = Board::of(layout, givens);
        board.mark(self.undetermined.iter().chain(self.common.unknown).copied(), Mark::Doubt);
        let conflicts = self.common.conflicts.iter().flat_map(|conflict| conflict.cells.clone());
        let differences = self.comparison.iter().flat_map(|comparison| &comparison.differences);
        board.mark(conflicts.chain(differences.map(|difference| difference.cell)), Mark::Fault);
        let headline = match self.status {
            None if !layout.rules().is_empty() => "valid: no rule is broken",
            Some(Status::NoSolution) if self.common.valid == Some(false) => {
                "not valid: its regions or cages cannot be right"
            }
            None => "valid: no digit twice in a row, column or box",
            Some(Status::Solved) => "proper: valid, with exactly one solution",
            Some(Status::Uncertain) => "uncertain: its scan could not vouch for this reading",
            Some(Status::MultipleSolutions) => {
                "valid and solvable, but not proper: it has several solutions"
            }
            Some(Status::NoSolution) => "valid, but not solvable",
            Some(other) => headline(other),
        };
        let differs =
            if self.verdict() == Some(Verdict::Differs) { "differs from its photo; " } else { "" };
        format!(
            "{}: {differs}{}{headline}\n{}{}",
            self.common.title(),
            describe::kind_of(layout),
            board::draw(&[board]),
            describe::indented(&self.remarks())
        )
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.comparison.iter().flat_map(|it| it.remarks()).collect();
        let (entry, layout) = (self.common.entry, self.common.entry.layout());
        lines.extend(entry.breaches().into_iter().chain(entry.unknown_rules_remark()));
        lines.extend(self.common.unknown.iter().map(|&cell| {
            let resolved = self.resolved.iter().find(|resolved| resolved.cell == cell);
            match resolved.map(|resolved| (resolved.by, content(resolved.digit, layout.symbols())))
            {
                Some((Witness::Photo, digit)) => format!("Unread {cell} is {digit} in the photo."),
                Some((Witness::Rules, digit)) => {
                    format!("Unread {cell} is {digit} by the rules, or empty.")
                }
                None => format!("Unread {cell} is unknown."),
            }
        }));
        let count = entry.grid.as_ref().map_or(0, |givens| givens.count());
        if layout.is_classic()
            && self.status.is_some_and(|it| it != Status::UnknownRules)
            && count < MIN_CLUES
        {
            let clues = describe::counted(count, "clue");
            lines.push(format!(
                "With {clues} it cannot be proper: that takes at least {MIN_CLUES}."
            ));
        }
        if !self.undetermined.is_empty() {
            lines.push(format!("Undetermined: {}.", Cell::list(&self.undetermined)));
        }
        if !layout.is_classic() && self.status.is_some_and(|it| it != Status::Solved) {
            lines.push("Likely misreadings are suggested only for classic puzzles.".into());
        }
        // The photo says what is wrong, where the rules can only guess.
        if !self.suspects.is_empty() && self.verdict() != Some(Verdict::Differs) {
            lines.push("It would have exactly one solution if, likeliest first:".into());
            let likeliest = self.suspects.iter().take(SUSPECTS_IN_TEXT);
            lines.extend(likeliest.map(|suspect| format!("  {}", suggestion(suspect))));
        }
        lines
    }
}

fn suggestion(suspect: &Suspect) -> String {
    let words = |Edit { cell, seen, likely, .. }| {
        format!("{cell} is {}, not {}", describe::content(likely), describe::content(seen))
    };
    std::iter::once(suspect.edit).chain(suspect.with).map(words).collect::<Vec<_>>().join(", and ")
}
