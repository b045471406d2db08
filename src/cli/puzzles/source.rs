//! Arguments to puzzles, and the fields that both commands report for each.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use crate::cli::failure::Failure;
use crate::cli::{escape, files};
use crate::present::SCHEMA;
use crate::puzzle::{Conflict, Grid, text};

/// An argument that is no file is taken as a puzzle if this many of its characters are cells.
const CELLS_IN_LITERAL: usize = 40;

pub struct Entry {
    pub source: Arc<str>,
    pub index: usize,
    pub grid: Result<Grid, Failure>,
}

pub fn entries(inputs: &[PathBuf]) -> impl Iterator<Item = Entry> + Send + '_ {
    inputs.iter().flat_map(|input| {
        let source: Arc<str> = escape::name_of(input).into();
        let (reader, failure) = match open(input) {
            Ok(reader) => (Some(reader), None),
            Err(failure) => (None, Some(Err(failure))),
        };
        let grids = reader.into_iter().flat_map(text::read).map(|grid| grid.map_err(Failure::from));
        grids.chain(failure).zip(1..).map(move |(grid, index)| Entry {
            source: Arc::clone(&source),
            index,
            grid,
        })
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
    pub givens: Option<Grid>,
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
            givens,
            valid,
            conflicts,
            status,
            error,
        }
    }

    pub fn title(&self) -> String {
        format!("{}, puzzle {}", escape::escape(self.source), self.index)
    }

    /// The shared columns, then the command's own, then the error.
    pub fn csv(&self, own: &[String]) -> String {
        let shared = [
            self.source.to_owned(),
            self.index.to_string(),
            self.givens.map(|grid| grid.to_string()).unwrap_or_default(),
            self.valid.map(|valid| valid.to_string()).unwrap_or_default(),
            self.status.to_owned(),
            self.conflicts.iter().map(ToString::to_string).collect::<Vec<_>>().join(". "),
        ];
        let error = self.error.as_ref().map_or("", |error| &error.message);
        escape::csv_line(
            &shared.iter().chain(own).map(String::as_str).chain([error]).collect::<Vec<_>>(),
        )
    }
}
