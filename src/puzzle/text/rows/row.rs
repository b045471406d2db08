//! One line of a grid that is written as nine rows.

use itertools::Itertools;

use super::prose;
use crate::puzzle::text::{self, Mark, Passage, Span, mark};

pub struct Row<'a> {
    pub source: &'a Passage,
    pub cells: Vec<Span<'a>>,
    pub is_delimited: bool,
    /// Whether it has a digit or a stray. If not, it could as well be a separator as an empty row.
    pub is_written: bool,
}

impl<'a> Row<'a> {
    /// `None` for a part of the frame.
    pub fn of(source: &'a Passage, side: usize) -> Option<Self> {
        let (text, delimiter) = (&*source.text, delimiter(&source.text, side));
        let is_gap = |c: char| c.is_whitespace() || "|!,;\"'+=:".contains(c);
        let words = text.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
        // Boxes may be set apart by a doubled bar, or by a bar that has a field to itself.
        let cells = match delimiter {
            Some('|') => text.trim().split('|').filter(|field| !field.is_empty()).collect(),
            Some(delimiter) => text.split(delimiter).filter(|field| field.trim() != "|").collect(),
            None if words.len() == side || side > 9 && words.len() > 9 => words,
            None => text.matches(|c| !is_gap(c)).collect(),
        };
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        let has_stray = cells.iter().any(|cell| Mark::of(cell) == Mark::Stray);
        // Without a digit, only something about as wide as a row and unlike a frame can be one.
        let is_frame = text.contains(['+', '='])
            || text.contains('-') && text.contains(['.', '*', '\'', ':'])
            || has_stray && !text.contains(char::is_alphabetic);
        let is_as_wide = [0, side].contains(&cells.len())
            || delimiter.is_some()
            || cells.len().abs_diff(side) <= 2 && !text.contains('-');
        let cells = cells.into_iter().map(|cell| source.part(cell)).collect();
        let (is_delimited, is_written) = (delimiter.is_some(), has_digit || has_stray);
        let row = Self { source, cells, is_delimited, is_written };
        (has_digit || is_as_wide && !is_frame).then_some(row)
    }

    pub fn text(&self) -> &'a str {
        &self.source.text
    }

    /// Whether it is taken as a row where there are too many for their count to tell.
    pub fn is_certain(&self) -> bool {
        self.is_written || self.text().contains(['.', '_', '*', 'x', 'X'])
    }

    /// Whether it could be a page number, or a header that numbers the columns.
    pub fn is_heading(&self, side: usize) -> bool {
        let count = self.cells.len();
        self.is_written && count <= (side / 2).max(3) && !self.text().contains("  ")
            || count <= side + 1 && counts_up(self.cells.iter().tail(side), side)
    }
}

/// Whether only the digits of a classic grid are written, so that their columns must place them.
pub fn have_spaces_for_blanks<'a>(mut rows: impl Iterator<Item = &'a Row<'a>> + Clone) -> bool {
    rows.clone().filter(|row| row.is_written && row.cells.len() < 9).count() > 1
        && rows
            .all(|row| !row.is_delimited && row.cells.iter().all(|it| Mark::of(it.text).is_given()))
}

/// Whether the cells number a grid's rows or columns, from 0 or from 1.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Span<'a>>, side: usize) -> bool {
    let values = cells.map(|cell| match Mark::of(cell.text) {
        Mark::Given(digit) => digit.get().into(),
        _ => cell.text.trim().parse().unwrap_or(0),
    });
    let values = values.collect_vec();
    values.iter().copied().eq(0..side) || values.into_iter().eq(1..=side)
}

/// Whether the line is plainly part of a grid: a faultless row, or a rule.
pub fn is_whole(line: &Passage) -> bool {
    let is_faultless = |row: Row| {
        row.is_written && row.cells.len() == 9 && row.cells.iter().find_map(mark::fault).is_none()
    };
    !prose::is_title(line) && Row::of(&prose::bare(line), 9).is_none_or(is_faultless)
}

/// What stands between every two cells, if anything does. Fewer of them only set boxes apart, and
/// a spreadsheet that holds a whole row in one field pads it with empty ones.
fn delimiter(text: &str, side: usize) -> Option<char> {
    let delimiter = char::from(text::delimiter(text)?);
    let filled = text.split(delimiter).map(str::trim).filter(|field| !field.is_empty());
    let is_padding = filled.exactly_one().is_ok_and(|only| only.len() >= 8);
    let least = if delimiter == '|' { (side - 1).max(4) } else { side.div_ceil(2) };
    (text.matches(delimiter).count() >= least && !is_padding).then_some(delimiter)
}
