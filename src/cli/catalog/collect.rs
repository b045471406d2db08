//! Reads the inputs, and works out all that concerns one puzzle alone.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::canonical::canonical;
use crate::Status;
use crate::cli::args::CatalogArgs;
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::puzzles::{self, Entry};
use crate::cli::{parallel, terminal};
use crate::puzzle::Grid;
use crate::solve::{Rating, rate, solve};

/// Puzzles handed to a thread at a time.
const CHUNK: usize = 64;

/// Where a grid was printed, or else where it stands in a text file.
#[derive(Serialize)]
pub struct Place {
    pub source: String,
    pub page: Option<usize>,
    pub grid: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = self.page.map(|page| format!(", page {page}")).unwrap_or_default();
        write!(f, "{}{page}, grid {}", self.source, self.grid)
    }
}

pub struct Puzzle {
    pub place: Place,
    pub givens: Grid,
    pub status: Status,
    pub solution: Option<Grid>,
    pub rating: Option<Rating>,
    pub canonical: Grid,
}

pub struct AnswerKey {
    pub place: Place,
    pub digits: Grid,
}

#[derive(Default)]
pub struct Collected {
    pub puzzles: Vec<Puzzle>,
    pub keys: Vec<AnswerKey>,
    /// Failed if something could not be read.
    pub outcome: Outcome,
}

enum Found {
    Puzzle(Box<Puzzle>),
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
    let work = |chunk: Vec<Entry>| chunk.into_iter().map(|entry| examine(entry, args)).collect();
    parallel::map_in_order(args.text.batch.jobs(), chunks, work, |chunk: Vec<Found>| {
        chunk.into_iter().for_each(|found| collected.add(found));
        Ok::<_, Failure>(())
    })?;
    if collected.puzzles.is_empty() {
        return Err(Failure::new(Code::NoPuzzle, "there is no puzzle to catalog"));
    }
    Ok(collected)
}

impl Collected {
    fn add(&mut self, found: Found) {
        match found {
            Found::Puzzle(puzzle) => self.puzzles.push(*puzzle),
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
        Some(at) => Place { source: at.source.clone(), page: at.page, grid: at.number },
        None => Place { source: entry.source.to_string(), page: None, grid: entry.index },
    };
    if givens.count() == 81 || entry.scanned.as_ref().is_some_and(|scanned| scanned.is_key) {
        return Found::Key(AnswerKey { place, digits: givens });
    }
    let solutions = solve(&givens);
    let status = entry.status(&givens, solutions);
    let solution = solutions.unique().filter(|_| status == Status::Solved);
    let rating = solution.filter(|_| !args.no_rate).and_then(|_| rate(&givens));
    let canonical = canonical(&givens);
    Found::Puzzle(Box::new(Puzzle { place, givens, status, solution, rating, canonical }))
}
