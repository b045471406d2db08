//! What the decoder is told, and the odds that all its parts go by.

use super::Corrections;
use crate::puzzle::{Rules, Samurai};

/// What is read at odds of 100 to 1 or better is clear, and is never overruled: newspapers
/// misprint, and people test scanners with invalid grids.
pub const MAX_CHANGE_COST: f32 = 4.6;
/// An answer must be 100 times likelier than any other.
pub const MARGIN: f32 = 4.6;
/// A cell that is less likely than this to be as reported is worth a second look.
pub const DOUBTFUL_BELOW: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Whether the rules may overrule the classifier.
    pub correct: bool,
    pub rules: &'a Rules,
    pub stated: &'a Corrections,
    pub samurai: Option<&'a Samurai>,
}

impl Options<'_> {
    /// Whether the page decides which rules hold.
    pub(super) fn reads_rules(&self) -> bool {
        !matches!(self.rules, Rules::Only(_))
    }
}
