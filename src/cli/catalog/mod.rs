//! `catalog`: a run's puzzles, checked against their keys and each other, rated and exported.

mod canonical;
mod collect;
mod digits;
mod export;
mod figure;
mod form;
mod keys;
mod listing;
mod pdf;
mod workbook;

use std::collections::HashMap;

use super::args::{CatalogArgs, Order};
use super::describe::counted;
use super::failure::{Failure, Outcome};
use super::fields;
use super::terminal::{self, Stdout};
use crate::Status;
use crate::puzzle::Rules;
use collect::{Collected, Puzzle};
use listing::{Duplicate, Key, Listing};

/// Listings printed at a time.
const CHUNK: usize = 512;

pub fn run(args: &CatalogArgs) -> Result<Outcome, Failure> {
    let exports = export::plan(args)?;
    let Collected { puzzles, keys, outcome } = collect::read(args)?;
    let matches = keys::assign(&puzzles, &keys);

    let mut is_stray = vec![true; keys.len()];
    let mut listings = Vec::new();
    for ((puzzle, found), duplicate_of) in puzzles.iter().zip(matches).zip(duplicates(&puzzles)) {
        found.iter().for_each(|found| is_stray[found.key] = false);
        let key_in_order = found.as_ref().map(|found| found.is_in_order);
        let key = found
            .map(|found| Key { place: &keys[found.key].place, differences: found.differences });
        listings.push(Listing { puzzle, key, key_in_order, duplicate_of });
    }
    let strays: Vec<_> =
        keys.iter().zip(is_stray).filter(|pair| pair.1).map(|pair| pair.0).collect();
    let outcome = outcome.max(Outcome::answered_if(listings.iter().all(Listing::is_right)));
    let summary = summary(&listings, keys.len(), strays.len());

    listings.retain(|listing| !args.unique || listing.duplicate_of.is_none());
    if args.sort == Some(Order::Rating) {
        let rating = |listing: &Listing| listing.rating().unwrap_or(f64::INFINITY);
        listings.sort_by(|a, b| rating(a).total_cmp(&rating(b)));
    }
    let (format, rules) = (args.text.batch.format, args.text.rules());
    let header = fields::header(listing::COLUMNS, &rules);
    let mut stdout = Stdout::beside_files(!exports.is_empty(), format, &header)?;
    let render = |listing: &Listing| listing.render(format, rules != Rules::Classic);
    for chunk in listings.chunks(CHUNK) {
        stdout.print(&chunk.iter().map(render).collect::<String>())?;
    }
    for key in &strays {
        terminal::warn(&format!("{}: this answer key matches no puzzle", key.place));
    }
    summary.iter().for_each(|line| terminal::note(line));
    exports.iter().try_for_each(|export| export.write(&listings, &strays))?;
    Ok(outcome)
}

/// For each puzzle, the first of those most like it: the same, renamed, or else equivalent.
fn duplicates(puzzles: &[Puzzle]) -> impl Iterator<Item = Option<Duplicate<'_>>> {
    let (mut same, mut renamed, mut equivalent) = (HashMap::new(), HashMap::new(), HashMap::new());
    puzzles.iter().enumerate().map(move |(index, puzzle)| {
        let firsts = [
            (*same.entry((puzzle.layout(), &puzzle.givens)).or_insert(index), true),
            (
                *renamed
                    .entry(form::renamed(puzzle.layout(), &puzzle.givens.grid()))
                    .or_insert(index),
                false,
            ),
            (*equivalent.entry(&puzzle.canonical).or_insert(index), false),
        ];
        let (first, exact) = firsts.into_iter().find(|&(first, _)| first != index)?;
        Some(Duplicate { place: &puzzles[first].place, exact })
    })
}

fn summary(listings: &[Listing], keys: usize, strays: usize) -> Vec<String> {
    let count =
        |is_counted: fn(&Listing) -> bool| listings.iter().filter(|l| is_counted(l)).count();
    let solved = count(|listing| listing.puzzle.status == Status::Solved);
    let mut lines = vec![format!(
        "{}: {solved} solved, {} to check, {}",
        counted(listings.len(), "puzzle"),
        listings.len() - solved,
        counted(count(|listing| listing.duplicate_of.is_some()), "duplicate"),
    )];
    if keys > 0 {
        let differing = count(|listing| listing.differs_from_key());
        lines.push(format!(
            "{}: {} right, {differing} to check, {strays} with no puzzle; {} out of order",
            counted(keys, "answer key"),
            keys - differing - strays,
            count(|listing| listing.key_in_order == Some(false)),
        ));
    }
    lines
}
