//! A lattice and pixels to a flat grid, whose cells are views of it.

mod warp;

use image::{Pixel, RgbImage};
use imageproc::definitions::Image;
use ndarray::{Array2, Array3, ArrayView3, Axis, CowArray, Ix3, Zip, s};

use crate::input::Chroma;
use crate::locate::{Lattice, Point, Pyramid, Turn};
use warp::Scale;

/// A crop's side in pixels.
pub const SIDE: usize = 32;
/// A crop reaches about a tenth of a cell past each side, to keep strokes that cross a line.
const PITCH: usize = 27;
const SCALE: Scale = Scale { pitch: PITCH, margin: SIDE - PITCH };
/// Part of a digit looks like another digit, so the picture must show all of a cell's middle:
/// everything further in from its corners than this share of the diagonal.
const MIDDLE: f32 = 0.33;
/// The scales of the layout model's inputs: a cell's side in a sheet, and a corner's in pixels.
const SHEET_PITCH: usize = 32;
const CORNER_SIDE: usize = 64;
/// Where a corner and an enlarged crop begin and end, in cells.
const CORNER_SPAN: [f32; 2] = [-0.05, 0.67];
const ENLARGED_SPAN: [f32; 2] = [0.22, 0.78];
/// What JPEG's two chroma planes add to grey, for red, green and blue.
const CHROMA_TO_RGB: [[f32; 2]; 3] = [[0.0, 1.402], [-0.344_136, -0.714_136], [1.772, 0.0]];

/// One cell and its margin, by channel, row and column: `SIDE` × `SIDE` levels from 0 to 255, in
/// grey or in red, green and blue.
pub type Crop<'a> = ArrayView3<'a, f32>;

/// A grid warped flat.
#[derive(Clone)]
pub struct FlatGrid {
    lattice: Lattice,
    /// By channel, row and column.
    pixels: Array3<f32>,
    is_in_picture: Array2<bool>,
}

impl FlatGrid {
    pub fn grey(pyramid: &Pyramid, lattice: Lattice) -> Self {
        let level = pyramid.level_for(lattice.pitch());
        let on_level = lattice.map(|at| at * 0.5_f32.powi(level as i32));
        let plane = pyramid.plane_for(lattice.pitch());
        let is_in_picture = Array2::from_shape_fn([lattice.size(); 2], |(row, column)| {
            let quad = lattice.cell(row, column);
            (0..4)
                .all(|corner| plane.contains(quad[corner].towards(quad[(corner + 2) % 4], MIDDLE)))
        });
        let pixels = by_channel(&warp::grey(pyramid.level(level), &on_level, 1, SCALE));
        Self { lattice, pixels, is_in_picture }
    }

    /// The same grid, from the colour picture of which `pyramid` is the grey.
    pub fn in_colour(&self, picture: &RgbImage, pyramid: &Pyramid) -> Self {
        let reduction = 1 << pyramid.level_for(self.lattice.pitch());
        self.with_pixels(by_channel(&warp::colour(picture, &self.lattice, reduction, SCALE)))
    }

