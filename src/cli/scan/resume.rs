//! Which of the inputs the `--resume` file holds already, as they now are.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::corrections::CorrectionsFile;
use super::inputs::Input;
use crate::Status;
use crate::cli::args::ScanArgs;
use crate::cli::escape::{json_line, name_of};
use crate::cli::failure::Failure;
use crate::cli::journal::Journal;
use crate::cli::provenance::{Place, fingerprint};
use crate::cli::{files, parallel, record, terminal};
use crate::present::{GridRecord, Record};
use crate::puzzle::Rules;
use crate::solve::solve_in;

/// What the records say of the files that they came from.
#[derive(Default)]
struct Held {
    /// By source.
    files: HashMap<String, HeldFile>,
    /// By `source_path`.
    sources: HashMap<String, String>,
    lines: usize,
}

#[derive(Default)]
struct HeldFile {
    has_path: bool,
    fingerprint: Option<String>,
    lines: Vec<usize>,
    errors: Vec<usize>,
    reviewed: Vec<usize>,
}

/// Gives each input the name that it has in the file. Drops the records of those that have
/// changed, and the errors that no review has discarded, so that they are scanned again.
pub fn open(
    path: &Path,
    inputs: &mut [Input],
    corrections: &CorrectionsFile,
    args: &ScanArgs,
) -> Result<Journal, Failure> {
    let (mut held, rules) = (Held::default(), args.vision.rules());
    let mut journal = Journal::open(path, |record| {
        held.add(record);
        if record.error.is_none() {
            // Corrections go by each record's own rules.
            inputs.first().map_or(Ok(()), |_| check_rules(&record.read_as, &rules))?;
            check_solutions(record)?;
        }
        Ok(())
    })?;

    let (place, mut found) = (journal.place(), Vec::new());
    let identify = |input: &Input| held.identify(input, &place);
    parallel::map_in_order(args.batch.jobs(), inputs.iter(), identify, |identity| {
        found.push(identity);
        Ok::<_, Failure>(())
    })?;
    let (mut dropped, mut reviewed) = (HashSet::<usize>::new(), BTreeSet::<usize>::new());
    for (input, (name, has_changed)) in inputs.iter_mut().zip(found) {
        input.name = name;
        let Some(file) = held.files.get(&input.name) else { continue };
        if has_changed && corrections.sources().any(|source| source == input.name) {
            let cause = "has changed since it was scanned; scan it without --corrections first";
            return Err(Failure::usage(format!("{} {cause}", input.name)));
        }
        dropped.extend(if has_changed { &file.lines } else { &file.errors });
        reviewed.extend(file.reviewed.iter().filter(|_| has_changed));
    }
    set_aside(&journal, &reviewed)?;
    if !dropped.is_empty() {
        journal.retain(|index| !dropped.contains(&index))?;
    }
    Ok(journal)
}

impl Held {
    fn add(&mut self, record: &Record) {
        let file = self.files.entry(record.source.clone()).or_default();
        file.lines.push(self.lines);
        file.errors
            .extend((record.error.is_some() && !record.confirmed_empty).then_some(self.lines));
        file.reviewed.extend(is_reviewed(record).then_some(self.lines));
        file.fingerprint = record.fingerprint.clone().or(file.fingerprint.take());
        file.has_path |= record.source_path.is_some();
        self.sources.extend(record.source_path.clone().map(|way| (way, record.source.clone())));
        self.lines += 1;
    }

    /// The source of an input's records, and whether they are of what it held before.
    fn identify(&self, input: &Input, place: &Place) -> (String, bool) {
        let way = place.way_to(&input.path);
        let known = way.as_ref().and_then(|way| self.sources.get(way));
        let name = known.unwrap_or(&input.name);
        let Some(file) = self.files.get(name) else { return (name.clone(), false) };
        let differs = (file.fingerprint.as_ref())
            .is_some_and(|then| fingerprint(&input.path).is_some_and(|now| *then != now));
        if differs && known.is_none() && file.has_path {
            // A run in another folder gave this name to another file.
            let free = way.filter(|way| !self.files.contains_key(way));
            return (free.unwrap_or_else(|| name_of(&files::resolved(&input.path))), false);
        }
        (name.clone(), differs)
    }
}

pub fn is_reviewed(record: &Record) -> bool {
    record.grids.iter().any(|grid| grid.reading.reviewed)
        || !record.discarded.is_empty()
        || !record.stated_corners.is_empty()
        || record.confirmed_empty
}

/// What a person stated may not fit the file that now has its name, but is not thrown away.
fn set_aside(journal: &Journal, lines: &BTreeSet<usize>) -> Result<(), Failure> {
    let path = journal.path().with_added_extension("replaced");
    for &index in lines {
        let record = journal.record(index)?;
        let kept = File::options().create(true).append(true).open(&path).and_then(|mut file| {
            file.write_all(json_line(&record).as_bytes()).and_then(|()| file.sync_data())
        });
        kept.map_err(|error| Failure::of_writing(&path, error))?;
        terminal::warn(&format!(
            "{}: the file has changed, so it is read again; its reviewed record is kept in {}",
            record::title(&record),
            name_of(&path)
        ));
    }
    Ok(())
}

/// Whether a run under some rules can build on a record.
fn check_rules(read_as: &Rules, rules: &Rules) -> Result<(), String> {
    let is_same = match (read_as, rules) {
        (Rules::Only(a), Rules::Only(b)) => BTreeSet::from_iter(a) == BTreeSet::from_iter(b),
        (Rules::Classic, Rules::Auto) => true,
        _ => read_as == rules,
    };
    is_same.then_some(()).ok_or_else(|| {
        format!(
            "it was scanned with --rules {read_as}, and this run has --rules {rules}; \
             pass --rules {read_as}, or resume into another file"
        )
    })
}

fn check_solutions(record: &Record) -> Result<(), String> {
    let is_edited = |GridRecord { reading, .. }: &&GridRecord| {
        let is_borne_out = |found| reading.solution.is_none_or(|stored| stored == found);
        reading.status == Status::Solved
            && solve_in(reading.layout(), &reading.givens)
                .is_ok_and(|solutions| !solutions.unique().is_some_and(is_borne_out))
    };
    record.grids.iter().find(is_edited).map_or(Ok(()), |grid| {
        Err(format!(
            "grid {} is marked solved, but its givens do not lead to its solution; undo the edit \
             or remove the line, and state any change with --corrections",
            grid.number
        ))
    })
}
