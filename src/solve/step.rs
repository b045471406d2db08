//! One piece of reasoning, as data.

use serde::{Deserialize, Serialize};

use super::Technique;
use crate::puzzle::{Cell, Digit};

/// A digit that cannot go in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Elimination {
    /// The cell.
    pub cell: Cell,
    /// The digit ruled out.
    pub digit: Digit,
}

/// A digit that might go in a cell: a pencil mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// An end of a [`Link`]: the claim that a digit is in one of these cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Node {
    /// The digit.
    pub digit: Digit,
    /// One cell, or several where a line crosses a box or region.
    pub cells: Vec<Cell>,
}

/// One inference of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Link {
    /// What is known.
    pub from: Node,
    /// What follows.
    pub to: Node,
    /// A strong link says that `to` is true since `from` is false, and a weak one that `to` is
    /// false since `from` is true. In a forcing net, `to` needs all the strong links that reach it.
    pub strong: bool,
}

/// One piece of reasoning, on the way to a [`Hint`](super::Hint) or to the solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The pattern used.
    pub technique: Technique,
    /// The reasoning, in words.
    pub because: String,
    /// The cells that form the pattern.
    pub cells: Vec<Cell>,
    /// What it rules out.
    pub eliminations: Vec<Elimination>,
    /// The candidates that form the pattern.
    #[serde(default)]
    pub candidates: Vec<Candidate>,
    /// For a chain, its links in order.
    #[serde(default)]
    pub links: Vec<Link>,
    /// The cell that a step of [`explain`](super::explain) writes in or rubs out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// The digit that it writes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digit: Option<Digit>,
}

impl Step {
    pub(super) fn new(technique: Technique, because: String, cells: Vec<Cell>) -> Self {
        let (eliminations, candidates, links) = (Vec::new(), Vec::new(), Vec::new());
        Self { technique, because, cells, eliminations, candidates, links, cell: None, digit: None }
    }
}
