//! The one warp from a picture to a flat grid.

use image::{GrayImage, Luma, Pixel, Rgb, RgbImage};
use imageproc::definitions::Image;
use imageproc::geometric_transformations::{Border, Interpolation, warp_into_with};
use itertools::Itertools;

use crate::locate::{Lattice, Point};

/// The scale of a flat grid.
#[derive(Clone, Copy)]
pub struct Scale {
    /// Pixels to a cell.
    pub pitch: usize,
    /// Pixels beyond the grid's border, both sides together.
    pub margin: usize,
    /// Of each cell's side, about its middle, that is shown.
    pub share: f32,
}

impl Scale {
    /// In pixels, for so many cells.
    pub fn side(self, cells: usize) -> usize {
        cells * self.pitch + self.margin
    }
}

pub fn grey(
    picture: &GrayImage,
    lattice: &Lattice,
    reduction: usize,
    scale: Scale,
) -> Image<Luma<f32>> {
    warp(picture, lattice, reduction, scale)
}

pub fn colour(
    picture: &RgbImage,
    lattice: &Lattice,
    reduction: usize,
    scale: Scale,
) -> Image<Rgb<f32>> {
    warp(picture, lattice, reduction, scale)
}

/// Averages squares of `reduction` pixels first, so that the warp skips no thin line. It works in
/// floating point, since a dim picture has too few levels to round them again.
fn warp<P, Q>(picture: &Image<P>, lattice: &Lattice, reduction: usize, scale: Scale) -> Image<Q>
where
    P: Pixel<Subpixel = u8>,
    Q: Pixel<Subpixel = f32> + Send + Sync,
{
    let (part, origin) = reduced_part(picture, lattice, reduction, scale);
    // imageproc puts a pixel's middle, not its corner, at whole coordinates.
    let lattice =
        lattice.map(|at| (at - origin) * (reduction as f32).recip() - Point::new(0.5, 0.5));
    let side = scale.side(lattice.size());
    let sources = sources(&lattice, side, scale);
    let source = |x: f32, y: f32| {
        let Point { x, y } = sources[y as i32 as usize * side + x as i32 as usize];
        (x, y)
    };
    let mut flat = Image::new(side as u32, side as u32);
    warp_into_with(&part, source, Interpolation::Bilinear, Border::Replicate, &mut flat);
    flat
}

/// Where each pixel of the flat grid comes from, row by row.
fn sources(lattice: &Lattice, side: usize, Scale { pitch, margin, share }: Scale) -> Vec<Point> {
    let in_cells = |pixel: usize| (pixel as f32 + 0.5 - margin as f32 / 2.0) / pitch as f32;
    let column_of = |place: f32| (place as usize).min(lattice.size() - 1);
    let shown = |place: f32| place + (1.0 - share) * (column_of(place) as f32 + 0.5 - place);
    let places = (0..side).map(in_cells).map(shown).collect_vec();
    let spans = places.chunk_by(|&a, &b| column_of(a) == column_of(b)).collect_vec();
    let mut sources = Vec::with_capacity(side * side);
    for &y in &places {
        // Along a row of one cell, the lattice is a straight line.
        for span in &spans {
            let column = column_of(span[0]) as f32;
            let [left, right] = [column, column + 1.0].map(|x| lattice.at(Point::new(x, y)));
            sources.extend(span.iter().map(|x| left.towards(right, x - column)));
        }
    }
    sources
}

/// The part of the picture that holds the grid and its margin, and where that begins.
fn reduced_part<P, Q>(
    picture: &Image<P>,
    lattice: &Lattice,
    reduction: usize,
    scale: Scale,
) -> (Image<Q>, Point)
where
    P: Pixel<Subpixel = u8>,
    Q: Pixel<Subpixel = f32>,
{
    // Twice the margin, for a slanting or uneven lattice, and enough to interpolate.
    let reach = lattice.pitch() * scale.margin as f32 / scale.pitch as f32 + 2.0 * reduction as f32;
    let blocks = |axis: fn(&Point) -> f32, pixels: u32| {
        let (low, high) =
            lattice.points().iter().map(axis).minmax().into_option().unwrap_or_default();
        let last = (pixels as usize / reduction).saturating_sub(1);
        let block = |at: f32| (at as usize / reduction).min(last);
        block(low - reach)..block(high + reach) + 1
    };
    let (columns, rows) = (blocks(|at| at.x, picture.width()), blocks(|at| at.y, picture.height()));
    let channels = usize::from(P::CHANNEL_COUNT);
    let (stride, block_length) = (picture.width() as usize * channels, reduction * channels);
    let weight = (reduction as f32).powi(-2);

    let mut part = Image::<Q>::new(columns.len() as u32, rows.len() as u32);
    let mut sums = vec![0.0; columns.len() * block_length];
    let bands = picture.chunks((stride * reduction).max(1)).skip(rows.start);
    for (reduced, band) in part.chunks_mut(columns.len() * channels).zip(bands) {
        sums.fill(0.0);
        for row in band.chunks(stride) {
            let levels = &row[columns.start * block_length..];
            sums.iter_mut().zip(levels).for_each(|(sum, &level)| *sum += weight * f32::from(level));
        }
        if reduction == 1 {
            reduced.copy_from_slice(&sums);
            continue;
        }
        for (pixel, block) in reduced.chunks_mut(channels).zip(sums.chunks(block_length)) {
            for (channel, level) in pixel.iter_mut().enumerate() {
                *level = block[channel..].iter().step_by(channels).sum();
            }
        }
    }
    (part, Point::new(columns.start as f32, rows.start as f32) * reduction as f32)
}
