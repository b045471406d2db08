//! The record of `check`, in each format.

use itertools::Itertools;

use super::columns;
use crate::check::{CheckRecord, Input, Witness};
use crate::cli::args::Format;
use crate::cli::board::{self, Board, Mark};
use crate::cli::describe;
use crate::cli::escape::json_line;
use crate::cli::failure::Outcome;
use crate::compare::{Comparison, Verdict};
use crate::present::{content, headline};
use crate::puzzle::{Cell, Grid, Layout, MIN_CLUES};
use crate::{Edit, Status, Suspect};

const SUSPECTS_IN_TEXT: usize = 3;

pub fn header() -> Vec<&'static str> {
    let own = ["suspects", "undetermined", "differences", "error", "name", "unknown", "verdict"];
    columns::header(&own, &[])
}

/// With a message for stderr, if the format would not show what is wrong.
pub fn outcome(record: &CheckRecord, format: Format) -> (Outcome, Option<String>) {
    let summary = &record.summary;
    let unread = summary.answer_error.as_ref().filter(|_| format != Format::Text);
    match &summary.error {
        Some(error) => (Outcome::Failed, Some(error.message.clone())),
        None => (
            Outcome::answered_if(record.is_right()),
            unread.map(|it| format!("the stated answer cannot be read: {it}")),
        ),
    }
}

pub fn render(input: &Input, record: &CheckRecord, format: Format) -> String {
    let summary = &record.summary;
    match (format, input.grid().zip(summary.layout.as_deref())) {
        (Format::Json, _) => json_line(record),
        (Format::Csv, _) => csv(input, record),
        (Format::Line, _) => match record.verdict() {
            Some(verdict @ (Verdict::Differs | Verdict::Incomplete)) => {
                format!("{}\n", verdict.name())
            }
            _ if summary.has_wrong_answer() && matches!(summary.status, "solved" | "valid") => {
                "wrong_answer\n".into()
            }
            _ => format!("{}\n", summary.status),
        },
        (Format::Text, Some((grid, layout))) if summary.error.is_none() => {
            let lines = describe::indented(&remarks(record, layout, &grid.givens));
            format!("{}: {}{lines}", columns::title(input), text(record, layout, &grid.givens))
        }
        (Format::Text, _) => String::new(),
    }
}

fn csv(input: &Input, record: &CheckRecord) -> String {
    let summary = &record.summary;
    let compared = record.comparison.filter(|_| summary.error.is_none());
    let own = [
        record.suspects.iter().map(suggestion).join(". "),
        Cell::list(&record.undetermined),
        compared.map(Comparison::remarks).unwrap_or_default().join(" "),
        columns::error(summary),
        describe::or_blank(summary.name),
        Cell::list(summary.unknown),
        describe::or_blank(record.verdict().map(Verdict::name)),
    ];
    columns::csv(input, summary, &own, &[])
}

/// The headline and the board.
fn text(record: &CheckRecord, layout: &Layout, givens: &Grid) -> String {
    let summary = &record.summary;
    let mut board = Board::of(layout, givens);
    board.mark(record.undetermined.iter().chain(summary.unknown).copied(), Mark::Doubt);
    let conflicts = summary.conflicts.iter().flat_map(|conflict| conflict.cells.clone());
    let differences = record.comparison.iter().flat_map(|comparison| &comparison.differences);
    board.mark(conflicts.chain(differences.map(|difference| difference.cell)), Mark::Fault);
    let headline = match record.status {
        None if !layout.rules().is_empty() => "valid: no rule is broken",
        None => "valid: no digit twice in a row, column or box",
        Some(Status::NoSolution) if summary.valid == Some(false) => {
            "not valid: its regions or cages cannot be right"
        }
        Some(Status::NoSolution) => "valid, but not solvable",
        Some(Status::Solved) => "proper: valid, with exactly one solution",
        Some(Status::Uncertain) => "uncertain: its scan could not vouch for this reading",
        Some(Status::UnknownRules) => "not fully checked: it has rules that sudolens does not know",
        Some(Status::MultipleSolutions) => {
            "valid and solvable, but not proper: it has several solutions"
        }
        Some(other) => headline(other),
    };
    let compared = match record.verdict() {
        Some(Verdict::Differs) => "differs from its photo; ",
        Some(Verdict::Incomplete) => "lacks digits of its photo; ",
        _ => "",
    };
    let answer = if summary.has_wrong_answer() { "its answer is not right; " } else { "" };
    format!("{compared}{answer}{}{headline}\n{}", describe::kind_of(layout), board::draw(&[board]))
}

pub fn remarks(record: &CheckRecord, layout: &Layout, givens: &Grid) -> Vec<String> {
    let summary = &record.summary;
    let mut lines: Vec<String> = record.comparison.iter().flat_map(|it| it.remarks()).collect();
    lines.extend(summary.breaches.iter().cloned().chain(columns::remarks(summary)));
    lines.extend(summary.unknown.iter().map(|&cell| {
        let resolved = record.resolved.iter().find(|resolved| resolved.cell == cell);
        match resolved.map(|it| (it.by, content(it.digit, layout.symbols()))) {
            Some((Witness::Photo, digit)) => format!("Unread {cell} is {digit} in the photo."),
            Some((Witness::Rules, digit)) => {
                format!("Unread {cell} is {digit} by the rules, or empty.")
            }
            None => format!("Unread {cell} is unknown."),
        }
    }));
    let is_improper = !matches!(record.status, None | Some(Status::Solved | Status::UnknownRules));
    if is_improper && !layout.is_classic() {
        lines.push("Likely misreadings are suggested only for classic puzzles.".into());
    } else if is_improper && givens.count() < MIN_CLUES {
        let clues = describe::counted(givens.count(), "clue");
        lines.push(format!("With {clues} it cannot be proper: that takes at least {MIN_CLUES}."));
    }
    if !record.undetermined.is_empty() {
        lines.push(format!("Undetermined: {}.", Cell::list(&record.undetermined)));
    }
    // The photo says what is wrong, where the rules can only guess.
    let is_explained = matches!(record.verdict(), Some(Verdict::Differs | Verdict::Incomplete));
    if !record.suspects.is_empty() && !is_explained {
        lines.push("It would have exactly one solution if, likeliest first:".into());
        let likeliest = record.suspects.iter().take(SUSPECTS_IN_TEXT);
        lines.extend(likeliest.map(|suspect| format!("  {}", suggestion(suspect))));
    }
    lines
}

fn suggestion(suspect: &Suspect) -> String {
    let words = |Edit { cell, seen, likely, .. }| {
        format!("{cell} is {}, not {}", describe::content(likely), describe::content(seen))
    };
    std::iter::once(suspect.edit).chain(suspect.with).map(words).join(", and ")
}
