//! The `--resume` file: JSON records, appended one whole line at a time.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::inputs::Input;
use super::job::PageName;
use crate::cli::escape::{json_line, name_of};
use crate::cli::failure::{Code, Failure};
use crate::cli::files;
use crate::present::Record;
use crate::puzzle::text;

/// How every record begins.
const OPENING: &str = "{\"schema\":";

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Drops a torn last line, and the errors of inputs that are about to be tried again. A file
    /// with anything else in it is left untouched.
    pub fn open(path: &Path, inputs: &[Input]) -> Result<Self, Failure> {
        let mut journal = Self::locked(path)?;
        let retried: HashSet<String> = inputs.iter().map(|input| name_of(&input.path)).collect();
        let (mut dropped, mut clean_length) = (HashSet::new(), 0);
        for (index, line) in journal.lines()?.enumerate() {
            let line = line.map_err(|error| Failure::of_reading(path, error))?;
            let (text, is_ended) = (line.trim(), line.ends_with('\n'));
            let is_torn = !is_ended && (text.starts_with(OPENING) || OPENING.starts_with(text));
            let is_kept = match parse(text) {
                Ok(record) => record.error.is_none() || !retried.contains(&record.source),
                Err(_) if is_torn || text.is_empty() => false,
                Err(cause) => {
                    let cause = format!("line {}: {cause}", index + 1);
                    return Err(Failure::new(Code::ParseError, cause).about(path));
                }
            };
            if !is_kept {
                dropped.insert(index);
            } else if is_ended {
                clean_length += line.len() as u64;
            }
        }
        // The lengths also differ if an editor has saved it in an encoding that we do not append in.
        if journal.file.metadata().is_ok_and(|file| file.len() != clean_length) {
            let kept = journal.lines()?.enumerate().filter(|(index, _)| !dropped.contains(index));
            journal.rewrite(kept.map(|(_, line)| line))?;
        }
        Ok(journal)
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
    fn lines(&self) -> Result<impl Iterator<Item = io::Result<String>> + Send + use<>, Failure> {
        let file =
            File::open(&self.path).map_err(|error| Failure::of_reading(&self.path, error))?;
        let mut reader = BufReader::new(text::decode(file));
        Ok(std::iter::from_fn(move || {
            let mut line = String::new();
            reader.read_line(&mut line).map(|length| (length > 0).then_some(line)).transpose()
        }))
    }

    fn rewrite(
        &mut self,
        mut lines: impl Iterator<Item = io::Result<String>>,
    ) -> Result<(), Failure> {
        files::write_atomically(&self.path, |file| {
            lines.try_for_each(|line| writeln!(file, "{}", line?.trim()))
        })?;
        *self = Self::locked(&self.path)?;
        Ok(())
    }

    pub fn records(&self) -> Result<impl Iterator<Item = Result<Record, Failure>> + Send, Failure> {
        Ok(self.lines()?.map(|line| {
            let line = line.map_err(|error| Failure::of_reading(&self.path, error))?;
            parse(&line).map_err(|cause| Failure::new(Code::ParseError, cause).about(&self.path))
        }))
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Failure> {
        let line = json_line(record);
        self.file.write_all(line.as_bytes()).map_err(|error| Failure::of_writing(&self.path, error))
    }

    /// Puts each record in place of the one for its page, or else at the end, in one step. The
    /// other lines stay as they are.
    pub fn replace<'a>(
        &mut self,
        records: impl Iterator<Item = &'a Record>,
    ) -> Result<(), Failure> {
        let records: BTreeMap<PageName, &Record> =
            records.map(|record| (record.into(), record)).collect();
        let held = self.records()?.map(|record| record.map(|record| PageName::from(&record)));
        let held: Vec<PageName> = held.collect::<Result<_, _>>()?;
        let old = self
            .lines()?
            .zip(&held)
            .map(|(line, name)| records.get(name).map_or(line, |record| Ok(json_line(record))));
        let held: HashSet<&PageName> = held.iter().collect();
        let new = records.iter().filter(|(name, _)| !held.contains(name));
        self.rewrite(old.chain(new.map(|(_, record)| Ok(json_line(record)))))
    }
}

fn parse(line: &str) -> Result<Record, String> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", ", at column ");
        format!("not a record of `sudolens scan`: {cause}")
    })
}
