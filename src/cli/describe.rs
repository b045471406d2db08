//! Readings in words, with the flags that act on the advice.

use itertools::Itertools;

use super::board::{self, Board};
use crate::present::{self, Advice, GridRecord, layout_name, remarks};
use crate::puzzle::text::{self, Site};
use crate::puzzle::{Cell, Digit, Layout, Puzzle, Rule};
use crate::solve::Rating;
use crate::{Kind, Reading, Reveal, Status};

pub const ENTRY_LEGEND: &str = "The player's digits are marked with '.";

pub fn difficulty(rating: Rating) -> String {
    format!("Difficulty: {rating}.")
}

/// A cell of a classic grid.
pub fn content(digit: Option<Digit>) -> String {
    present::content(digit, Layout::classic().symbols())
}

/// What comes before a headline: `6×6 killer, `, or nothing for a classic grid.
pub fn kind_of(layout: &Layout) -> String {
    if layout.is_classic() { String::new() } else { format!("{}, ", layout_name(layout)) }
}

/// Opens a puzzle on a site that takes its kind, if there is one.
pub fn link(puzzle: &Puzzle) -> Option<String> {
    let mut sites = [Site::SudokuCoach, Site::SudokuPad].into_iter();
    sites.find_map(|site| text::link(puzzle, site).ok())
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
    let layout = reading.layout();
    let stated = |cell: Cell, digit: Option<Digit>| {
        format!("{cell}={}", digit.map_or(".".into(), |digit| layout.symbols().name(digit)))
    };
    // The 7 of a classic grid, or the last digit of a smaller one.
    let any_given = format!(
        "r3c4={}",
        layout
            .size()
            .digits()
            .take(7)
            .last()
            .map(|digit| layout.symbols().name(digit))
            .unwrap_or_default()
    );
    let flags = match advice {
        Advice::CheckCells { cells } => {
            let given = cells.iter().find(|&&cell| reading.entries[cell].is_none());
            let example = given.map_or(any_given, |&at| stated(at, reading.givens[at]));
            match reading.status {
                Status::Uncertain => format!("--set {example}, or --confirm if all is right"),
                Status::NoSolution => {
                    format!("--set {example}, or --enter {example} if it is yours")
                }
                _ => format!("--set {example}"),
            }
        }
        Advice::CheckLayout { cells } => layout_flags(layout, cells),
        Advice::Misprint | Advice::Undecided
            if layout.has(Rule::Killer) || layout.has(Rule::Jigsaw) =>
        {
            format!("--set {any_given} or {}", layout_flags(layout, &[]))
        }
        Advice::CoveredClue | Advice::Misprint | Advice::Undecided => format!("--set {any_given}"),
        &Advice::MeantEntry { cell, digit, .. } => format!("--enter {}", stated(cell, digit)),
        &Advice::MeantGiven { cell, digit, .. } => format!("--set {}", stated(cell, digit)),
        _ => return advice.to_string(),
    };
    format!("{}, as in {flags}.", advice.to_string().trim_end_matches('.'))
}

/// The flags that would state the layout as it was read, near these cells, to be edited.
fn layout_flags(layout: &Layout, cells: &[Cell]) -> String {
    let cage = cells.iter().find_map(|&cell| layout.cage_of(cell)).or(layout.cages().first());
    let cage = cage.map(|cage| {
        let (sum, cells) = (cage.sum, &cage.cells);
        format!("--sum {}={sum} or --cage {sum}={}", cells[0], cells.iter().join(","))
    });
    let regions = (layout.has(Rule::Jigsaw) || cage.is_none()).then(|| {
        let letters = layout.regions().to_string().chars().collect_vec();
        let mut rows = letters.chunks(layout.size().side()).map(String::from_iter);
        format!("--regions \"{}\"", rows.join(" "))
    });
    cage.into_iter().chain(regions).join(" or ")
}
