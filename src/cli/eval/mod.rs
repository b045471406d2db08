//! `eval`: scores readings against labels.

mod labels;
mod predictions;
mod table;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use labels::Photo;

use super::args::{EvalArgs, Format, scanner_with};
use super::escape::escape;
use super::failure::{Failure, Outcome};
use super::parallel;
use super::terminal::{self, Stdout};
use crate::compare::{Comparison, Prediction, Tally};
use crate::puzzle::text::{Item, TextErrorKind};
use crate::puzzle::{Layout, Rules};
use crate::{Picture, Scan};

pub fn run(args: &EvalArgs) -> Result<Outcome, Failure> {
    let mut photos = labels::read(&args.folder)?;
    if args.rules == Rules::Classic {
        photos.iter_mut().for_each(|it| it.labels.retain(|it| it.layout() == Layout::classic()));
    }
    let read = args.predictions.as_ref().map(|path| predictions::read(path, &photos, args));
    let read = read.transpose()?;
    // Predictions need no scanner, unless they are an engine's boxes.
    let scanner = LazyLock::new(|| {
        scanner_with(args.model.as_ref()).map(|it| it.with_rules(args.rules.clone()))
    });
    if read.is_none() {
        scanner.as_ref().map_err(Clone::clone)?;
    }
    let scan = |photo: &Photo| {
        let picture = Picture::open(args.folder.join(&photo.file))?;
        Ok(scanner.as_ref().map_err(Clone::clone)?.scan(&picture)?)
    };
    let found_in = |photo: &Photo| match &read {
        Some(read) => {
            let items = read.predictions.get(&photo.file).into_iter().flatten();
            items.filter_map(|item| prediction(item, || scan(photo)).transpose()).collect()
        }
        None => Ok(scan(photo)?.grids.iter().map(|grid| (&grid.reading).into()).collect()),
    };

    let has_failed = read.as_ref().is_some_and(|read| read.has_failed);
    let mut outcome = if has_failed { Outcome::Failed } else { Outcome::Answered };
    let mut tallies = BTreeMap::<&str, Tally>::new();
    parallel::map_in_order(
        args.batch.jobs(),
        photos.iter(),
        |photo| (photo, found_in(photo)),
        |(Photo { file, category, labels }, found): (_, Result<Vec<Prediction>, Failure>)| {
            let found = found.unwrap_or_else(|failure| {
                terminal::warn(&format!("{file}: {}", failure.message));
                outcome = Outcome::Failed;
                Vec::new()
            });
            tallies.entry(category).or_default().add(file, category, labels, &found);
            Ok::<(), Failure>(())
        },
    )?;
    let format = args.batch.format;
    let mut stdout = Stdout::new(format, table::CSV_HEADER)?;
    for fault in tallies.values().flat_map(|tally| &tally.faults).filter(|_| args.failures) {
        match format {
            Format::Text => stdout.print(&format!("{}\n", escape(&fault.to_string())))?,
            Format::Json => {}
            // The table must stay a table.
            Format::Line | Format::Csv => terminal::note(&escape(&fault.to_string())),
        }
    }
    stdout.print(&table::render(&tallies, format, args.failures))?;
    Ok(outcome)
}

/// `None` if the reader found no grid.
fn prediction(
    item: &Item,
    scan: impl Fn() -> Result<Scan, Failure>,
) -> Result<Option<Prediction>, Failure> {
    match &item.puzzle {
        _ if item.words.is_some() => {
            Ok(Comparison::nearest(item, &scan()?).item.as_ref().and_then(Prediction::of))
        }
        Err(error) if error.kind != TextErrorKind::NoPuzzle => Err(error.clone().into()),
        _ => Ok(Prediction::of(item)),
    }
}
