//! `--corrections` with `--resume`: the named records are replaced, all of them or none.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use super::corrections::CorrectionsFile;
use super::job::{self, PageName};
use super::resume::Journal;
use super::worker::{Done, Worker};
use crate::cli::escape::name_of;
use crate::cli::failure::Failure;
use crate::cli::folders::Input;
use crate::cli::progress::Progress;
use crate::cli::{files, parallel};

/// A named page that the file does not hold yet is added, if it is among the inputs.
pub fn redo(
    journal: &mut Journal,
    corrections: &CorrectionsFile,
    inputs: &[Input],
    worker: &Worker,
    jobs: usize,
) -> Result<Vec<Done>, Failure> {
    let names: Vec<&PageName> = corrections.pages().collect();
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let mut earlier: HashMap<_, _> = journal
        .records()?
        .map_ok(|record| (PageName::from(&record), record))
        .filter_ok(|(name, _)| !corrections.about(name).is_empty())
        .try_collect()?;
    let paths: HashMap<String, &Path> =
        inputs.iter().map(|input| (name_of(&input.path), &*input.path)).collect();
    for &name in &names {
        if name.source == files::STDIN {
            let cause = "a picture from stdin cannot be redone; save it and scan the file";
            return Err(corrections.fault(corrections.about(name)[0].number, Failure::usage(cause)));
        } else if !earlier.contains_key(name) && !paths.contains_key(&name.source) {
            return Err(corrections.unmatched(name));
        }
    }

    let pages = names.chunk_by(|a, b| a.source == b.source).map(|names| {
        let source = &names[0].source;
        let path = paths.get(source).copied().unwrap_or(Path::new(source));
        job::pages_again(path, names, &mut earlier).map_err(|name| corrections.unmatched(name))
    });
    let (mut redone, progress) = (Vec::new(), Progress::new(names.len()));
    let keep = |done: Result<Done, Failure>| {
        let mut done = progress.step(|| done)?;
        if let Some(error) = &done.record.error {
            let name = PageName::from(&done.record);
            return Err(Failure::usage(format!(
                "{name}: {}; no record was changed",
                error.message
            )));
        }
        // The report takes every record from the file afterwards.
        done.cases = Vec::new();
        redone.push(done);
        Ok(())
    };
    let outcome =
        parallel::map_in_order(jobs, pages.flatten_ok(), |job| Ok(worker.run(&job?)), keep);
    progress.finish();
    outcome?;
    journal.replace(redone.iter().map(|done| &done.record))?;
    Ok(redone)
}
