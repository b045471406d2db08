//! The crossings of a grid's lines.

use imageproc::geometric_transformations::Projection;
use itertools::iproduct;

use super::Point;
use super::geometry::{is_convex, side_of};

/// How far a cell may be from a parallelogram, on average and in cells. A lattice that has
/// caught on text or on strokes zigzags by more.
const MAX_TWIST: f32 = 0.1;
/// A cell with less than this share of the usual area is folded over, or nearly.
const MIN_CELL_AREA: f32 = 0.1;
/// Fits whose corners are nearer than this, in cells, cannot be a whole row apart.
const SAME_CORNER: f32 = 0.7;

/// Where each crossing of a grid lies in the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    size: usize,
    /// `size + 1` rows of `size + 1`.
    points: Vec<Point>,
}

/// How a grid appears: mirrored left to right if 4 or more, then turned clockwise by quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub usize);

impl Turn {
    pub const NONE: Self = Self(0);
    pub const MIRROR: Self = Self(4);
    pub const COUNT: usize = 8;
}

impl Lattice {
    /// A lattice of `size` cells a side, from the crossing at each row and column.
    pub fn from_fn(size: usize, mut crossing: impl FnMut(usize, usize) -> Point) -> Self {
        let points = iproduct!(0..=size, 0..=size).map(|(row, column)| crossing(row, column));
        Self { size, points: points.collect() }
    }

