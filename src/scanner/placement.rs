//! Where a grid lies in its picture.

use image::RgbImage;

use crate::input::Picture;
use crate::locate::{Lattice, Point};
use crate::puzzle::{Cell, Size};
use crate::rectify::straighten;

/// No picture is this many pixels across, and beyond it `f32` is too coarse to fit a lattice.
const MAX_COORDINATE: f32 = 1e6;
/// It bounds the memory of a straightened grid, at about 120 MB for nine cells a side.
const MAX_PIXELS_PER_CELL: u32 = 256;

/// Where a grid lies in its picture, following the bend of the page.
///
/// Positions are x and y in pixels, after EXIF rotation.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement(pub(crate) Lattice);

impl Placement {
    /// A flat 9×9 grid with these outer corners, at r1c1, r1c9, r9c9 and r9c1. `None` unless
    /// they go round a convex quadrilateral with a pixel or more to a cell.
    pub fn from_corners(corners: [[f32; 2]; 4]) -> Option<Self> {
        Self::of_size(corners, Size::CLASSIC)
    }

    /// The same for any size.
    pub fn of_size(corners: [[f32; 2]; 4], size: Size) -> Option<Self> {
        let is_near = corners.as_flattened().iter().all(|value| value.abs() < MAX_COORDINATE);
        let lattice = Lattice::from_corners(corners, size.side())?;
        (is_near && lattice.pitch() >= 1.0).then_some(Self(lattice))
    }

    /// From a lattice in the picture's pixels as they are stored.
    pub(crate) fn of(stored: &Lattice, picture: &Picture) -> Self {
        Self(stored.map(|at| picture.displayed(at.x, at.y).into()))
    }

    /// The inverse of `of`.
    pub(crate) fn stored(&self, picture: &Picture) -> Lattice {
        self.0.map(|at| picture.stored(at.x, at.y).into())
    }

    /// The cells along each side.
    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// The outer corners: the first row's left and right, then the last row's right and left.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        self.0.corners().map(|corner| [corner.x, corner.y])
    }

    /// A typical cell's side, in pixels.
    pub fn cell_side(&self) -> f32 {
        self.0.pitch()
    }

    /// Whether the picture shows the grid as in a mirror.
    pub fn is_mirrored(&self) -> bool {
        self.0.is_mirrored()
    }

    /// The position of a place given in cells from the grid's first corner, so that the middle of
    /// r1c2 is `point(1.5, 0.5)`.
    pub fn point(&self, column: f32, row: f32) -> [f32; 2] {
        let Point { x, y } = self.0.at(Point::new(column, row));
        [x, y]
    }

    /// A cell's corners, in the order of [`corners`](Self::corners).
    pub fn outline(&self, cell: Cell) -> [[f32; 2]; 4] {
        let (right, bottom) = (f32::from(cell.column()), f32::from(cell.row()));
        let (left, top) = (right - 1.0, bottom - 1.0);
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| self.point(x, y))
    }

    /// The cell under a position.
    pub fn cell_at(&self, [x, y]: [f32; 2]) -> Option<Cell> {
        let quad = |cell| self.outline(cell).map(|[x, y]| Point::new(x, y));
        Size::new(self.size())?.cells().find(|&cell| Point::new(x, y).is_inside(&quad(cell)))
    }

    /// The grid cut out of its picture, flat and upright, at 1 to 256 pixels a cell.
    pub fn straighten(&self, picture: &Picture, pixels_per_cell: u32) -> RgbImage {
        let pitch = pixels_per_cell.clamp(1, MAX_PIXELS_PER_CELL);
        straighten(picture.colour(), &self.stored(picture), pitch as usize)
    }
}
