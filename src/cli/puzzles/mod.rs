//! `check` and `solve`: grids held as text.

mod against;
mod checked;
mod columns;
mod solved;
mod source;

pub use source::{files, inputs};

use super::args::{Backend, CheckArgs, Format, SolveArgs, TextInputs};
use super::failure::{Failure, Outcome};
use super::parallel;
use super::terminal::{self, Stdout};
use crate::Reveal;
use crate::check::{CheckRecord, Input, Request, SolveRecord};

/// Puzzles handed to a thread at a time: quick work needs many to outweigh the handing.
const QUICK_CHUNK: usize = 512;
const SLOW_CHUNK: usize = 1;

pub fn check(args: &CheckArgs) -> Result<Outcome, Failure> {
    if let Some(against) = &args.against {
        return against::run(args, against);
    }
    run(&args.text, QUICK_CHUNK, &checked::header(), |input, out| {
        let record = CheckRecord::new(input, args.depth(), None);
        *out += &checked::render(input, &record, args.text.batch.format);
        checked::outcome(&record, args.text.batch.format)
    })
}

pub fn solve(args: &SolveArgs) -> Result<Outcome, Failure> {
    let mut request = Request::default();
    (request.reveal, request.link) = (args.answer.reveal(), args.link.map(Into::into));
    (request.rate, request.explain) = (args.rate, args.explain);
    if request.explain && request.reveal != Reveal::Solution {
        return Err(Failure::usage("--explain spells out the solution, which this --reveal hides"));
    }
    let is_slow =
        matches!(args.answer.solver, Backend::Csp | Backend::Mip) || args.rate || args.explain;
    let chunk = if is_slow { SLOW_CHUNK } else { QUICK_CHUNK };
    run(&args.text, chunk, &solved::header(), |input, out| {
        let record = SolveRecord::new(input, &request, &args.answer.solver);
        solved::render(&record, request, args.text.batch.format, out);
        solved::outcome(&record, args.text.batch.format)
    })
}

/// `answer` appends a record to the text, and may have a message for stderr.
fn run(
    text: &TextInputs,
    chunk: usize,
    csv_header: &[&'static str],
    answer: impl Fn(&Input, &mut String) -> (Outcome, Option<String>) + Sync,
) -> Result<Outcome, Failure> {
    let is_typed = text.inputs.iter().any(|path| source::is_typed(path));
    if is_typed && text.batch.format == Format::Text {
        terminal::note("Type or paste a puzzle, then an empty line. Ctrl-D ends.");
    }
    let add = |(records, warnings, worst): &mut (String, Vec<String>, Outcome), input: Input| {
        let (outcome, message) = answer(&input, records);
        warnings.extend(message.map(|message| format!("{}: {message}", input.source)));
        *worst = outcome.max(*worst);
    };
    let mut stdout = Stdout::new(text.batch.format, csv_header)?;
    let mut outcome = Outcome::Answered;
    let (jobs, chunk) = (text.batch.jobs(), if is_typed { 1 } else { chunk });
    parallel::fold_in_order(jobs, inputs(text), chunk, add, |(records, warnings, worst)| {
        outcome = outcome.max(worst);
        let printed = stdout.print(&records);
        warnings.iter().for_each(|warning| terminal::warn(warning));
        printed
    })?;
    Ok(outcome)
}
