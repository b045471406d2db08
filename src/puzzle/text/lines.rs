//! Numbered lines, whatever their ends, and the places of their parts.

use std::io::{self, BufRead};

use super::error::{MAX_BYTES, Place, Result, TextErrorKind};

/// Files joined end to end carry a byte-order mark each, and DOS ends one with Ctrl-Z.
const JOINTS: [char; 2] = ['\u{feff}', '\x1a'];
/// Further along a line than this, columns are counted in bytes, which takes no time.
const MAX_COUNTED_BYTES: usize = 4096;
const NOT_TEXT: &str = "this is not text in UTF-8, nor in UTF-16 with a byte-order mark; save it \
                        as UTF-8, or to read a picture, use `sudolens scan`";

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is constant"));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// One line or several, which knows where in the input it begins.
pub struct Passage {
    pub text: String,
    pub place: Place,
    /// Where each further line begins in `text`.
    starts: Vec<usize>,
}

impl Passage {
    pub fn new(text: impl Into<String>, place: Place) -> Self {
        let text = text.into();
        let starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1).collect();
        Self { text, place, starts }
    }

    pub fn push_line(&mut self, text: &str) -> Result<()> {
        self.starts.push(self.text.len() + 1);
        self.text.extend(["\n", text]);
        self.place.limit(self.text.len(), MAX_BYTES, "bytes")
    }

    /// Where a slice of its text begins, in bytes.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn place_of(&self, part: &str) -> Place {
        self.place_at(self.offset_of(part))
    }

    pub fn place_at(&self, offset: usize) -> Place {
        let offset = self.text.floor_char_boundary(offset);
        let index = self.starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.starts[..index].last().map_or(0, |&start| start)..offset];
        let is_far = before.len() > MAX_COUNTED_BYTES;
        let width = if is_far { before.len() } else { before.chars().count() };
        let line = self.place.below(index);
        Place { column: line.column + width as u32, ..line }
    }
}

pub struct Lines<R> {
    reader: R,
    /// The next comes last.
    put_back: Vec<Passage>,
    place: Place,
    is_after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R, place: Place) -> Self {
        Self { reader, put_back: Vec::new(), place, is_after_carriage_return: false }
    }

    pub fn put_back(&mut self, lines: impl Into<Vec<Passage>>) {
        self.put_back.extend(lines.into().into_iter().rev());
    }

    pub fn peek(&mut self) -> Result<Option<&Passage>> {
        let next = self.next()?;
        self.put_back.extend(next);
        Ok(self.put_back.last())
    }

    /// A line with those after it, up to the first that passes a test.
    pub fn until(&mut self, mut all: Passage, is_last: impl Fn(&str) -> bool) -> Result<Passage> {
        let mut is_whole = is_last(&all.text);
        while !is_whole && let Some(line) = self.next()? {
            is_whole = is_last(&line.text);
            all.push_line(&line.text)?;
        }
        Ok(all)
    }

    pub fn next(&mut self) -> Result<Option<Passage>> {
        if let Some(line) = self.put_back.pop() {
            return Ok(Some(line));
        }
        let place = self.place;
        let bytes = self.bytes().map_err(|error| place.error_of(TextErrorKind::Io, error))?;
        let Some(bytes) = bytes else { return Ok(None) };
        self.place = place.below(1);
        if memchr::memchr(0, &bytes).is_some() {
            return Err(place.error_of(TextErrorKind::NoPuzzle, NOT_TEXT));
        }
        place.limit(bytes.len(), MAX_BYTES, "bytes")?;
        let mut text = String::from_utf8(bytes).map_err(|_| place.error(NOT_TEXT))?;
        if text.starts_with(JOINTS) || text.ends_with(JOINTS) {
            text = text.trim_matches(JOINTS).into();
        }
        Ok(Some(Passage { text, place, starts: Vec::new() }))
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
            if std::mem::take(&mut self.is_after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.is_after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(Some(bytes))
    }
}
