//! One puzzle of a text, with what stood beside it.

use std::sync::Arc;

use super::scanned::Scanned;
use crate::cli::escape;
use crate::cli::failure::Failure;
use crate::present::breaches;
use crate::puzzle::text::Item;
use crate::puzzle::{Cell, Grid, Layout, Size};
use crate::solve::{Solutions, SolverError};
use crate::{Puzzle, Reading, Status};

/// The fields that may name a grid, best first. `source` does only in the records of `scan`.
const NAME_FIELDS: [&str; 6] = ["file", "filename", "image", "path", "name", "id"];

pub struct Entry {
    pub source: Arc<str>,
    pub index: usize,
    /// The givens.
    pub grid: Result<Grid, Failure>,
    /// The player's digits, if the text holds a game in progress.
    pub entries: Grid,
    /// The cells that an OCR could not read. They count as empty.
    pub unknown: Vec<Cell>,
    /// The file name or id that came with the grid.
    pub name: Option<String>,
    pub scanned: Option<Arc<Scanned>>,
    /// `None` for the classic layout.
    pub variant: Option<Arc<Layout>>,
    /// The names of further rules that it has, which no layout holds.
    pub unknown_rules: Vec<String>,
    /// Whether its record gives its layout, as it does unless the rules are classic.
    pub states_layout: bool,
    /// It is a variant, and the rules are classic.
    pub(super) is_passed_over: bool,
    /// What its scan said of it, if that was a refusal that no solver can settle.
    pub(super) refusal: Option<Status>,
}

impl Entry {
    pub(super) fn failed(source: Arc<str>, index: usize, failure: Failure) -> Self {
        Self {
            source,
            index,
            grid: Err(failure),
            entries: Grid::EMPTY,
            unknown: Vec::new(),
            name: None,
            scanned: None,
            variant: None,
            unknown_rules: Vec::new(),
            states_layout: false,
            is_passed_over: false,
            refusal: None,
        }
    }

    pub(super) fn of(
        source: Arc<str>,
        index: usize,
        item: Item,
        scanned: Option<Arc<Scanned>>,
    ) -> Self {
        let named = |field: &&str| item.field(field).filter(|name| !name.is_empty());
        let name = NAME_FIELDS.iter().find_map(named).or(scanned.as_ref().map(|it| &*it.source));
        let name = name.map(str::to_owned);
        let status = scanned.as_ref().map(|it| &*it.status).or_else(|| item.field("status"));
        let refusals = [Status::Uncertain, Status::UnknownRules];
        let refusal = refusals.into_iter().find(|refusal| status == Some(refusal.name()));
        let (is_passed_over, unsure) = (item.is_variant(), unsure_entries(&item));
        match item.puzzle {
            Ok(puzzle) => Self {
                variant: (puzzle.layout() != Layout::classic())
                    .then(|| puzzle.layout().clone().into()),
                unknown_rules: puzzle.unknown_rules().to_vec(),
                grid: Ok(puzzle.givens),
                entries: unsure
                    .into_iter()
                    .filter(|&cell| puzzle.givens.size().contains(cell))
                    .fold(puzzle.entries, |entries, cell| entries.with(cell, None)),
                unknown: puzzle.unknown,
                states_layout: false,
                source,
                index,
                name,
                scanned,
                is_passed_over,
                refusal,
            },
            Err(error) => {
                Self { name, scanned, is_passed_over, ..Self::failed(source, index, error.into()) }
            }
        }
    }

    pub fn layout(&self) -> &Layout {
        self.variant.as_deref().unwrap_or(Layout::classic())
    }

    /// In the puzzle's own symbols.
    pub fn spell(&self, grid: &Grid) -> String {
        self.variant
            .as_ref()
            .map_or_else(|| grid.to_string(), |layout| layout.symbols().spell(grid))
    }

    pub fn puzzle(&self, givens: &Grid) -> Puzzle {
        let mut puzzle = Puzzle::new(self.layout().clone(), *givens);
        puzzle.unchecked_rules.clone_from(&self.unknown_rules);
        self.refusal.into_iter().fold(puzzle, Puzzle::with_status)
    }

    pub fn status(&self, givens: &Grid, solutions: &Result<Solutions, SolverError>) -> Status {
        self.puzzle(givens).status(0, solutions)
    }

    /// As a reading with this status. Nothing is judged by the solution of one that is not solved.
    pub fn reading(&self, givens: &Grid, status: Status) -> Reading {
        let mut reading = Reading::of_layout(self.layout(), givens, &self.entries);
        if status != Status::Solved {
            (reading.status, reading.solution, reading.mistakes) = (status, None, Vec::new());
        }
        reading
    }

    pub fn breaches(&self) -> Vec<String> {
        self.grid.as_ref().map(|givens| breaches(self.layout(), givens)).unwrap_or_default()
    }

    /// A line for a person about the rules that are not known.
    pub fn unknown_rules_remark(&self) -> Option<String> {
        let names = escape::escape(&self.unknown_rules.join(", ")).into_owned();
        (!names.is_empty()).then(|| format!("These rules are not known, and not checked: {names}."))
    }

    /// A line for stderr, if the classic rules have passed over its own.
    pub fn warning(&self) -> Option<String> {
        let Self { source, index, .. } = self;
        self.is_passed_over.then(|| format!("{source}: puzzle {index} is not a classic one; --rules auto reads it by its own rules"))
    }

    /// A message about the entry, for stderr.
    pub fn complaint(&self, failure: &Failure) -> String {
        format!("{}: {}", self.source, failure.message)
    }
}

/// The entries that a scan could not read for sure. It judged them by the solution, and neither
/// blamed the player for them nor, unless it says so, took them to finish the puzzle.
fn unsure_entries(item: &Item) -> Vec<Cell> {
    let cells = |field| {
        item.field(field)
            .into_iter()
            .flat_map(|list| list.split(','))
            .filter_map(|name| Size::LARGEST.cell_named(name.trim()))
    };
    let is_unsure = |cell: &Cell| {
        item.field("finished") != Some("true") && cells("mistakes").all(|mistake| mistake != *cell)
    };
    cells("doubtful").filter(is_unsure).collect()
}
