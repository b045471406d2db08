//! Puzzles as people and programs write them: lines, rows, tables, CSV, JSON, XML and links.
//!
//! The format is told from the content. A puzzle that cannot be read without guessing is an error
//! with a line and column, and the puzzles after it are still read. A rule that the text states is
//! in the puzzle's layout, or else among its `unchecked_rules`.
//!
//! ```
//! let row = "1,2,3,,,,,,9\r\n";
//! let text = format!("My puzzle\r\n{}", row.repeat(9));
//! let grids = sudolens::puzzle::text::read(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(grids[0].to_string(), "123.....9".repeat(9));
//! # Ok::<(), sudolens::puzzle::text::TextError>(())
//! ```

mod apps;
mod constraints;
mod dialect;
mod draft;
mod error;
mod fields;
mod format;
mod game;
mod item;
mod json;
mod lines;
mod list;
mod markup;
mod ocr;
mod one_line;
mod prose;
mod record;
mod rows;
mod saved;
mod share;
mod stated;
mod stream;
mod symbols;
mod token;

use std::collections::VecDeque;
use std::io::{BufReader, Read};

pub use draft::Word;
use draft::{Draft, Form};
use error::{Place, miscounted};
pub use error::{TextError, TextErrorKind};
pub use item::{Item, Origin, Strays};
use itertools::Itertools;
pub use saved::{decode, delimiter};
pub use share::{LinkError, Site, link};
use stream::Drafts;

use super::{Grid, Layout, LayoutError, Puzzle, Regions, Rule, Rules, Samurai, Size};

/// Reads the givens of each classic puzzle, lazily. An input with none gives one error.
pub fn read<R: Read>(input: R) -> Puzzles<R> {
    Puzzles(items(input, Strays::Refuse).with_rules(Rules::Classic))
}

/// Reads every puzzle of any size and rules, with a player's work and whatever stood beside it.
///
/// ```
/// use sudolens::puzzle::text::{Strays, items};
///
/// let text = "1. ..\n.. 2.\n\n.3 ..\n.. .4";
/// let puzzle = items(text.as_bytes(), Strays::Refuse).next().unwrap().puzzle?;
/// assert_eq!(puzzle.first().layout.size().side(), 4);
/// # Ok::<(), sudolens::puzzle::text::TextError>(())
/// ```
pub fn items<R: Read>(input: R, strays: Strays) -> Items<R> {
    let drafts = Drafts::new(
        BufReader::with_capacity(saved::BUFFER_BYTES, saved::decoder(input)),
        Place::START,
    );
    Items { drafts, strays, rules: Rules::Auto, ready: VecDeque::new(), largest: 0 }
}

/// The iterator that [`read`] returns.
pub struct Puzzles<R>(Items<R>);

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Grid, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|item| item.puzzle.map(|puzzle| puzzle.first().givens))
    }
}

/// The iterator that [`items`] returns.
pub struct Items<R> {
    drafts: Drafts<BufReader<saved::Decoder<R>>>,
    strays: Strays,
    rules: Rules,
    /// The further grids of a samurai.
    ready: VecDeque<Item>,
    /// The cells of the largest grid so far, up to a classic one's.
    largest: usize,
}

impl<R: Read> Items<R> {
    /// Holds the puzzles to these rules. Under [`Rules::Classic`], any other kind is an error.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Gives each grid as soon as it is whole, for a person who types. It then does not wait to see
    /// whether an answer or a position follows.
    #[must_use]
    pub fn eagerly(mut self) -> Self {
        self.drafts.patience = 0;
        self
    }

    /// Beside classic puzzles, a shorter line is more likely cut short than small.
    fn refuse_if_cut(&mut self, draft: &mut Draft) {
        let (count, next) = (draft.count(), self.drafts.waiting.front());
        let is_wrapped =
            self.largest == 0 && next.is_some_and(|it| Size::of_area(it.count()).is_none());
        let is_among_classic = self.largest == 81 || next.is_some_and(|it| it.count() == 81);
        self.largest = self.largest.max(if count <= 81 { count } else { 0 });
        let is_bare = draft.form == Form::BareRun && draft.constraints == Default::default();
        let small = Size::of_area(count).filter(|&size| size < Size::CLASSIC);
        if let Some(size) = small.filter(|_| is_bare && (is_among_classic || is_wrapped)) {
            let count = miscounted(count, "cell", "puzzle", 81);
            let advice = "write it as rows, or apart from classic ones";
            draft.cells = Err(draft.place.error(format!("{count}; if it is {size}, {advice}")));
        }
    }

