//! Tells titles from rows, and strips what people put around a row.

use crate::puzzle::text::symbol;

/// Markup that forums and chats wrap a grid in.
const TAGS: [&str; 6] = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];
/// No word is shorter, whereas a row may hold a stray letter or two.
const MIN_WORD: usize = 3;

/// The line in ASCII forms, with tags, brackets, a comment and a label turned into spaces, so
/// that its cells keep their columns.
pub fn bare(line: &str) -> String {
    let mut text: String =
        line.split(" #").next().unwrap_or_default().chars().map(symbol::plain).collect();
    for tag in TAGS {
        if let Some(at) = text.to_ascii_lowercase().find(tag) {
            text.replace_range(at..at + tag.len(), &" ".repeat(tag.len()));
        }
    }
    let label = label_length(&text);
    text.replace_range(..label, &" ".repeat(label));
    text.replace(['[', ']', '(', ')', '>'], " ")
}

/// The bytes up to and with the bar or colon in `A |`, `r1:` or `Row 1:`.
fn label_length(text: &str) -> usize {
    let Some((label, rest)) = text.split_once(['|', ':']) else { return 0 };
    let name = label.trim().to_ascii_lowercase();
    let number = name.strip_prefix("row").or(name.strip_prefix('r')).map(str::trim_start);
    let is_label = matches!(name.as_bytes(), [b'a'..=b'j'])
        || matches!(number.map(str::as_bytes), Some([b'0'..=b'9']));
    let is_whole_row = rest.chars().filter(|&c| symbol::content(c).is_some()).count() >= 9;
    if is_label && is_whole_row && label.is_ascii() { label.len() + 1 } else { 0 }
}

pub fn is_title(text: &str) -> bool {
    if is_misread_row(text) || is_spreadsheet_row(text) {
        return false;
    }
    let is_foreign = |c: char| c.is_alphabetic() && symbol::content(c).is_none();
    let has_word =
        text.split(|c: char| !is_foreign(c)).any(|word| word.chars().count() >= MIN_WORD);
    let letters = text.chars().filter(|&c| is_foreign(c)).count();
    let cells = text.chars().filter(|&c| symbol::content(c).is_some()).count();
    has_word || 2 * letters > cells || is_date_or_time(text)
}

/// Whether it would be about nine cells, had OCR not turned some digits into letters.
fn is_misread_row(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !c.is_whitespace() && !"|,;".contains(c));
    (8..=10).contains(&marks.clone().count())
        && marks.clone().any(char::is_alphabetic)
        && marks.all(|c| symbol::content(c).is_some() || symbol::lookalike(c).is_some())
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
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_year = |part: &str| part.len() == 4 && part.starts_with("20");
    let is_small = |part: &str| (1..=2).contains(&part.len());
    let is_date =
        ['-', '.'].into_iter().any(|mark| match first_word.split(mark).collect::<Vec<_>>()[..] {
            [a, b, c] => is_small(b) && (is_year(a) && is_small(c) || is_small(a) && is_year(c)),
            _ => false,
        });
    let cells = text.chars().filter(|&c| symbol::content(c).is_some()).count();
    is_date
        || text.contains(char::is_numeric)
            && (text.contains('/') || text.contains(':') && cells < 8)
}
