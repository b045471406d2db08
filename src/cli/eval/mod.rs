//! `eval`: scores readings against labels.

mod faults;
mod labels;
mod predictions;
mod score;
mod table;

use std::collections::BTreeMap;

use super::args::{EvalArgs, Format, scanner_with};
use super::failure::{Failure, Outcome};
use super::parallel;
use super::terminal::{self, Stdout};
use crate::Picture;
use labels::Photo;
use score::{Found, Tally};

type Reader<'a> = dyn Fn(&Photo) -> Result<Vec<Found>, Failure> + Sync + 'a;

pub fn run(args: &EvalArgs) -> Result<Outcome, Failure> {
    let photos = labels::read(&args.folder)?;
    let read: Box<Reader> = if let Some(path) = &args.predictions {
        let predictions = predictions::read(path, &photos, args.lenient)?;
        Box::new(move |photo| predictions.get(&photo.file).cloned().unwrap_or(Ok(Vec::new())))
    } else {
        let scanner = scanner_with(args.model.as_ref())?;
        Box::new(move |photo| {
            let scan = scanner.scan(&Picture::open(args.folder.join(&photo.file))?)?;
            Ok(scan.grids.iter().map(|grid| Found::from(&grid.reading)).collect())
        })
    };

    let (mut tallies, mut outcome) = (BTreeMap::<&str, Tally>::new(), Outcome::Answered);
    parallel::map_in_order(
        args.batch.jobs(),
        photos.iter(),
        |photo| (photo, read(photo)),
        |(photo, found)| {
            let found = found.unwrap_or_else(|failure| {
                terminal::warn(&format!("{}: {}", photo.file, failure.message));
                outcome = Outcome::Failed;
                Vec::new()
            });
            tallies.entry(&photo.category).or_default().add(photo, &found);
            Ok::<(), Failure>(())
        },
    )?;
    let format = args.batch.format;
    let mut stdout = Stdout::new(format, table::CSV_HEADER)?;
    for fault in tallies.values().flat_map(|tally| &tally.faults).filter(|_| args.failures) {
        match format {
            Format::Text => stdout.print(&format!("{fault}\n"))?,
            Format::Json => {}
            // The table must stay a table.
            Format::Line | Format::Csv => terminal::note(&fault.to_string()),
        }
    }
    stdout.print(&table::render(&tallies, format, args.failures))?;
    Ok(outcome)
}
