//! Puzzles as people store and paste them: lines, rows, boxes, CSV, JSON, XML and share links.
//!
//! The format is told from the content. A puzzle that cannot be read without guessing is an error
//! with a line and column, and the puzzles after it are still read.
//!
//! ```
//! let row = "1,2,3,,,,,,9\r\n";
//! let text = format!("My puzzle\r\n{}", row.repeat(9));
//! let grids = sudolens::puzzle::text::read(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(grids[0].to_string(), "123.....9".repeat(9));
//! # Ok::<(), sudolens::puzzle::text::TextError>(())
//! ```

mod error;
mod format;
mod item;
mod json;
mod lines;
mod link;
mod list;
mod mark;
mod one_line;
mod rows;
mod saved;
mod xml;

use std::collections::VecDeque;
use std::io::Read;

use super::Grid;
pub use error::{TextError, TextErrorKind};
use format::{Context, Format};
pub use item::{Item, Puzzle, Strays};
use lines::Lines;
pub use saved::{decode, delimiter};

/// The longest line, JSON value or XML file. Formats that go line by line have no other limit.
const MAX_BYTES: usize = 32 << 20;
/// The deepest nesting of JSON or XML.
const MAX_DEPTH: usize = 32;
const NO_PUZZLE: &str = "no puzzle found; expected 81 cells on a line, nine rows of nine, JSON, \
                         XML, or a link that holds the digits, since none is opened";

/// Reads the givens of every puzzle in the input, lazily. An input with none gives one error.
pub fn read<R: Read>(input: R) -> Puzzles<R> {
    Puzzles(items(input, Strays::Refuse))
}

/// As [`read`], with a player's entries and whatever stood beside each puzzle.
pub fn items<R: Read>(input: R, strays: Strays) -> Items<R> {
    let (lines, context) = (Lines::new(input), Some(Context::None));
    Items { lines, strays, context, found: VecDeque::new(), has_yielded: false }
}

/// The iterator that [`read`] returns.
pub struct Puzzles<R>(Items<R>);

/// The iterator that [`items`] returns.
pub struct Items<R> {
    lines: Lines<R>,
    strays: Strays,
    /// `None` once the input has ended.
    context: Option<Context>,
    found: VecDeque<Item>,
    has_yielded: bool,
}

impl<R: Read> Items<R> {
    /// Tells the next line's format, and lets that format's parser take as many lines as it needs.
    /// An error ends the input.
    fn advance(&mut self, mut context: Context) -> Result<Option<Context>, TextError> {
        let Some(line) = self.lines.next()? else { return Ok(None) };
        let format = Format::of(&line, &context);
        let next = matches!(format, Format::Json).then_some(Context::Json);
        let mut items = match (format, &mut context) {
            (Format::Comment, _) => return Ok(Some(context)),
            (Format::Record, Context::List(list)) => {
                self.found.extend(list.read(line, &mut self.lines)?);
                return Ok(Some(context));
            }
            (Format::Title | Format::Record, _) => return Ok(Some(Context::None)),
            (Format::Header(list), _) => return Ok(Some(Context::List(list))),
            (Format::Heading(heading, rest), _) => {
                self.lines.put_back([rest]);
                let has_puzzle = self.has_yielded || !self.found.is_empty();
                return Ok(Some(if has_puzzle { heading } else { Context::None }));
            }
            (Format::Line(items), _) => items,
            (Format::Json, _) => json::read(line, &mut self.lines)?,
            (Format::Xml, _) => xml::read(line, &mut self.lines)?,
            (Format::Row, _) => rows::read(line, &mut self.lines)?,
        };
        if let Context::State | Context::Solution = context {
            if items.is_empty() {
                return Ok(Some(context));
            }
            let companion = items.remove(0).puzzle;
            if let (Context::State, Ok(state), Some(Item { puzzle: Ok(puzzle), .. })) =
                (context, companion, self.found.back_mut())
            {
                puzzle.enter(&state.givens);
            }
        }
        self.found.extend(items);
        Ok(Some(next.unwrap_or(Context::None)))
    }
}

impl<R: Read> Iterator for Items<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        // A puzzle waits for a state of play that stands right under it.
        let awaits_state = |own: &Self| {
            matches!(own.context, Some(Context::State))
                || own.lines.peek().is_some_and(format::is_state)
        };
        while (self.found.is_empty() || awaits_state(self))
            && let Some(context) = self.context.take()
        {
            match self.advance(context) {
                Ok(context) => self.context = context,
                Err(error) => self.found.push_back(Err(error).into()),
            }
        }
        let is_first = !std::mem::replace(&mut self.has_yielded, true);
        let none = || Err(TextError::of_kind(TextErrorKind::NoPuzzle, 1, NO_PUZZLE)).into();
        Some(self.found.pop_front().or_else(|| is_first.then(none))?.finished(self.strays))
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|item| item.puzzle.map(|puzzle| puzzle.givens))
    }
}
