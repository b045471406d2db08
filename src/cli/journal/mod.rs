//! A file of records, one a line, that stays whole however a run ends.

mod lock;
mod patch;

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use super::escape::json_line;
use super::failure::{Code, Failure};
use super::files;
use super::provenance::Place;
use crate::present::{Record, Settings};
use crate::puzzle::text;
use crate::{Reveal, Status};
use patch::Patch;

/// How every record begins.
const OPENING: &str = "{\"schema\":";
/// A file of up to this many bytes is written anew faster than a person can notice.
const SMALL_FILE: u64 = 2 << 20;
/// The spaces after each line of a larger one, for its record to grow into. A confirmation takes
/// about 200.
const ROOM: usize = 400;
/// A record that needs more takes it from up to this many lines that follow.
const MAX_LINES_MOVED: usize = 500;

/// What a record is known by.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageName {
    pub source: String,
    pub page: Option<usize>,
}

impl From<&Record> for PageName {
    fn from(record: &Record) -> Self {
        Self { source: record.source.clone(), page: record.page }
    }
}

impl fmt::Display for PageName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        self.page.map_or(Ok(()), |page| write!(f, ", page {page}"))
    }
}

struct Line {
    name: PageName,
    start: u64,
    /// The bytes of its record, and of the spaces between that and the line's end.
    used: usize,
    spare: usize,
}

impl Line {
    fn end(&self) -> u64 {
        self.start + (self.used + self.spare + 1) as u64
    }
}

pub struct Journal {
    path: PathBuf,
    /// Holds the lock. Windows cannot replace a file that is open, so there it is closed for that.
    file: Option<File>,
    lines: Vec<Line>,
    /// The spaces that each line gets when the file is written anew.
    room: usize,
    /// What the records of earlier releases show of how they were scanned.
    usual: Settings,
}

impl Journal {
    /// Shows each record to `visit`, and drops a torn last line. A file with anything else in it,
    /// or with a record that `visit` refuses, is left untouched.
    pub fn open(
        path: &Path,
        mut visit: impl FnMut(&Record) -> Result<(), String>,
    ) -> Result<Self, Failure> {
        let file = lock::open_alone(path)?;
        Patch::recover(&file, path).map_err(|error| Failure::of_writing(path, error))?;
        files::clear_drafts(path);
        let (lines, usual) = Default::default();
        let mut journal = Self { path: path.to_owned(), file: Some(file), lines, room: 0, usual };
        let mut is_clean = true;
        for (number, line) in (1..).zip(read_lines(path)?) {
            let line = line.map_err(|error| Failure::of_reading(path, error))?;
            let (text, is_ended) = (line.trim(), line.ends_with('\n'));
            let fault =
                |code, cause| Failure::new(code, format!("line {number}: {cause}")).about(path);
            is_clean &= is_ended && line.len() == text.len() + 1;
            match parse(text) {
                Ok(record) => {
                    visit(&record).map_err(|cause| fault(Code::Usage, cause))?;
                    journal.usual = settings_shown(&record).unwrap_or(journal.usual);
                    journal.push((&record).into(), text.len(), 0);
                }
                Err(_) if text.is_empty() || is_torn(&line) => {}
                Err(cause) => return Err(fault(Code::ParseError, cause)),
            }
        }
        // The lengths also differ if an editor has saved it in an encoding that we do not write in.
        if !is_clean || path.metadata().is_ok_and(|file| file.len() != journal.length()) {
            journal.retain(|_| true)?;
        }
        Ok(journal)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn place(&self) -> Place {
        Place::of_records(Some(&self.path))
    }

    /// How a record was scanned, as it says or else as far as the file shows.
    pub fn settings_of(&self, record: &Record) -> Settings {
        let known = record.scanned_with.clone().or_else(|| settings_shown(record));
        known.unwrap_or_else(|| self.usual.clone())
    }

    pub fn records(
        &self,
    ) -> Result<impl Iterator<Item = Result<Record, Failure>> + Send + use<>, Failure> {
        let path = self.path.clone();
        Ok(read_lines(&path)?.map(move |line| {
            let line = line.map_err(|error| Failure::of_reading(&path, error))?;
            parse(&line).map_err(|cause| Failure::new(Code::ParseError, cause).about(&path))
        }))
    }

    /// The record on a line, from 0.
    pub fn record(&self, index: usize) -> Result<Record, Failure> {
        let Line { start, used, name, .. } = &self.lines[index];
        let record = self.read(*start, *used).ok().and_then(|text| parse(&text).ok());
        record.filter(|record| PageName::from(record) == *name).ok_or_else(|| self.changed())
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Failure> {
        let (line, mut file) = (json_line(record), self.file()?);
        let written = file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(line.as_bytes()));
        written.map_err(|error| Failure::of_writing(&self.path, error))?;
        self.push(record.into(), line.len() - 1, 0);
        Ok(())
    }

    /// Keeps the lines with these indices.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) -> Result<(), Failure> {
        self.rewrite(|index, line| is_kept(index).then_some(line), &[])
    }

