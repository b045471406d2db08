//! The layouts that go line by line, which may be mixed in one input.

use super::block::Block;
use super::lines::Line;
use super::list::List;
use super::row::{self, Role};
use super::{Found, one_line};

#[derive(Default)]
pub struct Plain {
    block: Block,
    list: Option<List>,
    /// Inside a section of an `.sdk` file, such as `[State]`, that is not the puzzle.
    in_other_section: bool,
}

impl Plain {
    pub fn feed(&mut self, line: Line<'_>, found: &mut Found) {
        let text = line.text.trim();
        let is_comment = ["#", "//", "```"].iter().any(|mark| text.starts_with(mark));
        if let Some(list) = &mut self.list {
            let repeats_header = text.len() < 81 && List::with_header(text).is_some();
            if list.is_mid_record() || !is_comment && !repeats_header {
                return list.feed(line, found);
            }
        }
        if let Some(section) = section_name(text) {
            self.block.finish(found);
            self.in_other_section =
                ["state", "solution", "pencilmarks", "colours"].contains(&&*section);
        } else if self.in_other_section || is_comment {
            // Passed over, without ending the grid that it interrupts.
        } else if let Some(puzzle) =
            one_line::plain_prefix(text).map(Ok).or_else(|| one_line::find(line))
        {
            self.block.finish(found);
            found.push_back(puzzle);
        } else if let Some(list) = List::with_header(text) {
            self.block.finish(found);
            self.list = Some(list);
        } else {
            match row::classify(line) {
                Role::Row(row) => self.block.push(row, found),
                Role::Rule => {}
                Role::Title => self.block.finish(found),
            }
        }
    }

    pub fn finish(&mut self, found: &mut Found) {
        self.block.finish(found);
        if let Some(list) = &mut self.list {
            list.finish(found);
        }
    }
}

fn section_name(text: &str) -> Option<String> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    name.chars().all(char::is_alphabetic).then(|| name.to_lowercase())
}
