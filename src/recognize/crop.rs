//! Cuts cells out of the picture, each through its own four corners.

use image::{Pixel, RgbImage};
use imageproc::definitions::Image;
use imageproc::geometric_transformations::{Border, Interpolation, warp_into_with};

use super::{Crop, SIDE};
use crate::locate::{Lattice, Point, Pyramid};

/// A crop reaches this far past each side of its cell, in cells, to keep strokes that cross.
const MARGIN: f32 = 0.1;
/// One pixel of a crop, in cells.
pub const PIXEL: f32 = (1.0 + 2.0 * MARGIN) / SIDE as f32;

/// Where in its cell, from 0 to 1, a crop's row or column lies.
pub fn place(pixel: usize) -> f32 {
    (pixel as f32 + 0.5) * PIXEL - MARGIN
}

/// The same as imageproc's warp, as a test holds, but along rows in fixed point, which takes a
/// fraction of the time.
pub fn cut(pyramid: &Pyramid, lattice: &Lattice, cell: usize) -> Crop {
    magnify(pyramid, lattice, cell, [0.0; 2], 1.0)
}

/// A crop centred `offset` cells from the cell's middle, and enlarged `zoom` times.
pub fn magnify(
    pyramid: &Pyramid,
    lattice: &Lattice,
    cell: usize,
    offset: [f32; 2],
    zoom: f32,
) -> Crop {
    let [a, b, c, d] = lattice.cell(cell / 9, cell % 9);
    let plane = pyramid.plane_for(lattice.pitch() / zoom);
    let place = |pixel: usize, axis: usize| 0.5 + offset[axis] + (place(pixel) - 0.5) / zoom;
    let rows: Vec<[f32; SIDE]> = (0..SIDE)
        .map(|row| {
            let (left, right) = (a.towards(d, place(row, 1)), b.towards(c, place(row, 1)));
            plane.run(left.towards(right, place(0, 0)), (right - left) * (PIXEL / zoom))
        })
        .collect();
    Crop::from(rows)
}

/// A cell's crop in each of red, green and blue.
pub fn cut_channels(colour: &RgbImage, lattice: &Lattice, cell: usize) -> [Crop; 3] {
    let [a, b, c, d] = lattice.cell(cell / 9, cell % 9);
    // Colour has no pyramid, so each pixel is the mean of several samples.
    let fineness = ((lattice.pitch() * PIXEL).ceil() as usize).clamp(2, 4);
    let place = |sample: usize| (sample as f32 + 0.5) * PIXEL / fineness as f32 - MARGIN;
    let mut crops = [(); 3].map(|()| Crop::zeros((SIDE, SIDE)));
    for row in 0..SIDE * fineness {
        let (left, right) = (a.towards(d, place(row)), b.towards(c, place(row)));
        for column in 0..SIDE * fineness {
            let at = left.towards(right, place(column));
            let (x, y) = (at.x as u32, at.y as u32);
            let pixel = colour[(x.min(colour.width() - 1), y.min(colour.height() - 1))];
            for (crop, level) in crops.iter_mut().zip(pixel.0) {
                crop[(row / fineness, column / fineness)] += f32::from(level);
            }
        }
    }
    crops.map(|crop| crop / (fineness * fineness) as f32)
}

/// The whole grid, flat and upright, at `pitch` pixels a cell.
pub fn straighten<P>(picture: &Image<P>, lattice: &Lattice, pitch: u32) -> Image<P>
where
    P: Pixel<Subpixel = u8> + Send + Sync + 'static,
{
    // Warp finely and then reduce, so that thin lines are not skipped.
    let fineness = ((lattice.pitch() / pitch as f32).round() as u32).clamp(1, 3);
    let fine_pitch = pitch * fineness;
    let source = |x: f32, y: f32| {
        let at = lattice.at(Point::new(x + 0.5, y + 0.5) * (fine_pitch as f32).recip());
        (at.x - 0.5, at.y - 0.5)
    };
    let mut flat = Image::new(9 * fine_pitch, 9 * fine_pitch);
    warp_into_with(picture, source, Interpolation::Bilinear, Border::Replicate, &mut flat);
    if fineness == 1 { flat } else { image::imageops::thumbnail(&flat, 9 * pitch, 9 * pitch) }
}

#[cfg(test)]
mod tests {
    use image::{GrayImage, Luma};
    use imageproc::geometric_transformations::{Projection, warp_into};

    use super::*;

    #[test]
    fn a_crop_agrees_with_imageprocs_warp() {
        let wave =
            |x: u32, y: u32| 128.0 + 60.0 * (x as f32 / 3.0).sin() + 60.0 * (y as f32 / 4.0).cos();
        let picture = GrayImage::from_fn(400, 400, |x, y| Luma([wave(x, y) as u8]));
        let at = |x: f32, y: f32| Point::new(60.0 + 30.0 * x - 4.0 * y, 30.0 + 5.0 * x + 32.0 * y);
        let lattice = Lattice::from_fn(9, |row, column| at(column as f32, row as f32));
        let ours = cut(&Pyramid::new(&picture), &lattice, 40);

        let corners = [(0, 0), (31, 0), (31, 31), (0, 31)];
        let from = corners
            .map(|(x, y)| at(4.0 + place(x), 4.0 + place(y)))
            .map(|p| (p.x - 0.5, p.y - 0.5));
        let projection =
            Projection::from_control_points(from, corners.map(|(x, y)| (x as f32, y as f32)));
        let mut theirs = GrayImage::new(32, 32);
        warp_into(
            &picture,
            projection.unwrap(),
            Interpolation::Bilinear,
            Border::Constant(Luma([0])),
            &mut theirs,
        );
        for (ours, &theirs) in ours.iter().zip(theirs.iter()) {
            assert!((ours - f32::from(theirs)).abs() <= 2.5, "{ours} against {theirs}");
        }
    }
}
