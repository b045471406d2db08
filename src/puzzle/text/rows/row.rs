//! One line of a grid that is written as nine rows.

use itertools::Itertools;

use super::prose;
use crate::puzzle::text::lines::Passage;
use crate::puzzle::text::mark::{Mark, Token};
use crate::puzzle::text::{self, TextError};

pub struct Row<'a> {
    pub source: &'a Passage,
    pub cells: Vec<Token<'a>>,
    pub is_delimited: bool,
    /// Whether it has a digit or a stray. If not, it could as well be a separator as an empty row.
    pub is_written: bool,
}

impl<'a> Row<'a> {
    /// `None` for a part of the frame.
    pub fn of(source: &'a Passage) -> Option<Self> {
        let (text, delimiter) = (&*source.text, delimiter(&source.text));
        let is_gap = |c: char| c.is_whitespace() || "|!,;\"'+=:".contains(c);
        let words = text.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
        // Boxes may be set apart by a doubled bar, or by a bar that has a field to itself.
        let cells = match delimiter {
            Some('|') => text.trim().split('|').filter(|field| !field.is_empty()).collect(),
            Some(delimiter) => text.split(delimiter).filter(|field| field.trim() != "|").collect(),
            None if words.len() == 9 => words,
            None => text.matches(|c| !is_gap(c)).collect(),
        };
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        let has_stray = cells.iter().any(|cell| Mark::of(cell) == Mark::Stray);
        // Without a digit, only something about as wide as a row and unlike a frame can be one.
        let is_frame = text.contains(['+', '='])
            || text.contains('-') && text.contains(['.', '*', '\'', ':'])
            || has_stray && !text.contains(char::is_alphabetic);
        let is_as_wide = matches!(cells.len(), 0 | 9)
            || delimiter.is_some()
            || (7..=11).contains(&cells.len()) && !text.contains('-');
        let cells = cells.into_iter().map(|text| Token { text, source }).collect();
        let (is_delimited, is_written) = (delimiter.is_some(), has_digit || has_stray);
        (has_digit || is_as_wide && !is_frame).then_some(Self {
            source,
            cells,
            is_delimited,
            is_written,
        })
    }

    pub fn text(&self) -> &'a str {
        &self.source.text
    }

    pub fn error(&self, cause: impl Into<String>) -> TextError {
        self.source.error(self.text(), cause)
    }

    /// Whether it could be a page number, or a header that numbers the columns.
    pub fn is_heading(&self) -> bool {
        let count = self.cells.len();
        self.is_written && count < 5 && !self.text().contains("  ")
            || count <= 10 && counts_up(self.cells.iter().tail(9))
    }

    /// Whether only its digits are written, so that their columns must place them.
    pub fn has_spaces_for_blanks(&self) -> bool {
        !self.is_delimited
            && self.cells.iter().all(|cell| matches!(Mark::of(cell.text), Mark::Given(_)))
    }
}

/// Whether the cells are 0 to 8, or 1 to 9.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Token<'a>>) -> bool {
    let values = cells
        .map(|cell| if let Mark::Given(digit) = Mark::of(cell.text) { digit.get() } else { 0 });
    let values = values.collect_vec();
    values.iter().copied().eq(0..9) || values.into_iter().eq(1..10)
}

/// Whether the line is plainly part of a grid: a faultless row, or a rule.
pub fn is_whole(line: &Passage) -> bool {
    let is_faultless = |row: Row| {
        row.is_written
            && row.cells.len() == 9
            && row.cells.iter().all(|cell| cell.fault().is_none())
    };
    !prose::is_title(line) && Row::of(&prose::bare(line)).is_none_or(is_faultless)
}

/// What stands between every two cells, if anything does. Fewer of them only set boxes apart, and
/// a spreadsheet that holds a whole row in one field pads it with empty ones.
fn delimiter(text: &str) -> Option<char> {
    let delimiter = char::from(text::delimiter(text)?);
    let filled = text.split(delimiter).map(str::trim).filter(|field| !field.is_empty());
    let is_padding = filled.exactly_one().is_ok_and(|only| only.len() >= 8);
    let least = if delimiter == '|' { 8 } else { 5 };
    (text.matches(delimiter).count() >= least && !is_padding).then_some(delimiter)
}
