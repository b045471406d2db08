//! Reads the inputs, and works out all that concerns one puzzle alone.

use std::sync::Arc;

use crate::catalog::{AnswerKey, Listing, Place};
use crate::cli::args::CatalogArgs;
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::puzzles::{self, Entry};
use crate::cli::{parallel, terminal};

/// Puzzles handed to a thread at a time.
const CHUNK: usize = 64;

#[derive(Default)]
pub struct Collected {
    pub listings: Vec<Listing>,
    pub keys: Vec<AnswerKey>,
    /// Failed if something could not be read.
    pub outcome: Outcome,
}

enum Found {
    Puzzle(Box<Listing>),
    Key(AnswerKey),
    /// A record of a picture with no grid, such as a cover.
    Nothing,
    /// The source of a picture that could not be scanned.
    Unscanned(String),
    Unreadable(Arc<str>, Failure),
}

pub fn read(args: &CatalogArgs) -> Result<Collected, Failure> {
    let mut collected = Collected::default();
    let chunks = parallel::chunks(puzzles::entries(&args.text), CHUNK);
    let examined = |entry: Entry| (entry.warning(), examine(entry, args));
    let work = |chunk: Vec<Entry>| chunk.into_iter().map(examined).collect();
    parallel::map_in_order(
        args.text.batch.jobs(),
        chunks,
        work,
        |chunk: Vec<(Option<String>, Found)>| {
            for (warning, found) in chunk {
                collected.add(found);
                warning.iter().for_each(|warning| terminal::warn(warning));
            }
            Ok::<_, Failure>(())
        },
    )?;
    if collected.listings.is_empty() {
        return Err(Failure::new(Code::NoPuzzle, "there is no puzzle to catalog"));
    }
    Ok(collected)
}

impl Collected {
    fn add(&mut self, found: Found) {
        match found {
            Found::Puzzle(puzzle) => self.listings.push(*puzzle),
            Found::Key(key) => self.keys.push(key),
            Found::Nothing => {}
            Found::Unscanned(source) => {
                terminal::warn(&format!("{source}: its scan failed, so puzzles may be missing"));
            }
            Found::Unreadable(source, failure) => {
                terminal::warn(&format!("{source}: {}", failure.message));
                self.outcome = Outcome::Failed;
            }
        }
    }
}

fn examine(entry: Entry, args: &CatalogArgs) -> Found {
    let givens = match (&entry.grid, &entry.scanned) {
        (Ok(givens), _) => *givens,
        (Err(_), Some(scanned)) if scanned.status == "error" => {
            return Found::Unscanned(scanned.source.clone());
        }
        (Err(_), Some(scanned)) if ["ok", "no_grid"].contains(&&*scanned.status) => {
            return Found::Nothing;
        }
        (Err(failure), _) => return Found::Unreadable(entry.source, failure.clone()),
    };
    let place = match &entry.scanned {
        Some(at) => Place::new(&at.source, at.page, at.number),
        None => Place::new(&*entry.source, None, entry.index),
    };
    if givens.is_full() || entry.scanned.as_ref().is_some_and(|scanned| scanned.is_key) {
        return Found::Key(AnswerKey::new(place, &givens, entry.layout().symbols()));
    }
    let mut listing = Listing::new(place, &entry.puzzle(&givens), 0);
    if !args.no_rate {
        listing.rate();
    }
    Found::Puzzle(listing.into())
}
