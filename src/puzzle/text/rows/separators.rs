//! Which lines without digits are empty rows, and which only separate.

use std::cmp::Ordering;

use itertools::Itertools;

use super::row::Row;

/// More sorts of blank line than this around one grid are not worth telling apart.
const MAX_SORTS: usize = 6;

/// A line's text, and whether it lies before, among or after the rows that have digits. Lines of
/// one sort are all rows or all separators.
type Sort<'a> = (&'a str, Ordering);

/// The distinct ways to take the lines as whole grids.
pub fn readings<'a, 'b>(rows: &'a [Row<'b>]) -> Vec<Vec<&'a Row<'b>>> {
    let sorts = sorts(rows);
    let distinct = sorts.iter().flatten().copied().sorted().dedup().take(MAX_SORTS).collect_vec();
    // What is a row at the edge of a grid is a row inside it too.
    let is_consistent = |taken: &Vec<Sort>| {
        let mut twins = taken.iter().map(|&(text, _)| (text, Ordering::Equal));
        twins.all(|twin| taken.contains(&twin) || !distinct.contains(&twin))
    };
    let way = |taken: Vec<Sort>| {
        let is_taken = |(row, sort): &(&Row, &Option<Sort>)| {
            row.is_written || sort.is_some_and(|sort| taken.contains(&sort))
        };
        rows.iter().zip(&sorts).filter(is_taken).map(|(row, _)| row).collect_vec()
    };
    let ways = distinct
        .iter()
        .copied()
        .powerset()
        .filter(is_consistent)
        .map(way)
        .filter(|way| makes_whole_grids(way));
    let ways =
        ways.unique_by(|way| way.iter().map(|row| row.is_written).collect_vec()).collect_vec();
    if ways.is_empty() { Vec::from_iter(evenly_spaced(rows)) } else { ways }
}

/// The sort of each line that could be an empty row.
fn sorts<'a>(rows: &[Row<'a>]) -> Vec<Option<Sort<'a>>> {
    let (first, last) = rows
        .iter()
        .positions(|row| row.is_written)
        .minmax()
        .into_option()
        .unwrap_or((0, rows.len()));
    let written = || rows.iter().filter(|row| row.is_written);
    let blanks_are_spaces = rows.iter().all(Row::has_spaces_for_blanks)
        && written().filter(|row| row.cells.len() < 9).count() > 1;
    let blanks_are_dashes = written().any(|row| row.text().contains('-'));
    let sort = |(index, row): (usize, &Row<'a>)| {
        let side = index.cmp(&index.clamp(first, last));
        let can_be_row = match row.cells[..] {
            [] => blanks_are_spaces && (side.is_eq() || row.text().len() >= 9),
            _ => blanks_are_dashes || !row.text().contains('-'),
        };
        (!row.is_written && can_be_row).then_some((row.text().trim(), side))
    };
    rows.iter().enumerate().map(sort).collect()
}

/// Separators never add up to a grid, though nine rows of dots alone are an empty one.
fn makes_whole_grids(way: &[&Row]) -> bool {
    let is_grid = |nine: &[&Row]| nine.len() == 9 && nine.iter().any(|row| row.is_written);
    let is_empty_grid = way.len() == 9 && way.iter().all(|row| row.text().contains('.'));
    is_empty_grid || !way.is_empty() && way.chunks(9).all(is_grid)
}

/// Grids with the same few blank lines between each, although some have an empty row too.
fn evenly_spaced<'a, 'b>(rows: &'a [Row<'b>]) -> Option<Vec<&'a Row<'b>>> {
    let (first, last) = rows.iter().positions(|row| row.is_written).minmax().into_option()?;
    let rows = &rows[first..=last];
    let is_grid = |lines: &[Row]| {
        lines[..9].iter().all(|row| !row.cells.is_empty())
            && lines[9..].iter().all(|row| !row.is_written)
    };
    let fits = |period: &usize| {
        rows.len() > 9 && rows.len() % period == 9 && rows.chunks(*period).all(is_grid)
    };
    Some(rows.chunks((10..=12).find(fits)?).flat_map(|lines| &lines[..9]).collect())
}
