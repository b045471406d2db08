//! Which lines without digits are empty rows, and which only separate.

use std::collections::BTreeSet;

use super::row::Row;

/// More sorts of blank line than this around one grid are not worth telling apart.
const MAX_SORTS: usize = 6;

/// Where a line lies, relative to the rows that have digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Above,
    Among,
    Below,
}

/// Lines of one sort are all rows or all separators.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sort<'a> {
    text: &'a str,
    side: Side,
}

fn has_digits(row: &Row) -> bool {
    !row.may_be_separator()
}

/// The distinct ways to take the lines as whole grids.
pub fn readings(rows: &[Row]) -> Vec<Vec<&Row>> {
    let sort_of_line = sorts(rows);
    let distinct: BTreeSet<Sort> = sort_of_line.iter().flatten().copied().collect();
    let distinct: Vec<Sort> = distinct.into_iter().take(MAX_SORTS).collect();
    let mut ways: Vec<Vec<&Row>> = Vec::new();
    for taken in subsets(&distinct) {
        // What is a row at the edge of a grid is a row inside it too.
        let mut twins = taken.iter().map(|sort| Sort { side: Side::Among, ..*sort });
        if twins.any(|twin| distinct.contains(&twin) && !taken.contains(&twin)) {
            continue;
        }
        let is_taken = |(row, sort): &(&Row, &Option<Sort>)| {
            has_digits(row) || sort.is_some_and(|sort| taken.contains(&sort))
        };
        let way: Vec<&Row> =
            rows.iter().zip(&sort_of_line).filter(is_taken).map(|(row, _)| row).collect();
        let pattern = |way: &[&Row]| way.iter().map(|row| has_digits(row)).collect::<Vec<_>>();
        if makes_whole_grids(&way) && ways.iter().all(|other| pattern(other) != pattern(&way)) {
            ways.push(way);
        }
    }
    if ways.is_empty() {
        ways.extend(evenly_spaced(rows));
    }
    ways
}

/// The sort of each line that could be an empty row.
fn sorts(rows: &[Row]) -> Vec<Option<Sort<'_>>> {
    let first = rows.iter().position(has_digits).unwrap_or(0);
    let last = rows.iter().rposition(has_digits).unwrap_or(rows.len());
    let written = || rows.iter().filter(|row| has_digits(row));
    let blanks_are_spaces = rows.iter().all(Row::has_spaces_for_blanks)
        && written().filter(|row| row.cells.len() < 9).count() > 1;
    let blanks_are_dashes = written().any(|row| row.text.contains('-'));
    let mut sorts = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let side = match index {
            _ if index < first => Side::Above,
            _ if index > last => Side::Below,
            _ => Side::Among,
        };
        let can_be_row = if row.cells.is_empty() {
            blanks_are_spaces && (side == Side::Among || row.text.len() >= 9)
        } else {
            blanks_are_dashes || !row.text.contains('-')
        };
        sorts.push(
            (row.may_be_separator() && can_be_row).then_some(Sort { text: row.text.trim(), side }),
        );
    }
    sorts
}

fn subsets<T: Copy>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let chosen = |bits: u32| {
        (0..items.len()).filter(|index| bits >> index & 1 == 1).map(|index| items[index]).collect()
    };
    (0..1 << items.len()).map(chosen)
}

/// Separators never add up to a grid, though nine rows of dots alone are an empty one.
fn makes_whole_grids(way: &[&Row]) -> bool {
    let is_grid = |nine: &[&Row]| nine.len() == 9 && nine.iter().any(|row| has_digits(row));
    let is_empty_grid = way.len() == 9 && way.iter().all(|row| row.text.contains('.'));
    is_empty_grid || !way.is_empty() && way.chunks(9).all(is_grid)
}

/// Grids with the same few blank lines between each, although some have an empty row too.
fn evenly_spaced(rows: &[Row]) -> Option<Vec<&Row>> {
    let rows = &rows[rows.iter().position(has_digits)?..=rows.iter().rposition(has_digits)?];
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
