//! Picks the square of a mesh's cells that is a sudoku, if any is, and so measures its size.

use std::cell::LazyCell;

use itertools::{Itertools, iproduct};

use super::Lattice;
use super::edges::{Edges, Support};
use super::index::{Index, position};
use super::mesh::Mesh;

/// A break between two grids is looked for this far past a side, in cells.
const GUTTER: f32 = 0.45;
/// A grid of an unusual size is looked for in a mesh that has this share of its crossings.
const PLAIN_CROSSINGS: f32 = 0.75;
/// Text beside a grid can pass for this many more rows of it, but for the gutter before them.
const MAX_TEXT_ROWS: i32 = 2;
/// To the left, right, top and bottom.
const SIDES: [Index; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub struct Window {
    /// Its first crossing.
    pub corner: Index,
    /// Cells along a side.
    pub size: i32,
    /// Lines run on past two opposite sides, so it may straddle two grids.
    pub is_ambiguous: bool,
    /// The lines between its cells show, and not only those between its boxes.
    pub has_cells: bool,
}

/// The window that holds a grid other than the `known` ones.
pub fn find(mesh: &Mesh, known: &[Lattice]) -> Option<Window> {
    // Where lines are in doubt, a border may lie one crossing past the mesh.
    let ((low, high), margin) = (mesh.bounds(), i32::from(!mesh.is_regular()));
    let (low, high) = ((low.0 - margin, low.1 - margin), (high.0 + margin, high.1 + margin));
    let edges = LazyCell::new(|| {
        let rows = Edges::measure(mesh, (low, high), |index| index);
        (rows, Edges::measure(mesh, (low, high), |(column, row)| (row, column)))
    });
    let squares = |size: i32| {
        let square = |(column, row)| {
            let (rows, columns) = &*edges;
            let supports = [(rows, (column, row)), (columns, (row, column))]
                .map(|(edges, corner)| edges.support(corner, size as usize));
            Square { mesh, corner: (column, row), size, supports }
        };
        iproduct!(low.0..=high.0 - size, low.1..=high.1 - size).map(square).collect_vec()
    };
    let crossings = mesh.crossings().count() as f32;
    mesh.sought.sizes().find_map(|size| {
        if size == mesh.sought.usual() {
            likeliest(&squares(size), known)
        } else if crossings >= PLAIN_CROSSINGS * (size + 1).pow(2) as f32 {
            plain(&squares(size), known)
        } else {
            None
        }
    })
}

/// The best of the squares, even if some of its lines are covered or run on.
fn likeliest(squares: &[Square], known: &[Lattice]) -> Option<Window> {
    let best = squares.iter().max_by(|a, b| a.score().total_cmp(&b.score()))?;
    let [rows, columns] = &best.supports;
    // Where grids touch, windows that lie whole boxes apart score alike. Where the lines end tells.
    let is_in_step = |(column, row): Index| {
        (column - best.corner.0) % columns.box_side as i32 == 0
            && (row - best.corner.1) % rows.box_side as i32 == 0
    };
    let rivals = squares.iter().filter(|square| {
        is_in_step(square.corner) && square.supports.iter().all(|support| support.fits)
    });
    let ranked = rivals.filter_map(|square| {
        let open = square.open_sides(known).filter(|_| !square.is_stretched())?;
        let rank = (open.iter().filter(|&&open| open).count(), square.distance_from_seed());
        Some((rank, square.window(open[0] && open[1] || open[2] && open[3])))
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, window)| window)
}

/// The best of the squares whose lines all show, and end on every side.
fn plain(squares: &[Square], known: &[Lattice]) -> Option<Window> {
    let whole = squares.iter().filter(|square| square.is_whole() && !square.is_any_of(known));
    Some(whole.max_by(|a, b| a.score().total_cmp(&b.score()))?.window(false))
}

/// A place where a window could be.
struct Square<'a> {
    mesh: &'a Mesh<'a>,
    corner: Index,
    size: i32,
    /// Of its rows, and of its columns.
    supports: [Support; 2],
}

