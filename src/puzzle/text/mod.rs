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
mod variant;
mod xml;

use std::collections::VecDeque;
use std::io::Read;

use super::Grid;
use error::{Result, miscounted};
pub use error::{TextError, TextErrorKind};
use format::{Context, Format};
use item::Fields;
pub use item::{Item, Puzzle, Strays};
use lines::{Lines, Passage, Span};
use mark::Mark;
pub use saved::{decode, delimiter};
use variant::Chooser;

/// The longest line, JSON value or XML file. Formats that go line by line have no other limit.
const MAX_BYTES: usize = 32 << 20;
/// More classic puzzles than fit in that. Parsers stop one later, since each item takes memory.
const MAX_ITEMS: usize = 400_000;
/// The deepest nesting of JSON or XML.
const MAX_DEPTH: usize = 32;

/// Reads the givens of every classic puzzle in the input, lazily. An input with none gives one error.
pub fn read<R: Read>(input: R) -> Puzzles<R> {
    Puzzles(items(input, Strays::Refuse))
}

/// As [`read`], with a player's entries and whatever stood beside each puzzle.
pub fn items<R: Read>(input: R, strays: Strays) -> Items<R> {
    let (lines, chooser, found) = (Lines::new(input), Chooser::default(), VecDeque::new());
    Items { lines, strays, chooser, context: Context::None, found, has_puzzle: false }
        .with_rules(super::Rules::Classic)
}

/// The iterator that [`read`] returns.
pub struct Puzzles<R>(Items<R>);

/// The iterator that [`items`] returns.
pub struct Items<R> {
    lines: Lines<R>,
    strays: Strays,
    chooser: Chooser,
    context: Context,
    found: VecDeque<Item>,
    has_puzzle: bool,
}

impl<R: Read> Items<R> {
    /// Tells the next line's format, and lets that format's parser take as many lines as it needs.
    /// Gives the context of the line after those.
    fn advance(&mut self, mut context: Context) -> Result<Context> {
        let lines = &mut self.lines;
        let Some(line) = lines.next()? else {
            return if self.has_puzzle { Ok(Context::Ended) } else { Err(TextError::no_puzzle()) };
        };
        let (number, format) = (line.line, Format::of(&line, &context));
        let next = if let Format::Json = format { Context::Json } else { Context::None };
        let is_title = matches!(format, Format::Title);
        let mut items = match (format, &mut context) {
            (Format::Comment, _) => return Ok(context),
            (Format::Header(list), _) => return Ok(Context::List(list)),
            (Format::Heading(heading, rest), _) => {
                lines.put_back([rest]);
                return Ok(if self.has_puzzle { heading } else { next });
            }
            (Format::Record, Context::List(list)) => {
                let items = list.read(line, lines)?;
                return self.keep(items, number).map(|()| context);
            }
            (Format::Line(items), _) => variant::line::in_place(items, line, lines)?,
            (Format::Json, _) => json::read(line, lines)?,
            (Format::Xml, _) => xml::read(line, lines)?,
            _ => variant::rows::or_classic(line, lines, is_title)?,
        };
        let is_companion = matches!(context, Context::State | Context::Solution);
        if is_companion && !items.is_empty() {
            let (state, last) =
                (items.remove(0).puzzle, self.found.back_mut().map(|it| &mut it.puzzle));
            if let (Context::State, Ok(state), Some(Ok(puzzle))) = (context, state, last) {
                puzzle.enter(&state.givens);
            }
        } else if is_companion && !is_title {
            return Ok(context);
        }
        self.keep(items, number).map(|()| next)
    }

    fn keep(&mut self, mut items: Vec<Item>, line: usize) -> Result<()> {
        error::check(items.len() <= MAX_ITEMS, line, || format!("holds over {MAX_ITEMS} records"))?;
        items.iter_mut().for_each(|item| item.line = line);
        self.has_puzzle |= !items.is_empty();
        if self.found.is_empty() {
            self.found = items.into()
        } else {
            self.found.extend(items)
        }
        Ok(())
    }

    /// A puzzle waits for a state of play that stands right under it.
    fn is_waiting(&self) -> bool {
        matches!(self.context, Context::State)
            || self.lines.peek().is_some_and(format::is_state)
            || variant::samurai::is_waiting(&self.found)
    }
}

impl<R: Read> Iterator for Items<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while (self.found.is_empty() || self.is_waiting())
            && !matches!(self.context, Context::Ended)
        {
            // An error ends the input.
            let context = std::mem::replace(&mut self.context, Context::Ended);
            match self.advance(context) {
                Ok(context) => self.context = context,
                Err(error) => self.found.push_back(Err(error).into()),
            }
        }
        self.chooser.choose_first(&mut self.found);
        self.found.front_mut()?.finish(self.strays);
        self.found.pop_front()
    }
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|item| item.puzzle.map(|puzzle| puzzle.givens))
    }
}
