//! One line of a grid that is written as nine rows.

use super::TextError;
use super::lines::Line;
use super::symbol::{self, Content};
use crate::puzzle::Digit;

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
        is_short || counts_up(self.cells.iter().skip(self.cells.len().saturating_sub(9)))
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
    if line.text.len() > MAX_ROW_BYTES {
        return Role::Title;
    }
    let uncommented = line.text.split(" #").next().unwrap_or_default();
    let text: String = uncommented
        .chars()
        .map(|c| if "[]()".contains(c) { ' ' } else { symbol::plain(c) })
        .collect();
    if is_title(&text) && !is_spreadsheet_row(&text) {
        return Role::Title;
    }
    let line = Line { number: line.number, text: &text };
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    let delimiter = [',', ';', '\t', '|']
        .into_iter()
        .find(|&d| text.matches(d).count() >= if d == '|' { 8 } else { 5 });
    let row = match delimiter {
        Some(delimiter) if !is_padding(&text, delimiter) => delimited(line, delimiter),
        _ => characters(line),
    };
    let is_empty_row = row.cells.len() == 9 || row.cells.is_empty() || row.is_delimited;
    let is_frame =
        text.contains(['+', '=']) || text.contains('-') && text.contains(['.', '*', '\'', ':']);
    if has_digits || is_empty_row && row.fault.is_none() && !is_frame {
        Role::Row(row)
    } else if row.fault.is_some() && text.contains(char::is_alphabetic) {
        if row.cells.len() >= 7 { Role::Row(row) } else { Role::Title }
    } else if (7..=11).contains(&row.cells.len()) && !text.contains(['+', '=', '-']) {
        Role::Row(row)
    } else {
        Role::Rule
    }
}

fn is_title(text: &str) -> bool {
    let is_foreign = |c: char| c.is_alphabetic() && symbol::content(c).is_none();
    let has_word = text.split(|c: char| !is_foreign(c)).any(|word| {
        word.chars().count() >= 3 && word.chars().any(|c| symbol::lookalike(c).is_none())
    });
    let letters = text.chars().filter(|&c| is_foreign(c)).count();
    let cells = text.chars().filter(|&c| symbol::content(c).is_some()).count();
    has_word
        || letters > 0 && letters * 2 > cells && text.matches([',', ';', '\t']).count() < 8
        || letters > 4
        || is_date_or_time(text)
}

/// Whether it is a row even though a field holds a word, such as `NaN` or `#REF!`.
fn is_spreadsheet_row(text: &str) -> bool {
    let fields = || text.split([',', ';', '\t']).map(symbol::field);
    fields().count() >= 9
        && fields().filter(Option::is_none).count() <= 2
        && fields().any(|field| field.flatten().is_some())
}

fn is_date_or_time(text: &str) -> bool {
    let text = text.trim().trim_end_matches([',', ';']);
    let numbers: Vec<usize> = text.split(['-', '/', '.', ':', ' ']).map(str::len).collect();
    let is_iso = numbers.starts_with(&[4, 2, 2]) && text.matches('-').count() == 2;
    let is_dotted =
        numbers == [2, 2, 4] && text.matches('.').count() == 2 && text.get(6..8) == Some("20");
    is_iso && text.starts_with("20")
        || is_dotted
        || text.contains(['/', ':']) && numbers.len() < 7 && text.contains(char::is_numeric)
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
