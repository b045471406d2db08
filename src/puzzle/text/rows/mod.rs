//! Grids written as nine rows: gathers the rows, and decides where each grid ends.

mod cells;
mod prose;
mod row;
mod separators;

use std::io::Read;

pub use prose::is_title;
pub use row::is_whole;

use super::error::miscounted;
use super::format::{Context, Format};
use super::lines::{Lines, Passage};
use super::{Item, TextError};
use row::Row;
use separators::readings;

/// Grids with nothing between them are cut into nines once this many lines have piled up.
const MAX_LINES_HELD: usize = 9000;
/// A paragraph of more rows than two boxes have is a grid of its own, whole or not.
const TWO_BOXES: usize = 6;

/// A blank line may fall between boxes or between grids; the count of rows tells which.
pub fn read(first: Passage, lines: &mut Lines<impl Read>) -> Result<Vec<Item>, TextError> {
    let (mut held, mut paragraph, mut next) = (Vec::new(), 0, Some(prose::bare(&first)));
    // Rows with digits: before this paragraph, and in it.
    let (mut earlier, mut own) = (0, 0);
    while held.len() < MAX_LINES_HELD {
        let is_last = next.is_none();
        let is_break = next.as_ref().is_none_or(|line| line.text.trim_matches(' ').is_empty());
        own += usize::from(next.as_ref().is_some_and(|line| line.text.contains(char::is_numeric)));
        held.extend(next);
        if is_break
            && earlier > 0
            && earlier + own > 9
            && (own > TWO_BOXES || readings(&rows(&held)).is_empty())
        {
            lines.put_back(held.split_off(paragraph));
            return Ok(items(&rows(&held)));
        } else if is_last || is_break && earlier + own >= 9 {
            return Ok(items(&rows(&held)));
        } else if is_break {
            (earlier, own, paragraph) = (earlier + own, 0, held.len());
        }
        next = next_row(lines)?;
    }
    let mut rows = rows(&held);
    rows.retain(|row| row.is_written || row.text().contains(['.', '_', '*', 'x', 'X']));
    let rest = rows.split_off(rows.len() / 9 * 9);
    lines.put_back(rest.iter().map(|row| row.source.clone()).chain(next));
    Ok(grids(&rows.iter().collect::<Vec<_>>()))
}

fn next_row(lines: &mut Lines<impl Read>) -> Result<Option<Passage>, TextError> {
    while let Some(line) = lines.next()? {
        match Format::of(&line, &Context::None) {
            Format::Comment => {}
            Format::Row => return Ok(Some(prose::bare(&line))),
            _ => return Ok(None).inspect(|_| lines.put_back([line])),
        }
    }
    Ok(None)
}

fn rows(lines: &[Passage]) -> Vec<Row<'_>> {
    lines.iter().filter_map(Row::of).collect()
}

fn grids(rows: &[&Row]) -> Vec<Item> {
    rows.chunks(9).map(|nine| cells::puzzle(nine).into()).collect()
}

fn items(rows: &[Row]) -> Vec<Item> {
    // Leading rows that could be a heading are one only if the grid does not need them.
    let body =
        &rows[rows.iter().take_while(|row| row.is_heading() || row.cells.is_empty()).count()..];
    let ways =
        Some(readings(rows)).filter(|ways| !ways.is_empty()).unwrap_or_else(|| readings(body));
    let is_row = |row: &&Row| row.is_written || row.text().contains(['.', ',', ';', '\t']);
    let (first, cause) = match (
        &ways[..],
        body.iter().find(|row| row.is_written),
        body.iter().filter(is_row).count(),
    ) {
        ([way], ..) | ([way, ..], None, _) => return grids(way),
        ([], None, _) => return Vec::new(),
        ([], Some(first), 1) => (first, miscounted(first.cells.len(), "cell", "a puzzle has 81")),
        ([], Some(first), count) => (first, miscounted(count, "row", "a grid has nine")),
        (_, Some(first), _) => {
            (first, "cannot tell the empty rows from the separators; write empty cells as 0".into())
        }
    };
    let stray = rows.iter().flat_map(|row| &row.cells).find_map(|cell| cell.fault());
    vec![Err(stray.unwrap_or_else(|| first.error(cause))).into()]
}
