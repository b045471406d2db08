//! Warps from a picture, at the scale that each network takes.

use image::Pixel;
use imageproc::definitions::Image;
use ndarray::{Array3, Axis, CowArray, Ix3, Zip};

use super::PITCH;
use super::warp::{self, Scale};
use crate::input::Picture;
use crate::locate::{Lattice, Point, Pyramid};
use crate::puzzle::Size;

/// The side of a crop of small print, in pixels.
pub const CLOSE: usize = 64;
const CLOSE_SCALE: Scale = Scale { pitch: CLOSE, margin: 0, share: 1.0 };
/// Where those crops begin and end in their cell: for a sum, and for the whole cell.
const CORNER_SPAN: [f32; 2] = [-0.05, 0.67];
const CELL_SPAN: [f32; 2] = [-0.04, 1.04];
const SHEET: Scale = Scale { pitch: 32, margin: 32, share: 1.0 };
/// What JPEG's two chroma planes add to grey, for red, green and blue.
const CHROMA_TO_RGB: [[f32; 2]; 3] = [[0.0, 1.402], [-0.344_136, -0.714_136], [1.772, 0.0]];

/// A picture, and the pyramid of its grey levels.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub picture: &'a Picture,
    pub pyramid: &'a Pyramid<'a>,
}

impl View<'_> {
    pub fn sheet_side(size: Size) -> usize {
        SHEET.side(size.side())
    }

    /// The whole grid in colour with half a cell around it, for its lines and shading.
    pub fn sheet(self, lattice: &Lattice) -> Array3<f32> {
        self.colour(lattice, SHEET, || self.grey(lattice, SHEET).into())
    }

    /// The top left of the cell at a row and column, in grey, for a cage's sum.
    pub fn corner(self, lattice: &Lattice, position: (usize, usize)) -> Array3<f32> {
        self.grey(&part_of_cell(lattice, position, CORNER_SPAN), CLOSE_SCALE)
    }

    /// All of that cell, in colour.
    pub fn close(self, lattice: &Lattice, position: (usize, usize)) -> Array3<f32> {
        let cell = part_of_cell(lattice, position, CELL_SPAN);
        self.colour(&cell, CLOSE_SCALE, || self.grey(&cell, CLOSE_SCALE).into())
    }

    /// The one on which the picture is about as fine as the scale, or up to twice that.
    fn level(self, lattice: &Lattice, scale: Scale) -> usize {
        self.pyramid.level_for(lattice.pitch() * scale.share * PITCH as f32 / scale.pitch as f32)
    }

    pub(super) fn grey(self, lattice: &Lattice, scale: Scale) -> Array3<f32> {
        let level = self.level(lattice, scale);
        let on_level = lattice.map(|at| at * 0.5_f32.powi(level as i32));
        by_channel(&warp::grey(self.pyramid.level(level), &on_level, 1, scale))
    }

    /// A JPEG's chroma is added to the same warp in grey, so that it need not be decoded again.
    pub(super) fn colour<'g>(
        self,
        lattice: &Lattice,
        scale: Scale,
        grey: impl FnOnce() -> CowArray<'g, f32, Ix3>,
    ) -> Array3<f32> {
        let reduction = 1 << self.level(lattice, scale);
        let Some(chroma) = self.picture.chroma() else {
            return by_channel(&warp::colour(self.picture.colour(), lattice, reduction, scale));
        };
        let ([across, down], grey) = (chroma.subsampling, grey());
        let lattice = lattice.map(|at| Point::new(at.x / across as f32, at.y / down as f32));
        let reduction = (reduction / across.max(down)).max(1);
        let [blue, red] = (chroma.planes.each_ref())
            .map(|plane| by_channel(&warp::grey(plane, &lattice, reduction, scale)) - 128.0);
        let mut pixels = Array3::zeros((3, blue.dim().1, blue.dim().2));
        let channels = pixels.axis_chunks_iter_mut(Axis(0), 1);
        for (channel, [of_blue, of_red]) in channels.zip(CHROMA_TO_RGB) {
            Zip::from(channel).and(&grey).and(&blue).and(&red).for_each(|to, grey, b, r| {
                *to = (grey + of_blue * b + of_red * r).clamp(0.0, 255.0);
            });
        }
        pixels
    }
}

fn part_of_cell(lattice: &Lattice, (row, column): (usize, usize), span: [f32; 2]) -> Lattice {
    Lattice::from_fn(1, |down, right| {
        lattice.at(Point::new(column as f32 + span[right], row as f32 + span[down]))
    })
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

#[cfg(all(test, feature = "cli"))]
mod tests {
    use image::{Rgb, RgbImage};
    use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

    use super::*;
    use crate::Document;
    use crate::rectify::FlatGrid;

    #[test]
    fn a_jpeg_s_chroma_gives_the_colours_that_decoding_it_does() {
        let wave = |at: u32, period: f32| (128.0 + 90.0 * (at as f32 / period).sin()) as u8;
        let (width, height) = (611, 597);
        let colours = RgbImage::from_fn(width, height, |x, y| {
            Rgb([wave(x, 23.0), wave(y, 19.0), wave(x + y, 37.0)])
        });
        for sampling in [(1, 1), (2, 1), (1, 2), (2, 2)] {
            let mut file = Vec::new();
            let mut encoder = Encoder::new(&mut file, 98);
            encoder
                .set_sampling_factor(SamplingFactor::from_factors(sampling.0, sampling.1).unwrap());
            encoder.encode(&colours, width as u16, height as u16, ColorType::Rgb).unwrap();
            let picture = Document::from_reader(&file[..]).unwrap().picture(1).unwrap();
            assert!(picture.chroma().is_some());
            let (pyramid, decoded) =
                (Pyramid::new(picture.grey()), picture.colour().clone().into());
            for pitch in [30.0, 55.0, 110.0] {
                let lattice = Lattice::from_fn(4, |row, column| {
                    Point::new(column as f32 + 0.5, row as f32 + 0.7) * pitch
                });
                let [ours, theirs] = [&picture, &decoded].map(|picture| {
                    let view = View { picture, pyramid: &pyramid };
                    FlatGrid::grey(view, lattice.clone()).in_colour(view)
                });
                let apart = &ours.pixels() - &theirs.pixels();
                let most = apart.fold(0.0_f32, |most, apart| most.max(apart.abs()));
                assert!(most < 3.0, "{most} at {pitch} pixels a cell, sampled {sampling:?}");
            }
        }
    }
}
