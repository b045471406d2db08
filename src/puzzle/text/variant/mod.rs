//! Puzzles of other sizes and rules.
//!
//! The parsers know nothing of the caller's [`Rules`](crate::puzzle::Rules). Where text shows a
//! variant, its item holds that reading beside the classic one, and a [`Chooser`] picks.

mod boxes;
mod chooser;
mod described;
mod description;
pub mod f_puzzles;
pub mod line;
pub mod rows;
pub mod samurai;
mod symbols;

use std::sync::Arc;

pub use chooser::Chooser;
pub use described::{described, in_field, without_givens};
pub use description::layout_field;

use super::{Item, Puzzle, Result, Span};
use crate::puzzle::Layout;

/// What a puzzle has that a classic one needs no word of.
#[derive(Debug, PartialEq, Eq)]
pub struct Laid {
    layout: Layout,
    unknown_rules: Vec<String>,
}

/// An item as read by the size and rules that its text shows.
#[derive(Clone, Debug)]
pub struct Variant {
    puzzle: Result<Puzzle>,
    /// It is small, and nothing says that it is not the start of a classic puzzle.
    may_be_cut: bool,
}

impl Puzzle {
    /// Its size, symbols and rules.
    pub fn layout(&self) -> &Layout {
        self.laid.as_ref().map_or(Layout::classic(), |laid| &laid.layout)
    }

    /// The source's names for its rules that no [`Layout`] holds, such as `thermometer`.
    pub fn unknown_rules(&self) -> &[String] {
        self.laid.as_ref().map_or(&[], |laid| &laid.unknown_rules)
    }

    fn laid_out(self, layout: Layout, unknown_rules: Vec<String>) -> Self {
        Self { laid: Some(Arc::new(Laid { layout, unknown_rules })), ..self }
    }

    fn is_classic(&self) -> bool {
        self.layout() == Layout::classic() && self.unknown_rules().is_empty()
    }
}

impl Item {
    /// Whether it is plainly a variant, though read as [`Classic`](crate::puzzle::Rules::Classic).
    /// It is then an error, or a 9×9 record without its further rules.
    pub fn is_variant(&self) -> bool {
        self.variant.as_ref().is_some_and(|variant| variant.puzzle.is_ok())
    }

    /// From text that has no other reading.
    pub(super) fn of_any_kind(text: Span<'_>, puzzle: Result<Puzzle>) -> Self {
        match puzzle {
            Ok(puzzle) if !puzzle.is_classic() => {
                Self::from(Err(text.error(chooser::refusal(&puzzle)))).or_variant(Ok(puzzle))
            }
            puzzle => puzzle.into(),
        }
    }

    /// For a format that would show if it were cut short.
    pub(super) fn known_whole(self) -> Self {
        self.maybe_cut(false)
    }

    fn maybe_cut(mut self, may_be_cut: bool) -> Self {
        self.variant.iter_mut().for_each(|variant| variant.may_be_cut = may_be_cut);
        self
    }

    fn or_variant(self, puzzle: Result<Puzzle>) -> Self {
        Self { variant: Some(Box::new(Variant { puzzle, may_be_cut: false })), ..self }
    }
}
