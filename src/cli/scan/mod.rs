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

use super::args::ScanArgs;
use super::failure::{Failure, Outcome};
use super::terminal::Stdout;
use super::{parallel, record};
use destinations::Destinations;
use job::{Done, Worker};
use progress::Progress;
use report::Report;
use resume::Journal;

pub fn run(args: &ScanArgs) -> Result<Outcome, Failure> {
    let inputs = inputs::gather(args)?;
    let destinations = Destinations::new(args, &inputs)?;
    let worker = Worker::new(args, destinations)?;
    let mut progress = Progress::new(inputs.len());
    let mut report = args.report.as_deref().map(Report::new).transpose()?;

    let mut journal =
        args.resume.as_deref().map(|path| Journal::open(path, &inputs)).transpose()?;
    let mut held = resume::Held::default();
    if let Some(journal) = &journal {
        let with_pictures = |stored: Result<stored::Stored, Failure>| {
            stored.map(|stored| {
                (
                    if args.report.is_some() { worker.thumbnails_of(&stored) } else { Vec::new() },
                    stored,
                )
            })
        };
        parallel::map_in_order(args.batch.jobs(), journal.records()?, with_pictures, |outcome| {
            let (thumbnails, stored) = outcome?;
            progress.count(stored.category());
            held.insert(&stored.source, stored.page);
            report.as_mut().map_or(Ok(()), |report| report.add(&stored, &thumbnails))
        })?;
    }

    let mut stdout = Stdout::new(args.batch.format, record::CSV_HEADER)?;
    let jobs = job::pages(&inputs, journal.is_some().then_some(held), progress.bar());
    parallel::map_in_order(
        args.batch.jobs(),
        jobs,
        |job| worker.run(job),
        |done: Done| {
            let json = (journal.is_some() || report.is_some())
                .then(|| done.record.render(super::args::Format::Json));
            if let (Some(journal), Some(json)) = (&mut journal, &json) {
                journal.append(json)?;
            }
            if let (Some(report), Some(json)) = (&mut report, &json) {
                report.add(
                    &stored::Stored::parse(json.as_bytes()).map_err(Failure::usage)?,
                    &done.thumbnails,
                )?;
            }
            progress.show(&done, || stdout.print(&done.record.render(args.batch.format)))
        },
    )?;

    let outcome = progress.finish();
    report.map_or(Ok(()), Report::write)?;
    Ok(outcome)
}
