//! The `--resume` file: JSON records, appended one whole line at a time.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use super::job::PageName;
use crate::Status;
use crate::cli::escape::{json_line, name_of};
use crate::cli::failure::{Code, Failure};
use crate::cli::files;
use crate::cli::folders::Input;
use crate::present::{GridRecord, Record};
use crate::puzzle::{Rules, text};
use crate::solve::solve_in;

/// How every record begins.
const OPENING: &str = "{\"schema\":";

pub struct Journal {
    path: PathBuf,
    /// Holds the lock. Windows cannot replace a file that is open, so there it is closed for that.
    file: Option<File>,
}

impl Journal {
    /// Drops a torn last line, and the errors of inputs that are about to be tried again. A file
    /// with anything else in it, or with records that this run cannot build on, is left untouched.
    pub fn open(path: &Path, inputs: &[Input], rules: &Rules) -> Result<Self, Failure> {
        let mut journal = Self::locked(path)?;
        let retried: HashSet<String> = inputs.iter().map(|input| name_of(&input.path)).collect();
        let (mut dropped, mut clean_length) = (HashSet::new(), 0);
        for (index, line) in journal.lines()?.enumerate() {
            let line = line.map_err(|error| Failure::of_reading(path, error))?;
            let (text, is_ended) = (line.trim(), line.ends_with('\n'));
            let is_torn = !is_ended && (text.starts_with(OPENING) || OPENING.starts_with(text));
            let fault = |code, cause| {
                Failure::new(code, format!("line {}: {cause}", index + 1)).about(path)
            };
            let is_kept = match parse(text) {
                Ok(record) if record.error.is_some() => !retried.contains(&record.source),
                Ok(record) => {
                    check(&record, rules).map_err(|cause| fault(Code::Usage, cause))?;
                    true
                }
                Err(_) if is_torn || text.is_empty() => false,
                Err(cause) => return Err(fault(Code::ParseError, cause)),
            };
            if !is_kept {
                dropped.insert(index);
            } else if is_ended {
                clean_length += line.len() as u64;
            }
        }
        // The lengths also differ if an editor has saved it in an encoding that we do not append in.
        if path.metadata().is_ok_and(|file| file.len() != clean_length) {
            let kept = journal.lines()?.enumerate().filter(|(index, _)| !dropped.contains(index));
            journal.rewrite(kept.map(|(_, line)| line))?;
        }
        Ok(journal)
    }

    fn locked(path: &Path) -> Result<Self, Failure> {
        let file = open_alone(path).map_err(|error| match error {
            TryLockError::WouldBlock => Failure::of_writing(path, "another run is using it"),
            TryLockError::Error(error) => Failure::of_writing(path, error),
        })?;
        if !path.is_file() {
            return Err(Failure::of_writing(path, "--resume needs an ordinary file"));
        }
        Ok(Self { path: path.to_owned(), file: Some(file) })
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

    fn rewrite(&mut self, lines: impl Iterator<Item = io::Result<String>>) -> Result<(), Failure> {
        files::write_atomically(&self.path, |file| {
            for line in lines {
                writeln!(file, "{}", line?.trim())?;
            }
            self.file.take_if(|_| cfg!(windows));
            Ok(())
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
        let file =
            self.file.as_mut().ok_or_else(|| Failure::of_writing(&self.path, "it is closed"))?;
        file.write_all(line.as_bytes()).map_err(|error| Failure::of_writing(&self.path, error))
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

/// Opens a file for appending, unless another run has. A file system without locks is no obstacle.
#[cfg(not(windows))]
fn open_alone(path: &Path) -> Result<File, TryLockError> {
    let file = File::options().create(true).append(true).open(path).map_err(TryLockError::Error)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
        _ => Ok(file),
    }
}

/// A lock on Windows would bar this process too from reading, so the file is shared with readers
/// alone.
#[cfg(windows)]
fn open_alone(path: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = File::options().create(true).append(true).share_mode(FILE_SHARE_READ).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

fn parse(line: &str) -> Result<Record, String> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", ", at column ");
        format!("not a record of `sudolens scan`: {cause}")
    })
}

/// Whether a run under these rules can build on the record.
fn check(record: &Record, rules: &Rules) -> Result<(), String> {
    let Record { read_as, grids, .. } = record;
    let is_same = match (read_as, rules) {
        (Rules::Only(a), Rules::Only(b)) => BTreeSet::from_iter(a) == BTreeSet::from_iter(b),
        (Rules::Classic, Rules::Auto) => true,
        _ => read_as == rules,
    };
    if !is_same {
        return Err(format!(
            "it was scanned with --rules {read_as}, and this run has --rules {rules}; \
             pass --rules {read_as}, or resume into another file"
        ));
    }
    let is_edited = |GridRecord { reading, .. }: &&GridRecord| {
        let is_borne_out = |found| reading.solution.is_none_or(|stored| stored == found);
        reading.status == Status::Solved
            && solve_in(reading.layout(), &reading.givens)
                .is_ok_and(|solutions| !solutions.unique().is_some_and(is_borne_out))
    };
    grids.iter().find(is_edited).map_or(Ok(()), |grid| {
        Err(format!(
            "grid {} is marked solved, but its givens do not lead to its solution; undo the edit \
             or remove the line, and state any change with --corrections",
            grid.number
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_run_is_refused_even_after_the_file_was_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("records.jsonl");
        std::fs::write(&path, OPENING).unwrap();
        let mut first = Journal::open(&path, &[], &Rules::Auto).unwrap();
        first.append(&Record::new("a.jpg", None)).unwrap();
        assert_eq!(first.records().unwrap().count(), 1);
        assert!(
            Journal::open(&path, &[], &Rules::Auto)
                .is_err_and(|error| error.message.contains("another run"))
        );
    }
}
