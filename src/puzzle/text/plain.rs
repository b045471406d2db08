//! The layouts that go line by line, which may be mixed in one input.

use super::lines::Line;
use super::list::List;
use super::rows::{Block, Role, classify};
use super::{Found, one_line, symbol};

const COMMENT_MARKS: [&str; 3] = ["#", "//", "```"];
/// Headings over a grid that goes with the puzzle before it, and is not one itself.
const COMPANIONS: [&str; 3] = ["state", "solution", "answer"];

#[derive(Default)]
pub struct Plain {
    block: Block,
    list: Option<List>,
    has_had_puzzle: bool,
    /// What is left of a companion grid.
    cells_to_skip: usize,
}

impl Plain {
    pub fn feed(&mut self, line: Line<'_>, found: &mut Found) {
        let text = line.text.trim();
        let is_comment = COMMENT_MARKS.iter().any(|mark| text.starts_with(mark));
        match &mut self.list {
            Some(list) if list.is_mid_record() => list.feed(line, found),
            _ if is_comment => {}
            Some(list) if !ends_list(line) => list.feed(line, found),
            _ => {
                self.list = None;
                self.feed_unlisted(line, found);
            }
        }
        self.has_had_puzzle |= !found.is_empty();
    }

    fn feed_unlisted(&mut self, line: Line<'_>, found: &mut Found) {
        let text = line.text.trim();
        if let Some(grid) =
            one_line::plain_prefix(text).filter(|_| text.len() < 2 * 81 && self.cells_to_skip == 0)
        {
            self.block.finish(found);
            return found.push_back(Ok(grid));
        }
        if is_companion_heading(text) {
            self.block.finish(found);
            self.cells_to_skip = if self.has_had_puzzle || !found.is_empty() { 81 } else { 0 };
        }
        if self.cells_to_skip > 0 {
            return self.skip(text);
        }
        let puzzles = one_line::find(line);
        if !puzzles.is_empty() {
            self.block.finish(found);
            return found.extend(puzzles);
        }
        self.list = List::with_header(text);
        match classify(line) {
            Role::Row(row) if self.list.is_none() => self.block.push(row, found),
            Role::Rule => {}
            _ => self.block.finish(found),
        }
    }

    /// Words other than the heading mean that no grid was under it after all.
    fn skip(&mut self, text: &str) {
        let is_cell = |&c: &char| c != '-' && symbol::content(c).is_some();
        let cells = text.chars().filter(is_cell).count();
        let is_prose = cells < 9 && text.contains(char::is_alphabetic);
        self.cells_to_skip = match (is_prose, cells) {
            (true, _) if !is_companion_heading(text) => 0,
            (_, 9..) if text.contains(char::is_numeric) || !text.contains('-') => {
                self.cells_to_skip.saturating_sub(cells)
            }
            _ => self.cells_to_skip,
        };
    }

    pub fn finish(&mut self, found: &mut Found) {
        self.block.finish(found);
        if let Some(list) = &mut self.list {
            list.finish(found);
        }
    }
}

/// Another header does, and so does a grid's row: the header was then just a title with a comma.
fn ends_list(line: Line<'_>) -> bool {
    let is_row = || match classify(line) {
        Role::Row(row) => row.cells.len() == 9 && row.fault.is_none() && !row.may_be_separator(),
        Role::Rule => true,
        Role::Title => false,
    };
    line.text.len() < 81 && (List::with_header(line.text).is_some() || is_row())
}

/// `[Solution]` or `Solution:`, perhaps with the grid on the same line.
fn is_companion_heading(text: &str) -> bool {
    let heading = text.trim_start_matches('[').split_once([']', ':']).map(|(heading, _)| heading);
    heading.is_some_and(|heading| COMPANIONS.iter().any(|name| heading.eq_ignore_ascii_case(name)))
}
