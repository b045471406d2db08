//! Reads the inputs, and works out all that concerns one puzzle alone.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::problems::Problem;
use crate::Kind;
use crate::catalog::{AnswerKey, Listing, Place};
use crate::check::Input;
use crate::cli::args::CatalogArgs;
use crate::cli::describe::or_blank;
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::{folders, parallel, provenance, puzzles, terminal};
use crate::present::RecordError;
use crate::puzzle::Trust;
use crate::puzzle::text::Item;

/// Puzzles handed to a thread at a time.
const CHUNK: usize = 64;

#[derive(Default)]
pub struct Collected {
    pub listings: Vec<Listing>,
    pub keys: Vec<AnswerKey>,
    pub unread: Vec<Problem>,
    pub scans: Scans,
    /// Failed if something could not be read.
    pub outcome: Outcome,
}

/// The files that the records were made from. They are no inputs, yet must not be lost to an output.
#[derive(Default)]
pub struct Scans {
    /// Wherever they may be.
    pub paths: HashSet<PathBuf>,
    pub fingerprints: HashSet<String>,
    /// Of each file of records, by its name.
    folders: HashMap<Arc<str>, provenance::Place>,
}

enum Found {
    Puzzle(Box<Listing>),
    Key(Box<AnswerKey>),
    /// A record of a picture whose grids are hidden or discarded, or that is known to have none.
    Nothing,
    /// A picture that gave no grid, and why.
    Unscanned(Place, String),
    Unreadable(Place, String),
}

pub fn read(args: &CatalogArgs) -> Result<Collected, Failure> {
    let is_picture = |path: &&PathBuf| path.is_file() && folders::is_picture(path);
    if let Some(picture) = args.text.inputs.iter().find(is_picture) {
        let advice = "scan it first, with --resume results.jsonl, and catalog that file";
        return Err(Failure::usage(advice).about(picture));
    }
    let (mut collected, mut scans) = (Collected::default(), Scans::default());
    let inputs = puzzles::inputs(&args.text).inspect(|input| scans.add(input));
    let add = |found: &mut Vec<_>, (input, place)| found.push(examine(&input, place, args));
    parallel::fold_in_order(args.text.batch.jobs(), placed(inputs), CHUNK, add, |chunk| {
        chunk.into_iter().for_each(|found| collected.add(found));
        Ok::<_, Failure>(())
    })?;
    if collected.listings.is_empty() {
        return Err(Failure::new(Code::NoPuzzle, "there is no puzzle to catalog"));
    }
    Ok(Collected { scans, ..collected })
}

impl Scans {
    fn add(&mut self, input: &Input) {
        let Some(item) = &input.item else { return };
        let Some(origin) = item.origin() else { return };
        let folder = || provenance::Place::of_records(Some(Path::new(&*input.source)));
        let place = self.folders.entry(Arc::clone(&input.source)).or_insert_with(folder);
        self.paths.extend(place.candidates(origin.source, item.field("source_path")));
        self.fingerprints.extend(item.field("fingerprint").map(String::from));
    }
}

impl Collected {
    fn add(&mut self, found: Found) {
        match found {
            Found::Puzzle(puzzle) => self.listings.push(*puzzle),
            Found::Key(key) => self.keys.push(*key),
            Found::Nothing => {}
            Found::Unscanned(place, cause) => {
                let page = place.page.map(|page| format!(", page {page}")).unwrap_or_default();
                terminal::warn(&format!("{}{page}: {cause}", place.source));
                self.unread.push(Problem::unread(place, cause));
            }
            Found::Unreadable(place, cause) => {
                terminal::warn(&format!("{}: {cause}", place.source));
                self.unread.push(Problem::unread(place, cause));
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
    let field = |name| item.and_then(|item| item.field(name));
    let Some((puzzle, at)) = input.puzzle() else {
        return match (item.and_then(Item::origin).map(|origin| origin.status), &input.error) {
            _ if field("confirmed_empty") == Some("true") => Found::Nothing,
            (Some("error"), _) => {
                let cause = or_blank(field("error").map(|it| format!(": {}", message_of(it))));
                Found::Unscanned(
                    place,
                    format!("its scan failed, so puzzles may be missing{cause}"),
                )
            }
            (Some("no_grid"), _) => {
                Found::Unscanned(place, "no grid was found, so a puzzle may be missing".into())
            }
            (Some("ok"), _) | (_, None) => Found::Nothing,
            (_, Some(error)) => Found::Unreadable(
                Place::new(&*input.source, None, input.index),
                error.message.clone(),
            ),
        };
    };
    let (grid, caption) = (&puzzle.grids()[at], field("caption").map(String::from));
    if grid.givens.is_full() || field("kind") == Some(Kind::AnswerKey.name()) {
        let mut key = AnswerKey::new(place, &grid.givens, grid.layout.symbols());
        key.caption = caption;
        key.doubtful = match puzzle.trust {
            Trust::Uncertain => grid.givens.cells().collect(),
            _ => grid.doubtful.clone(),
        };
        return Found::Key(key.into());
    }
    let mut listing = Listing::new(place, puzzle, at);
    listing.caption = caption;
    if !args.no_rate {
        listing.rate();
    }
    Found::Puzzle(listing.into())
}

/// JSON has an error as an object, and CSV has only its message.
fn message_of(error: &str) -> String {
    serde_json::from_str(error).map_or_else(|_| error.into(), |it: RecordError| it.message)
}
