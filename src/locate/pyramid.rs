//! A grey picture at each power-of-two reduction.

use std::borrow::Cow;

use image::GrayImage;

use super::Point;

/// A level smaller than this cannot hold a grid.
const MIN_SIDE: u32 = 48;
/// Cells are sampled where they span from this many pixels to twice as many: enough to show a
/// thin line, and few enough that 32 samples across do not skip one.
const WORKING_PITCH: f32 = 24.0;

pub struct Pyramid<'a> {
    levels: Vec<Cow<'a, GrayImage>>,
}

impl<'a> Pyramid<'a> {
    pub fn new(picture: &'a GrayImage) -> Self {
        let mut levels = vec![Cow::Borrowed(picture)];
        while let Some(last) = levels.last().filter(|l| l.width().min(l.height()) >= 2 * MIN_SIDE) {
            levels.push(Cow::Owned(halve(last)));
        }
        Self { levels }
    }

    pub fn levels(&self) -> usize {
        self.levels.len()
    }

    pub fn level(&self, index: usize) -> &GrayImage {
        &self.levels[index]
    }

    /// The level that suits cells of this size.
    pub fn level_for(&self, pitch: f32) -> usize {
        ((pitch / WORKING_PITCH).log2() as usize).min(self.levels.len() - 1)
    }

    /// That level, to sample.
    pub fn plane_for(&self, pitch: f32) -> Plane<'_> {
        let index = self.level_for(pitch);
        let level = self.level(index);
        let (width, height) = (level.width() as usize, level.height() as usize);
        Plane { pixels: level.as_raw(), width, height, scale: 0.5_f32.powi(index as i32) }
    }
}

fn halve(picture: &GrayImage) -> GrayImage {
    let mut half = GrayImage::new(picture.width() / 2, picture.height() / 2);
    let (width, half_width) = (picture.width() as usize, half.width() as usize);
    for (row, pair) in half.chunks_exact_mut(half_width).zip(picture.chunks_exact(2 * width)) {
        let (upper, lower) = pair.split_at(width);
        let sum =
            |two: &[u8; 2]| (u16::from_le_bytes(*two) & 0xff) + (u16::from_le_bytes(*two) >> 8);
        for ((pixel, above), below) in
            row.iter_mut().zip(upper.as_chunks().0).zip(lower.as_chunks().0)
        {
            *pixel = ((sum(above) + sum(below) + 2) / 4) as u8;
        }
    }
    half
}

/// One level, addressed in the pixels of the full picture.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pixels: &'a [u8],
    width: usize,
    height: usize,
    scale: f32,
}

impl Plane<'_> {
    pub fn contains(&self, point: Point) -> bool {
        let Point { x, y } = point * self.scale;
        (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y)
    }

    /// `N` bilinear samples in a line. Beyond the picture, its edge repeats.
    #[inline]
    pub fn run<const N: usize>(&self, start: Point, step: Point) -> [f32; N] {
        // Fixed point with 16 bits of fraction, which keeps conversions out of the loop.
        let fixed = |value: f32| (value.clamp(-1e6, 1e6) * 65536.0) as i64;
        let (start, step) = (start * self.scale - Point::new(0.5, 0.5), step * self.scale);
        let (x, y, dx, dy) = (fixed(start.x), fixed(start.y), fixed(step.x), fixed(step.y));
        let [last_x, last_y] = [self.width, self.height].map(|side| ((side as i64 - 1) << 16) - 1);

        // Fetching comes first and blending after, so that the blending vectorises.
        let (mut blocks, mut shares) = ([0_u32; N], [0_u32; N]);
        for (index, (block, share)) in (0..).zip(blocks.iter_mut().zip(&mut shares)) {
            let column = (x + index * dx).min(last_x).max(0) as usize;
            let row = (y + index * dy).min(last_y).max(0) as usize;
            let at = (row >> 16) * self.width + (column >> 16);
            if let Some(&[a, b, .., c, d]) = self.pixels.get(at..at + self.width + 2) {
                *block = u32::from(u16::from_le_bytes([a, b]))
                    | u32::from(u16::from_le_bytes([c, d])) << 16;
            }
            *share = u32::from(column as u16) | (row as u32) << 16;
        }
        let mut samples = [0.0; N];
        for ((sample, block), share) in samples.iter_mut().zip(blocks).zip(shares) {
            let pixel = |byte: u32| (block >> (8 * byte) & 255) as i32 as f32;
            let [right, down] =
                [share & 0xffff, share >> 16].map(|part| part as i32 as f32 / 65536.0);
            let upper = pixel(0) + (pixel(1) - pixel(0)) * right;
            let lower = pixel(2) + (pixel(3) - pixel(2)) * right;
            *sample = upper + (lower - upper) * down;
        }
        samples
    }
}
