//! Nine rows to 81 cells.

use std::collections::BTreeSet;

use super::row::{Row, counts_up};
use crate::puzzle::Grid;
use crate::puzzle::text::error::{TextError, counted};
use crate::puzzle::text::symbol::{self, Content};

pub fn grid(rows: &[&Row]) -> Result<Grid, TextError> {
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
    let is_wide = rows.iter().all(|row| row.cells.len() > 9);
    let starts_empty = |columns: usize| {
        rows.iter().all(|row| {
            row.is_delimited && row.cells.iter().take(columns).all(|(_, content)| content.is_none())
        })
    };
    let skipped = if is_wide && counts_up(rows.iter().filter_map(|row| row.cells.first())) {
        1
    } else if is_wide && starts_empty(margin + 1) {
        let cause = "there are empty columns on both sides, so the grid's first is unclear; remove the spare ones";
        return Err(TextError::malformed(rows[0].line, 1, cause));
    } else if starts_empty(margin) {
        margin
    } else {
        0
    };
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut cells = Vec::new();
    for row in rows {
        let own = row.cells.get(skipped..).unwrap_or_default();
        let is_padded = row.is_delimited
            && own.iter().skip(9).all(|(_, content)| content.is_none())
            && rows.iter().filter(|other| other.cells.len() == widest).count() > 1;
        if own.len() < 9 || own.len() > 9 && !is_padded {
            let column = own.get(9).map_or(row.text.chars().count() + 1, |&(column, _)| column);
            let advice = if row.is_delimited && own.len() < 9 {
                "; empty cells at its end need their separators too"
            } else {
                ""
            };
            let cause = format!("{} where a row has nine{advice}", counted(own.len(), "cell"));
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
