//! The edits of this session, so that each case's can be undone one by one.

use std::collections::HashMap;

use super::id::Id;
use crate::present::{Record, RecordStatus};

#[derive(Default)]
pub struct History(HashMap<Id, Vec<Step>>);

struct Step {
    before: Record,
    after: Record,
}

impl History {
    pub fn push(&mut self, id: Id, before: Record, after: Record) {
        self.0.entry(id).or_default().push(Step { before, after });
    }

    pub fn pop(&mut self, id: Id) {
        self.0.get_mut(&id).and_then(Vec::pop);
    }

    /// The record without a case's last step, and with all that was done since to other grids.
    /// `None` if there is no step, or a grid that it changed has changed again, as one of a samurai
    /// does with the others.
    pub fn undone(&self, id: Id, record: &Record) -> Option<Record> {
        let Step { before, after } = self.0.get(&id)?.last()?;
        let differs =
            |number, a, b| Id { number, ..id }.version(a) != Id { number, ..id }.version(b);
        if before.status != RecordStatus::Ok {
            return (!differs(id.number, after, record)).then(|| before.clone());
        }
        let numbers = before.grids.iter().map(|grid| grid.number);
        let changed: Vec<usize> = numbers.filter(|&it| differs(it, before, after)).collect();
        if changed.iter().any(|&number| differs(number, after, record)) {
            return None;
        }
        let mut undone = with_grids_of(record.clone(), before, &changed);
        undone.discarded.retain(|number| !changed.contains(number));
        Some(undone)
    }
}

/// A record in which the grids with these numbers are another's.
pub fn with_grids_of(mut record: Record, other: &Record, numbers: &[usize]) -> Record {
    record.grids.retain(|grid| !numbers.contains(&grid.number));
    record.grids.extend(other.grids.iter().filter(|it| numbers.contains(&it.number)).cloned());
    record.grids.sort_by_key(|grid| grid.number);
    record
}
