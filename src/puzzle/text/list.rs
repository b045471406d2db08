//! CSV lists whose header names the column of puzzles.

use std::io::{Cursor, Read, SeekFrom};
use std::sync::Arc;

use csv::{Position, ReaderBuilder, StringRecord};

use super::{Item, Lines, Passage, Result, variant};

const PUZZLE_COLUMNS: &str =
    "puzzle puzzles quiz quizzes givens question problem grid board sudoku";
/// A quote that is never closed must not swallow the rest of the list.
const MAX_LINES_IN_RECORD: usize = 20;
/// Room for thousands of columns.
const MAX_HEADER_BYTES: usize = 1 << 16;

pub struct List {
    reader: csv::Reader<Cursor<String>>,
    names: Vec<Arc<str>>,
    column: usize,
}

impl List {
    /// `None` unless the line is a header with several columns, one of them the puzzle's.
    pub fn under(header: &str) -> Option<Self> {
        let header = Some(header).filter(|header| header.len() <= MAX_HEADER_BYTES)?;
        let (lower, known) = (header.to_lowercase(), || PUZZLE_COLUMNS.split(' '));
        let delimiter =
            super::delimiter(header).filter(|_| known().any(|name| lower.contains(name)))?;
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        let mut list = Self { reader, names: Vec::new(), column: 0 };
        list.names =
            list.record(&lower)?.iter().map(|name| name.trim().trim_matches('"').into()).collect();
        list.column =
            known().find_map(|known| list.names.iter().position(|name| **name == *known))?;
        let is_header = list.names.iter().filter(|name| !name.is_empty()).count() > 1
            && list.names.iter().all(|name| name.matches(char::is_numeric).count() < 4);
        is_header.then_some(list)
    }

    /// `None` if a quote is still open, and so takes in the line ends that are put after it.
    fn record(&mut self, text: &str) -> Option<StringRecord> {
        let mut record = StringRecord::new();
        *self.reader.get_mut() = Cursor::new(format!("{text}\n\n"));
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        let has_record = self.reader.read_record(&mut record).ok()?;
        (!has_record || self.reader.position().byte() <= text.len() as u64 + 1).then_some(record)
    }

    /// An empty row gives no item.
    pub fn read(&mut self, mut row: Passage, lines: &mut Lines<impl Read>) -> Result<Vec<Item>> {
        let mut further = Vec::new();
        let record = loop {
            if let Some(record) = self.record(&row.text) {
                break record;
            }
            let next = if further.len() < MAX_LINES_IN_RECORD { lines.next()? } else { None };
            let Some(next) = next else {
                lines.put_back(further);
                let quote = row.from(row.text.find('"').unwrap_or(0));
                return Ok(vec![Err(quote.error("a quote is never closed")).into()]);
            };
            row.push_line(&next.text)?;
            further.push(next);
        };
        let values = || record.iter().map(str::trim);
        let fields = self.names.iter().cloned().zip(values().map(Arc::from)).collect();
        Ok(match record.get(self.column) {
            _ if values().all(str::is_empty) => Vec::new(),
            Some(field) => {
                let field = row.from(row.text.find(field).unwrap_or(0)).replaced(field);
                vec![variant::in_field(fields, field.from(0))]
            }
            None => {
                let place = self.column + 1;
                let cause =
                    format!("the header puts the puzzle in field {place}, which is missing");
                vec![Item { fields, ..Err(row.from(usize::MAX).error(cause)).into() }]
            }
        })
    }
}
