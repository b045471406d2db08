//! The 100 crossings of a grid.

use std::array::from_fn;

use imageproc::geometric_transformations::Projection;

use super::Point;
use super::geometry::side_of;

/// How far a cell may be from a parallelogram, on average and in cells. A lattice that has
/// caught on text or on strokes zigzags by more.
const MAX_TWIST: f32 = 0.1;

/// Where each crossing of a grid lies in the picture, by row and then column.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice([[Point; 10]; 10]);

/// How a grid appears: mirrored left to right if 4 or more, then turned clockwise by quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(pub usize);

impl Turn {
    pub const NONE: Self = Self(0);
    pub const COUNT: usize = 8;
}

/// The middle of each cell, in cells, row by row.
pub fn middles() -> impl Iterator<Item = Point> {
    (0..81).map(|index| Point::new((index % 9) as f32 + 0.5, (index / 9) as f32 + 0.5))
}

impl Lattice {
    pub fn new(crossings: [[Point; 10]; 10]) -> Self {
        Self(crossings)
    }

    pub fn crossings(&self) -> &[[Point; 10]; 10] {
        &self.0
    }

    /// The pixel position of a place given in cells from the first corner.
    pub fn at(&self, place: Point) -> Point {
        let (column, row) = ((place.x as usize).min(8), (place.y as usize).min(8));
        let across =
            |line: &[Point; 10]| line[column].towards(line[column + 1], place.x - column as f32);
        across(&self.0[row]).towards(across(&self.0[row + 1]), place.y - row as f32)
    }

    /// A cell's corners, starting at its top left and going along its top.
    pub fn cell(&self, index: usize) -> [Point; 4] {
        let (row, column) = (index / 9, index % 9);
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| self.0[row + down][column + right])
    }

    pub fn corners(&self) -> [Point; 4] {
        [self.0[0][0], self.0[0][9], self.0[9][9], self.0[9][0]]
    }

    pub fn centre(&self) -> Point {
        self.at(Point::new(4.5, 4.5))
    }

    /// A typical cell's side.
    pub fn pitch(&self) -> f32 {
        side_of(&self.corners()) / 9.0
    }

    pub fn is_mirrored(&self) -> bool {
        let [first, second, _, fourth] = self.corners();
        (second - first).cross(fourth - first) < 0.0
    }

    /// Whether it could lie on a page: no cell is folded over, and cells are near parallelograms.
    pub fn is_smooth(&self) -> bool {
        let (cells, pitch) = ((0..81).map(|index| self.cell(index)), self.pitch());
        let twist =
            cells.clone().map(|[a, b, c, d]| ((a + c) - (b + d)).length()).sum::<f32>() / 81.0;
        let mut areas = cells.map(|[a, b, c, d]| (c - a).cross(d - b) / 2.0);
        twist < MAX_TWIST * pitch && areas.all(|area| area > 0.1 * pitch * pitch)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.centre().is_inside(&other.corners()) || other.centre().is_inside(&self.corners())
    }

    /// Whether both are fits of the same cells, however numbered.
    pub fn coincides(&self, other: &Self) -> bool {
        let theirs = other.aligned_with(&self.corners()).corners();
        self.corners().iter().zip(theirs).all(|(&a, b)| (a - b).length() < 0.7 * self.pitch())
    }

    pub fn map(&self, mut change: impl FnMut(Point) -> Point) -> Self {
        Self(self.0.map(|line| line.map(&mut change)))
    }

    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self(from_fn(|row| {
            from_fn(|column| self.0[row][column].towards(other.0[row][column], share))
        }))
    }

    /// The lattice of a flat page with these outer corners.
    pub fn from_corners(corners: [[f32; 2]; 4]) -> Option<Self> {
        let square = [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)];
        let projection = Projection::from_control_points(square, corners.map(Into::into))?;
        let crossing = |row: usize, column: usize| projection * (column as f32, row as f32);
        Some(Self(from_fn(|row| from_fn(|column| crossing(row, column).into()))))
    }

    /// The same crossings, renumbered so that cells which looked turned look upright.
    pub fn undo(&self, turn: Turn) -> Self {
        Self(from_fn(|row| {
            from_fn(|column| {
                let start = (row, if turn.0 >= 4 { 9 - column } else { column });
                let (row, column) =
                    (0..turn.0 % 4).fold(start, |(row, column), _| (column, 9 - row));
                self.0[row][column]
            })
        }))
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
