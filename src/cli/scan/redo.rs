//! Records of the `--resume` file that are made again, and replaced where they stand.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::corrections::CorrectionsFile;
use super::inputs::Input;
use super::job::{self, Earlier};
use super::resume::is_reviewed;
use super::worker::{Done, Worker};
use crate::Status;
use crate::cli::args::ScanArgs;
use crate::cli::failure::Failure;
use crate::cli::journal::{Journal, PageName};
use crate::cli::progress::Progress;
use crate::cli::{files, parallel, terminal};
use crate::present::{Record, RecordStatus};
use crate::puzzle::Rules;

/// The file is written anew after this many pages, or a tenth of them if that is more.
const PAGES_TO_A_SAVE: usize = 100;

/// Replaces the records that the corrections name, all of them or none. A named page that the file
/// does not hold yet is added, if it is among the inputs.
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
        .filter_ok(|record| !corrections.about(&record.into()).is_empty())
        .map_ok(|record| {
            (PageName::from(&record), Earlier { settings: journal.settings_of(&record), record })
        })
        .try_collect()?;
    let paths: HashMap<&String, _> = inputs.iter().map(|it| (&it.name, &it.path)).collect();
    for &name in &names {
        if name.source == files::STDIN {
            let cause = "a picture from stdin cannot be redone; save it and scan the file";
            return Err(corrections.fault(corrections.about(name)[0].number, Failure::usage(cause)));
        } else if !earlier.contains_key(name) && !paths.contains_key(&name.source) {
            return Err(corrections.unmatched(name));
        }
    }

    let place = journal.place();
    let pages = names.chunk_by(|a, b| a.source == b.source).map(|names| {
        let path = match paths.get(&names[0].source) {
            Some(&path) => path.clone(),
            None => place.find(&earlier[names[0]].record).map_err(|failure| {
                Failure::usage(format!("{}; no record was changed", failure.message))
            })?,
        };
        job::pages_again(&path, names, &mut earlier).map_err(|name| corrections.unmatched(name))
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

/// Reads again the inputs in which `--rules classic` may have missed or misjudged a variant. A
/// record stays if its picture can no longer be read.
pub fn reread_classic(
    journal: &mut Journal,
    inputs: &[Input],
    worker: &Worker,
    args: &ScanArgs,
    mut print: impl FnMut(&Done) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if args.vision.rules() != Rules::Auto {
        return Ok(());
    }
    let names: HashSet<PageName> = journal
        .records()?
        .filter_ok(may_hide_variant)
        .map_ok(|record| PageName::from(&record))
        .try_collect()?;
    let sources: HashSet<&str> = names.iter().map(|name| &*name.source).collect();
    let is_named = |input: &&Input| sources.contains(&*input.name);
    let inputs = inputs.iter().filter(is_named).unique_by(|input| &input.name);
    let jobs = inputs.flat_map(|input| job::pages_of(input, args.page));
    let jobs = jobs.filter(|job| names.contains(&job.name));

    let (mut unsaved, progress) = (Vec::new(), Progress::new(names.len()));
    let mut save = |records: &mut Vec<Record>| match records.is_empty() {
        true => Ok(()),
        false => journal.replace(std::mem::take(records).iter()),
    };
    let keep = |done: Done| {
        if let Some(error) = &done.record.error {
            let (name, cause) = (PageName::from(&done.record), &error.message);
            progress.step(|| terminal::warn(&format!("{name}: {cause}; its earlier record stays")));
            return Ok(());
        }
        progress.step(|| print(&done))?;
        unsaved.push(done.record);
        match unsaved.len() < PAGES_TO_A_SAVE.max(names.len() / 10) {
            true => Ok(()),
            false => save(&mut unsaved),
        }
    };
    let outcome = parallel::map_in_order(args.batch.jobs(), jobs, |job| worker.run(&job), keep);
    progress.finish();
    save(&mut unsaved).and(outcome)
}

/// Whether it was made by the classic rules, and is neither solved nor reviewed.
fn may_hide_variant(record: &Record) -> bool {
    let is_solved = record.status == RecordStatus::Ok
        && record.grids.iter().all(|grid| grid.reading.status == Status::Solved);
    let can_be_read = record.read_as == Rules::Classic && record.source != files::STDIN;
    can_be_read && !is_solved && !is_reviewed(record)
}