    /// Puts each record in place of the one for its page, or else at the end, in one step. The
    /// other lines stay as they are.
    pub fn replace<'a>(
        &mut self,
        records: impl Iterator<Item = &'a Record>,
    ) -> Result<(), Failure> {
        let records: BTreeMap<PageName, &Record> = records.map(|it| (it.into(), it)).collect();
        let held: HashSet<&PageName> = self.lines.iter().map(|line| &line.name).collect();
        let new: Vec<_> =
            records.iter().filter(|it| !held.contains(it.0)).map(|it| *it.1).collect();
        let placed: Vec<_> = self.lines.iter().map(|line| records.get(&line.name)).collect();
        self.rewrite(|index, line| Some(placed[index].map_or(line, json_line)), &new)
    }

    /// Makes [`replace_at`](Self::replace_at) quick, however large the file is.
    pub fn make_room(&mut self) -> Result<(), Failure> {
        self.set_room(if self.length() > SMALL_FILE { ROOM } else { 0 })
    }

    /// Takes back the room that was made.
    pub fn compact(&mut self) -> Result<(), Failure> {
        self.set_room(0)
    }

    fn set_room(&mut self, room: usize) -> Result<(), Failure> {
        if std::mem::replace(&mut self.room, room) == room { Ok(()) } else { self.retain(|_| true) }
    }

    /// Replaces the record on a line, durably.
    pub fn replace_at(&mut self, index: usize, record: &Record) -> Result<(), Failure> {
        let new = json_line(record);
        let growth = (new.len() - 1).saturating_sub(self.lines[index].used);
        let mut spare = 0;
        let last = self.lines[index..].iter().take(MAX_LINES_MOVED).position(|line| {
            spare += line.spare;
            spare >= growth
        });
        match last.filter(|_| self.room > 0) {
            Some(last) => self.patch(index, index + last, new.trim_end()),
            None => {
                self.rewrite(|at, line| Some(if at == index { new.clone() } else { line }), &[])
            }
        }
    }

    /// Replaces the first of these lines, and moves the others up to it. The last gets their room.
    fn patch(&mut self, first: usize, last: usize, record: &str) -> Result<(), Failure> {
        self.check_unchanged()?;
        let start = self.lines[first].start;
        let old = self.read(start, (self.lines[last].end() - start) as usize)?;
        let texts: Vec<&str> =
            [record].into_iter().chain(old.lines().skip(1).map(str::trim)).collect();
        let mut new = texts.join("\n");
        let spare = old.len().checked_sub(new.len() + 1).ok_or_else(|| self.changed())?;
        new += &(" ".repeat(spare) + "\n");
        let lengths: Vec<usize> = texts.iter().map(|text| text.len()).collect();
        let applied = Patch { start, old, new }.apply(self.file()?, &self.path);
        applied.map_err(|error| Failure::of_writing(&self.path, error))?;

        let mut start = start;
        for (line, used) in self.lines[first..=last].iter_mut().zip(lengths) {
            (line.start, line.used, line.spare) = (start, used, 0);
            start = line.end();
        }
        self.lines[last].spare = spare;
        Ok(())
    }

    /// Writes the file anew, with what `change` makes of each line, and then further records.
    fn rewrite(
        &mut self,
        change: impl Fn(usize, String) -> Option<String>,
        further: &[&Record],
    ) -> Result<(), Failure> {
        let old =
            read_lines(&self.path)?.filter(|it| !it.as_ref().is_ok_and(|it| it.trim().is_empty()));
        let old = self.lines.iter().zip(old).enumerate().filter_map(|(index, (line, text))| {
            let text = text.map(|text| change(index, text)).transpose()?;
            Some((line.name.clone(), text))
        });
        let further = further.iter().map(|&record| (record.into(), Ok(json_line(record))));
        let (mut written, room) = (Vec::new(), " ".repeat(self.room));
        let replaced = files::write_atomically(&self.path, |file| {
            for (name, text) in old.chain(further) {
                let text = text?;
                writeln!(file, "{}{room}", text.trim())?;
                written.push((name, text.trim().len()));
            }
            self.file.take_if(|_| cfg!(windows));
            Ok(())
        });
        if replaced.is_ok() || self.file.is_none() {
            self.file = Some(lock::open_alone(&self.path)?);
        }
        replaced?;
        self.lines.clear();
        written.into_iter().for_each(|(name, used)| self.push(name, used, room.len()));
        Ok(())
    }

    /// Fails if another program, which the lock does not bind, has replaced or edited the file.
    pub fn check_unchanged(&self) -> Result<(), Failure> {
        let held = self.file()?.try_clone().and_then(same_file::Handle::from_file);
        let is_same =
            matches!((held, same_file::Handle::from_path(&self.path)), (Ok(a), Ok(b)) if a == b);
        let is_as_long = self.path.metadata().is_ok_and(|file| file.len() == self.length());
        if is_same && is_as_long { Ok(()) } else { Err(self.changed()) }
    }

    fn changed(&self) -> Failure {
        Failure::of_writing(&self.path, "another program has changed it; start again")
    }

    fn file(&self) -> Result<&File, Failure> {
        self.file.as_ref().ok_or_else(|| Failure::of_writing(&self.path, "it is closed"))
    }

    fn read(&self, start: u64, length: usize) -> Result<String, Failure> {
        let bytes = patch::read_at(self.file()?, start, length);
        let bytes = bytes.map_err(|error| Failure::of_reading(&self.path, error))?;
        String::from_utf8(bytes).map_err(|_| self.changed())
    }

    fn length(&self) -> u64 {
        self.lines.last().map_or(0, Line::end)
    }

    fn push(&mut self, name: PageName, used: usize, spare: usize) {
        self.lines.push(Line { name, start: self.length(), used, spare });
    }
}

