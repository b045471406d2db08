//! Nine rows to 81 cells.

use itertools::Itertools;

use super::row::{Row, counts_up};
use crate::puzzle::text::error::miscounted;
use crate::puzzle::text::mark::{Mark, Token};
use crate::puzzle::text::{Puzzle, TextError};

pub fn puzzle(rows: &[&Row]) -> Result<Puzzle, TextError> {
    let short_rows = rows.iter().filter(|row| row.cells.len() < 9).count();
    let is_by_column = short_rows > 1 && rows.iter().all(|row| row.has_spaces_for_blanks());
    let tokens = if is_by_column { by_column(rows) } else { by_order(rows) };
    let stray = || rows.iter().flat_map(|row| &row.cells).find_map(Token::fault);
    Ok(Puzzle::of_tokens(&tokens.map_err(|error| stray().unwrap_or(error))?))
}

fn by_order<'a>(rows: &[&Row<'a>]) -> Result<Vec<Token<'a>>, TextError> {
    // A grid need not start in a spreadsheet's first column, and its rows may be numbered.
    let is_blank = |cell: &Token| Mark::of(cell.text) == Mark::Blank;
    let extents = rows.iter().filter_map(|row| row.cells.iter().rposition(|cell| !is_blank(cell)));
    let margin = extents.max().unwrap_or(0).saturating_sub(8);
    let is_wide = rows.iter().all(|row| row.cells.len() > 9);
    let starts_empty = |columns| {
        rows.iter().all(|row| row.is_delimited && row.cells.iter().take(columns).all(is_blank))
    };
    let skipped = if is_wide && counts_up(rows.iter().map(|row| &row.cells[0])) {
        1
    } else if is_wide && starts_empty(margin + 1) {
        return Err(rows[0].error("there are empty columns on both sides, so the grid's first is unclear; remove the spare ones"));
    } else {
        if starts_empty(margin) { margin } else { 0 }
    };
    let may_be_padded = rows.iter().max_set_by_key(|row| row.cells.len()).len() > 1;
    let nine = |row: &&Row<'a>| {
        let own = row.cells.get(skipped..).unwrap_or_default();
        let (place, advice) = match own.get(9..) {
            Some([]) => return Ok(own.to_vec()),
            Some(spare) if may_be_padded && row.is_delimited && spare.iter().all(is_blank) => {
                return Ok(own[..9].to_vec());
            }
            Some([tenth, ..]) => (tenth.text, ""),
            None if row.is_delimited => {
                (row.source.from(usize::MAX), "; empty cells at its end need their separators too")
            }
            None => (row.source.from(usize::MAX), ""),
        };
        Err(row.source.error(place, miscounted(own.len(), "cell", "a row has nine") + advice))
    };
    rows.iter().map(nine).flatten_ok().collect()
}

/// Places digits by where they stand, since the blanks between them are not written.
fn by_column<'a>(rows: &[&Row<'a>]) -> Result<Vec<Token<'a>>, TextError> {
    let column = |cell: &Token| cell.source.place(cell.text).1;
    let used = rows.iter().flat_map(|row| &row.cells).map(column).sorted().dedup().collect_vec();
    let regular = |pitch: usize| {
        let columns = (0..9).map(|n| 1 + n * pitch).collect_vec();
        let fills_width = rows.iter().any(|row| row.text().chars().count() > 8 * pitch);
        (fills_width && used.iter().all(|own| columns.contains(own))).then_some(columns)
    };
    let columns =
        if used.len() == 9 { Some(used.clone()) } else { regular(1).or_else(|| regular(2)) };
    let cause = "the digits do not line up in nine columns; write empty cells as . or 0";
    let places = rows.iter().cartesian_product(columns.ok_or_else(|| rows[0].error(cause))?);
    let at = |(row, wanted): (&&Row<'a>, usize)| {
        let found = row.cells.iter().find(|cell| column(cell) == wanted).copied();
        found.unwrap_or(Token { text: "", source: row.source })
    };
    Ok(places.map(at).collect())
}