impl Square<'_> {
    fn score(&self) -> f32 {
        self.supports[0].score + self.supports[1].score
    }

    fn distance_from_seed(&self) -> u32 {
        let middle = position(self.corner) + position((self.size, self.size)) * 0.5;
        (middle - position(self.mesh.span) * 0.5).squared() as u32
    }

    fn window(&self, is_ambiguous: bool) -> Window {
        let has_cells = self.supports.iter().all(|support| support.has_cells);
        Window { corner: self.corner, size: self.size, is_ambiguous, has_cells }
    }

    fn is_whole(&self) -> bool {
        let has_ended = |side: usize| self.supports[side / 2].has_ended[side % 2];
        self.supports.iter().all(|support| support.is_plain)
            && (0..4).all(|side| has_ended(side) || self.has_gutter(SIDES[side], 0))
            && !iproduct!(SIDES, 1..=MAX_TEXT_ROWS)
                .any(|(side, depth)| self.has_gutter(side, depth))
    }

    /// Whether it is a smaller grid with a row and a column of the text beside that.
    fn is_stretched(&self) -> bool {
        let has_gutter = |sides: &[Index]| sides.iter().any(|&side| self.has_gutter(side, 1));
        self.supports.iter().all(|support| support.has_cells) && SIDES.chunks(2).all(has_gutter)
    }

    /// Whether lines run on past each side, other than into a known grid. `None` if this is part
    /// of something larger, or of a known grid.
    fn open_sides(&self, known: &[Lattice]) -> Option<[bool; 4]> {
        let open = [0, 1, 2, 3].map(|side| {
            self.supports[side / 2].runs_on[side % 2]
                && !self.meets(SIDES[side], known)
                && !self.has_gutter(SIDES[side], 0)
                && self.has_line_beyond(SIDES[side])
        });
        let has_clear_boxes = self.supports.iter().all(|support| support.has_clear_boxes);
        let allowed = if has_clear_boxes { 2 } else { 0 };
        (open.iter().filter(|&&open| open).count() <= allowed && !self.is_any_of(known))
            .then_some(open)
    }

    fn is_any_of(&self, known: &[Lattice]) -> bool {
        let (left, top) = self.corner;
        let crossing = |row, column| self.mesh.at((left + column as i32, top + row as i32));
        !known.is_empty() && Lattice::from_fn(self.size as usize, crossing).overlaps_any(known)
    }

    /// The edge by which a line would leave, if a side lay `depth` cells further in.
    fn exit(&self, outward: Index, line: i32, depth: i32) -> (Index, Index) {
        let side = |step: i32| self.size * i32::from(step > 0) - depth * step;
        let place = |step: i32| if step == 0 { line } else { side(step) };
        let from = (self.corner.0 + place(outward.0), self.corner.1 + place(outward.1));
        (from, (from.0 + outward.0, from.1 + outward.1))
    }

    /// Whether a known grid lies just past a side.
    fn meets(&self, outward: Index, known: &[Lattice]) -> bool {
        let beyond = self.mesh.at(self.exit(outward, self.size / 2, 0).1);
        known.iter().any(|lattice| beyond.is_inside(&lattice.corners()))
    }

    /// Whether the lines that leave by a side are crossed again, as those of ruled paper are not.
    fn has_line_beyond(&self, outward: Index) -> bool {
        let (floor, end) = (self.mesh.strength.floor(), |line| self.exit(outward, line, 0).1);
        let shows = |&line: &i32| self.mesh.edge(end(line), end(line + 1)) >= Some(floor);
        4 * (0..self.size).filter(shows).count() >= self.size as usize
    }

    /// Whether three lines in four break just past a side, so that those beyond are a neighbour's.
    fn has_gutter(&self, outward: Index, depth: i32) -> bool {
        let floor = self.mesh.strength.floor();
        let is_unbroken = |&line: &i32| {
            let (from, to) = self.exit(outward, line, depth);
            self.mesh.start_of_edge(from, to, GUTTER).is_none_or(|contrast| contrast >= floor)
        };
        (1..self.size).filter(is_unbroken).nth((self.size as usize - 1) / 4).is_none()
    }
}
