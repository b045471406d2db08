//! The lines of a layout, for whatever draws one.

use itertools::{Itertools, iproduct};
use serde::Serialize;

use crate::puzzle::{Cell, Layout, Rule, UnitKind};

/// Two ends, each as x and y in cells from the grid's top left. It is about a cell long, so that it
/// can follow a bent page.
pub type Segment = [[f32; 2]; 2];

/// How far inside its cells a cage's line runs.
pub const CAGE_INSET: f32 = 0.1;

/// The steps right and down to the cells above, right of, below and left of a cell.
const SIDES: [(i8, i8); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// What to draw of a layout, besides the thin lines between all cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Lines {
    /// The borders of the boxes or jigsaw pieces, and the grid's frame.
    pub borders: Vec<Segment>,
    /// The outline of each cage, [just inside](CAGE_INSET) it.
    pub cages: Vec<Segment>,
    /// The two diagonals, if that rule holds.
    pub diagonals: Vec<Segment>,
    /// The cells that they cross.
    pub on_diagonals: Vec<Cell>,
    /// The outlines of a windoku's windows.
    pub windows: Vec<Segment>,
    /// The cells in those windows.
    pub shaded: Vec<Cell>,
}

/// The same for one cell, for a board that is made of cells, such as a table or text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellLines {
    /// Whether another region, or the outside, lies above, right of, below and left of it.
    pub borders: [bool; 4],
    /// The same for cages. The cells that are in none count as one.
    pub cages: [bool; 4],
    /// Whether the diagonal from the top left crosses it, and the one from the top right.
    pub diagonals: [bool; 2],
    /// Whether it lies in a window.
    pub is_shaded: bool,
}

/// The lines of a layout.
pub fn lines(layout: &Layout) -> Lines {
    let side = layout.size().side() as u8;
    let windows = cells_of(layout, Rule::Windoku, UnitKind::Window);
    let borders = layout.regions().cells().into_iter().flat_map(|region| outline(&region, 0.0));
    let steps = (0..side).filter(|_| layout.has(Rule::Diagonal));
    let diagonal = |(is_falling, step): (bool, u8)| {
        [step, step + 1].map(|y| [if is_falling { y } else { side - y }, y].map(f32::from))
    };
    Lines {
        borders: borders.unique_by(|ends| ends.map(|end| end.map(f32::to_bits))).collect(),
        cages: layout.cages().iter().flat_map(|cage| outline(&cage.cells, CAGE_INSET)).collect(),
        diagonals: iproduct!([true, false], steps).map(diagonal).collect(),
        on_diagonals: cells_of(layout, Rule::Diagonal, UnitKind::Diagonal),
        windows: outline(&windows, 0.0),
        shaded: windows,
    }
}

/// The lines at each cell, row by row.
pub fn cell_lines(layout: &Layout) -> Vec<CellLines> {
    let (size, windows) = (layout.size(), cells_of(layout, Rule::Windoku, UnitKind::Window));
    let at = |cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        let around = SIDES.map(|(right, down)| {
            size.cell(row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        });
        let (region, cage) = (layout.regions().of(cell), layout.cage_of(cell));
        let is_on = [row == column, usize::from(row + column) == size.side() + 1];
        CellLines {
            borders: around.map(|other| other.is_none_or(|it| layout.regions().of(it) != region)),
            cages: around.map(|other| other.is_none_or(|it| layout.cage_of(it) != cage)),
            diagonals: is_on.map(|is_on| is_on && layout.has(Rule::Diagonal)),
            is_shaded: windows.contains(&cell),
        }
    };
    size.cells().map(at).collect()
}

fn cells_of(layout: &Layout, rule: Rule, kind: UnitKind) -> Vec<Cell> {
    let units = layout.has(rule).then(|| layout.units()).into_iter().flatten();
    units.filter(|(unit, _)| unit.kind() == kind).flat_map(|unit| unit.1).unique().collect()
}

/// The line around some cells, at a distance inside them.
fn outline(cells: &[Cell], inset: f32) -> Vec<Segment> {
    let places = cells.iter().map(|cell| (cell.column() as i8, cell.row() as i8)).collect_vec();
    let side = |(&(x, y), (out_x, out_y)): (&(i8, i8), (i8, i8))| {
        let holds = |right: i8, down: i8| places.contains(&(x + right, y + down));
        let end = |direction: i8| {
            let (along_x, along_y) = (direction * out_y.abs(), direction * out_x.abs());
            // The line stops short of an outer corner, and runs on past an inner one.
            let reach = match (holds(along_x, along_y), holds(along_x + out_x, along_y + out_y)) {
                (false, _) => 0.5 - inset,
                (true, false) => 0.5,
                (true, true) => 0.5 + inset,
            };
            let axis = |at: i8, out: i8, along: i8| {
                f32::from(at) - 0.5 + f32::from(out) * (0.5 - inset) + f32::from(along) * reach
            };
            [axis(x, out_x, along_x), axis(y, out_y, along_y)]
        };
        (!holds(out_x, out_y)).then(|| [end(-1), end(1)])
    };
    iproduct!(&places, SIDES).filter_map(side).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Cage;

    #[test]
    fn each_border_comes_once() {
        let layout = Layout::classic().clone().with_diagonals(true).with_windows(true).unwrap();
        let Lines { borders, diagonals, windows, shaded, .. } = lines(&layout);
        assert_eq!([borders.len(), diagonals.len(), windows.len(), shaded.len()], [72, 18, 48, 36]);
        assert!(
            borders.iter().all(|[from, to]| (0..2).any(|i| from[i] == to[i] && to[i] % 3.0 == 0.0))
        );
    }

    #[test]
    fn the_outline_of_a_bent_cage_is_closed() {
        let cells = ["r1c1", "r2c1", "r2c2"].map(|name| name.parse().unwrap());
        let layout = Layout::classic().clone().with_cages(vec![Cage::new(6, cells)]).unwrap();
        let ends = lines(&layout).cages.into_iter().flatten();
        let uses = ends.map(|end| end.map(|at| (at * 100.0).round() as i32)).counts();
        assert_eq!(uses.values().copied().collect_vec(), [2; 8]);
        assert_eq!(uses[&[90, 110]], 2, "the inner corner");
        assert_eq!(cell_lines(&layout)[9].cages, [false, false, true, true]);
    }
}
