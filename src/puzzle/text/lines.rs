//! Numbered lines, whatever their ends, and the places of faults in them.

use std::io::{self, BufRead, BufReader, Read};

use super::saved::{Decoder, decoder};
use super::{MAX_BYTES, TextError, TextErrorKind};

/// One line or several, which knows where in the input each of its slices stands.
#[derive(Clone)]
pub struct Passage {
    pub text: String,
    pub line: usize,
    column: usize,
    /// Where each further line begins in `text`.
    starts: Vec<usize>,
}

impl Passage {
    /// Text that takes the place of `part`, such as a string without its escapes.
    pub fn inner(&self, part: &str, text: impl Into<String>) -> Self {
        let (line, column) = self.place(part);
        Self { text: text.into(), line, column, starts: Vec::new() }
    }

    pub fn push_line(&mut self, text: &str) -> Result<(), TextError> {
        self.starts.push(self.text.len() + 1);
        self.text.extend(["\n", text]);
        if self.text.len() > MAX_BYTES { Err(TextError::too_long(self.line)) } else { Ok(()) }
    }

    /// The text from a byte on.
    pub fn from(&self, offset: usize) -> &str {
        &self.text[self.text.floor_char_boundary(offset)..]
    }

    /// The line and column at which `part`, a slice of the text, begins.
    pub fn place(&self, part: &str) -> (usize, usize) {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        let index = self.starts.partition_point(|&start| start <= offset);
        let (start, column) =
            self.starts[..index].last().map_or((0, self.column), |&start| (start, 1));
        // Counting characters along one huge line, for puzzle after puzzle, would take for ever.
        let before = &self.text[start..offset];
        let width = if before.len() > 1 << 16 { before.len() } else { before.chars().count() };
        (self.line + index, column + width)
    }

    pub fn error(&self, part: &str, cause: impl Into<String>) -> TextError {
        let (line, column) = self.place(part);
        TextError { kind: TextErrorKind::Malformed, line, column, cause: cause.into() }
    }
}

pub struct Lines<R> {
    reader: BufReader<Decoder<R>>,
    /// The next comes last.
    put_back: Vec<Passage>,
    number: usize,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let reader = BufReader::with_capacity(1 << 16, decoder(input));
        Self { reader, put_back: Vec::new(), number: 0, after_carriage_return: false }
    }

    pub fn put_back(
        &mut self,
        lines: impl IntoIterator<Item = Passage, IntoIter: DoubleEndedIterator>,
    ) {
        self.put_back.extend(lines.into_iter().rev());
    }

    /// The next line, if it has been read already.
    pub fn peek(&self) -> Option<&Passage> {
        self.put_back.last()
    }

    pub fn next(&mut self) -> Result<Option<Passage>, TextError> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        self.number += 1;
        let line = self.number;
        let failed =
            |error: io::Error| TextError::of_kind(TextErrorKind::Io, line, error.to_string());
        let Some(mut bytes) = self.bytes().map_err(failed)? else { return Ok(None) };
        if bytes.len() > MAX_BYTES {
            return Err(TextError::too_long(line));
        }
        if memchr::memchr(0, &bytes).is_some() {
            if bytes.iter().any(|byte| (1..b'\t').contains(byte)) {
                let cause = "this is not text; to read a picture, use `sudolens scan`";
                return Err(TextError::of_kind(TextErrorKind::NoPuzzle, line, cause));
            }
            // Zeros among text are padding.
            bytes.retain(|&byte| byte != 0);
        }
        // Files joined end to end carry a byte-order mark each, and DOS ends one with Ctrl-Z.
        let text = str::from_utf8(&bytes).unwrap_or_default().trim_matches(['\u{feff}', '\x1a']);
        Ok(Some(Passage { text: text.into(), line, column: 1, starts: Vec::new() }))
    }

    /// Stops early once the line is too long.
    fn bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        while bytes.len() <= MAX_BYTES {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result?,
            };
            let Some(&first) = buffer.first() else {
                return Ok((!bytes.is_empty()).then_some(bytes));
            };
            if self.after_carriage_return && matches!(first, b'\n' | 0) {
                self.after_carriage_return = first == 0;
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(Some(bytes))
    }
}
