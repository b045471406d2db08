//! What `--failures` names.

use std::fmt;

use serde::Serialize;

use crate::cli::describe::content;
use crate::cli::escape::escape;
use crate::puzzle::{Cell, Digit};

/// One grid that was not read, or not read right.
#[derive(Serialize)]
pub struct Fault {
    pub file: String,
    /// Its place among the picture's labels, from 1. `None` for a grid that has no label.
    pub grid: Option<usize>,
    pub problem: Problem,
    pub cells: Vec<Misread>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    Wrong,
    Misread,
    Unsolved,
    Missed,
    Extra,
}

#[derive(Serialize)]
pub struct Misread {
    pub cell: Cell,
    #[serde(rename = "entry")]
    pub is_entry: bool,
    pub label: Option<Digit>,
    pub read: Option<Digit>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.grid.map(|grid| format!(", grid {grid}")).unwrap_or_default();
        let problem = match self.problem {
            Problem::Wrong => "a wrong answer",
            Problem::Misread => "misread",
            Problem::Unsolved => "read right, but not solved",
            Problem::Missed => "missed",
            Problem::Extra => "a grid that has no label",
        };
        write!(f, "{}{grid}: {problem}", escape(&self.file))?;
        self.cells.iter().try_for_each(|&Misread { cell, is_entry, label, read }| {
            let role = if is_entry { "the entry in " } else { "" };
            write!(f, "; {role}{cell} is {}, not {}", content(label), content(read))
        })
    }
}
