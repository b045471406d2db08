//! The grids that a score counts against their reader.

use std::fmt;

use serde::Serialize;

use crate::puzzle::{Cell, Digit};

/// One grid that was not read, or not read right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The picture.
    pub file: String,
    /// Its place among the picture's labels, from 1. `None` for a grid that has no label.
    pub grid: Option<usize>,
    /// What went wrong.
    pub problem: Problem,
    /// Where.
    pub cells: Vec<Misread>,
}

/// The sorts of [`Fault`], worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Problem {
    /// A wrong answer was presented as right.
    Wrong,
    /// A digit, region, cage or rule differs from the label.
    Misread,
    /// It was read right, but not solved.
    Unsolved,
    /// It was not found.
    Missed,
    /// It has no label.
    Extra,
}

/// A cell that differs from its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Misread {
    /// Where.
    pub cell: Cell,
    /// Whether it is the player's digit that differs.
    #[serde(rename = "entry")]
    pub is_entry: bool,
    /// What is there.
    pub label: Option<Digit>,
    /// What was read.
    pub read: Option<Digit>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.grid.map(|grid| format!(", grid {grid}")).unwrap_or_default();
        let problem = match self.problem {
            Problem::Wrong => "a wrong answer",
            Problem::Misread if self.cells.is_empty() => "its regions, cages or rules are misread",
            Problem::Misread => "misread",
            Problem::Unsolved => "read right, but not solved",
            Problem::Missed => "missed",
            Problem::Extra => "a grid that has no label",
        };
        write!(f, "{}{grid}: {problem}", self.file)?;
        let content = |digit: Option<Digit>| digit.map_or("empty".into(), |it| it.to_string());
        self.cells.iter().try_for_each(|&Misread { cell, is_entry, label, read }| {
            let role = if is_entry { "the entry in " } else { "" };
            write!(f, "; {role}{cell} is {}, not {}", content(label), content(read))
        })
    }
}
