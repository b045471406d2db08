//! What the list of cases says of each.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::cli::record;
use crate::cli::report::{self, Group};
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

/// What a person has done with a case.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Edited,
    Confirmed,
    Discarded,
}

#[derive(Clone, Serialize)]
pub struct Head {
    pub id: Id,
    title: String,
    group: Group,
    outcome: Option<Outcome>,
    /// Whether it waits for a decision.
    is_open: bool,
    #[serde(skip)]
    rank: usize,
}

impl Head {
    /// One for each of a record's cases.
    pub fn all(line: usize, record: &Record) -> Vec<Self> {
        let head = |number, title, group, outcome: Option<Outcome>, rank| {
            let is_unsettled = outcome.is_none() && matches!(group, Group::ToCheck | Group::NoGrid);
            let is_open = is_unsettled || outcome == Some(Outcome::Edited);
            Self { id: Id { line, number }, title, group, outcome, is_open, rank }
        };
        if let Some(group) = Group::of_trouble(record) {
            let outcome = record.confirmed_empty.then_some(Outcome::Confirmed);
            return vec![head(1, record::title(record), group, outcome, 0)];
        }
        let kept = record.grids.iter().map(|grid| {
            let outcome = match &grid.corrections {
                Some(stated) if stated.confirm => Some(Outcome::Confirmed),
                Some(_) => Some(Outcome::Edited),
                None => super::edit::stated_corners(record, grid).map(|_| Outcome::Edited),
            };
            let title = report::title(record, grid.number);
            head(grid.number, title, Group::of_grid(grid), outcome, report::rank(grid))
        });
        let discarded = record.discarded.iter().map(|&number| {
            head(
                number,
                report::title(record, number),
                Group::Discarded,
                Some(Outcome::Discarded),
                0,
            )
        });
        kept.chain(discarded).collect()
    }

    /// Cases sort by this into the order in which they need a look.
    pub fn urgency(&self) -> impl Ord + use<> {
        (!self.is_open, self.group, self.rank)
    }
}
