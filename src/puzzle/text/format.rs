//! Tells what a line opens. Formats may follow each other in one input.

use super::list::List;
use super::{Item, Passage, json, link, one_line, rows, variant};

const COMMENT_MARKS: [&str; 3] = ["#", "//", "```"];
/// These open a row, and no comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"];
const XML_OPENINGS: [&str; 5] = ["<?xml", "<!--", "<opensudoku", "<folder", "<game"];

/// What the lines before have announced.
pub enum Context {
    None,
    Json,
    List(Box<List>),
    /// The next grid is not a puzzle, but the last one as far as it has been played, or solved.
    State,
    Solution,
    Ended,
}

pub enum Format {
    Comment,
    Title,
    Json,
    Xml,
    Header(Box<List>),
    /// A row of the list in the context.
    Record,
    /// Such as `[State]` or `Solution:`, with the rest of the line.
    Heading(Context, Passage),
    /// Whole puzzles, which are told by reading them.
    Line(Vec<Item>),
    /// A row of a grid, or the rule or blank line between two.
    Row,
}

impl Format {
    pub fn of(line: &Passage, context: &Context) -> Self {
        let text = line.text.trim();
        let opens = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
        let classic = || link::find(line).or_else(|| one_line::find(line));
        let is_in_list = matches!(context, Context::List(_));
        if !is_in_list && let Some(item) = one_line::plain(text) {
            Self::Line(vec![item])
        } else if opens(&COMMENT_MARKS) && !opens(&SPREADSHEET_ERRORS) {
            Self::Comment
        // A line with a key in it, among JSON Lines, is the wreck of one.
        } else if json::starts(text) || matches!(context, Context::Json) && text.contains("\":") {
            Self::Json
        } else if opens(&XML_OPENINGS) {
            Self::Xml
        // A grid's row ends a list: the header was then only a title with a comma.
        } else if is_in_list
            && (text.len() >= 81 || List::under(text).is_none() && !rows::is_whole(line))
        {
            Self::Record
        } else if let Some((heading, rest)) = heading(text) {
            Self::Heading(heading, line.part(rest).replaced(rest))
        } else if let Some(items) = variant::line::or_classic(line, classic) {
            Self::Line(items)
        } else if let Some(list) = List::under(text) {
            Self::Header(list.into())
        } else if rows::is_title(line) {
            Self::Title
        } else {
            Self::Row
        }
    }
}

fn heading(text: &str) -> Option<(Context, &str)> {
    let (name, rest) = text.trim_start_matches('[').split_once([']', ':'])?;
    match &*name.to_ascii_lowercase() {
        "state" => Some((Context::State, rest)),
        "solution" | "answer" => Some((Context::Solution, rest)),
        _ => None,
    }
}

pub fn is_state(line: &Passage) -> bool {
    matches!(heading(line.text.trim()), Some((Context::State, _)))
}
