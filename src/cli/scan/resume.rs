//! The `--resume` file: JSON records, appended one whole line at a time.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::inputs::Input;
use super::stored::{Category, Stored};
use crate::cli::escape::name_of;
use crate::cli::failure::{Code, Failure};
use crate::cli::files;

/// How every record begins.
const OPENING: &[u8] = b"{\"schema\":";

/// The pages that need no scanning.
#[derive(Default)]
pub struct Held(HashSet<(String, Option<usize>)>);

impl Held {
    /// False if it was held already.
    pub fn insert(&mut self, source: &str, page: Option<usize>) -> bool {
        self.0.insert((source.to_owned(), page))
    }

    pub fn contains(&self, source: &str, page: Option<usize>) -> bool {
        self.0.contains(&(source.to_owned(), page))
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Drops a torn last line, and the errors of inputs that are about to be tried again. A file
    /// with anything else in it is left untouched.
    pub fn open(path: &Path, inputs: &[Input]) -> Result<Self, Failure> {
        let journal = Self::locked(path)?;
        let retried: HashSet<String> = inputs.iter().map(|input| name_of(&input.path)).collect();
        let (mut dropped, mut is_clean) = (HashSet::new(), true);
        for (index, line) in journal.lines()?.enumerate() {
            let line = line.map_err(|error| Failure::of_reading(path, error))?;
            let (text, is_ended) = (record_text(&line), line.ends_with(b"\n"));
            let is_torn = !is_ended && (text.starts_with(OPENING) || OPENING.starts_with(text));
            let is_kept = match Stored::parse(text) {
                Ok(stored) => {
                    stored.category() != Category::Error || !retried.contains(&stored.source)
                }
                Err(_) if is_torn || text.is_empty() => false,
                Err(cause) => {
                    return Err(Failure::new(
                        Code::ParseError,
                        format!("line {}: {cause}", index + 1),
                    )
                    .about(path));
                }
            };
            if !is_kept {
                dropped.insert(index);
            }
            is_clean &= is_kept && is_ended;
        }
        if is_clean {
            return Ok(journal);
        }
        let mut kept = journal.lines()?.enumerate().filter(|(index, _)| !dropped.contains(index));
        files::write_atomically(path, |file| {
            kept.try_for_each(|(_, line)| file.write_all(&[record_text(&line?), b"\n"].concat()))
        })?;
        Self::locked(path)
    }

    fn locked(path: &Path) -> Result<Self, Failure> {
        let file = File::options()
            .create(true)
            .append(true)
            .open(path)
            .map_err(|error| Failure::of_writing(path, error))?;
        if !path.is_file() {
            return Err(Failure::of_writing(path, "--resume needs an ordinary file"));
        }
        // Locks on Windows would also bar this process from reading the file.
        if cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(Failure::of_writing(path, "another run is using it"));
        }
        Ok(Self { path: path.to_owned(), file })
    }

    /// Each with its line end, if it has one.
    fn lines(&self) -> Result<impl Iterator<Item = io::Result<Vec<u8>>> + Send + use<>, Failure> {
        let mut reader = BufReader::new(
            File::open(&self.path).map_err(|error| Failure::of_reading(&self.path, error))?,
        );
        Ok(std::iter::from_fn(move || {
            let mut line = Vec::new();
            reader
                .read_until(b'\n', &mut line)
                .map(|length| (length > 0).then_some(line))
                .transpose()
        }))
    }

    pub fn records(
        &self,
    ) -> Result<impl Iterator<Item = Result<Stored, Failure>> + Send + '_, Failure> {
        Ok(self.lines()?.map(|line| {
            let line = line.map_err(|error| Failure::of_reading(&self.path, error))?;
            Stored::parse(record_text(&line))
                .map_err(|cause| Failure::new(Code::ParseError, cause).about(&self.path))
        }))
    }

    pub fn append(&mut self, line: &str) -> Result<(), Failure> {
        self.file.write_all(line.as_bytes()).map_err(|error| Failure::of_writing(&self.path, error))
    }
}

/// Without what an editor may have added.
fn record_text(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}
