//! CSV lists whose header names the column of puzzles.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::lines::Line;
use super::{Found, TextError, one_line};

const PUZZLE_COLUMNS: [&str; 10] = [
    "puzzle", "puzzles", "quiz", "quizzes", "givens", "question", "problem", "grid", "board",
    "sudoku",
];
/// A quote that is never closed must not swallow the rest of the list.
const MAX_LINES_IN_RECORD: usize = 20;

pub struct List {
    reader: Reader,
    column: usize,
    /// The lines of a record whose quotes are still open.
    pending: Vec<(usize, String)>,
}

impl List {
    /// `None` unless the line is a header with several columns, one of them the puzzle's.
    pub fn with_header(text: &str) -> Option<Self> {
        let delimiter = super::delimiter(text)?;
        let names: Vec<String> = text
            .split(char::from(delimiter))
            .take(1000)
            .map(|name| name.trim().trim_matches('"').trim().to_lowercase())
            .collect();
        let column =
            PUZZLE_COLUMNS.iter().find_map(|known| names.iter().position(|name| name == known))?;
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        let is_header = names.iter().filter(|name| !name.is_empty()).count() > 1
            && names.iter().all(|name| name.bytes().filter(u8::is_ascii_digit).count() < 4);
        is_header.then_some(Self { reader, column, pending: Vec::new() })
    }

    pub fn is_mid_record(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn feed(&mut self, line: Line<'_>, found: &mut Found) {
        self.pending.push((line.number, line.text.to_owned()));
        if self.take_record(found) {
            self.pending.clear();
        } else if self.pending.len() > MAX_LINES_IN_RECORD {
            self.give_up_on_quote(found);
        }
    }

    pub fn finish(&mut self, found: &mut Found) {
        while self.is_mid_record() {
            self.give_up_on_quote(found);
        }
    }

    fn give_up_on_quote(&mut self, found: &mut Found) {
        for (index, (number, text)) in std::mem::take(&mut self.pending).into_iter().enumerate() {
            if index == 0 {
                let column = text.chars().take_while(|&c| c != '"').count() + 1;
                found.push_back(Err(TextError::malformed(
                    number,
                    column,
                    "a quote is never closed",
                )));
            } else {
                self.feed(Line { number, text: &text }, found);
            }
        }
    }

    /// False if the pending lines are not yet a whole record.
    fn take_record(&mut self, found: &mut Found) -> bool {
        let record: String = self.pending.iter().flat_map(|(_, text)| [text, "\n"]).collect();
        let (mut bytes, mut ends) = (vec![0; record.len()], vec![0; self.column + 64]);
        self.reader.reset();
        let (result, _, _, count) =
            self.reader.read_record(record.as_bytes(), &mut bytes, &mut ends);
        if result == ReadRecordResult::InputEmpty && record.contains('"') {
            return false;
        }
        let field = |index: usize| {
            let start = index.checked_sub(1).map_or(0, |previous| ends[previous]);
            String::from_utf8_lossy(&bytes[start..ends[index]])
        };
        let (number, text) = &self.pending[0];
        if (0..count).all(|index| field(index).trim().is_empty()) {
            return true;
        }
        found.push_back(if self.column < count {
            let puzzle = field(self.column);
            one_line::exactly(&puzzle).map_err(|(before, cause)| {
                let start = text.find(puzzle.trim()).map_or(0, |at| text[..at].chars().count());
                TextError::malformed(*number, start + before + 1, cause)
            })
        } else {
            let cause = format!(
                "the header puts the puzzle in field {}, which is missing",
                self.column + 1
            );
            Err(TextError::malformed(*number, text.chars().count() + 1, cause))
        });
        true
    }
}
