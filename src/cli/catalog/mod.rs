//! `catalog`: a run's puzzles, checked against their keys and each other, rated and exported.

mod collect;
mod export;
mod figure;
mod listing;
mod pdf;
mod workbook;

use super::args::{CatalogArgs, Order};
use super::describe::counted;
use super::failure::{Failure, Outcome};
use super::fields;
use super::terminal::{self, Stdout};
use crate::Status;
use crate::catalog::{Catalog, Listing};
use collect::Collected;

/// Listings printed at a time.
const CHUNK: usize = 512;

pub fn run(args: &CatalogArgs) -> Result<Outcome, Failure> {
    let exports = export::plan(args)?;
    let Collected { listings, keys, outcome } = collect::read(args)?;
    let Catalog { mut listings, stray_keys: strays, .. } = Catalog::new(listings, keys);
    let outcome = outcome.max(Outcome::answered_if(listings.iter().all(Listing::is_right)));
    let summary = summary(&listings, strays.len());

    listings.retain(|listing| !args.unique || listing.duplicate_of.is_none());
    if args.sort == Some(Order::Rating) {
        let rating = |listing: &Listing| listing.rating.map_or(f64::INFINITY, |it| it.value);
        listings.sort_by(|a, b| rating(a).total_cmp(&rating(b)));
    }
    let (format, header) = (args.text.batch.format, fields::header(listing::COLUMNS));
    let mut stdout = Stdout::beside_files(!exports.is_empty(), format, &header)?;
    let render = |listing: &Listing| listing::render(listing, format);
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

fn summary(listings: &[Listing], strays: usize) -> Vec<String> {
    let count =
        |is_counted: fn(&Listing) -> bool| listings.iter().filter(|l| is_counted(l)).count();
    let solved = count(|listing| listing.status == Status::Solved);
    let mut lines = vec![format!(
        "{}: {solved} solved, {} to check, {}",
        counted(listings.len(), "puzzle"),
        listings.len() - solved,
        counted(count(|listing| listing.duplicate_of.is_some()), "duplicate"),
    )];
    let keys = count(|listing| listing.key.is_some()) + strays;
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
