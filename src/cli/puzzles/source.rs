//! Arguments to puzzles.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Entry;
use super::scanned::Scanned;
use crate::cli::args::TextInputs;
use crate::cli::failure::Failure;
use crate::cli::folders::{self, Input};
use crate::cli::{escape, files};
use crate::puzzle::text::{self, Strays};
use crate::puzzle::{Rules, Size};

/// An argument that is no file is taken as a puzzle if this many of its characters are cells.
const CELLS_IN_LITERAL: usize = 40;

fn inputs(text: &TextInputs) -> impl Iterator<Item = Input> + Send {
    text.inputs.iter().flat_map(|path| folders::text_files(path))
}

/// The files that will be read.
pub fn files(text: &TextInputs) -> Vec<PathBuf> {
    inputs(text).map(|input| input.path).collect()
}

pub fn entries(text: &TextInputs) -> impl Iterator<Item = Entry> + Send {
    let strays = if text.lenient { Strays::Unknown } else { Strays::Refuse };
    let rules = text.rules();
    inputs(text).flat_map(move |Input { path, fault }| {
        let (rules, states_layout) = (rules.clone(), rules != Rules::Classic);
        let source: Arc<str> = escape::name_of(&path).into();
        let (reader, failed) = match fault.map_or_else(|| open(&path), Err) {
            Ok(reader) => (Some(reader), None),
            Err(failure) => (None, Some(Entry::failed(Arc::clone(&source), 1, failure))),
        };
        let items = reader
            .into_iter()
            .flat_map(move |reader| text::items(reader, strays).with_rules(rules.clone()));
        let mut scanned = None;
        let entry = move |(item, index)| {
            scanned = Scanned::of(&item, scanned.as_deref()).map(Arc::new);
            Entry::of(Arc::clone(&source), index, item, scanned.clone())
        };
        items.zip(1..).map(entry).chain(failed).map(move |entry| Entry { states_layout, ..entry })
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
    let is_small_grid = Size::of_area(cells).is_some() && cells == argument.len();
    let is_literal = argument.contains("://")
        || cells >= 81
        || !has_extension && (cells >= CELLS_IN_LITERAL || is_small_grid);
    match File::open(input) {
        Ok(file) => Ok(Box::new(file)),
        Err(_) if is_literal => Ok(Box::new(Cursor::new(argument.into_owned()))),
        Err(error) => Err(error.into()),
    }
}
