//! The record of `solve`, in each format.

use std::fmt::Write;

use itertools::Itertools;

use super::columns;
use crate::Status;
use crate::check::{Request, SolveRecord};
use crate::cli::args::Format;
use crate::cli::board::{self, Board};
use crate::cli::escape::json_line;
use crate::cli::failure::Outcome;
use crate::cli::{describe, fields};
use crate::present::{finding, next_step, remarks, step_sentence};
use crate::puzzle::Cell;

pub fn header() -> Vec<&'static str> {
    let own = [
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
    columns::header(&own, &["mark_mistakes", "link"])
}

/// With a message for stderr, if the format would not show what is wrong.
pub fn outcome(record: &SolveRecord, format: Format) -> (Outcome, Option<String>) {
    match &record.status {
        Err(error) => (Outcome::Failed, Some(error.message.clone())),
        Ok(_) if record.has_wrong_answer() => {
            let is_shown =
                format == Format::Json || format == Format::Text && record.link.is_none();
            let remark = record.summary().remarks().pop().filter(|_| !is_shown);
            (Outcome::Unanswered, remark.map(|it| format!("puzzle {}: {it}", record.input.index)))
        }
        Ok(status) => (Outcome::answered_if(*status == Status::Solved), None),
    }
}

pub fn render(record: &SolveRecord, request: Request, format: Format, out: &mut String) {
    match (format, &record.link) {
        (Format::Json, _) => *out += &json_line(record),
        (Format::Csv, _) => *out += &csv(record),
        (_, Some(link)) => out.extend([link, "\n"]),
        (Format::Line, None) => line(record, out),
        (Format::Text, None) => out.extend(text(record, request)),
    }
}

fn numbered_steps(record: &SolveRecord) -> impl Iterator<Item = String> {
    let steps = (1..).zip(record.steps.iter().flatten());
    steps.map(|(number, step)| format!("{number}. {}", step_sentence(step)))
}

fn line(record: &SolveRecord, out: &mut String) {
    match record.solution.as_ref().zip(record.input.grid()) {
        // It is the quicker way for a list of millions.
        Some((solution, grid)) if grid.layout.symbols().are_numbers() => {
            _ = write!(out, "{solution}")
        }
        Some((solution, grid)) => *out += &grid.layout.symbols().spell(solution),
        None => *out += record.status.as_ref().map_or("error", |status| status.name()),
    }
    *out += &fields::line_ending(record.rating, record.nudge());
    out.extend(numbered_steps(record).map(|step| format!("\t{step}")));
    out.push('\n');
}

fn csv(record: &SolveRecord) -> String {
    let (input, summary) = (record.input, record.summary());
    let [rating, difficulty, hardest] = fields::rating(record.rating);
    let own = [
        columns::grid(input, record.solution.as_ref()),
        record.game.as_deref().into_iter().flat_map(next_step).join(" "),
        columns::error(&summary),
        columns::grid(input, record.entries()),
        Cell::list(record.mistakes()),
        rating,
        difficulty,
        hardest,
        numbered_steps(record).join(" "),
    ];
    let newest = [Cell::list(record.mark_mistakes()), describe::or_blank(record.link.as_ref())];
    columns::csv(input, &summary, &own, &newest)
}

fn text(record: &SolveRecord, request: Request) -> Option<String> {
    let reading = record.reading()?;
    let (is_played, is_classic) = (reading.entries.count() > 0, reading.layout().is_classic());
    let mut boards = Vec::new();
    boards.extend((is_played || reading.solution.is_none()).then(|| Board::as_read(&reading)));
    boards.extend(reading.solution.map(|_| Board::solved(&reading)));

    let mut lines = Vec::from_iter(is_played.then(|| describe::ENTRY_LEGEND.to_owned()));
    lines.extend(remarks(&reading, request.reveal));
    lines.extend(columns::remarks(&record.summary()));
    lines.extend(record.rating.map(describe::difficulty));
    if request.rate && !is_classic {
        lines.push("Only classic puzzles are rated.".into());
    }
    lines.extend(numbered_steps(record));
    if !matches!(reading.status, Status::Solved | Status::UnknownRules) && is_classic {
        lines.push("`sudolens check` suggests which cell is wrong.".into());
    }
    let (title, finding) = (columns::title(record.input), finding(&reading));
    Some(format!("{title}: {finding}\n{}{}", board::draw(&boards), describe::indented(&lines)))
}
