//! What a case is known by.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::present::{GridRecord, Record};

/// A line of the records, and a grid's number. A picture with no grid has the number that its
/// first would get.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id {
    pub line: usize,
    pub number: usize,
}

impl Id {
    pub fn parse(text: &str) -> Option<Self> {
        let (line, number) = text.split_once('.')?;
        Some(Self { line: line.parse().ok()?, number: number.parse().ok()? })
    }

    pub fn grid(self, record: &Record) -> Option<&GridRecord> {
        record.grids.iter().find(|grid| grid.number == self.number)
    }

    /// Changes whenever the case does, and is the same after a restart.
    pub fn version(self, record: &Record) -> u32 {
        let state =
            (self.grid(record), record.discarded.contains(&self.number), record.confirmed_empty);
        crc32fast::hash(&serde_json::to_vec(&state).unwrap_or_default())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.line, self.number)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
