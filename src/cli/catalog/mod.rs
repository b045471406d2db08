//! `catalog`: a run's puzzles, checked against their keys and each other, rated and exported.

mod collect;
mod export;
mod figure;
mod ipuz;
mod listing;
mod pdf;
mod problems;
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
    let Collected { listings, keys, unread: mut problems, scans, outcome } = collect::read(args)?;
    let (catalog, unread) = (Catalog::new(listings, keys), problems.len());
    problems.extend(problems::of(&catalog));
    let Catalog { mut listings, stray_keys: strays, .. } = catalog;
    let outcome = outcome.max(Outcome::answered_if(!problems.iter().any(|it| it.is_fault)));
    let summary = summary(&listings, strays.len(), unread);

    listings.retain(|listing| !args.unique || listing.duplicate_of.is_none());
    if args.sort == Some(Order::Rating) {
        let rating = |listing: &Listing| listing.rating.map_or(f64::INFINITY, |it| it.value);
        listings.sort_by(|a, b| rating(a).total_cmp(&rating(b)));
    }
    let header = [&fields::header(listing::COLUMNS)[..], &listing::LAST_COLUMNS].concat();
    let format = args.text.batch.format;
    let mut stdout = Stdout::beside_files(!exports.is_empty(), format, &header)?;
    let render = |listing: &Listing| listing::render(listing, format);
    for chunk in listings.chunks(CHUNK) {
        stdout.print(&chunk.iter().map(render).collect::<String>())?;
    }
    for key in &strays {
        terminal::warn(&format!("{}: this answer key matches no puzzle", key.place));
    }
    summary.iter().for_each(|line| terminal::note(line));
    let contents = workbook::Contents { listings: &listings, strays: &strays, problems: &problems };
    export::write(&exports, &contents, &scans, args)?;
    Ok(outcome)
}

fn summary(listings: &[Listing], strays: usize, unread: usize) -> Vec<String> {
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
    if keys > 0 && keys - strays < listings.len() {
        lines.push(format!("{} with no key", counted(listings.len() + strays - keys, "puzzle")));
    }
    lines.extend((unread > 0).then(|| format!("{} unread", counted(unread, "input"))));
    lines
}
