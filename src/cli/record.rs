//! What `scan` and `live` print about one picture, in each format.

use super::args::Format;
use super::escape::{csv_line, escape, json_line};
use super::{describe, fields};
use crate::present::{Advice, GridRecord, Record, RecordStatus, breaches, finding, next_step};
use crate::puzzle::{Cell, Grid};
use crate::{Kind, Reading, Reveal, Scan};

pub const CSV_HEADER: &[&str] = &[
    "source",
    "page",
    "grid",
    "kind",
    "status",
    "givens",
    "entries",
    "solution",
    "corrected",
    "conflicts",
    "doubtful",
    "mistakes",
    "hint",
    "error",
    "reviewed",
    "rating",
    "difficulty",
    "hardest",
    "variant",
    "layout",
    "mark_mistakes",
    "finished",
];

/// The scan that a record was made from, cut down to what the record shows. Drawing this draws
/// what is printed.
pub fn shown(scan: &Scan, record: &Record) -> Scan {
    let mut shown = Scan::default();
    for GridRecord { number, reading, .. } in &record.grids {
        let mut grid = scan.grids[number - 1].clone();
        grid.reading.clone_from(reading);
        shown.grids.push(grid);
    }
    shown
}

/// The source and page, safe for a terminal.
pub fn title(record: &Record) -> String {
    let page = record.page.map(|page| format!(", page {page}"));
    let place = page.or(record.frame.map(|frame| format!(", frame {frame}")));
    format!("{}{}", escape(&record.source), place.unwrap_or_default())
}

/// `reveal` is what the record was restricted to.
pub fn render(record: &Record, format: Format, reveal: Reveal) -> String {
    let grids = record.grids.iter().map(Some).chain(record.grids.is_empty().then_some(None));
    match format {
        Format::Json => json_line(record),
        Format::Text if record.grids.is_empty() => text_without_grid(record),
        Format::Text => record.grids.iter().map(|grid| text(record, grid, reveal)).collect(),
        Format::Line => grids.map(|grid| line(record, grid)).collect(),
        Format::Csv => grids.map(|grid| csv(record, grid)).collect(),
    }
}

fn text_without_grid(record: &Record) -> String {
    let finding = match record.status {
        RecordStatus::Ok if record.discarded.is_empty() => {
            "only an answer key, which is not shown".into()
        }
        RecordStatus::Ok => "discarded".into(),
        RecordStatus::NoGrid => format!("no grid found\n  {}", Advice::NoGrid),
        _ => return String::new(),
    };
    format!("{}: {finding}\n", title(record))
}

fn text(record: &Record, grid: &GridRecord, reveal: Reveal) -> String {
    let number = match &record.grids[..] {
        [_, .., last] => format!(", grid {} of {}", grid.number, last.number),
        _ => String::new(),
    };
    let kind = if grid.reading.kind == Kind::AnswerKey { " (answer key)" } else { "" };
    let finding = finding(&grid.reading);
    format!("{}{number}{kind}: {finding}\n{}", title(record), describe::grid(grid, reveal))
}

fn spelt(reading: &Reading, grid: &Grid) -> String {
    reading.layout().symbols().spell(grid)
}

fn line(record: &Record, grid: Option<&GridRecord>) -> String {
    let reading = grid.map(|grid| &grid.reading);
    let (givens, answer) = reading.map_or(("-".into(), record.status.name().into()), |reading| {
        let answer =
            reading.solution.map_or(reading.status.to_string(), |grid| spelt(reading, &grid));
        (spelt(reading, &reading.givens), answer)
    });
    let page = record.page.map(|page| format!("\t{page}")).unwrap_or_default();
    let ending = grid.map(|GridRecord { reading, rating, .. }| {
        fields::line_ending(*rating, reading.nudge.as_ref())
            + &fields::layout_in_line(reading.layout())
    });
    format!("{givens}\t{answer}\t{}{page}{}\n", escape(&record.source), ending.unwrap_or_default())
}

fn csv(record: &Record, grid: Option<&GridRecord>) -> String {
    let reading = grid.map(|grid| &grid.reading);
    let [rating, difficulty, hardest] = fields::rating(grid.and_then(|grid| grid.rating));
    let of_grid = |field: &dyn Fn(&Reading) -> String| reading.map(field).unwrap_or_default();
    let in_rows = |reading: &Reading, grid: &Grid| fields::grid(reading.layout().symbols(), grid);
    let [variant, layout] = fields::layout(reading.map(Reading::layout));
    let all: [String; CSV_HEADER.len()] = [
        record.source.clone(),
        describe::or_blank(record.page),
        describe::or_blank(grid.map(|grid| grid.number)),
        of_grid(&|r| r.kind.name().into()),
        reading.map_or(record.status.name(), |r| r.status.name()).into(),
        of_grid(&|r| in_rows(r, &r.givens)),
        of_grid(&|r| in_rows(r, &r.entries)),
        of_grid(&|r| describe::or_blank(r.solution.map(|grid| in_rows(r, &grid)))),
        of_grid(&|r| Cell::list(&r.corrected.iter().map(|fix| fix.cell).collect::<Vec<_>>())),
        of_grid(&|r| breaches(r.layout(), &r.givens).join(". ")),
        of_grid(&|r| Cell::list(&r.doubtful)),
        of_grid(&|r| Cell::list(&r.mistakes)),
        of_grid(&|r| next_step(r).join(" ")),
        describe::or_blank(record.error.as_ref().map(|error| &error.message)),
        of_grid(&|r| r.reviewed.to_string()),
        rating,
        difficulty,
        hardest,
        variant,
        layout,
        of_grid(&|r| Cell::list(&r.mark_mistakes)),
        of_grid(&|r| r.is_finished().to_string()),
    ];
    csv_line(&all.each_ref().map(String::as_str))
}
