//! Grids written as rows: gathers the rows, and decides where each grid ends.

mod cells;
mod prose;
mod row;
mod separators;

use std::io::Read;

pub use cells::by_order;
pub use prose::{MAX_ROW_BYTES, bare, is_title};
pub use row::{Row, is_whole};

use super::{Context, Format, Item, Lines, Passage, Result, mark, miscounted, variant};
use crate::puzzle::Size;
use separators::readings;

/// Grids with nothing between them are cut apart once this many lines have piled up.
const MAX_LINES_HELD: usize = 9000;
const UNCLEAR_ROWS: &str = "cannot tell the empty rows from the separators; write empty cells as 0";

/// Takes the lines of the classic grids that begin at the next, or of those in an `other` size or
/// symbols. A blank line may fall between boxes or between grids; the count of rows tells which.
pub fn gather(lines: &mut Lines<impl Read>, other: Option<Size>) -> Result<Vec<Passage>> {
    let (side, mut held, mut paragraph) = (other.map_or(9, Size::side), Vec::new(), 0);
    let is_digit = |own: char| own.is_numeric() || other.is_some() && own.is_alphabetic();
    // Rows with digits: before this paragraph, and in it.
    let (mut earlier, mut own, mut next) = (0, 0, lines.next()?);
    while held.len() < MAX_LINES_HELD {
        let (is_last, text) = (next.is_none(), next.as_ref().map(|line| bare(line).text));
        let is_break = text.iter().all(|text| text.trim_matches(' ').is_empty());
        own += usize::from(text.is_some_and(|text| text.contains(is_digit)));
        held.extend(next);
        // A paragraph of more rows than two bands of boxes have is a grid, whole or not.
        let is_apart =
            || own > side * 2 / 3 || readings(&rows(&bared(&held), side), side).is_empty();
        if is_break && earlier > 0 && earlier + own > side && is_apart() {
            lines.put_back(held.split_off(paragraph));
            return Ok(held);
        } else if is_last || is_break && earlier + own >= side {
            return Ok(held);
        } else if is_break {
            (earlier, own, paragraph) = (earlier + own, 0, held.len());
        }
        next = next_row(lines, other)?;
    }
    held.retain(|line| Row::of(&bare(line), side).is_some_and(|row| row.is_certain()));
    lines.put_back(Vec::from_iter(next));
    lines.put_back(held.split_off(held.len() / side * side));
    Ok(held)
}

fn next_row(lines: &mut Lines<impl Read>, other: Option<Size>) -> Result<Option<Passage>> {
    while let Some(line) = lines.next()? {
        let is_other = || other.is_some_and(|size| variant::rows::is_row(&line, size));
        match Format::of(&line, &Context::None) {
            Format::Comment => {}
            format if matches!(format, Format::Row) || is_other() => return Ok(Some(line)),
            _ => return Ok(None).inspect(|_| lines.put_back([line])),
        }
    }
    Ok(None)
}

fn bared(lines: &[Passage]) -> Vec<Passage> {
    lines.iter().map(bare).collect()
}

fn rows(lines: &[Passage], side: usize) -> Vec<Row<'_>> {
    lines.iter().filter_map(|line| Row::of(line, side)).collect()
}

/// The grids in lines that were gathered.
pub fn items(held: &[Passage], other: Option<Size>) -> Vec<Item> {
    let (side, lines) = (other.map_or(9, Size::side), bared(held));
    let rows = rows(&lines, side);
    // Leading rows that could be a heading are one only if the grid does not need them.
    let heading = rows.iter().take_while(|row| row.is_heading(side) || row.cells.is_empty());
    let (body, ways) = (&rows[heading.count()..], readings(&rows, side));
    let ways = if ways.is_empty() { readings(body, side) } else { ways };
    let item = |grid| {
        other.map_or_else(|| cells::classic(grid).into(), |size| variant::rows::item(size, grid))
    };
    let is_row = |row: &&Row| row.is_written || row.text().contains(['.', ',', ';', '\t']);
    let (first, count) =
        (body.iter().find(|row| row.is_written), body.iter().filter(is_row).count());
    let (first, cause) = match (&ways[..], first) {
        ([way], _) | ([way, ..], None) => return way.chunks(side).map(item).collect(),
        ([], None) => return Vec::new(),
        ([], Some(row)) if count == 1 => (row, miscounted(row.cells.len(), "cell", "puzzle", 81)),
        ([], Some(row)) => (row, miscounted(count, "row", "grid", side)),
        (_, Some(row)) => (row, UNCLEAR_ROWS.into()),
    };
    let stray =
        rows.iter().flat_map(|row| &row.cells).filter(|_| other.is_none()).find_map(mark::fault);
    vec![Err(stray.unwrap_or_else(|| first.source.from(0).error(cause))).into()]
}
