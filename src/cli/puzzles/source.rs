//! Arguments to puzzles.

use std::fs::File;
use std::io::{Cursor, IsTerminal, Read};
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Either;

use crate::check::Input;
use crate::cli::args::TextInputs;
use crate::cli::failure::Failure;
use crate::cli::{escape, files, folders};
use crate::puzzle::text::{self, Strays};

fn listed(text: &TextInputs) -> impl Iterator<Item = folders::Input> + Send {
    text.inputs.iter().flat_map(|path| folders::text_files(path))
}

/// The files that will be read.
pub fn files(text: &TextInputs) -> Vec<PathBuf> {
    listed(text).map(|file| file.path).collect()
}

pub fn is_typed(path: &Path) -> bool {
    files::is_stdin(path) && std::io::stdin().is_terminal()
}

pub fn inputs(text: &TextInputs) -> impl Iterator<Item = Input> + Send {
    let strays = if text.lenient { Strays::Unknown } else { Strays::Refuse };
    listed(text).flat_map(move |folders::Input { path, fault }| {
        let source: Arc<str> = escape::name_of(&path).into();
        let items = match fault.map_or_else(|| open(&path), Err) {
            Ok(reader) => text::items(reader, strays).with_rules(text.rules()),
            Err(it) => {
                return Either::Left(once(Input::failed(source, it.code.name(), &it.message)));
            }
        };
        let items = if is_typed(&path) { items.eagerly() } else { items };
        let input = move |(index, item)| Input::new(Arc::clone(&source), index + 1, item);
        Either::Right(items.enumerate().map(input))
    })
}

/// An argument that names no file is the text itself, if it is a link or the reader finds a puzzle
/// in it, or if it is mostly cells.
fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if files::is_stdin(path) {
        return Ok(Box::new(std::io::stdin()));
    }
    let error = match File::open(path) {
        Ok(file) => return Ok(Box::new(file)),
        Err(error) => error,
    };
    let argument = path.to_string_lossy().into_owned();
    let cells = argument.matches(|own: char| own.is_numeric() || "._-*xX".contains(own)).count();
    let has_extension = path.extension().is_some_and(|ending| {
        ending.len() <= 5 && ending.as_encoded_bytes().iter().all(u8::is_ascii_lowercase)
    });
    let has_puzzle =
        || text::items(argument.as_bytes(), Strays::Refuse).any(|it| it.puzzle.is_ok());
    let is_text =
        argument.contains("://") || cells >= 81 || !has_extension && (cells >= 40 || has_puzzle());
    if is_text { Ok(Box::new(Cursor::new(argument))) } else { Err(error.into()) }
}
