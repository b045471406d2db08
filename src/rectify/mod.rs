//! A lattice and pixels to a flat grid, whose cells are views of it.

mod view;
mod warp;

use image::RgbImage;
use ndarray::{Array2, Array3, ArrayView3, Axis, CowArray, Ix3, Zip, s};

pub use view::{CLOSE, View};

use crate::locate::{Lattice, Turn};
use crate::puzzle::Size;
use warp::Scale;

/// A crop's side in pixels.
pub const SIDE: usize = 32;
/// A crop reaches about a tenth of a cell past each side, to keep strokes that cross a line.
const PITCH: usize = 27;
const SCALE: Scale = Scale { pitch: PITCH, margin: SIDE - PITCH, share: 1.0 };
/// A small grid may keep the type of a 9×9 one, which then takes up little of each cell.
const ENLARGED: Scale = Scale { share: 0.56, ..SCALE };
/// Part of a digit looks like another digit, so the picture must show all of a cell's middle:
/// everything further in from its corners than this share of the diagonal.
const MIDDLE: f32 = 0.33;

/// One cell and its margin, by channel, row and column: `SIDE` × `SIDE` levels from 0 to 255, in
/// grey or in red, green and blue.
pub type Crop<'a> = ArrayView3<'a, f32>;

/// A grid warped flat.
#[derive(Clone)]
pub struct FlatGrid {
    lattice: Lattice,
    scale: Scale,
    /// By channel, row and column.
    pixels: Array3<f32>,
    is_in_picture: Array2<bool>,
}

impl FlatGrid {
    /// In pixels.
    pub fn side(size: Size) -> usize {
        SCALE.side(size.side())
    }

    pub fn grey(view: View, lattice: Lattice) -> Self {
        Self::at_scale(view, lattice, SCALE)
    }

    /// Showing only the middle of each cell.
    pub fn enlarged(view: View, lattice: Lattice) -> Self {
        Self::at_scale(view, lattice, ENLARGED)
    }

    /// At the same scale, through another lattice or in another picture.
    pub fn refitted(&self, view: View, lattice: Lattice) -> Self {
        Self::at_scale(view, lattice, self.scale)
    }

    fn at_scale(view: View, lattice: Lattice, scale: Scale) -> Self {
        let plane = view.pyramid.plane_for(lattice.pitch());
        let is_in_picture = Array2::from_shape_fn([lattice.size(); 2], |(row, column)| {
            let quad = lattice.cell(row, column);
            (0..4)
                .all(|corner| plane.contains(quad[corner].towards(quad[(corner + 2) % 4], MIDDLE)))
        });
        Self { pixels: view.grey(&lattice, scale), lattice, scale, is_in_picture }
    }

    /// The same grey grid in colour.
    pub fn in_colour(&self, view: View) -> Self {
        self.with_pixels(view.colour(&self.lattice, self.scale, || self.pixels.view().into()))
    }

    pub fn in_grey(&self) -> Self {
        self.with_pixels(grey_levels(self.pixels.view()).into_owned())
    }

    /// Part of the way to an earlier view of the same grid, in the same channels.
    pub fn blended(&self, earlier: &Self, share: f32) -> Self {
        self.with_pixels(&self.pixels * (1.0 - share) + &earlier.pixels * share)
    }

    /// Renumbered and turned so that cells which looked turned look upright.
    pub fn undo(&self, turn: Turn) -> Self {
        let mut pixels = self.pixels.view();
        let mut is_in_picture = self.is_in_picture.view().insert_axis(Axis(0));
        undo(&mut pixels, turn);
        undo(&mut is_in_picture, turn);
        Self {
            lattice: self.lattice.undo(turn),
            scale: self.scale,
            pixels: pixels.as_standard_layout().into_owned(),
            is_in_picture: is_in_picture.remove_axis(Axis(0)).to_owned(),
        }
    }

    pub fn size(&self) -> Size {
        Size::new(self.lattice.size()).expect("lattices come in the sizes of grids")
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// By channel, row and column.
    pub fn pixels(&self) -> ArrayView3<'_, f32> {
        self.pixels.view()
    }

    /// By row and column. `None` for a cell that the picture's edge cuts off.
    pub fn crops(&self) -> Array2<Option<Crop<'_>>> {
        Array2::from_shape_fn(self.is_in_picture.dim(), |(row, column)| {
            let (top, left) = (row * PITCH, column * PITCH);
            self.is_in_picture[(row, column)]
                .then(|| self.pixels.slice(s![.., top..top + SIDE, left..left + SIDE]))
        })
    }

    fn with_pixels(&self, pixels: Array3<f32>) -> Self {
        let (lattice, is_in_picture) = (self.lattice.clone(), self.is_in_picture.clone());
        Self { lattice, scale: self.scale, pixels, is_in_picture }
    }
}

