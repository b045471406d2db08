//! Which file a record came from: what it holds, and where it lies as seen from the records.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::args::scanner_with;
use super::escape::name_of;
use super::failure::{Code, Failure};
use super::files;
use crate::Scanner;
use crate::present::Record;

/// No larger file is scanned.
const MAX_BYTES: u64 = 2 << 30;

/// A file's length and its CRC-32. A pipe has none, since it can be read only once.
pub fn fingerprint(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok().filter(|it| it.is_file() && !files::is_stdin(path))?;
    let length = Some(metadata.len()).filter(|&length| length <= MAX_BYTES)?;
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut hasher = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = reader.fill_buf().ok()? {
        hasher.update(bytes);
        let count = bytes.len();
        reader.consume(count);
    }
    Some(format!("{length}-{:08x}", hasher.finalize()))
}

/// The folder of a file of records.
#[derive(Clone)]
pub struct Place(PathBuf);

impl Place {
    /// Records that are printed count as lying in the working folder.
    pub fn of_records(file: Option<&Path>) -> Self {
        let file = file.map(|file| file.canonicalize().unwrap_or_else(|_| file.to_owned()));
        let folder = file.as_deref().map_or(Path::new("."), files::folder_of);
        Self(folder.canonicalize().unwrap_or_else(|_| files::resolved(folder)))
    }

    /// How a record names a file, whichever folder the command ran in.
    pub fn way_to(&self, file: &Path) -> Option<String> {
        let folder =
            files::folder_of(file).canonicalize().ok().filter(|_| !files::is_stdin(file))?;
        let way = name_of(&files::relative(&self.0, &folder.join(file.file_name()?)));
        Some(way.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// Where a record's file may be, likeliest first. One of an earlier release has only a source,
    /// which was named from the working folder.
    pub fn candidates(&self, source: &str, source_path: Option<&str>) -> Vec<PathBuf> {
        let stated = source_path.map(|way| self.0.join(way));
        stated.into_iter().chain([source.into(), self.0.join(source)]).collect()
    }

    /// The very file that a record was made from.
    pub fn find(&self, record: &Record) -> Result<PathBuf, Failure> {
        let fault = |cause| Failure::new(Code::NotFound, format!("{}: {cause}", record.source));
        if record.source == files::STDIN {
            return Err(fault("a picture from stdin is not kept; save it and scan the file"));
        }
        let mut found = self.candidates(&record.source, record.source_path.as_deref());
        found.retain(|path| path.is_file());
        if found.is_empty() {
            return Err(fault("the picture is no longer where it was scanned"));
        }
        let is_same = |path: &PathBuf| {
            record.fingerprint.is_none() || record.fingerprint == fingerprint(path)
        };
        let same = found.into_iter().find(is_same);
        same.ok_or_else(|| fault("the file has changed since it was scanned; scan it again"))
    }

    /// With the model that a record names.
    pub fn scanner_with(&self, model: &str) -> Result<Scanner, Failure> {
        scanner_with(Some(&self.0.join(model)))
    }
}
