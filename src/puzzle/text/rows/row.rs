//! One line of a grid that is written as nine rows.

use super::prose;
use crate::puzzle::Digit;
use crate::puzzle::text::TextError;
use crate::puzzle::text::lines::Line;
use crate::puzzle::text::symbol::{self, Content};

/// No row, however framed, padded or commented, is longer.
const MAX_ROW_BYTES: usize = 1000;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub text: String,
    /// Each cell with the column at which it stands.
    pub cells: Vec<(usize, Content)>,
    pub is_delimited: bool,
    pub fault: Option<TextError>,
}

pub enum Role {
    Row(Row),
    /// Part of the frame, or nothing at all.
    Rule,
    Title,
}

impl Row {
    /// Whether this could as well be a separator as an empty row.
    pub fn may_be_separator(&self) -> bool {
        self.fault.is_none() && !self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// Whether it could be a page number, or a header that numbers the columns.
    pub fn is_heading(&self) -> bool {
        let is_short =
            !self.may_be_separator() && self.cells.len() < 5 && !self.text.contains("  ");
        is_short
            || self.cells.len() <= 10
                && counts_up(self.cells.iter().skip(self.cells.len().saturating_sub(9)))
    }

    /// Whether only its digits are written, so that their columns must place them.
    pub fn has_spaces_for_blanks(&self) -> bool {
        !self.is_delimited && self.cells.iter().all(|(_, content)| content.is_some())
    }
}

/// Whether the cells are 0 to 8, or 1 to 9.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a (usize, Content)> + Clone) -> bool {
    let values = cells.map(|(_, content)| content.map_or(0, Digit::get));
    values.clone().eq(0..9) || values.eq(1..10)
}

pub fn classify(line: Line<'_>) -> Role {
    let text =
        if line.text.len() <= MAX_ROW_BYTES { prose::bare(line.text) } else { return Role::Title };
    if prose::is_title(&text) {
        return Role::Title;
    }
    let line = Line { number: line.number, text: &text };
    let row =
        delimiter(&text).map_or_else(|| characters(line), |delimiter| delimited(line, delimiter));
    // Without a digit, only something about as wide as a row and unlike a frame can be one.
    let is_frame =
        text.contains(['+', '=']) || text.contains('-') && text.contains(['.', '*', '\'', ':']);
    let is_as_wide = match row.cells.len() {
        0 | 9 => true,
        count => row.is_delimited || (7..=11).contains(&count) && !text.contains('-'),
    };
    let is_legible = row.fault.is_none() || text.contains(char::is_alphabetic);
    if text.contains(|c: char| c.is_ascii_digit()) || is_as_wide && is_legible && !is_frame {
        Role::Row(row)
    } else {
        Role::Rule
    }
}

/// What stands between every two cells, if anything does. Fewer of them only set boxes apart.
fn delimiter(text: &str) -> Option<char> {
    let delimiter = char::from(crate::puzzle::text::delimiter(text)?);
    let least = if delimiter == '|' { 8 } else { 5 };
    (text.matches(delimiter).count() >= least && !is_padding(text, delimiter)).then_some(delimiter)
}

/// A spreadsheet that holds a whole row in one field pads it with empty ones.
fn is_padding(text: &str, delimiter: char) -> bool {
    let mut filled = text.split(delimiter).filter(|field| !field.trim().is_empty());
    filled.next().is_some_and(|field| field.trim().len() >= 8) && filled.next().is_none()
}

fn delimited(line: Line<'_>, delimiter: char) -> Row {
    let mut row = Row { is_delimited: true, ..empty(line) };
    let fields = if delimiter == '|' { line.text.trim().trim_matches('|') } else { line.text };
    // Boxes may be set apart by a doubled bar, or by a bar that has a field to itself.
    let is_frame = |field: &&str| field.trim() == "|" || delimiter == '|' && field.is_empty();
    for field in fields.split(delimiter).filter(|field| !is_frame(field)) {
        row.push(line.column_of(field), symbol::field(field), field);
    }
    row
}

fn characters(line: Line<'_>) -> Row {
    let mut row = empty(line);
    let is_gap = |c: char| c.is_whitespace() || "|!,;\"'+=:".contains(c);
    let words: Vec<&str> = line.text.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.len() == 9 {
        for word in words {
            row.push(line.column_of(word), symbol::field(word), word);
        }
        return row;
    }
    for (before, character) in line.text.chars().enumerate().filter(|&(_, c)| !is_gap(c)) {
        row.push(before + 1, symbol::content(character), &character.to_string());
    }
    row
}

fn empty(line: Line<'_>) -> Row {
    Row {
        line: line.number,
        text: line.text.to_owned(),
        cells: Vec::new(),
        is_delimited: false,
        fault: None,
    }
}

impl Row {
    fn push(&mut self, column: usize, content: Option<Content>, source: &str) {
        if content.is_none() && self.fault.is_none() {
            self.fault = Some(TextError::malformed(self.line, column, symbol::complaint(source)));
        }
        self.cells.push((column, content.flatten()));
    }
}
