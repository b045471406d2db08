//! Puzzles as people store and paste them: lines, rows, boxes, CSV, JSON, XML and share URLs.
//!
//! The layout and the encoding are worked out from the content. A puzzle that cannot be read
//! without guessing is an error with a line and column, and the puzzles after it are still read.
//!
//! ```
//! let row = "1,2,3,,,,,,9\r\n";
//! let text = format!("My puzzle\r\n{}", row.repeat(9));
//! let grids = sudolens::puzzle::text::read(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(grids[0].to_string(), "123.....9".repeat(9));
//! # Ok::<(), sudolens::puzzle::text::TextError>(())
//! ```

mod error;
mod json;
mod lines;
mod list;
mod one_line;
mod plain;
mod rows;
mod saved;
mod symbol;
mod xml;

use std::collections::VecDeque;
use std::io::Read;

use super::Grid;
pub use error::{TextError, TextErrorKind};
use lines::{Line, Lines};
pub use saved::{decode, delimiter};

/// The longest line. Minified JSON has one line, so this is also the limit of a document.
const MAX_LINE_BYTES: usize = 32 << 20;
/// The largest JSON value or XML file. Layouts that go line by line have no limit.
const MAX_DOCUMENT_BYTES: usize = MAX_LINE_BYTES;
/// The deepest nesting of JSON or XML.
const MAX_DEPTH: usize = 32;

/// Results that are ready to hand out.
type Found = VecDeque<Result<Grid, TextError>>;

/// Reads every puzzle in the input, lazily. An input with none gives one error.
pub fn read<R: Read>(input: R) -> Puzzles<R> {
    Puzzles {
        lines: Lines::new(input),
        layout: Some(Layout::Plain(Box::default())),
        found: Found::new(),
        has_yielded: false,
    }
}

/// The iterator that [`read`] returns.
pub struct Puzzles<R> {
    lines: Lines<R>,
    /// `None` once the input has ended.
    layout: Option<Layout>,
    found: Found,
    has_yielded: bool,
}

/// Any input starts as plain text, so that a title may stand above JSON or XML.
enum Layout {
    Plain(Box<plain::Plain>),
    Json(json::Json),
    Xml(xml::Xml),
}

impl Layout {
    /// An error ends the input.
    fn feed(&mut self, line: Line<'_>, found: &mut Found) -> Result<(), TextError> {
        match self {
            Self::Plain(plain) => {
                let structured = if json::starts(line.text) {
                    Self::Json(json::Json::default())
                } else if xml::starts(line.text) {
                    Self::Xml(xml::Xml::default())
                } else {
                    plain.feed(line, found);
                    return Ok(());
                };
                std::mem::replace(self, structured).finish(found);
                self.feed(line, found)
            }
            Self::Json(json)
                if json.is_idle() && !json::starts(line.text) && !json::is_broken(line.text) =>
            {
                *self = Self::Plain(Box::default());
                self.feed(line, found)
            }
            Self::Json(json) => json.feed(line, found),
            Self::Xml(xml) => xml.feed(line),
        }
    }

    fn finish(self, found: &mut Found) {
        match self {
            Self::Plain(mut plain) => plain.finish(found),
            Self::Json(mut json) => json.finish(found),
            Self::Xml(xml) => xml.finish(found),
        }
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() {
            let layout = self.layout.as_mut()?;
            let fed = self.lines.next().map(|line| layout.feed(line?, &mut self.found));
            match fed {
                Some(Ok(())) => {}
                Some(Err(error)) => {
                    self.layout = None;
                    self.found.push_back(Err(error));
                }
                None => {
                    self.layout.take()?.finish(&mut self.found);
                    if self.found.is_empty() && !self.has_yielded {
                        return Some(Err(TextError::no_puzzle()));
                    }
                }
            }
        }
        self.has_yielded = true;
        self.found.pop_front()
    }
}