    /// The same grey grid in colour, from the picture's chroma alone.
    pub fn with_chroma(&self, chroma: &Chroma, pyramid: &Pyramid) -> Self {
        let [across, down] = chroma.subsampling;
        let lattice = self.lattice.map(|at| Point::new(at.x / across as f32, at.y / down as f32));
        let reduction = ((1 << pyramid.level_for(self.lattice.pitch())) / across.max(down)).max(1);
        let [blue, red] = chroma
            .planes
            .each_ref()
            .map(|plane| by_channel(&warp::grey(plane, &lattice, reduction, SCALE)) - 128.0);
        let mut pixels = Array3::zeros((3, blue.dim().1, blue.dim().2));
        for (channel, [of_blue, of_red]) in
            pixels.axis_chunks_iter_mut(Axis(0), 1).zip(CHROMA_TO_RGB)
        {
            Zip::from(channel).and(&self.pixels).and(&blue).and(&red).for_each(|to, grey, b, r| {
                *to = (grey + of_blue * b + of_red * r).clamp(0.0, 255.0);
            });
        }
        self.with_pixels(pixels)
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
            pixels: pixels.as_standard_layout().into_owned(),
            is_in_picture: is_in_picture.remove_axis(Axis(0)).to_owned(),
        }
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
        Self { lattice: self.lattice.clone(), pixels, is_in_picture: self.is_in_picture.clone() }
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

/// The whole grid in colour with half a cell around it, for its lines and shading.
pub fn sheet(picture: &RgbImage, lattice: &Lattice) -> Array3<f32> {
    at_scale(picture, lattice, Scale { pitch: SHEET_PITCH, margin: SHEET_PITCH })
}

/// The top left of the cell at a row and column, enlarged and in colour, for a cage's sum.
pub fn corner(picture: &RgbImage, lattice: &Lattice, position: (usize, usize)) -> Array3<f32> {
    let square = part_of_cell(lattice, position, CORNER_SPAN);
    at_scale(picture, &square, Scale { pitch: CORNER_SIDE, margin: 0 })
}

/// A colour [`Crop`] of just the middle of that cell, for a digit that is small in it.
pub fn enlarged(picture: &RgbImage, lattice: &Lattice, position: (usize, usize)) -> Array3<f32> {
    at_scale(picture, &part_of_cell(lattice, position, ENLARGED_SPAN), SCALE)
}

fn part_of_cell(lattice: &Lattice, (row, column): (usize, usize), span: [f32; 2]) -> Lattice {
    Lattice::from_fn(1, |down, right| {
        lattice.at(Point::new(column as f32 + span[right], row as f32 + span[down]))
    })
}

/// From a picture that is reduced no further than to that scale.
fn at_scale(picture: &RgbImage, lattice: &Lattice, scale: Scale) -> Array3<f32> {
    let reduction = limited((lattice.pitch() / scale.pitch as f32).floor(), picture);
    by_channel(&warp::colour(picture, lattice, reduction, scale))
}

fn limited(reduction: f32, picture: &RgbImage) -> usize {
    (reduction as u32).min(picture.width()).min(picture.height()).max(1) as usize
}

/// The grid for people to look at: with no margin, at `pitch` pixels a cell.
pub fn straighten(picture: &RgbImage, lattice: &Lattice, pitch: usize) -> RgbImage {
    let reduction = limited((lattice.pitch() / pitch as f32).round(), picture);
    let flat = warp::colour(picture, lattice, reduction, Scale { pitch, margin: 0 });
    imageproc::map::map_subpixels(&flat, |level| level.round() as u8)
}

fn by_channel<P: Pixel<Subpixel = f32>>(square: &Image<P>) -> Array3<f32> {
    let (side, channels) = (square.width() as usize, usize::from(P::CHANNEL_COUNT));
    let mut pixels = Array3::zeros((channels, side, side));
    for (channel, mut plane) in pixels.outer_iter_mut().enumerate() {
        let levels = square.chunks_exact(channels).map(|pixel| pixel[channel]);
        plane.as_slice_mut().into_iter().flatten().zip(levels).for_each(|(to, from)| *to = from);
    }
    pixels
}

/// A crop as it is in the grid that [`FlatGrid::undo`] gives.
pub fn undone(mut crop: Crop, turn: Turn) -> Crop {
    undo(&mut crop, turn);
    crop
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
    use image::buffer::ConvertBuffer;
    use image::{GrayImage, Luma};

    use super::*;

    fn level(Point { x, y }: Point) -> f32 {
        128.0 + 60.0 * (x / 17.0).sin() + 60.0 * (y / 23.0).cos()
    }

    fn picture() -> GrayImage {
        let middle = |x, y| Point::new(x as f32 + 0.5, y as f32 + 0.5);
        GrayImage::from_fn(700, 700, |x, y| Luma([level(middle(x, y)).round() as u8]))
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
        let picture = picture();
        for lattice in [bent(9, 30.0), bent(6, 100.0)] {
            let flat = FlatGrid::grey(&Pyramid::new(&picture), lattice.clone());
            let in_cells = |pixel: usize| (pixel as f32 - 2.0) / 27.0;
            for ((_, y, x), &shown) in flat.crops()[(2, 4)].unwrap().indexed_iter() {
                let expected = level(lattice.at(Point::new(4.0 + in_cells(x), 2.0 + in_cells(y))));
                assert!((shown - expected).abs() < 2.0, "{shown} against {expected}");
            }
        }
    }

    #[test]
    fn colour_and_grey_line_up() {
        let (picture, lattice) = (picture(), bent(6, 100.0));
        let pyramid = Pyramid::new(&picture);
        let flat = FlatGrid::grey(&pyramid, lattice);
        assert_alike(&flat.in_colour(&picture.convert(), &pyramid).in_grey(), &flat);
    }

    #[test]
    fn turning_the_flat_grid_is_the_same_as_warping_it_again() {
        let (picture, lattice) = (picture(), bent(9, 78.0));
        let pyramid = Pyramid::new(&picture);
        let flat = FlatGrid::grey(&pyramid, lattice.clone());
        assert!(flat.crops()[(8, 8)].is_none() && flat.crops()[(0, 0)].is_some());
        for turn in (0..Turn::COUNT).map(Turn) {
            assert_alike(&flat.undo(turn), &FlatGrid::grey(&pyramid, lattice.undo(turn)));
        }
    }
}