    fn item(&self, draft: Box<Draft>) -> Item {
        let place = draft.place;
        let is_samurai = is_in_samurai(&draft);
        let mut item = Item::of(draft, self.strays);
        let held = item.puzzle.as_mut().map(|puzzle| hold_to(puzzle, &self.rules, is_samurai));
        if let Ok(Err(cause)) = held {
            item.puzzle = Err(place.error(cause));
        }
        item
    }
}

impl<R: Read> Iterator for Items<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if let Some(item) = self.ready.pop_front() {
            return Some(item);
        }
        let mut first = self.drafts.next()?;
        self.refuse_if_cut(&mut first);
        if !is_in_samurai(&first) || self.rules != Rules::Auto {
            return Some(self.item(first));
        }
        let (place, mut parts) = (first.place, vec![self.item(first)]);
        while parts.len() < Samurai::OFFSETS.len()
            && let Some(next) = self.drafts.next()
        {
            let own_place = next.constraints.samurai.as_ref().map(|samurai| samurai.place());
            if !is_in_samurai(&next) || own_place.is_some_and(|place| place != parts.len()) {
                self.drafts.waiting.push_front(next);
                break;
            }
            parts.push(self.item(next));
        }
        join(&mut parts, place);
        self.ready = parts.into();
        self.ready.pop_front()
    }
}

fn is_in_samurai(draft: &Draft) -> bool {
    draft.constraints.samurai.is_some() || draft.constraints.rules.contains(&Rule::Samurai)
}

/// Makes one puzzle of a samurai's five records. One that holds the others' givens can stand alone.
fn join(parts: &mut [Item], place: Place) {
    let puzzles = parts.iter().filter_map(|part| part.puzzle.as_ref().ok()).collect_vec();
    let whole = match puzzles.iter().map(|puzzle| puzzle.first().clone()).collect_array() {
        Some(grids) => Puzzle::samurai(grids).map_err(|cause| place.error(cause)),
        None if puzzles.iter().all(|it| it.first().layout.has(Rule::Samurai)) => return,
        None => Err(place.error(format!(
            "a samurai is five grids in a row, and this one has {}",
            puzzles.len()
        ))),
    };
    let whole = whole.map(|mut whole| {
        whole.trust = puzzles.iter().map(|puzzle| puzzle.trust).fold(whole.trust, Ord::max);
        whole.unchecked_rules =
            puzzles.iter().flat_map(|it| it.unchecked_rules.clone()).unique().collect();
        whole
    });
    for (place, part) in parts.iter_mut().enumerate().filter(|(_, part)| part.puzzle.is_ok()) {
        (part.puzzle, part.place) = (whole.clone(), place);
    }
}

/// Leaves just the rules that the caller asks for, with the regions and cages that the text gives.
fn hold_to(puzzle: &mut Puzzle, rules: &Rules, is_samurai: bool) -> Result<(), String> {
    let shown = &puzzle.first().layout;
    match rules {
        Rules::Classic if shown != Layout::classic() || is_samurai => {
            let size = (shown.size() != Size::CLASSIC).then(|| shown.size().to_string());
            let letters = (!shown.symbols().are_numbers()).then(|| "other symbols".into());
            let rules =
                shown.rules().into_iter().chain(is_samurai.then_some(Rule::Samurai)).dedup();
            let traits =
                size.into_iter().chain(letters).chain(rules.map(|it| it.to_string())).join(", ");
            Err(format!("this puzzle is not a classic one ({traits}); the rules `auto` read it"))
        }
        Rules::Only(rules) => {
            puzzle.first_mut().layout = only(shown, rules).map_err(|cause| cause.to_string())?;
            puzzle.unchecked_rules.clear();
            Ok(())
        }
        _ => Ok(()),
    }
}

fn only(shown: &Layout, rules: &[Rule]) -> Result<Layout, LayoutError> {
    let is_asked = |rule| rules.contains(&rule);
    let parts = [(Rule::Jigsaw, "regions"), (Rule::Killer, "cages")];
    if let Some(&(rule, part)) = parts.iter().find(|it| is_asked(it.0) && !shown.has(it.0)) {
        return Err(LayoutError::Missing(rule, part));
    }
    let keeps_regions = is_asked(Rule::Jigsaw) == shown.has(Rule::Jigsaw);
    let regions =
        if keeps_regions { shown.regions().clone() } else { Regions::boxes(shown.size()) };
    (shown.without_samurai().with_regions(regions)?)
        .with_diagonals(is_asked(Rule::Diagonal))
        .with_windows(is_asked(Rule::Windoku))?
        .with_cages(if is_asked(Rule::Killer) { shown.cages().into() } else { Vec::new() })
}
