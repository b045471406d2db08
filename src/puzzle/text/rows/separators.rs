//! Which lines without digits are empty rows, and which only separate.

use std::cmp::Ordering;

use itertools::Itertools;

use super::cells::have_spaces_for_blanks;
use super::row::Row;

/// More sorts of blank line than this around one grid are not worth telling apart.
const MAX_SORTS: usize = 6;
/// Among more rows than this, the empty ones may make whole grids by chance.
const MAX_COUNTED: usize = 90;

/// A line's text, and whether it lies before, among or after the rows that have digits. Lines of
/// one sort are all rows or all separators.
type Sort<'a> = (&'a str, Ordering);

/// The distinct ways to take the lines as whole grids.
pub fn readings<'a>(rows: &[&'a Row], side: usize) -> Vec<Vec<&'a Row>> {
    if rows.len() > MAX_COUNTED
        && rows.len().is_multiple_of(side)
        && rows.iter().all(|row| row.is_certain())
    {
        return vec![rows.to_vec()];
    }
    let sorts = sorts(rows, side);
    let distinct = sorts.iter().flatten().copied().sorted().dedup().take(MAX_SORTS).collect_vec();
    // What is a row at the edge of a grid is a row inside it too.
    let is_consistent = |taken: &Vec<Sort>| {
        let mut twins = taken.iter().map(|&(text, _)| (text, Ordering::Equal));
        twins.all(|twin| taken.contains(&twin) || !distinct.contains(&twin))
    };
    let way = |taken: Vec<Sort>| {
        let is_taken = |(row, sort): &(&Row, &Option<Sort>)| {
            // Or a classic grid that has lost a column could pass for 8×8.
            let is_dotted = row.is_certain()
                && (side != 9 || row.text.contains('?'))
                && row.cells.len() == side;
            row.is_written || is_dotted || sort.is_some_and(|sort| taken.contains(&sort))
        };
        rows.iter().copied().zip(&sorts).filter(is_taken).map(|(row, _)| row).collect_vec()
    };
    let ways = distinct.iter().copied().powerset().filter(is_consistent).map(way);
    let ways = ways.filter(|way| makes_whole_grids(way, side));
    let ways = ways.unique_by(|way| way.iter().map(|it| it.is_written).collect_vec()).collect_vec();
    if ways.is_empty() { Vec::from_iter(evenly_spaced(rows, side)) } else { ways }
}

/// The sort of each line that could be an empty row.
fn sorts<'a>(rows: &[&'a Row], side: usize) -> Vec<Option<Sort<'a>>> {
    let written = rows.iter().positions(|row| row.is_written).minmax();
    let (first, last) = written.into_option().unwrap_or((0, rows.len()));
    let blanks_are_spaces = side == 9 && have_spaces_for_blanks(rows.iter().copied());
    let blanks_are_dashes = rows.iter().any(|row| row.is_written && row.text.contains('-'));
    let sort = |(index, row): (usize, &&'a Row)| {
        let place = index.cmp(&index.clamp(first, last));
        let can_be_row = match row.cells[..] {
            [] => blanks_are_spaces && (place.is_eq() || row.text.len() >= 9),
            _ => blanks_are_dashes || !row.text.contains('-'),
        };
        (!row.is_written && can_be_row).then_some((row.text.trim(), place))
    };
    rows.iter().enumerate().map(sort).collect()
}

/// Separators never add up to a grid, though nine rows of dots alone are an empty one.
fn makes_whole_grids(way: &[&Row], side: usize) -> bool {
    let is_grid = |rows: &[&Row]| rows.len() == side && rows.iter().any(|row| row.is_written);
    let is_empty_grid = way.len() == side && way.iter().all(|row| row.text.contains(['.', '?']));
    is_empty_grid || !way.is_empty() && way.chunks(side).all(is_grid)
}

/// Grids with the same few blank lines between each, although some have an empty row too.
fn evenly_spaced<'a>(rows: &[&'a Row], side: usize) -> Option<Vec<&'a Row>> {
    let (first, last) = rows.iter().positions(|row| row.is_written).minmax().into_option()?;
    let rows = &rows[first..=last];
    let is_grid = |lines: &[&Row]| {
        lines[..side].iter().all(|row| !row.cells.is_empty())
            && lines[side..].iter().all(|row| !row.is_written)
    };
    let fits = |period: &usize| {
        rows.len() > side && rows.len() % period == side && rows.chunks(*period).all(is_grid)
    };
    Some(
        rows.chunks((side + 1..=side + 3).find(fits)?)
            .flat_map(|lines| &lines[..side])
            .copied()
            .collect(),
    )
}
