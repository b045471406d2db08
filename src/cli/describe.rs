//! Readings in words: what was found, and what to do next.

use super::board::{self, Board, Mark};
use crate::puzzle::{Cell, Digit, MIN_CLUES};
use crate::solve::Hint;
use crate::{Kind, Reading, Reveal, ScannedGrid, Status};

/// Below this many pixels a cell, coming closer helps more than anything else.
const SMALL_PITCH: f32 = 18.0;
/// With more doubtful cells than this, the picture is at fault and not some one cell.
const MANY_DOUBTS: usize = 6;

pub const NO_GRID_ADVICE: &str = "Get the whole grid into the picture, in focus and evenly lit.";

pub fn content(content: Option<Digit>) -> String {
    content.map_or_else(|| "empty".into(), |digit| digit.to_string())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn headline(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Uncertain => "uncertain: rival readings give different answers",
        Status::Conflict => "not valid: the givens break the rules",
        Status::NoSolution => "no solution, though no rule is broken",
        Status::MultipleSolutions => "several solutions",
    }
}

pub fn hint(hint: &Hint) -> Vec<String> {
    let reasons = hint.steps.iter().map(|step| &step.because).chain([&hint.because]);
    reasons
        .enumerate()
        .map(|(index, reason)| format!("{} {reason}", if index == 0 { "Hint:" } else { "Then:" }))
        .collect()
}

pub fn indented(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["  ", line, "\n"]).collect()
}

/// What is wrong with the picture itself, if the grid is not solved and that is why.
pub fn picture_fault(grid: &ScannedGrid) -> Option<&'static str> {
    if grid.reading.status == Status::Solved {
        None
    } else if grid.placement().cell_side() < SMALL_PITCH {
        Some("The grid is too small to read: move closer.")
    } else {
        (grid.reading.doubtful.len() > MANY_DOUBTS)
            .then_some("The digits are too blurred or dim: hold still, in more light.")
    }
}

/// How the player is doing. Says nothing if that is not to be revealed.
pub fn progress(reading: &Reading, reveal: Reveal) -> Option<String> {
    let entries = reading.entries.count();
    if reveal == Reveal::None || reading.status != Status::Solved || entries == 0 {
        None
    } else if reading.is_finished() {
        Some("Finished, and all correct.".into())
    } else if reading.mistakes.is_empty() {
        Some("No mistakes so far.".into())
    } else {
        Some(format!(
            "{}: {}.",
            counted(reading.mistakes.len(), "mistake"),
            Cell::list(&reading.mistakes)
        ))
    }
}

/// The boards and the remarks for one grid.
pub fn grid(grid: &ScannedGrid, reveal: Reveal) -> String {
    let reading = &grid.reading;
    let mut read = Board::new(&reading.givens, &reading.entries, Mark::Entry);
    read.mark(
        reading.corrected.iter().map(|c| c.cell).chain(reading.doubtful.iter().copied()),
        Mark::Doubt,
    );
    reading.hint.iter().for_each(|hint| read.show_hint(hint));
    read.mark(
        reading.conflicts.iter().flat_map(|c| &c.cells).chain(&reading.mistakes).copied(),
        Mark::Fault,
    );
    let solution =
        reading.solution.filter(|_| reading.kind == Kind::Puzzle && !reading.is_finished());
    let solved = solution.map(|solution| Board::new(&reading.givens, &solution, Mark::Solved));
    board::draw(&[read].into_iter().chain(solved).collect::<Vec<_>>())
        + &indented(&remarks(grid, reveal))
}

fn remarks(grid: &ScannedGrid, reveal: Reveal) -> Vec<String> {
    let reading = &grid.reading;
    let mut lines: Vec<String> = reading.conflicts.iter().map(ToString::to_string).collect();
    lines.extend(reading.corrected.iter().map(|fix| {
        format!(
            "Corrected {}: it looked {}, but the rules need it {}.",
            fix.cell,
            content(fix.seen),
            content(fix.used)
        )
    }));
    if reading.entries.count() > 0 {
        lines.push("The player's digits are marked with '.".into());
    }
    lines.extend(progress(reading, reveal));
    lines.extend(reading.hint.iter().flat_map(hint));
    if reading.kind == Kind::Puzzle {
        lines.extend(picture_fault(grid).map(String::from).or_else(|| next_step(reading)));
    }
    lines
}

fn next_step(reading: &Reading) -> Option<String> {
    let example =
        |cell: &Cell| format!("--set {cell}={}", reading.givens[*cell].map_or(7, Digit::get));
    Some(match (reading.status, reading.doubtful.first()) {
        (Status::Solved, None) => return None,
        (Status::Solved, Some(_)) => format!("Hard to read, so worth a look: {}.", Cell::list(&reading.doubtful)),
        (_, Some(first)) => format!("Check {} on the page, and state what is there, as in {}.", Cell::list(&reading.doubtful), example(first)),
        (Status::MultipleSolutions, None) if reading.givens.count() < MIN_CLUES => format!("A proper puzzle has at least {MIN_CLUES} givens. Is part of it covered?"),
        (Status::MultipleSolutions, None) => "A clue may be covered or cut off. If so, add it, as in --set r3c4=7.".into(),
        (_, None) => "Every digit was clear, so it may be a misprint. If one is misread, say so, as in --set r3c4=7.".into(),
    })
}
