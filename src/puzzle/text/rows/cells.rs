//! A grid's rows to its cells.

use itertools::Itertools;

use super::row::{Row, counts_up, have_spaces_for_blanks};
use crate::puzzle::text::{Mark, Puzzle, Result, Span, mark, miscounted};

pub fn classic(rows: &[&Row]) -> Result<Puzzle> {
    let cells =
        if have_spaces_for_blanks(rows.iter().copied()) { by_column(rows) } else { by_order(rows) };
    let stray = || rows.iter().flat_map(|row| &row.cells).find_map(mark::fault);
    Ok(Puzzle::of_cells(&cells.map_err(|error| stray().unwrap_or(error))?))
}

/// A grid need not start in a spreadsheet's first column, and its rows may be numbered.
pub fn by_order<'a>(rows: &[&Row<'a>]) -> Result<Vec<Span<'a>>> {
    let (side, is_blank) = (rows.len(), |cell: &Span| Mark::of(cell.text) == Mark::Blank);
    let extents = rows.iter().filter_map(|row| row.cells.iter().rposition(|cell| !is_blank(cell)));
    let margin = extents.max().unwrap_or(0).saturating_sub(side - 1);
    let is_wide = rows.iter().all(|row| row.cells.len() > side);
    let starts_empty = |columns| {
        rows.iter().all(|row| row.is_delimited && row.cells.iter().take(columns).all(is_blank))
    };
    let skipped = if is_wide && counts_up(rows.iter().map(|row| &row.cells[0]), side) {
        1
    } else if is_wide && starts_empty(margin + 1) {
        let cause = "there are empty columns on both sides, so the grid's first is unclear";
        return Err(rows[0].source.from(0).error(format!("{cause}; remove the spare ones")));
    } else {
        if starts_empty(margin) { margin } else { 0 }
    };
    let may_be_padded = rows.iter().max_set_by_key(|row| row.cells.len()).len() > 1;
    let whole = |row: &&Row<'a>| {
        let own = row.cells.get(skipped..).unwrap_or_default();
        let is_padding = |spare: &Span| may_be_padded && row.is_delimited && is_blank(spare);
        let (end, count) =
            (row.source.from(usize::MAX), || miscounted(own.len(), "cell", "row", side));
        match own.split_at_checked(side) {
            Some((cells, spare)) if spare.iter().all(is_padding) => Ok(cells.to_vec()),
            Some((_, spare)) => Err(spare[0].error(count())),
            None if !row.is_delimited => Err(end.error(count())),
            None => Err(end.error(count() + "; empty cells at its end need their separators too")),
        }
    };
    rows.iter().map(whole).flatten_ok().collect()
}

/// Places digits by where they stand, since the blanks between them are not written.
fn by_column<'a>(rows: &[&Row<'a>]) -> Result<Vec<Span<'a>>> {
    let column = |cell: &Span| cell.place().1;
    let used = rows.iter().flat_map(|row| &row.cells).map(column).sorted().dedup().collect_vec();
    let regular = |pitch: usize| {
        let columns = (0..9).map(|n| 1 + n * pitch).collect_vec();
        let fills_width = rows.iter().any(|row| row.text().chars().count() > 8 * pitch);
        (fills_width && used.iter().all(|own| columns.contains(own))).then_some(columns)
    };
    let columns = (used.len() == 9).then(|| used.clone()).or(regular(1)).or(regular(2));
    let cause = "the digits do not line up in nine columns; write empty cells as . or 0";
    let columns = columns.ok_or_else(|| rows[0].source.from(0).error(cause))?;
    let at = |(row, wanted): (&&Row<'a>, usize)| {
        let found = row.cells.iter().find(|cell| column(cell) == wanted).copied();
        found.unwrap_or(row.source.from(usize::MAX))
    };
    Ok(rows.iter().cartesian_product(columns).map(at).collect())
}
