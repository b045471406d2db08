//! What the list of cases says of each.

use serde::Serialize;

use super::id::Id;
use crate::cli::record;
use crate::cli::report::{self, Group};
use crate::cli::scan::stated_corners;
use crate::present::Record;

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
            let outcome =
                if group == Group::Error { Outcome::Discarded } else { Outcome::Confirmed };
            let outcome = record.confirmed_empty.then_some(outcome);
            return vec![head(1, record::title(record), group, outcome, 0)];
        }
        let kept = record.grids.iter().map(|grid| {
            let outcome = match &grid.corrections {
                Some(stated) if stated.confirm => Some(Outcome::Confirmed),
                Some(_) => Some(Outcome::Edited),
                None => stated_corners(record, grid).map(|_| Outcome::Edited),
            };
            let title = report::title(record, grid.number);
            head(grid.number, title, Group::of_grid(grid), outcome, report::rank(grid))
        });
        let discarded = record.discarded.iter().map(|&number| {
            let title = report::title(record, number);
            head(number, title, Group::Discarded, Some(Outcome::Discarded), 0)
        });
        kept.chain(discarded).collect()
    }

    /// Cases sort by this into the order in which they need a look.
    pub fn urgency(&self) -> impl Ord + use<> {
        (!self.is_open, self.group, self.rank)
    }
}
