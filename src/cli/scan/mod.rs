//! `scan`: images, documents and folders, on all cores.

mod budget;
mod destinations;
mod inputs;
mod job;
mod progress;
mod report;
mod resume;
mod stored;

pub use inputs::open_document;
pub use job::chosen_grid;

use super::args::{Format, ScanArgs};
use super::failure::{Code, Failure, Outcome};
use super::terminal::Stdout;
use super::{parallel, record};
use destinations::Destinations;
use job::{Done, Worker};
use progress::Progress;
use report::Report;
use resume::{Held, Journal};
use stored::Stored;

pub fn run(args: &ScanArgs) -> Result<Outcome, Failure> {
    let inputs = inputs::gather(args)?;
    let worker = Worker::new(args, Destinations::new(args, &inputs)?)?;
    let mut results = Results {
        args,
        progress: Progress::new(inputs.len()),
        report: args.report.as_deref().map(Report::new).transpose()?,
        journal: args.resume.as_deref().map(|path| Journal::open(path, &inputs)).transpose()?,
        stdout: Stdout::new(args.batch.format, record::CSV_HEADER)?,
    };
    let held = results.take_up_earlier_run(&worker)?;
    let jobs = job::pages(&inputs, held, results.progress.bar());
    parallel::map_in_order(
        args.batch.jobs(),
        jobs,
        |job| worker.run(job),
        |done| results.add(&done),
    )?;

    let outcome = results.progress.finish();
    results.report.map_or(Ok(()), Report::write)?;
    Ok(outcome)
}

/// Everywhere that a record goes.
struct Results<'a> {
    args: &'a ScanArgs,
    progress: Progress,
    report: Option<Report<'a>>,
    journal: Option<Journal>,
    stdout: Stdout,
}

impl Results<'_> {
    /// Counts and reports what the `--resume` file holds, if there is one.
    fn take_up_earlier_run(&mut self, worker: &Worker) -> Result<Option<Held>, Failure> {
        let Some(journal) = &self.journal else { return Ok(None) };
        let (args, mut held) = (self.args, Held::default());
        let prepare = |stored: Result<Stored, Failure>| {
            let mut stored = stored?;
            stored.restrict(args.vision.answer.reveal());
            let is_shown = args.report.is_some() && !stored.grids.is_empty();
            let thumbnails = if is_shown { worker.thumbnails_of(&stored) } else { None };
            Ok((stored, thumbnails.unwrap_or_default()))
        };
        parallel::map_in_order(
            args.batch.jobs(),
            journal.records()?,
            prepare,
            |prepared: Result<_, Failure>| {
                let (stored, thumbnails) = prepared?;
                self.progress.count_earlier(stored.category());
                held.insert(&stored.source, stored.page);
                self.report.as_mut().map_or(Ok(()), |report| report.add(&stored, &thumbnails))
            },
        )?;
        Ok(Some(held))
    }

    fn add(&mut self, done: &Done) -> Result<(), Failure> {
        if let Some(journal) = &mut self.journal {
            journal.append(&done.record.render(Format::Json))?;
        }
        if let Some(report) = &mut self.report {
            // The report takes every record as stored, so that new and resumed ones look alike.
            let stored = Stored::parse(done.record.render(Format::Json).as_bytes());
            report.add(
                &stored.map_err(|cause| Failure::new(Code::ParseError, cause))?,
                &done.thumbnails,
            )?;
        }
        self.progress.show(done, || self.stdout.print(&done.record.render(self.args.batch.format)))
    }
}
