//! Everything that is unread or still to check.

use std::collections::HashSet;

use itertools::Itertools;

use crate::Status;
use crate::catalog::{AnswerKey, Catalog, Key, Listing, Place};
use crate::present::headline;
use crate::puzzle::Cell;

/// A key that differs in more cells is of another puzzle, and their names help nobody.
const MAX_NAMED: usize = 20;

pub struct Problem {
    pub source: String,
    pub page: Option<usize>,
    pub grid: Option<usize>,
    pub caption: Option<String>,
    pub cause: String,
    /// Whether the catalog is unfinished while it stands.
    pub is_fault: bool,
}

impl Problem {
    /// About a whole picture or file, from which puzzles may be missing.
    pub fn unread(Place { source, page, .. }: Place, cause: String) -> Self {
        Self { source, page, grid: None, caption: None, cause, is_fault: true }
    }

    fn at(place: &Place, caption: Option<&str>, cause: String, is_fault: bool) -> Self {
        let caption = caption.map(Into::into);
        Self { grid: Some(place.grid), caption, is_fault, ..Self::unread(place.clone(), cause) }
    }
}

pub fn of(Catalog { listings, stray_keys, .. }: &Catalog) -> Vec<Problem> {
    let keyed = listings.iter().filter(|listing| listing.key.is_some());
    let sizes = listings.iter().counts_by(|listing| &listing.place.source);
    // A file is a book with keys if at least half of its puzzles have one.
    let mut books = keyed.clone().counts_by(|listing| &listing.place.source);
    books.retain(|source, keys| 2 * *keys >= sizes[source]);
    let answered: HashSet<&Place> = keyed.map(|listing| &listing.place).collect();
    let expects_keys = !answered.is_empty() || !stray_keys.is_empty();
    let mut problems = Vec::new();
    for listing in listings {
        let Listing { place, caption, status, key, duplicate_of, .. } = listing;
        let mut add = |cause, is_fault| {
            problems.push(Problem::at(place, caption.as_deref(), cause, is_fault))
        };
        if *status != Status::Solved {
            add(headline(*status).into(), true);
        }
        key_faults(listing).for_each(|cause| add(cause, !listing.is_right()));
        // A loose puzzle need not have a key, where one of a book with keys must.
        let is_in_book = books.contains_key(&place.source);
        let is_answered_copy = duplicate_of.as_ref().is_some_and(|it| answered.contains(&it.place));
        if key.is_none() && expects_keys && (is_in_book || !is_answered_copy) {
            add("It has no answer key.".into(), is_in_book);
        }
    }
    let stray = |AnswerKey { place, caption, .. }: &AnswerKey| {
        Problem::at(place, caption.as_deref(), "This answer key matches no puzzle.".into(), false)
    };
    problems.extend(stray_keys.iter().map(stray));
    problems.sort_by_key(|problem| !problem.is_fault);
    problems
}

/// A sentence for each.
pub fn key_faults(listing: &Listing) -> impl Iterator<Item = String> {
    listing.key.iter().flat_map(|Key { place, differences, doubtful, .. }| {
        let at = |words, cells: &[Cell]| match cells.len() {
            0 => None,
            1..=MAX_NAMED => Some(format!("{words} {}", Cell::list(cells))),
            count => Some(format!("{words} {count} cells")),
        };
        let moved = (listing.key_in_order == Some(false)).then(|| "stands out of order".into());
        let faults = [at("differs at", differences), at("is hard to read; check", doubtful), moved];
        faults.into_iter().flatten().map(move |fault| format!("Its key ({place}) {fault}."))
    })
}
