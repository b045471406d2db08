//! What the catalog says about one puzzle, in each format.

use itertools::Itertools;

use super::problems::key_faults;
use crate::Status;
use crate::catalog::{Duplicate, Listing};
use crate::cli::args::Format;
use crate::cli::describe::{indented, kind_of, or_blank};
use crate::cli::escape::{csv_line, escape, json_line};
use crate::cli::fields;
use crate::present::{breaches, headline};
use crate::puzzle::{Cell, Grid, Symbols};

pub const COLUMNS: &[&str] = &[
    "source",
    "page",
    "grid",
    "status",
    "givens",
    "solution",
    "rating",
    "difficulty",
    "key",
    "key_differences",
    "key_in_order",
    "duplicate_of",
    "duplicate_exact",
];
/// They follow those of the layout, so that every older column keeps its place.
pub const LAST_COLUMNS: [&str; 2] = ["key_doubtful", "caption"];

pub fn render(listing: &Listing, format: Format) -> String {
    match format {
        Format::Json => json_line(listing),
        Format::Csv => {
            csv_line(&row(listing, fields::grid).iter().map(String::as_str).collect_vec())
        }
        Format::Line => line(listing),
        Format::Text => text(listing),
    }
}

/// The fields under [`COLUMNS`], those of the layout, and those under [`LAST_COLUMNS`].
pub fn row(listing: &Listing, spell: fn(Symbols, &Grid) -> String) -> Vec<String> {
    let Listing { place, status, rating, key_in_order, .. } = listing;
    let (key, duplicate) = (listing.key.as_ref(), listing.duplicate_of.as_ref());
    let (symbols, [rating, difficulty, _]) = (listing.layout().symbols(), fields::rating(*rating));
    let own: [String; COLUMNS.len()] = [
        place.source.clone(),
        or_blank(place.page),
        place.grid.to_string(),
        status.to_string(),
        spell(symbols, &listing.givens()),
        or_blank(listing.solution().map(|solution| spell(symbols, &solution))),
        rating,
        difficulty,
        or_blank(key.map(|key| &key.place)),
        or_blank(key.map(|key| Cell::list(&key.differences))),
        or_blank(*key_in_order),
        or_blank(duplicate.map(|duplicate| &duplicate.place)),
        or_blank(duplicate.map(|duplicate| duplicate.exact)),
    ];
    let last =
        [or_blank(key.map(|it| Cell::list(&it.doubtful))), or_blank(listing.caption.as_ref())];
    own.into_iter().chain(fields::layout(Some(listing.layout()))).chain(last).collect()
}

fn line(listing: &Listing) -> String {
    let (place, symbols) = (&listing.place, listing.layout().symbols());
    let givens = symbols.spell(&listing.givens());
    let answer = listing.solution().map_or(listing.status.to_string(), |it| symbols.spell(&it));
    let page = or_blank(place.page.map(|page| format!("\t{page}")));
    let layout = fields::layout_in_line(listing.layout());
    format!("{givens}\t{answer}\t{}{page}{layout}\n", escape(&place.source))
}

fn text(listing: &Listing) -> String {
    let mut lines = match listing.status {
        Status::Solved => Vec::new(),
        _ => breaches(listing.layout(), &listing.givens()),
    };
    if !listing.unchecked_rules.is_empty() {
        lines.push(format!("Not checked: {}.", listing.unchecked_rules.join(", ")));
    }
    lines.extend(key_faults(listing));
    lines.extend(listing.duplicate_of.as_ref().map(|Duplicate { place, exact, .. }| match exact {
        true => format!("It repeats {place}."),
        false => format!("It is {place}, renamed, turned or reordered."),
    }));
    format!(
        "{}{}: {}{}{}\n{}",
        escape(&listing.place.to_string()),
        or_blank(listing.caption.as_ref().map(|caption| format!(" ({})", escape(caption)))),
        kind_of(listing.layout()),
        headline(listing.status),
        or_blank(listing.rating.map(|it| format!(", {} ({:.1})", it.difficulty, it.value))),
        indented(&lines.iter().map(|line| escape(line).into_owned()).collect_vec()),
    )
}
