//! Tells titles from rows, and strips what people put around a row.

use itertools::Itertools;

use crate::puzzle::text::mark::is_cell;
use crate::puzzle::text::{Mark, Passage, mark};

/// Markup that forums and chats wrap a grid in.
const TAGS: [&str; 6] = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];
/// No word is shorter, whereas a row may hold a stray letter or two.
const MIN_WORD: usize = 3;
/// No row, however framed, padded or commented, is longer.
pub const MAX_ROW_BYTES: usize = 1000;

/// The line in ASCII forms, with tags, brackets, a comment and a label such as `A |` or `Row 1:`
/// turned into spaces, so that its cells keep their columns.
pub fn bare(line: &Passage) -> Passage {
    let mut text: String =
        line.text.split(" #").next().unwrap_or_default().chars().map(mark::plain).collect();
    for tag in TAGS.into_iter().filter(|tag| line.text.contains(&tag[..1])) {
        if let Some(at) = text.to_ascii_lowercase().find(tag) {
            text.replace_range(at..at + tag.len(), &" ".repeat(tag.len()));
        }
    }
    if let Some((label, rest)) = text.split_once(['|', ':'])
        && let name = label.replace(' ', "").to_ascii_lowercase()
        && let [b'a'..=b'j'] | [b'r', b'0'..=b'9'] | [b'r', b'o', b'w', b'0'..=b'9'] =
            name.as_bytes()
        && rest.matches(is_cell).count() >= 9
    {
        text = " ".repeat(label.len() + 1) + rest;
    }
    line.from(0).replaced(text.replace(['[', ']', '(', ')', '>'], " "))
}

pub fn is_title(line: &Passage) -> bool {
    if line.text.len() > MAX_ROW_BYTES {
        return true;
    }
    let text = bare(line).text;
    let is_letter =
        |c: char| (c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER) && !is_cell(c);
    let has_word = text.split(|c| !is_letter(c)).any(|word| word.chars().count() >= MIN_WORD);
    let cells = text.matches(is_cell).count();
    let is_prose = has_word || 2 * text.matches(is_letter).count() > cells;
    let is_time =
        text.contains(char::is_numeric) && (text.contains('/') || text.contains(':') && cells < 8);
    (is_prose || is_time || is_date(&text)) && !is_row_with_letters(&text)
}

/// OCR turns digits into letters, a spreadsheet has `NaN` or `#REF!`, and a saved game has `u5`.
fn is_row_with_letters(text: &str) -> bool {
    let marks = text.chars().filter(|&c| !c.is_whitespace() && !"|,;".contains(c)).collect_vec();
    let fields = text.split([',', ';', '\t']).map(Mark::of).collect_vec();
    let is_misread = (8..=10).contains(&marks.len())
        && marks.iter().any(|c| c.is_alphabetic())
        && marks.into_iter().all(mark::is_like_cell);
    let is_from_spreadsheet = fields.len() >= 9
        && fields.iter().filter(|&&field| field == Mark::Stray).count() <= 2
        && fields.iter().any(|field| field.is_given());
    is_misread
        || is_from_spreadsheet
        || Mark::of_game(text.split_whitespace()).is_some_and(|row| row.len() == 9)
}

fn is_date(text: &str) -> bool {
    let word = text.trim().trim_end_matches([',', ';']).split(' ').next().unwrap_or_default();
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20");
    let is_small = |part: &str| (1..=2).contains(&part.len());
    let mut parts = ['-', '.'].into_iter().filter_map(|mark| word.split(mark).collect_tuple());
    parts.any(|(a, b, c)| is_small(b) && (is_year(a) && is_small(c) || is_small(a) && is_year(c)))
}
