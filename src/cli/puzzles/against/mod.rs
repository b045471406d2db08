//! `check --against`: each grid held as text, beside our own reading of its picture.

mod case;
mod photos;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use photos::{Compared, Photos};

use super::{checked, source};
use crate::check::{CheckRecord, Input};
use crate::cli::args::CheckArgs;
use crate::cli::describe::counted;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{self, Protected};
use crate::cli::parallel;
use crate::cli::progress::Progress;
use crate::cli::report::{Case, Report};
use crate::cli::terminal::{self, Stdout};
use crate::compare::{Comparison, Verdict};
use crate::present::RecordStatus;

/// The grids that share a picture, which is scanned once for them all.
struct Job<'a> {
    /// The file and its page. `None` for text that is no grid.
    picture: Option<Result<(&'a Path, Option<usize>), Failure>>,
    /// With their places among all.
    inputs: Vec<(usize, &'a Input)>,
}

struct Done {
    record: String,
    warning: Option<String>,
    outcome: Outcome,
    /// `None` for an error.
    verdict: Option<Verdict>,
    case: Case,
}

pub fn run(args: &CheckArgs, against: &Path) -> Result<Outcome, Failure> {
    let photos = Photos::new(against, args)?;
    if let Some(report) = &args.report {
        Protected::new(source::files(&args.text).iter().chain(&photos.paths)).check(report)?;
        files::check_destinations(&[report])?;
    }
    let mut report = args.report.as_deref().map(Report::new).transpose()?;
    let inputs: Vec<Input> = source::inputs(&args.text).collect();
    let mut stdout =
        Stdout::beside_files(report.is_some(), args.text.batch.format, &checked::header())?;

    let (progress, mut outcome) = (Progress::new(inputs.len()), Outcome::Answered);
    let (mut waiting, mut verdicts) = (BTreeMap::new(), Vec::new());
    let emit = |done: Result<Vec<(usize, Done)>, Failure>| {
        waiting.extend(done?);
        while let Some(done) = waiting.remove(&verdicts.len()) {
            outcome = outcome.max(done.outcome);
            verdicts.push(done.verdict);
            report.as_mut().map_or(Ok(()), |report| report.add(vec![done.case]))?;
            progress.step(|| {
                done.warning.iter().for_each(|warning| terminal::warn(warning));
                stdout.print(&done.record)
            })?;
        }
        Ok::<_, Failure>(())
    };
    let jobs = jobs(&inputs, &photos).into_iter();
    parallel::map_in_order(args.text.batch.jobs(), jobs, |job| work(job, &photos, args), emit)?;
    progress.finish();

    if photos.is_folder() || inputs.len() > 1 {
        let count = |verdict| verdicts.iter().filter(|&&other| other == verdict).count();
        terminal::note(&format!(
            "{}: {} agree, {} differ, {} incomplete, {} unverified, {}",
            counted(verdicts.len(), "grid"),
            count(Some(Verdict::Agrees)),
            count(Some(Verdict::Differs)),
            count(Some(Verdict::Incomplete)),
            count(Some(Verdict::Unverified)),
            counted(count(None), "error"),
        ));
        if count(None) > 0 && !args.text.lenient {
            terminal::note("With --lenient, a stray character or a short row is taken as unknown.");
        }
    }
    report.map_or(Ok(()), Report::write)?;
    Ok(outcome)
}

/// In the order of their first grids.
fn jobs<'a>(inputs: &'a [Input], photos: &'a Photos) -> Vec<Job<'a>> {
    let (mut jobs, mut places) = (Vec::new(), HashMap::new());
    for (index, input) in inputs.iter().enumerate() {
        let item = input.item.as_ref().filter(|item| item.puzzle.is_ok() || item.words.is_some());
        let picture =
            item.map(|item| Ok((photos.find(input)?, item.origin().and_then(|it| it.page))));
        let place = match picture {
            Some(Ok(picture)) => *places.entry(picture).or_insert(jobs.len()),
            _ => jobs.len(),
        };
        if place == jobs.len() {
            jobs.push(Job { picture, inputs: Vec::new() });
        }
        jobs[place].inputs.push((index, input));
    }
    jobs
}

/// In a folder, a picture that fails costs only its own grids.
fn work(job: Job, photos: &Photos, args: &CheckArgs) -> Result<Vec<(usize, Done)>, Failure> {
    let (places, inputs): (Vec<usize>, Vec<&Input>) = job.inputs.into_iter().unzip();
    let compared = job.picture.map(|picture| {
        let (path, page) = picture?;
        photos.compare(path, page, &inputs).map_err(|failure| failure.about(path))
    });
    let (compared, failure) = match compared.transpose() {
        Ok(compared) => (compared.unwrap_or_default(), None),
        Err(failure) if photos.is_folder() => (Vec::new(), Some(failure)),
        Err(failure) => return Err(failure),
    };
    let (mut compared, format) = (compared.into_iter(), args.text.batch.format);
    let done = |input: &Input| {
        let Compared { comparison, jpeg } = compared.next().unwrap_or_else(|| Compared {
            comparison: Comparison::without_grid(RecordStatus::Error),
            jpeg: None,
        });
        let input = match &failure {
            Some(failure) => input.clone().with_error(failure.code.name(), &failure.message),
            None => input.clone().explained_by(&comparison),
        };
        let record = CheckRecord::new(&input, args.depth(), Some(&comparison));
        let (outcome, message) = checked::outcome(&record, format);
        Done {
            record: checked::render(&input, &record, format),
            warning: message.map(|message| format!("{}: {message}", input.source)),
            outcome,
            verdict: input.error.is_none().then_some(comparison.verdict),
            case: case::of(&input, &record, &comparison, jpeg),
        }
    };
    Ok(places.into_iter().zip(inputs.into_iter().map(done)).collect())
}
