//! Arguments, folders and lists to the files that will be scanned.

use std::fs::File;
use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::corrections::CorrectionsFile;
use super::destinations::is_own_output;
use crate::cli::args::ScanArgs;
use crate::cli::escape::{escape, name_of};
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::files::{self, is_stdin};
use crate::{Document, InputError, has_picture_content, has_picture_name};

pub struct Input {
    pub path: PathBuf,
    /// Why it cannot be scanned, if that is known already.
    pub fault: Option<Failure>,
}

pub fn open_document(path: &Path) -> Result<Document, InputError> {
    if is_stdin(path) { Document::from_reader(std::io::stdin()) } else { Document::open(path) }
}

pub fn gather(args: &ScanArgs, corrections: &CorrectionsFile) -> Result<Vec<Input>, Failure> {
    let listed = match &args.files_from {
        Some(list) => listed_paths(list)?,
        None if args.inputs.is_empty() && args.resume.is_none() => {
            corrections.sources().map(PathBuf::from).collect()
        }
        None => Vec::new(),
    };
    if args
        .inputs
        .iter()
        .chain(&listed)
        .chain(&args.files_from)
        .chain(&args.corrections)
        .filter(|path| is_stdin(path))
        .count()
        > 1
    {
        return Err(Failure::usage("stdin can be read only once"));
    }
    let mut inputs = Vec::new();
    for path in args.inputs.iter().cloned().chain(listed) {
        let before = inputs.len();
        if is_stdin(&path) || !path.is_dir() {
            inputs.push(Input { path, fault: None });
            continue;
        }
        inputs.extend(walk(&path).filter(|input| !is_own_output(args, &input.path)));
        if inputs.len() == before {
            inputs.push(Input {
                path,
                fault: Some(Failure::new(Code::NotFound, "no pictures in this folder")),
            });
        }
    }
    Ok(inputs)
}

/// Prints the paths as `--files-from` reads them, or for a terminal with control characters spelt out.
pub fn list(inputs: &[Input]) -> Result<Outcome, Failure> {
    let mut stdout = std::io::stdout().lock();
    for Input { path, .. } in inputs {
        let printed = if stdout.is_terminal() {
            writeln!(stdout, "{}", escape(&name_of(path)))
        } else {
            stdout.write_all(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat())
        };
        printed.map_err(Failure::of_stdout)?;
    }
    Ok(Outcome::Answered)
}

fn listed_paths(list: &Path) -> Result<Vec<PathBuf>, Failure> {
    let bytes = files::read_list(list)?;
    let lines = bytes
        .split(|byte| matches!(byte, b'\n' | b'\r' | 0))
        .filter(|line| !line.trim_ascii().is_empty());
    Ok(lines.map(listed_path).collect())
}

/// The line as it stands if that exists; else without the spaces, or the quotes that Windows's
/// "Copy as path" adds.
fn listed_path(line: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let path = |bytes: &[u8]| {
        PathBuf::from(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes))
    };
    #[cfg(not(unix))]
    let path = |bytes: &[u8]| PathBuf::from(String::from_utf8_lossy(bytes).into_owned());
    let trimmed = line.trim_ascii();
    let bare =
        trimmed.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(trimmed);
    if bare != line && !path(line).exists() { path(bare) } else { path(line) }
}

fn walk(folder: &Path) -> impl Iterator<Item = Input> {
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    // Each folder is entered once, however many links lead to it.
    let mut entered = std::collections::HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        let is_new = !entry.file_type().is_dir()
            || entry.path().canonicalize().map_or(true, |real| entered.insert(real));
        (entry.depth() == 0 || !is_hidden(entry.path())) && is_new
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_picture(entry.path()))
            .then(|| Input { path: entry.into_path(), fault: None }),
        Err(error) => {
            let path = error.path()?.to_owned();
            let matters = !is_hidden(&path) && (path.is_dir() || has_picture_name(&path));
            let fault = error.into_io_error().filter(|_| matters)?;
            Some(Input { path, fault: Some(fault.into()) })
        }
    })
}

fn is_picture(path: &Path) -> bool {
    let mut head = Vec::new();
    has_picture_name(path)
        || File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head)).is_ok()
            && has_picture_content(&head)
}
