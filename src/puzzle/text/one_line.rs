//! A whole puzzle on one line, perhaps among other fields or inside a URL.

use super::TextError;
use super::error::counted;
use super::lines::Line;
use super::symbol::{self, Content};
use crate::puzzle::Grid;

/// A word of this many cells is no row and no title, so it was meant as a puzzle.
const MEANT_AS_PUZZLE: usize = 40;

/// A fault, with the characters that come before it.
pub type Fault = (usize, String);

/// The commonest case: digits and dots from the start, then nothing or a comment.
pub fn plain_prefix(text: &str) -> Option<Grid> {
    let (cells, rest) = text.as_bytes().split_first_chunk()?;
    let ends = matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';' | b':'));
    Grid::from_ascii(cells).filter(|_| ends)
}

/// Text that must be a puzzle, such as a CSV field or a JSON string.
pub fn exactly(text: &str) -> Result<Grid, Fault> {
    if let Some(grid) =
        plain_prefix(text).or_else(|| spaces_as_blanks(text)).or_else(|| spread(text))
    {
        return Ok(grid);
    }
    let trimmed = text.trim().trim_start_matches(['\'', '=']).trim_matches('"');
    if is_scientific(trimmed) {
        return Err((0, scientific_complaint(trimmed)));
    }
    let mut cells = Vec::new();
    for (before, character) in trimmed.chars().enumerate().filter(|(_, c)| !c.is_whitespace()) {
        let complaint = || (before, symbol::complaint(&character.to_string()));
        cells.push(symbol::content(character).ok_or_else(complaint)?);
    }
    symbol::grid(&cells).ok_or_else(|| {
        let is_number = cells.len() < 81
            && trimmed.starts_with(|c| matches!(c, '1'..='9'))
            && trimmed.bytes().all(|b| b.is_ascii_digit());
        let cause = if is_number { "; a spreadsheet may have dropped leading zeros" } else { "" };
        (0, format!("{} where a puzzle has 81{cause}", counted(cells.len(), "cell")))
    })
}

/// The puzzles on a line of unknown purpose. A full grid beside a puzzle is its solution.
pub fn find(line: Line<'_>) -> Vec<Result<Grid, TextError>> {
    if let Some(grid) = spaces_as_blanks(line.text) {
        return vec![Ok(grid)];
    }
    let is_break = |c: char| c.is_whitespace() || ",;:\"'=/?&#|()[]<>".contains(symbol::plain(c));
    let words =
        line.text.split(is_break).filter(|word| is_meant_as_puzzle(word) || is_scientific(word));
    let mut puzzles = Vec::new();
    for word in words {
        match exactly(word) {
            Ok(grid) => puzzles.push(Ok(grid)),
            // After a puzzle, anything else is a comment.
            Err(_) if !puzzles.is_empty() => {}
            Err((before, cause)) => puzzles.push(Err(TextError::malformed(
                line.number,
                line.column_of(word) + before,
                cause,
            ))),
        }
    }
    let is_full =
        |puzzle: &Result<Grid, TextError>| puzzle.as_ref().is_ok_and(|grid| grid.count() == 81);
    if puzzles.iter().all(is_full) {
        puzzles.truncate(1);
    } else {
        puzzles.retain(|puzzle| !is_full(puzzle));
    }
    if puzzles.is_empty() { spread(line.text).map(Ok).into_iter().collect() } else { puzzles }
}

fn is_meant_as_puzzle(word: &str) -> bool {
    let is_cell = |&c: &char| symbol::content(c).is_some() || symbol::lookalike(c).is_some();
    let cells = word.chars().filter(is_cell).count();
    let has_digits = word.chars().any(|c| symbol::plain(c).is_ascii_digit());
    // Without a digit it is a rule across the page, unless it is just an empty grid.
    (has_digits || word == ".".repeat(81))
        && cells >= MEANT_AS_PUZZLE
        && cells * 10 >= word.chars().count() * 8
}

/// What a spreadsheet makes of 81 digits, such as `4.3E+80`.
fn is_scientific(word: &str) -> bool {
    let exponent = word.split_once(['e', 'E']).and_then(|(_, power)| power.parse::<u32>().ok());
    exponent.is_some_and(|power| (40..=81).contains(&power))
        && word.replace(',', ".").parse::<f64>().is_ok()
}

fn scientific_complaint(word: &str) -> String {
    let shown: String = word.chars().take(24).collect();
    format!(
        "a spreadsheet has rounded the puzzle to {shown}; export it again with the column formatted as text"
    )
}

fn spaces_as_blanks(text: &str) -> Option<Grid> {
    // A row of widely spaced digits can be 81 wide too, but has nine digits at most.
    let is_puzzle =
        text.len() == 81 && text.bytes().filter(|b| matches!(b, b'1'..=b'9')).count() > 9;
    let only_spaces = text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'));
    let is_pencil_marks = text.split_whitespace().count() == 9;
    (is_puzzle && only_spaces && !is_pencil_marks).then(|| text.replace(' ', ".").parse().ok())?
}

/// 81 cells with something between them, or between groups of them.
fn spread(text: &str) -> Option<Grid> {
    if let Some(delimiter) = super::delimiter(text).map(char::from) {
        let fields: Option<Vec<Content>> =
            text.split(delimiter).take(83).map(symbol::field).collect();
        if let Some(mut cells) = fields {
            if cells.len() == 82 && text.ends_with(delimiter) {
                cells.pop();
            }
            if let Some(grid) =
                symbol::grid(&cells).filter(|grid| grid.count() > 9 || text.contains('0'))
            {
                return Some(grid);
            }
        }
    }
    let marks = text.chars().filter(|&c| !c.is_whitespace() && !"/|,".contains(c));
    let cells: Vec<Content> = marks.take(82).map(symbol::content).collect::<Option<_>>()?;
    symbol::grid(&cells)
        .filter(|grid| (1..81).contains(&grid.count()) || !text.contains(' ') && grid.count() > 0)
}
