//! `check` and `solve`: grids held as text.

mod against;
mod checked;
mod common;
mod entry;
mod scanned;
mod solved;
mod source;

use std::io::IsTerminal;

use super::args::{CheckArgs, Format, SolveArgs, TextInputs};
use super::failure::{Failure, Outcome};
use super::terminal::{self, Stdout};
use super::{fields, parallel};
pub use entry::Entry;
pub use source::{entries, files};

/// Puzzles handed to a thread at a time: quick work needs many to outweigh the handing.
const QUICK_CHUNK: usize = 512;
const SLOW_CHUNK: usize = 1;

pub fn check(args: &CheckArgs) -> Result<Outcome, Failure> {
    if let Some(against) = &args.against {
        return against::run(args, against);
    }
    let task = checked::Task { format: args.text.batch.format, rules_only: args.rules_only };
    run(&args.text, QUICK_CHUNK, checked::CSV_HEADER, |entry, out| task.answer(entry, out))
}

pub fn solve(args: &SolveArgs) -> Result<Outcome, Failure> {
    let task = solved::Task {
        format: args.text.batch.format,
        reveal: args.answer.reveal(),
        solver: args.answer.solver,
        rate: args.rate,
        explain: args.explain,
    };
    let chunk = if task.is_slow() { SLOW_CHUNK } else { QUICK_CHUNK };
    run(&args.text, chunk, solved::CSV_HEADER, |entry, out| task.answer(entry, out))
}

/// `answer` appends an entry's record to the text, even if it then returns the entry's error.
fn run(
    text: &TextInputs,
    chunk: usize,
    csv_header: &[&'static str],
    answer: impl Fn(&Entry, &mut String) -> Result<Outcome, Failure> + Sync,
) -> Result<Outcome, Failure> {
    let is_typed = text.inputs.iter().any(|input| super::files::is_stdin(input))
        && std::io::stdin().is_terminal();
    if is_typed && text.batch.format == Format::Text {
        terminal::note("Type or paste a puzzle, then an empty line. Ctrl-D ends.");
    }
    let size = if is_typed { 1 } else { chunk };
    let chunks = parallel::chunks(entries(text), size);
    let work = |chunk: Vec<Entry>| {
        let (mut records, mut warnings, mut worst) = (String::new(), Vec::new(), Outcome::Answered);
        for entry in &chunk {
            worst = worst.max(answer(entry, &mut records).unwrap_or_else(|failure| {
                warnings.push(entry.complaint(&failure));
                Outcome::Failed
            }));
            warnings.extend(entry.warning());
        }
        (records, warnings, worst)
    };
    let mut stdout = Stdout::new(text.batch.format, &fields::header(csv_header))?;
    let mut outcome = Outcome::Answered;
    parallel::map_in_order(text.batch.jobs(), chunks, work, |(records, warnings, worst)| {
        outcome = outcome.max(worst);
        let printed = stdout.print(&records);
        warnings.iter().for_each(|warning| terminal::warn(warning));
        printed
    })?;
    Ok(outcome)
}
