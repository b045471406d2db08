//! `check --against`: each grid held as text, beside our own reading of its picture.

mod case;
mod comparison;
mod photos;
mod turn;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

pub use comparison::{Comparison, Verdict};

use super::checked::{self, Checked, Task};
use super::{Entry, source};
use crate::cli::args::CheckArgs;
use crate::cli::describe::{a_puzzle, counted};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{self, Protected};
use crate::cli::progress::Progress;
use crate::cli::report::{Case, Group, Report};
use crate::cli::terminal::{self, Stdout};
use crate::cli::{fields, parallel};
use crate::present::RecordStatus;
use photos::{Compared, Photos};

/// The entries that share a picture, which is scanned once for them all.
struct Job<'a> {
    /// The file and its page. `None` for an entry that is no grid.
    picture: Option<Result<(&'a Path, Option<usize>), Failure>>,
    /// With their places in the input.
    entries: Vec<(usize, &'a Entry)>,
}

struct Done {
    record: String,
    warning: Option<String>,
    outcome: Outcome,
    case: Case,
}

pub fn run(args: &CheckArgs, against: &Path) -> Result<Outcome, Failure> {
    let photos = Photos::new(against, args)?;
    if let Some(report) = &args.report {
        Protected::new(source::files(&args.text).iter().chain(&photos.paths)).check(report)?;
        files::check_destinations(&[report])?;
    }
    let mut report = args.report.as_deref().map(Report::new).transpose()?;
    let entries: Vec<Entry> = source::entries(&args.text).map(classic_only).collect();
    let task = Task { format: args.text.batch.format, rules_only: args.rules_only };
    let header = fields::header(checked::CSV_HEADER);
    let mut stdout = Stdout::beside_files(report.is_some(), task.format, &header)?;

    let (progress, mut outcome) = (Progress::new(entries.len()), Outcome::Answered);
    let (mut waiting, mut printed, mut groups) = (BTreeMap::new(), 0, Vec::new());
    let emit = |done: Result<Vec<(usize, Done)>, Failure>| {
        waiting.extend(done?);
        while let Some(done) = waiting.remove(&printed) {
            (printed, outcome) = (printed + 1, outcome.max(done.outcome));
            groups.push(done.case.group);
            report.as_mut().map_or(Ok(()), |report| report.add(vec![done.case]))?;
            progress.step(|| {
                done.warning.iter().for_each(|warning| terminal::warn(warning));
                stdout.print(&done.record)
            })?;
        }
        Ok::<_, Failure>(())
    };
    let jobs = jobs(&entries, &photos).into_iter();
    parallel::map_in_order(args.text.batch.jobs(), jobs, |job| work(job, &photos, &task), emit)?;
    progress.finish();

    if photos.is_folder() || entries.len() > 1 {
        let count = |group| groups.iter().filter(|&&other| other == group).count();
        terminal::note(&format!(
            "{}: {} agree, {} differ, {} unverified, {}",
            counted(groups.len(), "grid"),
            count(Group::Agrees),
            count(Group::Differs),
            count(Group::Unverified),
            counted(count(Group::Error), "error"),
        ));
        if count(Group::Error) > 0 && !args.text.lenient {
            terminal::note("With --lenient, a stray character is taken for an unknown cell.");
        }
    }
    report.map_or(Ok(()), Report::write)?;
    Ok(outcome)
}

fn classic_only(mut entry: Entry) -> Entry {
    if entry.variant.is_some() || entry.is_passed_over {
        let found = entry
            .variant
            .as_deref()
            .filter(|it| !it.is_classic())
            .map_or("not one".into(), a_puzzle);
        entry.grid = Err(Failure::usage(format!(
            "--against compares only classic grids, and puzzle {} is {found}",
            entry.index
        )));
    }
    entry
}

/// In the order of their first entries.
fn jobs<'a>(entries: &'a [Entry], photos: &'a Photos) -> Vec<Job<'a>> {
    let (mut jobs, mut places) = (Vec::new(), HashMap::new());
    for (index, entry) in entries.iter().enumerate() {
        let page = entry.scanned.as_ref().and_then(|scanned| scanned.page);
        let picture = entry.grid.is_ok().then(|| Ok((photos.find(entry)?, page)));
        let place = match picture {
            Some(Ok(picture)) => *places.entry(picture).or_insert(jobs.len()),
            _ => jobs.len(),
        };
        if place == jobs.len() {
            jobs.push(Job { picture, entries: Vec::new() });
        }
        jobs[place].entries.push((index, entry));
    }
    jobs
}

/// In a folder, a picture that fails costs only its own grids.
fn work(job: Job, photos: &Photos, task: &Task) -> Result<Vec<(usize, Done)>, Failure> {
    let (places, entries): (Vec<usize>, Vec<&Entry>) = job.entries.into_iter().unzip();
    let compared = job.picture.map(|picture| {
        let (path, page) = picture?;
        photos.compare(path, page, &entries).map_err(|failure| failure.about(path))
    });
    let (compared, failure) = match compared.transpose() {
        Ok(compared) => (compared.unwrap_or_default(), None),
        Err(failure) if photos.is_folder() => (Vec::new(), Some(failure)),
        Err(failure) => return Err(failure),
    };
    let mut compared = compared.into_iter();
    let done = |entry: &&Entry| {
        let Compared { comparison, jpeg } = compared.next().unwrap_or_else(|| Compared {
            comparison: Comparison::without_grid(RecordStatus::Error),
            jpeg: None,
        });
        let checked = Checked::new(entry, task, Some(&comparison), failure.clone());
        let outcome = checked.outcome();
        Done {
            record: checked.render(task.format),
            warning: outcome.as_ref().err().map(|failure| entry.complaint(failure)),
            outcome: outcome.unwrap_or(Outcome::Failed),
            case: case::of(&checked, &comparison, jpeg),
        }
    };
    Ok(places.into_iter().zip(entries.iter().map(done)).collect())
}
