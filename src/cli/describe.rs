//! Readings in words, with the flags that act on the advice.

use super::board::{self, Board};
use crate::present::{Advice, GridRecord, remarks};
use crate::puzzle::{Cell, Digit};
use crate::solve::Rating;
use crate::{Kind, Reading, Reveal, Status};

pub const ENTRY_LEGEND: &str = "The player's digits are marked with '.";

pub fn difficulty(rating: Rating) -> String {
    format!("Difficulty: {rating}.")
}

pub fn content(content: Option<Digit>) -> String {
    content.map_or_else(|| "empty".into(), |digit| digit.to_string())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn indented(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["  ", line, "\n"]).collect()
}

/// The boards and the remarks for one grid.
pub fn grid(grid: &GridRecord, reveal: Reveal) -> String {
    let reading = &grid.reading;
    let has_answer =
        reading.solution.is_some() && reading.kind == Kind::Puzzle && !reading.is_finished();
    let mut boards = vec![Board::as_read(reading)];
    boards.extend(has_answer.then(|| Board::solved(reading)));

    let mut lines = remarks(reading, reveal);
    if reading.entries.count() > 0 {
        lines.insert(0, ENTRY_LEGEND.into());
    }
    lines.extend(grid.rating.map(difficulty));
    lines.extend(Advice::for_grid(grid).map(|advice| with_flags(&advice, reading)));
    board::draw(&boards) + &indented(&lines)
}

/// The advice, and how to follow it from the command line.
pub fn with_flags(advice: &Advice, reading: &Reading) -> String {
    let stated = |cell: Cell, digit: Option<Digit>| {
        format!("{cell}={}", digit.map_or(".".into(), |digit| digit.to_string()))
    };
    let flags = match advice {
        Advice::CheckCells { cells } => {
            let given = cells.iter().find(|&&cell| reading.entries[cell].is_none());
            let example = given.map_or("r3c4=7".into(), |&at| stated(at, reading.givens[at]));
            match reading.status {
                Status::Uncertain => format!("--set {example}, or --confirm if all is right"),
                _ => format!("--set {example}"),
            }
        }
        Advice::CoveredClue | Advice::Misprint => "--set r3c4=7".into(),
        &Advice::MeantEntry { cell, digit } => format!("--enter {}", stated(cell, digit)),
        &Advice::MeantGiven { cell, digit } => format!("--set {}", stated(cell, digit)),
        _ => return advice.to_string(),
    };
    format!("{}, as in {flags}.", advice.to_string().trim_end_matches('.'))
}
