//! Arguments to puzzles, and the fields that both commands report for each.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::scanned::Scanned;
use crate::Status;
use crate::cli::args::TextInputs;
use crate::cli::failure::Failure;
use crate::cli::folders::{self, Input};
use crate::cli::{escape, files};
use crate::present::SCHEMA;
use crate::puzzle::text::{self, Item, Strays};
use crate::puzzle::{Cell, Conflict, Grid};
use crate::solve::Solutions;

/// The fields that may name a grid, best first. `source` does only in the records of `scan`.
const NAME_FIELDS: [&str; 6] = ["file", "filename", "image", "path", "name", "id"];
/// An argument that is no file is taken as a puzzle if this many of its characters are cells.
const CELLS_IN_LITERAL: usize = 40;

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
    is_uncertain: bool,
}

impl Entry {
    fn failed(source: Arc<str>, index: usize, failure: Failure) -> Self {
        Self {
            source,
            index,
            grid: Err(failure),
            entries: Grid::EMPTY,
            unknown: Vec::new(),
            name: None,
            scanned: None,
            is_uncertain: false,
        }
    }

    fn of(source: Arc<str>, index: usize, item: Item, scanned: Option<Arc<Scanned>>) -> Self {
        let named = |field: &&str| item.field(field).filter(|name| !name.is_empty());
        let name = NAME_FIELDS.iter().find_map(named).or(scanned.as_ref().map(|it| &*it.source));
        let name = name.map(str::to_owned);
        let status = scanned.as_ref().map(|it| &*it.status).or_else(|| item.field("status"));
        let is_uncertain = status == Some(Status::Uncertain.name());
        match item.puzzle {
            Ok(puzzle) => {
                let (grid, entries, unknown) = (Ok(puzzle.givens), puzzle.entries, puzzle.unknown);
                Self { source, index, grid, entries, unknown, name, scanned, is_uncertain }
            }
            Err(error) => Self { name, scanned, ..Self::failed(source, index, error.into()) },
        }
    }

    /// A reading that its scan would not vouch for stays uncertain, whatever the solver finds.
    pub fn status(&self, givens: &Grid, solutions: Solutions) -> Status {
        if self.is_uncertain { Status::Uncertain } else { Status::of(givens, solutions) }
    }

    /// A message about the entry, for stderr.
    pub fn complaint(&self, failure: &Failure) -> String {
        format!("{}: {}", self.source, failure.message)
    }
}

fn inputs(text: &TextInputs) -> impl Iterator<Item = Input> + Send {
    text.inputs.iter().flat_map(|path| folders::text_files(path))
}

/// The files that will be read.
pub fn files(text: &TextInputs) -> Vec<PathBuf> {
    inputs(text).map(|input| input.path).collect()
}

pub fn entries(text: &TextInputs) -> impl Iterator<Item = Entry> + Send {
    let strays = if text.lenient { Strays::Unknown } else { Strays::Refuse };
    inputs(text).flat_map(move |Input { path, fault }| {
        let source: Arc<str> = escape::name_of(&path).into();
        let (reader, failed) = match fault.map_or_else(|| open(&path), Err) {
            Ok(reader) => (Some(reader), None),
            Err(failure) => (None, Some(Entry::failed(Arc::clone(&source), 1, failure))),
        };
        let items = reader.into_iter().flat_map(move |reader| text::items(reader, strays));
        let mut scanned = None;
        let entry = move |(item, index)| {
            scanned = Scanned::of(&item, scanned.as_deref()).map(Arc::new);
            Entry::of(Arc::clone(&source), index, item, scanned.clone())
        };
        items.zip(1..).map(entry).chain(failed)
    })
}

fn open(input: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if files::is_stdin(input) {
        return Ok(Box::new(std::io::stdin()));
    }
    let argument = input.to_string_lossy();
    let cells = argument.chars().filter(|&c| c.is_numeric() || "._-*xX".contains(c)).count();
    let has_extension = input.extension().is_some_and(|ending| {
        ending.len() <= 5 && ending.as_encoded_bytes().iter().all(u8::is_ascii_lowercase)
    });
    let is_literal =
        argument.contains("://") || cells >= 81 || !has_extension && cells >= CELLS_IN_LITERAL;
    match File::open(input) {
        Ok(file) => Ok(Box::new(file)),
        Err(_) if is_literal => Ok(Box::new(Cursor::new(argument.into_owned()))),
        Err(error) => Err(error.into()),
    }
}

#[derive(Serialize)]
pub struct Common<'a> {
    schema: u32,
    source: &'a str,
    index: usize,
    pub name: Option<&'a str>,
    pub givens: Option<Grid>,
    pub unknown: &'a [Cell],
    valid: Option<bool>,
    pub conflicts: Vec<Conflict>,
    pub status: &'static str,
    pub error: Option<Failure>,
}

impl<'a> Common<'a> {
    pub fn new(entry: &'a Entry, status: Result<&'static str, Failure>) -> Self {
        let givens = entry.grid.as_ref().ok().copied();
        let conflicts = givens.map(|grid| grid.conflicts()).unwrap_or_default();
        let valid = givens.map(|_| conflicts.is_empty());
        let (status, error) =
            status.map_or_else(|failure| ("error", Some(failure)), |status| (status, None));
        Self {
            schema: SCHEMA,
            source: &entry.source,
            index: entry.index,
            name: entry.name.as_deref(),
            unknown: &entry.unknown,
            givens,
            valid,
            conflicts,
            status,
            error,
        }
    }

    pub fn title(&self) -> String {
        let name = self.name.map(|name| format!(" ({name})")).unwrap_or_default();
        escape::escape(&format!("{}, puzzle {}{name}", self.source, self.index)).into_owned()
    }

    /// The shared columns, then the command's own, the error, and those that came later.
    pub fn csv(&self, own: &[String], later: &[String]) -> String {
        let shared = [
            self.source.to_owned(),
            self.index.to_string(),
            self.givens.map(|grid| grid.to_string()).unwrap_or_default(),
            self.valid.map(|valid| valid.to_string()).unwrap_or_default(),
            self.status.to_owned(),
            self.conflicts.iter().map(ToString::to_string).collect::<Vec<_>>().join(". "),
        ];
        let error = self.error.as_ref().map_or("", |error| &error.message);
        let fields = shared.iter().chain(own).map(String::as_str).chain([error]);
        escape::csv_line(&fields.chain(later.iter().map(String::as_str)).collect::<Vec<_>>())
    }
}
