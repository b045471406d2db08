//! Forms that puzzles of any layout have in common if they are duplicates.

use itertools::iproduct;

use super::canonical::canonical;
use crate::puzzle::{Cell, Grid, Layout, Rule, Samurai};

/// Whether a puzzle is transposed, then flipped, then mirrored.
type Turn = (bool, bool, bool);

/// The same for puzzles that differ only in the names of their digits.
pub fn renamed(layout: &Layout, givens: &Grid) -> Box<[u8]> {
    turned(layout, givens, (false, false, false))
}

/// The same for puzzles that are also turned or mirrored, or if they are classic, reordered.
pub fn least(layout: &Layout, givens: &Grid) -> Box<[u8]> {
    if layout.is_classic() {
        return canonical(givens).into();
    }
    // Turning a samurai changes which grid is which.
    let ways: &[bool] = if layout.has(Rule::Samurai) { &[false] } else { &[false, true] };
    let turns = iproduct!(ways, ways, ways).map(|(&a, &b, &c)| turned(layout, givens, (a, b, c)));
    turns.min().unwrap_or_default()
}

fn turned(
    layout: &Layout,
    givens: &Grid,
    (is_transposed, is_flipped, is_mirrored): Turn,
) -> Box<[u8]> {
    let size = layout.size();
    let reversed =
        |line: u8, is_reversed| if is_reversed { size.side() as u8 + 1 - line } else { line };
    let cells = size.cells().filter_map(|cell| {
        let (row, column) =
            (reversed(cell.row(), is_flipped), reversed(cell.column(), is_mirrored));
        if is_transposed { size.cell(column, row) } else { size.cell(row, column) }
    });
    let others = layout.samurai().into_iter().flat_map(Samurai::other_givens);
    let others = others.flat_map(|grid| grid.cells().map(|cell| grid[cell]));
    let digits =
        cells.clone().map(|cell| givens[cell]).chain(others).map(|digit| digit.map(|it| it.get()));
    // Sums leave no freedom to rename the digits.
    let mut form = if layout.has(Rule::Killer) {
        digits.map(Option::unwrap_or_default).collect()
    } else {
        numbered(digits)
    };
    if !layout.is_classic() {
        let index = |cell: Cell| size.index(cell) as u8;
        form.extend(numbered(cells.clone().map(|cell| Some(layout.regions().of(cell) as u8))));
        form.extend(numbered(
            cells.clone().map(|cell| Some(index(layout.cage_of(cell)?.cells[0]))),
        ));
        form.extend(cells.map(|cell| layout.cage_of(cell).map_or(0, |cage| cage.sum)));
        form.extend([Rule::Diagonal, Rule::Windoku].map(|rule| u8::from(layout.has(rule))));
        form.extend(layout.samurai().map(|samurai| samurai.place() as u8));
    }
    form.into()
}

/// Numbers names as they first appear, from 1.
fn numbered(names: impl Iterator<Item = Option<u8>>) -> Vec<u8> {
    let (mut numbers, mut count) = ([None; 256], 0_u8);
    let mut number = |name: u8| {
        *numbers[usize::from(name)].get_or_insert_with(|| {
            count = count.wrapping_add(1);
            count
        })
    };
    names.map(|name| name.map_or(0, &mut number)).collect()
}
