//! `scan`: images, documents and folders, on all cores.

mod corrections;
mod destinations;
mod inputs;
mod job;
mod redo;
mod resume;
mod statements;
mod summary;
mod worker;

use std::collections::{BTreeSet, HashSet};

use super::args::{Format, ScanArgs};
use super::failure::{Failure, Outcome};
use super::journal::{Journal, PageName};
use super::progress::Progress;
use super::report::Report;
use super::terminal::{self, Stdout};
use super::{files, parallel, record};
use crate::present::Record;
use corrections::CorrectionsFile;
use destinations::Destinations;
pub use statements::{Statements, stated_corners, whole_puzzle};
use summary::Summary;
use worker::{Done, Worker};

pub fn run(args: &ScanArgs) -> Result<Outcome, Failure> {
    let rules = args.vision.rules();
    args.typed_corrections().check(&rules)?;
    let corrections = args.corrections.as_deref().map(|path| CorrectionsFile::read(path, &rules));
    let corrections = corrections.transpose()?.unwrap_or_default();
    let mut inputs = inputs::gather(args, &corrections)?;
    if args.list {
        return inputs::list(&inputs);
    }
    let paths: Vec<_> = inputs.iter().map(|input| &input.path).collect();
    let worker = Worker::new(args, &corrections, Destinations::new(args, &paths, &corrections)?)?;
    let mut results = Results {
        args,
        summary: Summary::default(),
        report: args.report.as_deref().map(Report::new).transpose()?,
        journal: (args.resume.as_deref())
            .map(|path| resume::open(path, &mut inputs, &corrections, args))
            .transpose()?,
        from_stdin: Vec::new(),
        stdout: Stdout::beside_files(args.writes_files(), args.batch.format, record::CSV_HEADER)?,
    };

    let mut unmatched = BTreeSet::new();
    if let Some(mut journal) = results.journal.take() {
        let redone = redo::redo(&mut journal, &corrections, &inputs, &worker, args.batch.jobs())?;
        redone.iter().try_for_each(|done| results.print(done))?;
        redo::reread_classic(&mut journal, &inputs, &worker, args, |done| results.print(done))?;
        results.journal = Some(journal);
    } else {
        unmatched.extend(corrections.pages());
        let sources: HashSet<&String> = inputs.iter().map(|input| &input.name).collect();
        if let Some(name) = unmatched.iter().find(|name| !sources.contains(&name.source)) {
            return Err(corrections.unmatched(name));
        }
    }

    let held = results.take_up_earlier_runs(&worker)?;
    let progress = Progress::new(inputs.len());
    let jobs = job::pages(&inputs, args.page, held, progress.clone());
    let work = |job| worker.run(&job);
    parallel::map_in_order(args.batch.jobs(), jobs, work, |done| {
        unmatched.remove(&PageName::from(&done.record));
        progress.step(|| results.add(done))
    })?;
    progress.finish();

    let outcome = results.summary.finish();
    results.report.map_or(Ok(()), Report::write)?;
    unmatched.first().map_or(Ok(outcome), |name| Err(corrections.unmatched(name)))
}

/// Everywhere that a record goes.
struct Results<'a> {
    args: &'a ScanArgs,
    summary: Summary,
    report: Option<Report<'a>>,
    journal: Option<Journal>,
    /// The journal's records of stdin. Its name says nothing, so only the result tells whether a
    /// picture from there was done before.
    from_stdin: Vec<Record>,
    stdout: Stdout,
}

impl Results<'_> {
    /// Counts and reports what the `--resume` file holds, and returns the pages that are done.
    fn take_up_earlier_runs(
        &mut self,
        worker: &Worker,
    ) -> Result<Option<HashSet<PageName>>, Failure> {
        let Some(journal) = &self.journal else { return Ok(None) };
        let (args, mut held) = (self.args, HashSet::new());
        let prepare = |record: Result<Record, Failure>| {
            let mut record = record?;
            record.finish(worker.settings_over(journal.settings_of(&record)));
            Ok((worker.earlier_cases(&record), record))
        };
        let take = |prepared: Result<(_, Record), Failure>| {
            let (cases, record) = prepared?;
            self.summary.add_earlier(&record);
            if record.source == files::STDIN {
                self.from_stdin.push(record);
            } else {
                held.insert(PageName::from(&record));
            }
            self.report.as_mut().map_or(Ok(()), |report| report.add(cases))
        };
        parallel::map_in_order(args.batch.jobs(), journal.records()?, prepare, take)?;
        Ok(Some(held))
    }

    fn add(&mut self, mut done: Done) -> Result<(), Failure> {
        if self.from_stdin.contains(&done.record) {
            return Ok(());
        }
        if let Some(journal) = &mut self.journal {
            journal.append(&done.record)?;
        }
        if let Some(report) = &mut self.report {
            report.add(std::mem::take(&mut done.cases))?;
        }
        self.summary.add(&done.record);
        self.print(&done)
    }

    fn print(&mut self, done: &Done) -> Result<(), Failure> {
        let Done { record, grids_found, warnings, timings, .. } = done;
        let (format, title) = (self.args.batch.format, record::title(record));
        let error = record.error.as_ref().map(|error| &error.message);
        for warning in error.into_iter().chain(warnings) {
            terminal::warn(&format!("{title}: {warning}"));
        }
        timings.iter().for_each(|timings| terminal::note(&format!("{title}: {timings}")));
        let missing = self.args.grid.filter(|number| (1..number.get()).contains(grids_found));
        self.stdout.print(&match missing {
            Some(number) if format == Format::Text && error.is_none() => {
                format!("{title}: no grid {number}; the picture has {grids_found}\n")
            }
            _ => record::render(record, format, record.reveal()),
        })
    }
}
