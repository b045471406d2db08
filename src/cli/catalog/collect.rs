//! Reads the inputs, and works out all that concerns one puzzle alone.

use crate::Kind;
use crate::catalog::{AnswerKey, Listing, Place};
use crate::check::Input;
use crate::cli::args::CatalogArgs;
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::{parallel, puzzles, terminal};
use crate::puzzle::text::Item;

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
    Unreadable(String),
}

pub fn read(args: &CatalogArgs) -> Result<Collected, Failure> {
    let mut collected = Collected::default();
    let chunks = parallel::chunks(placed(puzzles::inputs(&args.text)), CHUNK);
    let examined = |(input, place): (Input, Place)| examine(&input, place, args);
    let work = |chunk: Vec<_>| chunk.into_iter().map(examined).collect();
    parallel::map_in_order(args.text.batch.jobs(), chunks, work, |chunk: Vec<Found>| {
        chunk.into_iter().for_each(|found| collected.add(found));
        Ok::<_, Failure>(())
    })?;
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
            Found::Unreadable(message) => {
                terminal::warn(&message);
                self.outcome = Outcome::Failed;
            }
        }
    }
}

/// A scanned grid with no number follows the one before it on its page.
fn placed(inputs: impl Iterator<Item = Input>) -> impl Iterator<Item = (Input, Place)> {
    inputs.scan(None::<Place>, |last, input| {
        let place = match input.item.as_ref().and_then(Item::origin) {
            Some(at) => {
                let before = last.take().filter(|it| it.source == at.source && it.page == at.page);
                let next = before.map_or(1, |before| before.grid.saturating_add(1));
                Place::new(at.source, at.page, at.number.unwrap_or(next))
            }
            None => Place::new(&*input.source, None, input.index),
        };
        Some((input, last.insert(place).clone()))
    })
}

fn examine(input: &Input, place: Place, args: &CatalogArgs) -> Found {
    let item = input.item.as_ref();
    let Some((puzzle, at)) = input.puzzle() else {
        return match (item.and_then(Item::origin).map(|origin| origin.status), &input.error) {
            (Some("error"), _) => Found::Unscanned(place.source),
            (Some("ok" | "no_grid"), _) | (_, None) => Found::Nothing,
            (_, Some(error)) => Found::Unreadable(format!("{}: {}", input.source, error.message)),
        };
    };
    let grid = &puzzle.grids()[at];
    if grid.givens.is_full() || item.and_then(|it| it.field("kind")) == Some(Kind::AnswerKey.name())
    {
        return Found::Key(AnswerKey::new(place, &grid.givens, grid.layout.symbols()));
    }
    let mut listing = Listing::new(place, puzzle, at);
    if !args.no_rate {
        listing.rate();
    }
    Found::Puzzle(listing.into())
}
