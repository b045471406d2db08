//! Grids written as nine rows: gathers the rows, and decides where each grid ends.

mod cells;
mod prose;
mod row;
mod separators;

pub use row::{Role, classify};

use super::error::counted;
use super::{Found, TextError};
use cells::grid;
use row::Row;
use separators::readings;

/// Grids with nothing between them are cut into nines once this many rows have piled up.
const MAX_ROWS_HELD: usize = 9000;
/// A paragraph of more rows than two boxes have is a grid of its own, whole or not.
const TWO_BOXES: usize = 6;

#[derive(Default)]
pub struct Block {
    rows: Vec<Row>,
    /// Where the current paragraph begins in `rows`.
    paragraph: usize,
}

impl Block {
    pub fn push(&mut self, row: Row, found: &mut Found) {
        if !row.text.trim_matches(' ').is_empty() {
            self.rows.push(row);
        } else {
            self.end_paragraph(found);
            // Between rows whose blanks are spaces, a blank line may be an empty row.
            let follows_digits = self.rows.iter().take(9).any(|row| !row.may_be_separator());
            if follows_digits || row.text.len() >= 9 {
                self.rows.push(row);
            }
            self.paragraph = self.rows.len();
        }
        if self.rows.len() >= MAX_ROWS_HELD {
            self.cut_into_nines(found);
        }
    }

    /// Reports whatever is held, as grids or as an error.
    pub fn finish(&mut self, found: &mut Found) {
        if !self.rows.is_empty() {
            self.end_paragraph(found);
            report(&std::mem::take(self).rows, found);
        }
    }

    /// A blank line may fall between boxes or between grids; the count of rows tells which.
    fn end_paragraph(&mut self, found: &mut Found) {
        if self.paragraph == self.rows.len() {
            return;
        }
        let stands_alone = certain_count(&self.rows[self.paragraph..]) > TWO_BOXES;
        if certain_count(&self.rows) > 9 && (stands_alone || readings(&self.rows).is_empty()) {
            let earlier: Vec<Row> = self.rows.drain(..self.paragraph).collect();
            report(&earlier, found);
        }
        if certain_count(&self.rows) >= 9 {
            report(&std::mem::take(&mut self.rows), found);
        }
        self.paragraph = self.rows.len();
    }

    fn cut_into_nines(&mut self, found: &mut Found) {
        let mut rows = std::mem::take(self).rows;
        rows.retain(|row| !row.may_be_separator() || row.text.contains(['.', '_', '*', 'x', 'X']));
        self.rows = rows.split_off(rows.len() / 9 * 9);
        found.extend(rows.chunks(9).map(|nine| grid(&nine.iter().collect::<Vec<_>>())));
    }
}

fn certain_count(rows: &[Row]) -> usize {
    rows.iter().filter(|row| !row.may_be_separator()).count()
}

fn report(rows: &[Row], found: &mut Found) {
    // Leading rows that could be a heading are one only if the grid does not need them.
    let body =
        &rows[rows.iter().take_while(|row| row.is_heading() || row.cells.is_empty()).count()..];
    let mut ways = readings(rows);
    if ways.is_empty() {
        ways = readings(body);
    }
    let Some(first) = body.iter().find(|row| !row.may_be_separator()) else {
        return found.extend(ways.iter().take(1).flat_map(|way| way.chunks(9).map(grid)));
    };
    let is_row = |row: &&Row| !row.may_be_separator() || row.text.contains(['.', ',', ';', '\t']);
    let cause = match (&ways[..], body.iter().filter(is_row).count()) {
        ([only], _) => return found.extend(only.chunks(9).map(grid)),
        ([], 1) => format!("{} where a puzzle has 81", counted(first.cells.len(), "cell")),
        ([], count) => format!("{count} rows where a grid has nine"),
        _ => "cannot tell the empty rows from the separators; write empty cells as 0".to_owned(),
    };
    let fault = rows.iter().find_map(|row| row.fault.clone());
    found.push_back(Err(fault.unwrap_or_else(|| TextError::malformed(first.line, 1, cause))));
}
