//! Numbered lines, whatever their ends, and the places of faults in them.

use std::io::{self, BufRead, BufReader, Read};

use super::error::check_length;
use super::saved::{Decoder, decoder};
use super::{MAX_BYTES, Result, TextError, TextErrorKind};

/// Files joined end to end carry a byte-order mark each, and DOS ends one with Ctrl-Z.
const JOINTS: [char; 2] = ['\u{feff}', '\x1a'];

/// One line or several, which knows where in the input it begins.
#[derive(Clone)]
pub struct Passage {
    pub text: String,
    pub line: usize,
    column: usize,
    /// Where each further line begins in `text`.
    starts: Vec<usize>,
}

impl Passage {
    pub fn push_line(&mut self, text: &str) -> Result<()> {
        self.starts.push(self.text.len() + 1);
        self.text.extend(["\n", text]);
        check_length(self.text.len(), self.line)
    }

    /// `text` must be a slice of its own.
    pub fn part<'a>(&'a self, text: &'a str) -> Span<'a> {
        Span { text, source: self }
    }

    /// From a byte on.
    pub fn from(&self, offset: usize) -> Span<'_> {
        self.part(&self.text[self.text.floor_char_boundary(offset)..])
    }
}

/// A slice of a passage, such as one cell.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub source: &'a Passage,
}

impl Span<'_> {
    pub fn offset(self) -> usize {
        self.text.as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    /// The line and column at which it begins.
    pub fn place(self) -> (usize, usize) {
        let Passage { text, line, column, starts } = self.source;
        let index = starts.partition_point(|&start| start <= self.offset());
        let (start, column) = starts[..index].last().map_or((0, *column), |&start| (start, 1));
        // Counting characters along one huge line, for puzzle after puzzle, would take for ever.
        let before = &text[start..self.offset()];
        let width = if before.len() > 1 << 16 { before.len() } else { before.chars().count() };
        (line + index, column + width)
    }

    /// Text that takes its place, such as a string without its escapes.
    pub fn replaced(self, text: impl Into<String>) -> Passage {
        let (line, column) = self.place();
        Passage { text: text.into(), line, column, starts: Vec::new() }
    }

    pub fn error(self, cause: impl Into<String>) -> TextError {
        let (line, column) = self.place();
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

    pub fn put_back(&mut self, lines: impl Into<Vec<Passage>>) {
        self.put_back.extend(lines.into().into_iter().rev());
    }

    /// The next line, if it has been read already.
    pub fn peek(&self) -> Option<&Passage> {
        self.put_back.last()
    }

    pub fn next(&mut self) -> Result<Option<Passage>> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        self.number += 1;
        let (line, bytes) = (self.number, self.bytes());
        let bytes = bytes.map_err(|it| TextError::of_kind(TextErrorKind::Io, line, it.to_string()));
        let Some(mut bytes) = bytes? else { return Ok(None) };
        check_length(bytes.len(), line)?;
        if memchr::memchr(0, &bytes).is_some() {
            if bytes.iter().any(|byte| (1..b'\t').contains(byte)) {
                let cause = "this is not text; to read a picture, use `sudolens scan`";
                return Err(TextError::of_kind(TextErrorKind::NoPuzzle, line, cause));
            }
            // Zeros among text are padding.
            bytes.retain(|&byte| byte != 0);
        }
        let mut text = String::from_utf8(bytes).unwrap_or_default();
        if text.starts_with(JOINTS) || text.ends_with(JOINTS) {
            text = text.trim_matches(JOINTS).into();
        }
        Ok(Some(Passage { text, line, column: 1, starts: Vec::new() }))
    }

    /// Stops early once the line is too long.
    fn bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        while bytes.len() <= MAX_BYTES {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok((!bytes.is_empty()).then_some(bytes)),
                result => result?,
            };
            if self.after_carriage_return && matches!(buffer[0], b'\n' | 0) {
                self.after_carriage_return = buffer[0] == 0;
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
