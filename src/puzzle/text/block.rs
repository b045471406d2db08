//! Gathers rows into grids.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::row::{Row, counts_up};
use super::symbol::{self, Content};
use super::{Found, TextError};
use crate::puzzle::Grid;

/// Grids with nothing between them are cut into nines once this many rows have piled up.
const MAX_ROWS_HELD: usize = 9000;
/// More sorts of blank line than this around one grid are not worth telling apart.
const MAX_BLANK_SORTS: usize = 8;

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
            let follows_blank = self.rows.last().is_none_or(|last| last.cells.is_empty());
            if !follows_blank
                || row.text.len() >= 9
                || self.rows.iter().take(9).any(|r| !r.may_be_separator())
            {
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
        if certain_count(&self.rows) > 9 && readings(&self.rows).is_empty() {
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
    // A page number is a title, and so is a header that numbers the columns.
    let is_title = |row: &&Row| row.is_heading();
    let titles = rows.iter().take_while(|row| is_title(row) || row.cells.is_empty()).count();
    let mut ways = readings(rows);
    if ways.is_empty() {
        ways = readings(&rows[titles..]);
    }
    let Some(first) = rows[titles..].iter().find(|row| !row.may_be_separator()) else {
        found.extend(ways.iter().take(1).flat_map(|way| way.chunks(9).map(grid)));
        return;
    };
    let cause = match &ways[..] {
        [only] => return found.extend(only.chunks(9).map(grid)),
        [] => {
            let is_row =
                |row: &&Row| !row.may_be_separator() || row.text.contains(['.', ',', ';', '\t']);
            format!("{} rows where a grid has nine", rows[titles..].iter().filter(is_row).count())
        }
        _ => "cannot tell the empty rows from the separators; write empty cells as 0".to_owned(),
    };
    let fault = rows.iter().find_map(|row| row.fault.clone());
    found.push_back(Err(fault.unwrap_or_else(|| TextError::malformed(first.line, 1, cause))));
}

/// The distinct ways to take the rows as whole grids. Blank lines that look the same and lie
/// on the same side of the digits are all rows or all separators.
fn readings(rows: &[Row]) -> Vec<Vec<&Row>> {
    let is_certain = |row: &Row| !row.may_be_separator();
    let first = rows.iter().position(is_certain).unwrap_or(0);
    let last = rows.iter().rposition(is_certain).unwrap_or(rows.len());
    let uses_spaces = rows.iter().all(Row::has_spaces_for_blanks)
        && rows.iter().filter(|row| is_certain(row) && row.cells.len() < 9).count() > 1;
    let sort_of = |index: usize| {
        let side =
            if index < first { Ordering::Less } else { index.cmp(&last).max(Ordering::Equal) };
        let row = &rows[index];
        let can_be_row =
            !row.cells.is_empty() || uses_spaces && (side.is_eq() || row.text.len() >= 9);
        (row.may_be_separator() && can_be_row).then(|| (row.text.trim(), side))
    };
    let sorts: Vec<_> = (0..rows.len())
        .filter_map(sort_of)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .take(MAX_BLANK_SORTS)
        .collect();
    let bit_of = |sort| sorts.iter().position(|known| *known == sort).map_or(0, |at| 1_u32 << at);
    let bits: Vec<u32> = (0..rows.len()).map(|index| sort_of(index).map_or(0, bit_of)).collect();

    let mut ways: Vec<Vec<&Row>> = Vec::new();
    for choice in 0..1_u32 << sorts.len() {
        let skips_inner_twin = sorts.iter().any(|&(text, side)| {
            choice & bit_of((text, side)) != 0 && !choice & bit_of((text, Ordering::Equal)) != 0
        });
        let chosen =
            rows.iter().zip(&bits).filter(|&(row, bit)| is_certain(row) || choice & bit != 0);
        let way: Vec<&Row> = chosen.map(|(row, _)| row).collect();
        let invents_empty_grid =
            way.len() > 9 && way.chunks(9).any(|nine| nine.iter().all(|row| !is_certain(row)));
        let is_empty_grid_of_dots = way.iter().all(|row| row.text.contains('.'));
        let same_as = |other: &Vec<&Row>| {
            other.iter().map(|r| is_certain(r)).eq(way.iter().map(|r| is_certain(r)))
        };
        let fits = !way.is_empty() && way.len().is_multiple_of(9) && !invents_empty_grid;
        if fits
            && (way.iter().any(|row| is_certain(row)) || is_empty_grid_of_dots)
            && !skips_inner_twin
            && !ways.iter().any(same_as)
        {
            ways.push(way);
        }
    }
    if ways.is_empty() {
        ways.extend(evenly_spaced(&rows[first.min(rows.len())..rows.len().min(last + 1)]));
    }
    ways
}

/// Grids with the same few blank lines between each, although some have an empty row too.
fn evenly_spaced(rows: &[Row]) -> Option<Vec<&Row>> {
    (1..=3).find_map(|gap| {
        let grids = || rows.chunks(9 + gap);
        let fits = rows.len() > 9
            && (rows.len() + gap).is_multiple_of(9 + gap)
            && grids().all(|grid| {
                grid[9..].iter().all(Row::may_be_separator)
                    && grid[..9].iter().all(|row| !row.cells.is_empty())
            });
        fits.then(|| grids().flat_map(|grid| &grid[..9]).collect())
    })
}

fn grid(rows: &[&Row]) -> Result<Grid, TextError> {
    if let Some(fault) = rows.iter().find_map(|row| row.fault.clone()) {
        return Err(fault);
    }
    let short_rows = rows.iter().filter(|row| row.cells.len() < 9).count();
    let cells = if short_rows > 1 && rows.iter().all(|row| row.has_spaces_for_blanks()) {
        by_column(rows)?
    } else {
        by_order(rows)?
    };
    symbol::grid(&cells).ok_or_else(|| TextError::malformed(rows[0].line, 1, "not nine rows"))
}

fn by_order(rows: &[&Row]) -> Result<Vec<Content>, TextError> {
    // A grid need not start in a spreadsheet's first column, and its rows may be numbered.
    let extent = |row: &&Row| row.cells.iter().rposition(|(_, content)| content.is_some());
    let margin = rows.iter().filter_map(extent).max().unwrap_or(0).saturating_sub(8);
    let is_numbered = margin == 1 && counts_up(rows.iter().filter_map(|row| row.cells.first()));
    let has_margin = rows
        .iter()
        .all(|row| row.is_delimited && row.cells.iter().take(margin).all(|(_, c)| c.is_none()));
    let skipped = if has_margin || is_numbered { margin } else { 0 };
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut cells = Vec::new();
    for row in rows {
        let own = row.cells.get(skipped..).unwrap_or_default();
        let is_padded = row.is_delimited
            && own.iter().skip(9).all(|(_, content)| content.is_none())
            && rows.iter().filter(|other| other.cells.len() == widest).count() > 1;
        if own.len() < 9 || own.len() > 9 && !is_padded {
            let column = own.get(9).map_or(row.text.chars().count() + 1, |&(column, _)| column);
            let cause = format!("{} cells where a row has nine", own.len());
            return Err(TextError::malformed(row.line, column, cause));
        }
        cells.extend(own[..9].iter().map(|&(_, content)| content));
    }
    Ok(cells)
}

/// Places digits by where they stand, since the blanks between them are not written.
fn by_column(rows: &[&Row]) -> Result<Vec<Content>, TextError> {
    let used: BTreeSet<usize> =
        rows.iter().flat_map(|row| &row.cells).map(|&(column, _)| column).collect();
    let regular = |pitch: usize| (0..9).map(|n| 1 + n * pitch).collect::<BTreeSet<usize>>();
    let fills_width = |pitch: usize| rows.iter().any(|row| row.text.chars().count() > 8 * pitch);
    let columns = if used.len() == 9 {
        Some(used)
    } else {
        [1, 2]
            .into_iter()
            .find(|&pitch| used.is_subset(&regular(pitch)) && fills_width(pitch))
            .map(regular)
    };
    let cause = "the digits do not line up in nine columns; write empty cells as . or 0";
    let columns = columns.ok_or_else(|| TextError::malformed(rows[0].line, 1, cause))?;
    let at =
        |row: &Row, column| row.cells.iter().find(|cell| cell.0 == column).and_then(|cell| cell.1);
    Ok(rows.iter().flat_map(|row| columns.iter().map(move |&column| at(row, column))).collect())
}
