use std::fmt;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Grid, Layout};
use crate::solve::{Solutions, SolverError};

/// How far a grid could be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It has one solution, and the scanner vouches for the reading.
    Solved,
    /// Rival readings give different answers.
    Uncertain,
    /// The givens break the layout rule.
    Conflict,
    /// No rule is broken, yet nothing completes the grid.
    NoSolution,
    /// More than one completion exists.
    MultipleSolutions,
    /// It shows marks of a rule that sudolens does not know, and needs that rule.
    UnknownRules,
    /// The solver gave up within its budget, as it may on a large grid that is misread.
    Undecided,
}

impl Status {
    /// By the rules alone. [`Puzzle::status`](crate::Puzzle::status) also asks who vouches for it.
    pub fn of_layout(
        layout: &Layout,
        givens: &Grid,
        solutions: &Result<Solutions, SolverError>,
    ) -> Self {
        match solutions {
            Ok(Solutions::None) if layout.conflicts(givens).is_empty() => Self::NoSolution,
            Ok(Solutions::None) => Self::Conflict,
            Ok(Solutions::One(_)) => Self::Solved,
            Ok(Solutions::Several(..)) => Self::MultipleSolutions,
            Err(_) => Self::Undecided,
        }
    }

    /// The status as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Uncertain => "uncertain",
            Self::Conflict => "conflict",
            Self::NoSolution => "no_solution",
            Self::MultipleSolutions => "multiple_solutions",
            Self::UnknownRules => "unknown_rules",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
