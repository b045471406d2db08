//! A grid's rows to its cells.

use itertools::Itertools;

use super::row::{Row, counts_up, period};
use crate::puzzle::text::draft::Draft;
use crate::puzzle::text::error::{Result, TextError, miscounted};
use crate::puzzle::text::token::Token;

pub fn grid(rows: &[&Row]) -> Draft {
    let side = rows.len();
    let is_spaced = side == 9 && have_spaces_for_blanks(rows.iter().copied());
    let cells = if is_spaced { by_column(rows) } else { by_order(rows) };
    let mut draft = cells.map_or_else(Draft::failed, |cells| Draft::of_rows(cells, rows[0].place));
    if draft.cells.is_err()
        && let Some(stray) = first_stray(rows.iter().copied(), side)
    {
        draft.cells = Err(stray);
    }
    if side != 9 {
        let widths = rows.iter().filter_map(|row| row.box_width).sorted().dedup_with_count();
        let lines = rows.iter().map(|row| row.place.line + row.place.inner_line as usize);
        draft.constraints.box_width = widths.max().filter(|it| it.0 > side / 2).map(|it| it.1);
        draft.constraints.box_height = period(lines.tuple_windows().map(|(a, b)| b.abs_diff(a)));
    }
    draft
}

/// In a classic grid that does not add up, a stray is the likeliest cause.
pub fn first_stray<'a>(rows: impl IntoIterator<Item = &'a Row>, side: usize) -> Option<TextError> {
    let cells = rows.into_iter().filter(|_| side == 9).flat_map(|row| row.cells.iter().tail(side));
    let is_stray = |cell: &&Token| !cell.is_cell() && cell.candidates().is_none();
    cells.filter(is_stray).map(Token::fault).next()
}

/// Whether only the digits of a classic grid are written, so that their columns must place them.
pub fn have_spaces_for_blanks<'a>(mut rows: impl Iterator<Item = &'a Row> + Clone) -> bool {
    rows.clone().filter(|row| row.is_written && row.cells.len() < 9).count() > 1
        && rows.all(|row| !row.is_delimited && row.cells.iter().all(Token::is_digit))
}

/// A grid need not start in a spreadsheet's first column, and its rows may be numbered.
fn by_order(rows: &[&Row]) -> Result<Vec<Result<Vec<Token>>>> {
    let side = rows.len();
    let extents = rows.iter().filter_map(|row| row.cells.iter().rposition(|it| !it.is_blank()));
    let margin = extents.max().unwrap_or(0).saturating_sub(side - 1);
    let is_wide = rows.iter().all(|row| row.cells.len() > side);
    let starts_empty = |columns| {
        rows.iter()
            .all(|row| row.is_delimited && row.cells.iter().take(columns).all(Token::is_blank))
    };
    let firsts = || rows.iter().map(|row| &row.cells[0]);
    let has_bullets = || rows.iter().all(|row| row.text.trim_start().starts_with("- "));
    let skipped = if is_wide && (counts_up(firsts(), side) || has_bullets()) {
        1
    } else if is_wide && starts_empty(margin + 1) {
        let cause = "there are empty columns on both sides, so the grid's first is unclear";
        return Err(rows[0].place.error(format!("{cause}; remove the spare ones")));
    } else {
        if starts_empty(margin) { margin } else { 0 }
    };
    let may_be_padded = rows.iter().max_set_by_key(|row| row.cells.len()).len() > 1;
    let whole = |row: &&Row| {
        let own = row.cells.get(skipped..).unwrap_or_default();
        let is_padding = |spare: &Token| may_be_padded && row.is_delimited && spare.is_blank();
        let (mut end, count) = (row.place, || miscounted(own.len(), "cell", "row", side));
        end.column += row.text.chars().count() as u32;
        match own.split_at_checked(side) {
            Some((cells, spare)) if spare.iter().all(is_padding) => Ok(cells.to_vec()),
            Some((_, spare)) => {
                Err(first_stray([*row], side).unwrap_or(spare[0].place.error(count())))
            }
            None if !row.is_delimited => Err(end.error(count())),
            None => Err(end.error(count() + "; empty cells at its end need their separators too")),
        }
    };
    Ok(rows.iter().map(whole).collect())
}

/// Places digits by where they stand, since the blanks between them are not written.
fn by_column(rows: &[&Row]) -> Result<Vec<Result<Vec<Token>>>> {
    let column = |cell: &Token| cell.place.column as usize;
    let used = rows.iter().flat_map(|row| &row.cells).map(column).sorted().dedup().collect_vec();
    let regular = |pitch: usize| {
        let columns = (0..9).map(|n| 1 + n * pitch).collect_vec();
        let fills_width = rows.iter().any(|row| row.text.chars().count() > 8 * pitch);
        (fills_width && used.iter().all(|own| columns.contains(own))).then_some(columns)
    };
    let columns = (used.len() == 9).then(|| used.clone()).or(regular(1)).or(regular(2));
    let cause = "the digits do not line up in nine columns; write empty cells as . or 0";
    let columns = columns.ok_or_else(|| rows[0].place.error(cause))?;
    let at = |row: &Row, wanted: usize| {
        let found = row.cells.iter().find(|cell| column(cell) == wanted).copied();
        found.unwrap_or(Token::new("", row.place))
    };
    Ok(rows.iter().map(|row| Ok(columns.iter().map(|&it| at(row, it)).collect())).collect())
}
