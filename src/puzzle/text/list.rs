//! CSV lists, whose header names the column of puzzles.

use std::io::{BufRead, Cursor, SeekFrom};
use std::sync::Arc;

use csv::{Position, ReaderBuilder, StringRecord};

use super::draft::{Draft, NAME_FIELDS};
use super::error::Result;
use super::fields::{PUZZLE_FIELDS, VAGUE_FIELDS};
use super::lines::{Lines, Passage, pattern};
use super::record::{self, ReadField};
use super::saved;

/// Room for a model's reply. A quote that is never closed must not swallow the rest of the list.
const MAX_LINES_IN_RECORD: usize = 500;
/// Room for thousands of columns.
const MAX_HEADER_BYTES: usize = 1 << 16;

pub struct List {
    reader: csv::Reader<Cursor<String>>,
    names: Vec<Arc<str>>,
}

impl List {
    fn new(delimiter: u8, names: &[&str]) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let names = names.iter().map(|&name| name.into()).collect();
        Self { reader: builder.from_reader(Cursor::default()), names }
    }

    /// `None` unless the line is a header with several columns, one of them the puzzle's.
    pub fn under(header: &str) -> Option<Self> {
        let header = (header.len() <= MAX_HEADER_BYTES).then(|| header.to_lowercase())?;
        let is_among = |names: &str, name: &str| names.split(' ').any(|known| known == name);
        let is_known = |name: &str| is_among(PUZZLE_FIELDS, name) || is_among(VAGUE_FIELDS, name);
        let has_known = header.split(|own: char| !own.is_alphabetic() && own != '_').any(is_known);
        let mut list = Self::new(saved::delimiter(&header).filter(|_| has_known)?, &[]);
        let names = list.record(&header)?;
        list.names = names.iter().map(|name| name.trim().trim_matches('"').into()).collect();
        let has = |names| list.names.iter().any(|name| is_among(names, name));
        let has_name = list.names.iter().any(|name| NAME_FIELDS.contains(&&**name));
        let is_header = (has(PUZZLE_FIELDS) || has(VAGUE_FIELDS) && has_name)
            && list.names.iter().filter(|name| !name.is_empty()).count() > 1
            && list.names.iter().all(|name| name.matches(char::is_numeric).count() < 4);
        is_header.then_some(list)
    }

    /// A list without a header, if the line is a picture's name and then a field that is in quotes,
    /// or is cells with spaces between them.
    pub fn starting_with(line: &str) -> Option<Self> {
        let start = pattern!(
            r#"(?ix) ^ "? [^,;\t"{\[]+ \. (?:jpe?g|png|webp|bmp|gif|tiff?|heic|pdf) "?
            ([,;\t]) (?: " | [\d._?] [^,;\t]{35,} $ )"#
        );
        let may_be = line.contains(['"', ' ']) && line.contains([',', ';', '\t']);
        let delimiter = start.captures(may_be.then_some(line)?)?[1].as_bytes()[0];
        Some(Self::new(delimiter, &["file", "grid"]))
    }

    /// `None` if a quote is still open, and so takes in the line ends that are put after it.
    fn record(&mut self, text: &str) -> Option<StringRecord> {
        let mut record = StringRecord::new();
        *self.reader.get_mut() = Cursor::new(format!("{text}\n\n"));
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        let has_record = self.reader.read_record(&mut record).ok()?;
        (!has_record || self.reader.position().byte() <= text.len() as u64 + 1).then_some(record)
    }

    /// An empty row gives nothing.
    pub fn read(
        &mut self,
        mut row: Passage,
        lines: &mut Lines<impl BufRead>,
        read: ReadField,
    ) -> Result<Vec<Draft>> {
        let (mut record, mut further) = (self.record(&row.text), Vec::new());
        while record.is_none()
            && further.len() < MAX_LINES_IN_RECORD
            && let Some(next) = lines.next()?
        {
            row.push_line(&next.text)?;
            let may_close = next.text.matches('"').count() % 2 == 1;
            record = may_close.then(|| self.record(&row.text)).flatten();
            further.push(next);
        }
        let Some(record) = record else {
            lines.put_back(further);
            let quote = row.place_at(row.text.find('"').unwrap_or(0));
            return Ok(vec![Draft::failed(quote.error("a quote is never closed"))]);
        };
        if record.iter().all(|field| field.trim().is_empty()) {
            return Ok(Vec::new());
        }
        let values =
            record.iter().map(|field| field.trim().into()).chain(std::iter::repeat(String::new()));
        let grids_in = |name: &str| {
            let field = record.get(self.names.iter().position(|own| **own == *name)?)?;
            Some(read(&Passage::new(field, row.place_at(row.text.find(field).unwrap_or(0)))))
        };
        Ok(match record::gather(self.names.iter().cloned().zip(values), row.place) {
            (_, Some(error)) => vec![error],
            (fields, None) => record::read(fields, grids_in, row.place),
        })
    }
}
