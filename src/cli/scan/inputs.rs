//! Arguments, folders and lists to the files that will be scanned.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::corrections::CorrectionsFile;
use super::destinations::is_own_output;
use crate::cli::args::ScanArgs;
use crate::cli::escape::{escape, name_of};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{self, is_stdin};
use crate::cli::folders::{self, is_picture};

pub struct Input {
    pub path: PathBuf,
    /// The `source` of its records.
    pub name: String,
    /// Why it cannot be read, if that is known already.
    pub fault: Option<Failure>,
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
    let is_wanted = |path: &Path| is_picture(path) && !is_own_output(args, path);
    let paths = args.inputs.iter().chain(&listed);
    let named = |folders::Input { path, fault }| Input { name: name_of(&path), path, fault };
    Ok(paths.flat_map(|path| folders::expand(path, "pictures", is_wanted)).map(named).collect())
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
