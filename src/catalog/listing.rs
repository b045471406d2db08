//! What a catalog holds about one puzzle or key.

use std::fmt;

use serde::{Serialize, Serializer};

use super::digits::Digits;
use super::form;
use crate::Status;
use crate::present::{SCHEMA, rating};
use crate::puzzle::{Cell, Grid, Layout, Puzzle, Symbols};
use crate::solve::{Difficulty, Rating, solve_in};

/// Where a grid was printed, or else where it stands in a text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The picture or the text file.
    pub source: String,
    /// The page of a document, from 1.
    pub page: Option<usize>,
    /// The grid's number there, from 1.
    pub grid: usize,
}

impl Place {
    /// A place from its parts.
    pub fn new(source: impl Into<String>, page: Option<usize>, grid: usize) -> Self {
        Self { source: source.into(), page, grid }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = self.page.map(|page| format!(", page {page}")).unwrap_or_default();
        write!(f, "{}{page}, grid {}", self.source, self.grid)
    }
}

/// One grid of a puzzle in a catalog. It serialises as the record of `sudolens catalog`.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Where it stands.
    pub place: Place,
    /// The words printed with it.
    pub caption: Option<String>,
    /// Whether it is solved, or why not.
    pub status: Status,
    /// How hard it is, after [`rate`](Self::rate).
    pub rating: Option<Rating>,
    /// Its answer key.
    pub key: Option<Key>,
    /// Whether that stands in order among the others.
    pub key_in_order: Option<bool>,
    /// The first puzzle that it repeats.
    pub duplicate_of: Option<Duplicate>,
    /// As in its [`Puzzle`].
    pub unchecked_rules: Vec<String>,
    /// `None` for the classic layout, which saves memory in a list of millions.
    variant: Option<Box<Layout>>,
    pub(super) givens: Digits,
    pub(super) solution: Option<Digits>,
    pub(super) canonical: Box<[u8]>,
}

/// The answer key that belongs to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Key {
    /// Where it stands.
    #[serde(flatten)]
    pub place: Place,
    /// The cells in which it differs from the solution, or from the givens if there is none.
    pub differences: Vec<Cell>,
    /// The cells that would be among those, had the key been read there for sure.
    pub doubtful: Vec<Cell>,
}

/// The puzzle that another repeats. It stands earlier, unless it alone is solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Duplicate {
    /// Where it stands.
    #[serde(flatten)]
    pub place: Place,
    /// Whether it is the same as it stands, and not renamed, turned or reordered.
    pub exact: bool,
}

impl Listing {
    /// Solves one of a puzzle's [grids](Puzzle::grids). This needs no other puzzle, so threads can
    /// share the work.
    ///
    /// # Panics
    /// If the puzzle has no such grid.
    pub fn new(place: Place, puzzle: &Puzzle, grid: usize) -> Self {
        let (layout, givens) = (puzzle.layout(grid), &puzzle.grids()[grid].givens);
        let solutions = solve_in(&layout, givens);
        let status = puzzle.status(grid, &solutions);
        let solution = solutions.ok().and_then(|all| all.unique());
        Self {
            place,
            caption: None,
            status,
            rating: None,
            key: None,
            key_in_order: None,
            duplicate_of: None,
            unchecked_rules: puzzle.unchecked_rules.clone(),
            givens: Digits::of(givens),
            solution: solution.filter(|_| status == Status::Solved).as_ref().map(Digits::of),
            canonical: form::least(&layout, givens),
            variant: (*layout != *Layout::classic()).then(|| layout.into_owned().into()),
        }
    }

    /// Gives it its [`rating`], if it is solved.
    pub fn rate(&mut self) {
        self.rating = self.solution.as_ref().and_then(|_| rating(self.layout(), &self.givens()));
    }

    /// Its size, symbols, regions and rules.
    pub fn layout(&self) -> &Layout {
        self.variant.as_deref().unwrap_or(Layout::classic())
    }

    /// The printed digits.
    pub fn givens(&self) -> Grid {
        self.givens.grid()
    }

    /// Present only if it is solved.
    pub fn solution(&self) -> Option<Grid> {
        self.solution.as_ref().map(Digits::grid)
    }

    /// Whether it has a key that is not right, or may not be.
    pub fn differs_from_key(&self) -> bool {
        self.key.as_ref().is_some_and(|key| !key.differences.is_empty() || !key.doubtful.is_empty())
    }

    /// Whether it is solved, as its key has it.
    pub fn is_right(&self) -> bool {
        self.status == Status::Solved && !self.differs_from_key()
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            schema: u32,
            #[serde(flatten)]
            place: &'a Place,
            caption: &'a Option<String>,
            status: Status,
            givens: String,
            solution: Option<String>,
            rating: Option<f64>,
            difficulty: Option<Difficulty>,
            key: &'a Option<Key>,
            key_in_order: Option<bool>,
            duplicate_of: &'a Option<Duplicate>,
            #[serde(flatten)]
            layout: &'a Layout,
            unchecked_rules: &'a [String],
        }

        let symbols = self.layout().symbols();
        let record = Record {
            schema: SCHEMA,
            place: &self.place,
            caption: &self.caption,
            status: self.status,
            givens: symbols.spell(&self.givens()),
            solution: self.solution().map(|solution| symbols.spell(&solution)),
            rating: self.rating.map(|rating| rating.value),
            difficulty: self.rating.map(|rating| rating.difficulty),
            key: &self.key,
            key_in_order: self.key_in_order,
            duplicate_of: &self.duplicate_of,
            layout: self.layout(),
            unchecked_rules: &self.unchecked_rules,
        };
        record.serialize(serializer)
    }
}

/// A printed answer, whose puzzle is yet to be found.
#[derive(Clone, Debug)]
pub struct AnswerKey {
    /// Where it stands.
    pub place: Place,
    /// The words printed with it. A puzzle whose caption has the same number is its own.
    pub caption: Option<String>,
    /// The cells that were not read for sure.
    pub doubtful: Vec<Cell>,
    /// How it writes its digits.
    pub symbols: Symbols,
    pub(super) digits: Digits,
}

impl AnswerKey {
    /// A key with these digits. A cell that was not read may be empty.
    pub fn new(place: Place, digits: &Grid, symbols: Symbols) -> Self {
        Self { place, caption: None, doubtful: Vec::new(), symbols, digits: Digits::of(digits) }
    }

    /// What it holds.
    pub fn digits(&self) -> Grid {
        self.digits.grid()
    }
}