/// As one channel. With JPEG's weights, as for a whole picture.
pub fn grey_levels(pixels: ArrayView3<f32>) -> CowArray<f32, Ix3> {
    if pixels.len_of(Axis(0)) == 1 {
        return pixels.into();
    }
    let [red, green, blue] = [0, 1, 2].map(|index| pixels.slice(s![index..=index, .., ..]));
    Zip::from(red)
        .and(green)
        .and(blue)
        .map_collect(|r, g, b| r * 0.299 + g * 0.587 + b * 0.114)
        .into()
}

/// The grid for people to look at: with no margin, at `pitch` pixels a cell.
pub fn straighten(picture: &RgbImage, lattice: &Lattice, pitch: usize) -> RgbImage {
    let reduction = (lattice.pitch() / pitch as f32).round() as u32;
    let reduction = reduction.min(picture.width()).min(picture.height()).max(1) as usize;
    let flat = warp::colour(picture, lattice, reduction, Scale { pitch, margin: 0, share: 1.0 });
    imageproc::map::map_subpixels(&flat, |level| level.round() as u8)
}

/// What [`Lattice::undo`] does to crossings.
fn undo<T>(planes: &mut ArrayView3<T>, turn: Turn) {
    for _ in 0..turn.0 % 4 {
        planes.swap_axes(1, 2);
        planes.invert_axis(Axis(1));
    }
    if turn.0 >= Turn::MIRROR.0 {
        planes.invert_axis(Axis(2));
    }
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, Luma};

    use super::*;
    use crate::Picture;
    use crate::locate::{Point, Pyramid};

    fn level(Point { x, y }: Point) -> f32 {
        128.0 + 60.0 * (x / 17.0).sin() + 60.0 * (y / 23.0).cos()
    }

    fn with_view(test: impl Fn(View)) {
        let middle = |x, y| Point::new(x as f32 + 0.5, y as f32 + 0.5);
        let grey = GrayImage::from_fn(700, 700, |x, y| Luma([level(middle(x, y)).round() as u8]));
        let picture = Picture::from(grey);
        test(View { picture: &picture, pyramid: &Pyramid::new(picture.grey()) });
    }

    fn bent(size: usize, pitch: f32) -> Lattice {
        Lattice::from_fn(size, |row, column| {
            let (x, y) = (column as f32, row as f32);
            Point::new(60.0 + pitch * x - 4.0 * y, 30.0 + pitch * y + 9.0 * (x / 2.0).sin())
        })
    }

    fn assert_alike(a: &FlatGrid, b: &FlatGrid) {
        let difference = (&a.pixels - &b.pixels).fold(0.0_f32, |most, d| most.max(d.abs()));
        assert!(difference < 1.0, "{difference}");
        assert_eq!(a.is_in_picture, b.is_in_picture);
    }

    #[test]
    fn a_crop_shows_its_cell_of_a_bent_grid_of_any_size() {
        with_view(|view| {
            for lattice in [bent(9, 30.0), bent(6, 100.0)] {
                let flat = FlatGrid::grey(view, lattice.clone());
                let in_cells = |pixel: usize| (pixel as f32 - 2.0) / 27.0;
                for ((_, y, x), &shown) in flat.crops()[(2, 4)].unwrap().indexed_iter() {
                    let place = Point::new(4.0 + in_cells(x), 2.0 + in_cells(y));
                    let expected = level(lattice.at(place));
                    assert!((shown - expected).abs() < 2.0, "{shown} against {expected}");
                }
            }
        });
    }

    #[test]
    fn colour_and_grey_line_up() {
        with_view(|view| {
            let flat = FlatGrid::grey(view, bent(6, 100.0));
            assert_alike(&flat.in_colour(view).in_grey(), &flat);
        });
    }

    #[test]
    fn turning_the_flat_grid_is_the_same_as_warping_it_again() {
        with_view(|view| {
            let lattice = bent(9, 78.0);
            let flat = FlatGrid::grey(view, lattice.clone());
            assert!(flat.crops()[(8, 8)].is_none() && flat.crops()[(0, 0)].is_some());
            for turn in (0..Turn::COUNT).map(Turn) {
                assert_alike(&flat.undo(turn), &FlatGrid::grey(view, lattice.undo(turn)));
            }
        });
    }
}
