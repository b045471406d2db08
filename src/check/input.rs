//! One grid of a text, with where it stands.

use std::borrow::Cow;
use std::sync::Arc;

use crate::compare::Comparison;
use crate::present::RecordError;
use crate::puzzle::text::{Item, TextError, TextErrorKind};
use crate::puzzle::{Layout, Puzzle, PuzzleGrid};

/// What one record is about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// The name of the text.
    pub source: Arc<str>,
    /// The grid's place in it, from 1.
    pub index: usize,
    /// `None` if the text could not be opened.
    pub item: Option<Item>,
    /// Why there is no puzzle to judge.
    pub error: Option<RecordError>,
    /// The file name or id that came with the grid.
    pub name: Option<String>,
}

impl Input {
    /// From what the text reader gave.
    #[inline]
    pub fn new(source: impl Into<Arc<str>>, index: usize, item: Item) -> Self {
        let (error, name) = (item.puzzle.as_ref().err().map(error_of), item.name().map(Into::into));
        Self { source: source.into(), index, item: Some(item), error, name }
    }

    /// For a text that could not be opened.
    pub fn failed(source: impl Into<Arc<str>>, code: &str, message: &str) -> Self {
        let unread = Self { source: source.into(), index: 1, item: None, error: None, name: None };
        unread.with_error(code, message)
    }

    /// With an error from beyond the text, such as a picture that is missing.
    #[must_use]
    pub fn with_error(self, code: &str, message: &str) -> Self {
        Self { error: Some(RecordError { code: code.into(), message: message.into() }), ..self }
    }

    /// As its photo explains it. This is what to check, once it has been compared.
    #[must_use]
    pub fn explained_by(self, comparison: &Comparison) -> Self {
        match &comparison.item {
            Some(item) => Self { item: Some(item.clone()), error: None, ..self },
            None if self.item.as_ref().is_some_and(|item| item.words.is_some()) => {
                self.with_error("no_puzzle", "the picture has no grid to put these boxes in")
            }
            None => self,
        }
    }

    /// The puzzle, and the place of this grid in it.
    pub fn puzzle(&self) -> Option<(&Puzzle, usize)> {
        let item = self.item.as_ref()?;
        Some((item.puzzle.as_ref().ok()?, item.place))
    }

    /// Its own grid.
    pub fn grid(&self) -> Option<&PuzzleGrid> {
        self.item.as_ref()?.grid()
    }

    /// All that binds that grid, with the rest of a samurai.
    pub fn layout(&self) -> Option<Cow<'_, Layout>> {
        self.puzzle().map(|(puzzle, place)| puzzle.layout(place))
    }
}

fn error_of(error: &TextError) -> RecordError {
    let (code, message) = match error.kind {
        TextErrorKind::Malformed | TextErrorKind::TwoPuzzles => ("parse_error", error.to_string()),
        TextErrorKind::NoPuzzle => ("no_puzzle", error.to_string()),
        TextErrorKind::TooLarge => ("too_large", error.to_string()),
        TextErrorKind::Io => ("unreadable", error.cause.clone()),
    };
    RecordError { code: code.into(), message }
}
