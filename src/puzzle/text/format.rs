//! Tells what a line opens, by the marks that it bears. Formats may follow each other in one input.

use super::error::TextError;
use super::game::Role;
use super::lines::{Passage, pattern};
use super::list::List;
use super::{apps, dialect, markup, ocr};

/// What stands before the layout, at the end of a line that `scan` or `catalog` has written.
const LAYOUT: &str = "\t{\"size\"";
/// The rest of a line is copied after each heading on it.
const MAX_HEADED_BYTES: usize = 1 << 16;

pub enum Format {
    /// Such as `[State]` or `Solution:`, with the rest of the line.
    Heading(Role, Passage),
    Comment,
    /// With the offset of the tab before its layout.
    OwnLine(usize),
    /// A row of a list that has no header.
    Record(Box<List>),
    Json,
    /// A line among JSON Lines that has lost its start.
    BrokenJson,
    /// An app's own file, which is not read.
    Save(TextError),
    Tesseract,
    Html,
    Latex,
    /// One of Simple Sudoku's, in the game above it.
    Move,
    /// Whole puzzles, a list's header, a row or prose. Only reading it tells which.
    Unmarked,
}

impl Format {
    pub fn of(line: &Passage, is_after_json: bool) -> Self {
        let text = line.text.trim();
        let opening = dialect::opening(text);
        if let Some((role, rest)) = heading(text) {
            Self::Heading(role, Passage::new(rest, line.place_of(rest)))
        } else if is_comment(text) {
            Self::Comment
        } else if let Some(tab) =
            line.text.rfind(LAYOUT).filter(|&tab| !text.starts_with('{') && tab > 15)
        {
            Self::OwnLine(tab)
        } else if let Some(list) = List::starting_with(text) {
            Self::Record(list.into())
        } else if is_after_json && text[..opening.unwrap_or(text.len())].contains("\":") {
            Self::BrokenJson
        } else if opening.is_some() {
            Self::Json
        } else if let Some(error) = apps::unread_save(text, line.place) {
            Self::Save(error)
        } else if text.starts_with(ocr::TESSERACT_HEADER) {
            Self::Tesseract
        } else if markup::is_html(text) {
            Self::Html
        } else if markup::is_latex(text) {
            Self::Latex
        } else if text.len() < 7 && pattern!(r"^(I\d{3}|E\d{5})$").is_match(text) {
            Self::Move
        } else {
            Self::Unmarked
        }
    }
}

/// A spreadsheet's error such as `#REF!` opens a row, and no comment.
pub fn is_comment(text: &str) -> bool {
    let is_error = || pattern!(r"^#(REF!|N/A|DIV/0!|VALUE!|NAME\?|NUM!)").is_match(text);
    let is_fence = text.starts_with("```") && text.len() < 40;
    text.starts_with("//") || is_fence || text.starts_with('#') && !is_error()
}

/// Such as `[State]`, `**Solution:**` or `Here is the solved grid:`, and the rest of the line.
fn heading(text: &str) -> Option<(Role, &str)> {
    let headings = pattern!(
        r"(?ix) ^ (?: [\s\#*_\[<] | <\w+> )*
        (?: (state) | (pencil\s?marks)
            | (?: [a-z'’!,.\s]*\s )? (?: solution | answer | solved | completed ) )
        (?: \s (?: grid | sudoku | puzzle | board | is | (?:to|for|of)\s[a-z\s]+ ) )*
        [*_]* \s* (?: [\]:>] | </\w+> | $ ) (?: \*\*(?:\s|$) )?"
    );
    let start = text[..text.floor_char_boundary(200)].to_ascii_lowercase();
    let has_word =
        ["sol", "answer", "state", "pencil", "compl"].iter().any(|it| start.contains(it));
    let found =
        headings.captures((has_word && text.len() < MAX_HEADED_BYTES).then_some(&start)?)?;
    let role = match (found.get(1), found.get(2)) {
        (Some(_), _) => Role::Position,
        (_, Some(_)) => Role::Marks,
        _ => Role::Answer,
    };
    Some((role, &text[found[0].len()..]))
}
