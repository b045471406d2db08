//! Bytes to numbered lines, whatever the encoding and the line ends.

use std::io::{self, BufRead, BufReader, Read};

use super::saved::{Decoder, decoder};
use super::{MAX_DOCUMENT_BYTES, MAX_LINE_BYTES, TextError, TextErrorKind};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// The column at which `part`, a slice of this line, begins.
    pub fn column_of(&self, part: &str) -> usize {
        self.text[..offset_in(self.text, part)].chars().count() + 1
    }
}

/// Where `part`, a slice of `whole`, begins.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub struct Lines<R> {
    reader: BufReader<Decoder<R>>,
    bytes: Vec<u8>,
    number: usize,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, decoder(input)),
            bytes: Vec::new(),
            number: 0,
            after_carriage_return: false,
        }
    }

    pub fn next(&mut self) -> Option<Result<Line<'_>, TextError>> {
        self.number += 1;
        let number = self.number;
        match self.fill() {
            Ok(false) => return None,
            Ok(true) => {}
            Err(error) => {
                return Some(Err(TextError::of_kind(TextErrorKind::Io, number, error.to_string())));
            }
        }
        if self.bytes.len() > MAX_LINE_BYTES {
            return Some(Err(TextError::too_long(number, "line", MAX_LINE_BYTES)));
        }
        if memchr::memchr(0, &self.bytes).is_some() {
            if self.bytes.iter().any(|byte| (1..b'\t').contains(byte)) {
                let cause = "this is not text; to read a picture, use `sudolens scan`";
                return Some(Err(TextError::of_kind(TextErrorKind::NoPuzzle, number, cause)));
            }
            // Zeros among text are padding.
            self.bytes.retain(|&byte| byte != 0);
        }
        // DOS ends a file with Ctrl-Z.
        let text = str::from_utf8(&self.bytes).unwrap_or_default().trim_end_matches('\x1a');
        // Files joined end to end carry a byte-order mark each.
        Some(Ok(Line { number, text: text.trim_start_matches('\u{feff}') }))
    }

    /// Reads a line into `bytes`, stopping early once it is too long. False at the end.
    fn fill(&mut self) -> io::Result<bool> {
        let reader = &mut self.reader;
        self.bytes.clear();
        while self.bytes.len() <= MAX_LINE_BYTES {
            let buffer = match reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            let Some(&first) = buffer.first() else { return Ok(!self.bytes.is_empty()) };
            if self.after_carriage_return && matches!(first, b'\n' | 0) {
                self.after_carriage_return = first == 0;
                reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(true)
    }
}

/// Lines gathered for a parser that needs them all at once.
#[derive(Default)]
pub struct Document {
    pub text: String,
    first_line: usize,
    /// Where each line begins in `text`.
    starts: Vec<u32>,
}

impl Document {
    pub fn push(&mut self, number: usize, text: &str) -> Result<(), TextError> {
        if self.starts.is_empty() {
            self.first_line = number;
        }
        if self.text.len() + text.len() > MAX_DOCUMENT_BYTES {
            return Err(TextError::too_long(self.first_line, "document", MAX_DOCUMENT_BYTES));
        }
        self.starts.push(self.text.len() as u32);
        self.text.extend([text, "\n"]);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The offset of a line and byte within it, both counted from 1.
    pub fn offset(&self, line: usize, byte: usize) -> usize {
        let start = self.starts.get(line.saturating_sub(1));
        start.map_or(self.text.len(), |&start| start as usize + byte.saturating_sub(1))
    }

    pub fn error_at(&self, offset: usize, cause: impl Into<String>) -> TextError {
        let offset = self.text.floor_char_boundary(offset.min(self.text.len().saturating_sub(1)));
        let index =
            self.starts.partition_point(|&start| start as usize <= offset).saturating_sub(1);
        let before = &self.text[self.offset(index + 1, 1).min(offset)..offset];
        // Counting characters along one huge line, for error after error, would take for ever.
        let column = if before.len() > 1 << 16 { before.len() } else { before.chars().count() };
        TextError::malformed(self.first_line + index, column + 1, cause)
    }
}
