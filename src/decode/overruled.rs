//! What the rules changed in a reading. Nothing is changed without one of these.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Digit, Rule};

/// A given on which the rules overruled the classifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overruled {
    /// Where.
    pub cell: Cell,
    /// The classifier's first choice.
    pub seen: Option<Digit>,
    /// What is reported instead.
    pub used: Option<Digit>,
}

/// A part of the layout on which the rules overruled the classifier. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "part", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LayoutOverruled {
    /// A cage's sum.
    Sum {
        /// The cell in whose corner it stands.
        cell: Cell,
        /// The classifier's first choice.
        seen: Option<u8>,
        /// What is reported instead.
        used: Option<u8>,
    },
    /// The edge between two cells of a jigsaw.
    RegionBorder {
        /// The cells.
        cells: [Cell; 2],
        /// Whether it is reported as a border.
        used: bool,
    },
    /// The edge between two caged cells.
    CageBorder {
        /// The cells.
        cells: [Cell; 2],
        /// Whether it is reported as a border.
        used: bool,
    },
    /// Diagonals or windows that are drawn, and that the one solution of the givens does not obey.
    Decoration {
        /// The rule that they would stand for.
        rule: Rule,
    },
}

impl LayoutOverruled {
    /// The cells that it is about.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Sum { cell, .. } => std::slice::from_ref(cell),
            Self::RegionBorder { cells, .. } | Self::CageBorder { cells, .. } => cells,
            Self::Decoration { .. } => &[],
        }
    }
}

impl fmt::Display for LayoutOverruled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([a, b], group, is_border) = match *self {
            Self::RegionBorder { cells, used } => (cells, "region", used),
            Self::CageBorder { cells, used } => (cells, "cage", used),
            Self::Decoration { rule } => {
                return write!(
                    f,
                    "The page looks like a {rule} puzzle, but the givens have one solution, which breaks that rule. It was taken for decoration; if it is not, check the givens."
                );
            }
            Self::Sum { cell, seen, used } => {
                let [seen, used] =
                    [seen, used].map(|sum| sum.map_or("none".into(), |s| s.to_string()));
                return write!(
                    f,
                    "Corrected the sum at {cell}: it looked like {seen}, but the rules need {used}."
                );
            }
        };
        let (seen, used) = if is_border { ("joined", "different") } else { ("parted", "the same") };
        let plural = if is_border { "s" } else { "" };
        write!(
            f,
            "Corrected {a} and {b}: they looked {seen}, but the rules need them in {used} {group}{plural}."
        )
    }
}
