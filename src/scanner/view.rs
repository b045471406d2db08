use crate::input::Picture;
use crate::locate::Pyramid;
use crate::rectify::FlatGrid;

/// A picture, and the pyramid of its grey levels.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub picture: &'a Picture,
    pub pyramid: &'a Pyramid<'a>,
}

impl View<'_> {
    pub fn in_colour(self, grey: &FlatGrid) -> FlatGrid {
        match self.picture.chroma() {
            Some(chroma) => grey.with_chroma(chroma, self.pyramid),
            None => grey.in_colour(self.picture.colour(), self.pyramid),
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use image::{Rgb, RgbImage};
    use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

    use super::*;
    use crate::Document;
    use crate::locate::{Lattice, Point};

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
            let pyramid = Pyramid::new(picture.grey());
            for pitch in [30.0, 55.0, 110.0] {
                let lattice = Lattice::from_fn(4, |row, column| {
                    Point::new(column as f32 + 0.5, row as f32 + 0.7) * pitch
                });
                let grey = FlatGrid::grey(&pyramid, lattice);
                let ours = View { picture: &picture, pyramid: &pyramid }.in_colour(&grey);
                let apart = &ours.pixels() - &grey.in_colour(picture.colour(), &pyramid).pixels();
                let most = apart.fold(0.0_f32, |most, apart| most.max(apart.abs()));
                assert!(most < 3.0, "{most} at {pitch} pixels a cell, sampled {sampling:?}");
            }
        }
    }
}