/// Each with its line end, if it has one.
fn read_lines(
    path: &Path,
) -> Result<impl Iterator<Item = io::Result<String>> + Send + use<>, Failure> {
    let file = File::open(path).map_err(|error| Failure::of_reading(path, error))?;
    let mut reader = BufReader::new(text::decode(file));
    let lines = std::iter::from_fn(move || {
        let mut line = String::new();
        reader.read_line(&mut line).map(|length| (length > 0).then_some(line)).transpose()
    });
    // An editor may have ended them with carriage returns alone.
    let split = |line: String| match line.trim_end().contains('\r') {
        true => line.split_inclusive('\r').map(String::from).collect(),
        false => vec![line],
    };
    Ok(lines.map_ok(split).flatten_ok())
}

/// Whether it is the start of a record and no more, but for the zeros that a power cut may leave.
fn is_torn(line: &str) -> bool {
    let text = line.trim_end_matches('\0');
    let begins_as_record = text.starts_with(OPENING) || OPENING.starts_with(text);
    let ends_early = serde_json::from_str::<Value>(text).is_err_and(|error| error.is_eof());
    begins_as_record && ends_early && !text.ends_with(['\n', '\r'])
}

fn parse(line: &str) -> Result<Record, String> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", ", at column ");
        format!("not a record of `sudolens scan`: {cause}")
    })
}

/// What a solved puzzle gives away of the settings, in a record that does not state them.
fn settings_shown(record: &Record) -> Option<Settings> {
    let solved = record.puzzles().find(|grid| grid.reading.status == Status::Solved);
    let reading = &solved.filter(|_| record.scanned_with.is_none())?.reading;
    let mut settings = Settings::default();
    settings.rate = record.grids.iter().any(|grid| grid.rating.is_some());
    settings.reveal = match reading {
        _ if reading.solution.is_some() => Reveal::Solution,
        _ if reading.hint.is_some() => Reveal::Hint,
        _ if reading.nudge.is_some() => Reveal::Nudge,
        _ if !reading.mistakes.is_empty() || reading.is_finished() => Reveal::Mistakes,
        _ => Reveal::None,
    };
    Some(settings)
}

#[cfg(test)]
mod tests;