    /// The lattice of a flat page. `None` unless the corners run round a convex quadrilateral.
    pub fn from_corners(corners: [[f32; 2]; 4], size: usize) -> Option<Self> {
        let corners = corners.map(<(f32, f32)>::from);
        if !is_convex(&corners.map(Point::from)) {
            return None;
        }
        let side = size as f32;
        let square = [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)];
        let projection = Projection::from_control_points(square, corners)?;
        Some(Self::from_fn(size, |row, column| (projection * (column as f32, row as f32)).into()))
    }

    /// Cells along a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Rows and columns count from 0 to [`size`](Self::size), inclusive.
    pub fn crossing(&self, row: usize, column: usize) -> Point {
        self.points[row * (self.size + 1) + column]
    }

    /// One cell's step across and one down, at a crossing.
    pub(super) fn axes(&self, row: usize, column: usize) -> [Point; 2] {
        let around = |line: usize| (line.saturating_sub(1), self.size.min(line + 1));
        let ((left, right), (above, below)) = (around(column), around(row));
        let across = self.crossing(row, right) - self.crossing(row, left);
        let down = self.crossing(below, column) - self.crossing(above, column);
        [across * ((right - left) as f32).recip(), down * ((below - above) as f32).recip()]
    }

    /// Every crossing, row by row.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The pixel position of a place given in cells from the first corner.
    #[inline]
    pub fn at(&self, place: Point) -> Point {
        let [column, row] = [place.x, place.y].map(|cells| (cells as usize).min(self.size - 1));
        let across = |row| {
            let (left, right) = (self.crossing(row, column), self.crossing(row, column + 1));
            left.towards(right, place.x - column as f32)
        };
        across(row).towards(across(row + 1), place.y - row as f32)
    }

    /// A cell's corners, starting at its top left and going along its top. Counted from 0.
    pub fn cell(&self, row: usize, column: usize) -> [Point; 4] {
        [(0, 0), (0, 1), (1, 1), (1, 0)]
            .map(|(down, right)| self.crossing(row + down, column + right))
    }

    /// Every cell's corners, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = [Point; 4]> {
        iproduct!(0..self.size, 0..self.size).map(|(row, column)| self.cell(row, column))
    }

    /// The middle of every cell, row by row.
    pub(super) fn middles(&self) -> impl Iterator<Item = Point> {
        self.cells().map(|[first, _, third, _]| first.towards(third, 0.5))
    }

    pub fn corners(&self) -> [Point; 4] {
        let last = self.size;
        [(0, 0), (0, last), (last, last), (last, 0)].map(|(row, column)| self.crossing(row, column))
    }

    pub fn centre(&self) -> Point {
        self.at(Point::new(0.5, 0.5) * self.size as f32)
    }

    /// A typical cell's side.
    pub fn pitch(&self) -> f32 {
        side_of(&self.corners()) / self.size as f32
    }

    pub fn is_mirrored(&self) -> bool {
        let [first, second, _, fourth] = self.corners();
        (second - first).cross(fourth - first) < 0.0
    }

    /// Whether it could lie on a page: no cell is folded over, and cells are near parallelograms.
    pub(super) fn is_smooth(&self) -> bool {
        let pitch = self.pitch();
        let twist: f32 = self.cells().map(|[a, b, c, d]| ((a + c) - (b + d)).length()).sum();
        let mut areas = self.cells().map(|[a, b, c, d]| (c - a).cross(d - b) / 2.0);
        twist < MAX_TWIST * pitch * self.size.pow(2) as f32
            && areas.all(|area| area > MIN_CELL_AREA * pitch * pitch)
    }

    /// Whether they share more cells than two grids of a samurai do.
    pub fn overlaps(&self, other: &Self) -> bool {
        let lies_in = |inner: &Self, outer: [Point; 4]| {
            inner.middles().filter(|middle| middle.is_inside(&outer)).count() > inner.size
        };
        let reach = |lattice: &Self| lattice.pitch() * lattice.size as f32;
        (self.centre() - other.centre()).length() < reach(self) + reach(other)
            && (lies_in(self, other.corners()) || lies_in(other, self.corners()))
    }

    pub(super) fn overlaps_any(&self, others: &[Self]) -> bool {
        others.iter().any(|other| self.overlaps(other))
    }

    /// Whether both are fits of the same cells, however numbered.
    pub fn coincides(&self, other: &Self) -> bool {
        let (ours, limit) = (self.corners(), SAME_CORNER * self.pitch());
        let theirs = other.corners();
        self.size == other.size
            && ours
                .iter()
                .all(|&corner| theirs.iter().any(|&near| (corner - near).length() < limit))
    }

    pub fn map(&self, change: impl FnMut(Point) -> Point) -> Self {
        Self { size: self.size, points: self.points.iter().copied().map(change).collect() }
    }

    /// Part of the way to another lattice of the same size.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self::from_fn(self.size, |row, column| {
            self.crossing(row, column).towards(other.crossing(row, column), share)
        })
    }

    /// The same crossings, renumbered so that cells which looked turned look upright.
    pub fn undo(&self, turn: Turn) -> Self {
        let last = self.size;
        Self::from_fn(last, |row, column| {
            let start = (row, if turn.0 >= Turn::MIRROR.0 { last - column } else { column });
            let (row, column) =
                (0..turn.0 % 4).fold(start, |(row, column), _| (column, last - row));
            self.crossing(row, column)
        })
    }

    /// The numbering whose corners lie nearest to the given ones.
    pub fn aligned_with(&self, corners: &[Point; 4]) -> Self {
        let distance = |lattice: &Self| -> f32 {
            lattice.corners().iter().zip(corners).map(|(&a, &b)| (a - b).length()).sum()
        };
        let turned = (0..Turn::COUNT).map(|turn| self.undo(Turn(turn)));
        turned.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_else(|| self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: [[f32; 2]; 4] = [[10.0, 20.0], [200.0, 30.0], [190.0, 240.0], [25.0, 210.0]];

    #[test]
    fn every_numbering_of_any_size_is_the_same_grid() {
        for size in [4, 6, 9, 16] {
            let lattice = Lattice::from_corners(CORNERS, size).unwrap();
            assert_eq!(lattice.points().len(), (size + 1).pow(2));
            assert!((lattice.cell(size - 1, 0)[3] - Point::new(25.0, 210.0)).length() < 0.01);
            for turn in 0..Turn::COUNT {
                let turned = lattice.undo(Turn(turn));
                assert_eq!(turned.is_mirrored(), turn >= 4);
                assert!(turned.coincides(&lattice));
                assert_eq!(turned.aligned_with(&lattice.corners()), lattice);
            }
        }
    }

    #[test]
    fn corners_must_run_round_a_convex_quadrilateral() {
        let [a, b, c, d] = CORNERS;
        assert!(Lattice::from_corners([a, d, c, b], 9).unwrap().is_mirrored());
        for corners in [[a, c, b, d], [a, a, c, d], [a, b, [40.0; 2], d], [a, b, c, [f32::NAN; 2]]]
        {
            assert_eq!(Lattice::from_corners(corners, 9), None, "{corners:?}");
        }
    }
}
