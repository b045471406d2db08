//! A collection of puzzles, checked against its answer keys and for duplicates.
//!
//! ```
//! use sudolens::Puzzle;
//! use sudolens::catalog::{Catalog, Listing, Place};
//! use sudolens::solve::{Difficulty, generate};
//!
//! let puzzle = Puzzle::from(generate(Difficulty::Easy, 1));
//! let listing = |grid| Listing::new(Place::new("book.pdf", Some(3), grid), &puzzle, 0);
//! let catalog = Catalog::new(vec![listing(1), listing(2)], Vec::new());
//! assert!(catalog.listings[1].duplicate_of.as_ref().is_some_and(|first| first.exact));
//! ```

mod canonical;
mod digits;
mod form;
mod keys;
mod listing;
mod order;

use std::collections::HashMap;

use itertools::Itertools;

pub use listing::{AnswerKey, Duplicate, Key, Listing, Place};

/// Puzzles, each with its key and its first duplicate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Catalog {
    /// In the order given.
    pub listings: Vec<Listing>,
    /// The keys that match no puzzle.
    pub stray_keys: Vec<AnswerKey>,
}

impl Catalog {
    /// Matches the keys to the puzzles by their captions and by what they hold. Both are in the
    /// order of their books.
    pub fn new(mut listings: Vec<Listing>, keys: Vec<AnswerKey>) -> Self {
        let (matches, duplicates) = (keys::assign(&listings, &keys), duplicates(&listings));
        let mut keys: Vec<_> = keys.into_iter().map(Some).collect();
        for ((listing, found), duplicate) in listings.iter_mut().zip(matches).zip(duplicates) {
            listing.duplicate_of = duplicate;
            listing.key_in_order = found.as_ref().map(|found| found.is_in_order);
            listing.key = found.and_then(|found| {
                let (differences, doubtful) = (found.differences, found.doubtful);
                Some(Key { place: keys[found.key].take()?.place, differences, doubtful })
            });
        }
        Self { listings, stray_keys: keys.into_iter().flatten().collect() }
    }
}

/// For each puzzle, the first of those most like it: the same, renamed, or else equivalent. Solved
/// ones count as first, or a collection without duplicates would keep only a copy that is in doubt.
fn duplicates(listings: &[Listing]) -> Vec<Option<Duplicate>> {
    let (mut same, mut renamed, mut equivalent) = (HashMap::new(), HashMap::new(), HashMap::new());
    let mut first_like = |index: usize| {
        let Listing { givens, canonical, .. } = &listings[index];
        let layout = listings[index].layout();
        let firsts = [
            (*same.entry((layout, givens)).or_insert(index), true),
            (*renamed.entry(form::renamed(layout, &givens.grid())).or_insert(index), false),
            (*equivalent.entry(canonical).or_insert(index), false),
        ];
        let (first, exact) = firsts.into_iter().find(|&(first, _)| first != index)?;
        Some(Duplicate { place: listings[first].place.clone(), exact })
    };
    let mut duplicates = vec![None; listings.len()];
    for index in (0..listings.len()).sorted_by_key(|&it| listings[it].solution.is_none()) {
        duplicates[index] = first_like(index);
    }
    duplicates
}
