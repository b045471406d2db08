//! `check` and `solve`: grids held as text.

mod against;
mod checked;
mod solved;
mod source;

use std::io::IsTerminal;

use super::args::{Backend, CheckArgs, Format, SolveArgs, TextInputs};
use super::failure::{Failure, Outcome};
use super::terminal::{self, Stdout};
use super::{files, parallel};
use source::Entry;

/// Puzzles handed to a thread at a time: quick work needs many to outweigh the handing.
const QUICK_CHUNK: usize = 512;
const SLOW_CHUNK: usize = 1;

pub fn check(args: &CheckArgs) -> Result<Outcome, Failure> {
    let format = args.text.batch.format;
    let mut entries: Box<dyn Iterator<Item = Entry> + Send> =
        Box::new(source::entries(&args.text.inputs));
    let mut photo = None;
    if let Some(path) = &args.against {
        let first_two: Vec<Entry> = entries.take(2).collect();
        if first_two.len() > 1 {
            return Err(Failure::usage(
                "--against compares one puzzle with the photo, and the text holds several",
            ));
        }
        entries = Box::new(first_two.into_iter());
        photo = Some(against::Photo::read(path, args.grid)?);
    }
    let task = checked::Task { format, rules_only: args.rules_only, photo };
    run(&args.text, entries, QUICK_CHUNK, checked::CSV_HEADER, |entry, out| task.answer(entry, out))
}

pub fn solve(args: &SolveArgs) -> Result<Outcome, Failure> {
    let task = solved::Task {
        format: args.text.batch.format,
        reveal: args.answer.reveal(),
        solver: args.answer.solver,
    };
    let chunk =
        if matches!(task.solver, Backend::Csp | Backend::Mip) { SLOW_CHUNK } else { QUICK_CHUNK };
    run(&args.text, source::entries(&args.text.inputs), chunk, solved::CSV_HEADER, |entry, out| {
        task.answer(entry, out)
    })
}

/// `answer` appends an entry's record to the text, even if it then returns the entry's error.
fn run(
    text: &TextInputs,
    mut entries: impl Iterator<Item = Entry> + Send,
    chunk: usize,
    csv_header: &[&str],
    answer: impl Fn(&Entry, &mut String) -> Result<Outcome, Failure> + Sync,
) -> Result<Outcome, Failure> {
    let is_typed =
        text.inputs.iter().any(|input| files::is_stdin(input)) && std::io::stdin().is_terminal();
    if is_typed && text.batch.format == Format::Text {
        terminal::note("Type or paste a puzzle, then an empty line. Ctrl-D ends.");
    }
    let size = if is_typed { 1 } else { chunk };
    let chunks = std::iter::from_fn(|| {
        Some(entries.by_ref().take(size).collect::<Vec<_>>()).filter(|chunk| !chunk.is_empty())
    });
    let work = |chunk: Vec<Entry>| {
        let (mut records, mut warnings, mut worst) = (String::new(), Vec::new(), Outcome::Answered);
        for entry in &chunk {
            worst = worst.max(answer(entry, &mut records).unwrap_or_else(|failure| {
                warnings.push(format!("{}: {}", entry.source, failure.message));
                Outcome::Failed
            }));
        }
        (records, warnings, worst)
    };
    let (mut stdout, mut outcome) =
        (Stdout::new(text.batch.format, csv_header)?, Outcome::Answered);
    parallel::map_in_order(text.batch.jobs(), chunks, work, |(records, warnings, worst)| {
        outcome = outcome.max(worst);
        let printed = stdout.print(&records);
        warnings.iter().for_each(|warning| terminal::warn(warning));
        printed
    })?;
    Ok(outcome)
}
