//! Reads the inputs, and works out all that concerns one puzzle alone.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::digits::Digits;
use super::form;
use crate::Status;
use crate::cli::args::CatalogArgs;
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::puzzles::{self, Entry};
use crate::cli::{parallel, terminal};
use crate::present::rating;
use crate::puzzle::{Layout, Symbols};
use crate::solve::{Rating, solve_in};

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
    /// `None` for the classic layout.
    variant: Option<Arc<Layout>>,
    pub givens: Digits,
    pub status: Status,
    pub solution: Option<Digits>,
    pub rating: Option<Rating>,
    pub canonical: Box<[u8]>,
}

impl Puzzle {
    pub fn layout(&self) -> &Layout {
        self.variant.as_deref().unwrap_or(Layout::classic())
    }

    /// In the puzzle's own symbols.
    pub fn spell(&self, digits: &Digits) -> String {
        digits.spell(self.layout().symbols())
    }
}

pub struct AnswerKey {
    pub place: Place,
    pub digits: Digits,
    pub symbols: Symbols,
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
    let layout = entry.layout();
    if givens.is_full() || entry.scanned.as_ref().is_some_and(|scanned| scanned.is_key) {
        return Found::Key(AnswerKey {
            place,
            digits: Digits::of(&givens),
            symbols: layout.symbols(),
        });
    }
    let solutions = solve_in(layout, &givens);
    let status = entry.status(&givens, &solutions);
    let solution = solutions.ok().and_then(|it| it.unique()).filter(|_| status == Status::Solved);
    Found::Puzzle(Box::new(Puzzle {
        place,
        givens: Digits::of(&givens),
        status,
        solution: solution.as_ref().map(Digits::of),
        rating: solution.filter(|_| !args.no_rate).and_then(|_| rating(layout, &givens)),
        canonical: form::least(layout, &givens),
        variant: entry.variant,
    }))
}
