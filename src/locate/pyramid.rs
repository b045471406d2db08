//! A grey picture at each power-of-two reduction.

use std::sync::OnceLock;

use image::GrayImage;
use itertools::{Itertools, iproduct};

use super::plane::Plane;

/// A level smaller than this cannot hold a grid.
const MIN_SIDE: u32 = 48;
/// A level with more pixels than this is skipped on the way to a smaller one.
const LARGE: usize = 1_100_000;
/// Cells are sampled where they span from this many pixels to twice as many: enough to show a
/// thin line, and few enough that 32 samples across do not skip one.
const WORKING_PITCH: f32 = 24.0;
/// Noise is measured in about this many blocks each way, of this many pixels a side: wide enough
/// for a stripe of moiré, and narrow enough to fit between lines and digits.
const NOISE_BLOCKS: u32 = 16;
const NOISE_BLOCK: u32 = 6;
/// The share of blocks that hold no ink, even where a puzzle fills the picture.
const BARE_PAPER: f32 = 0.33;
/// More noise than this, in grey values, passes the usual threshold as ink.
const NOISY: f32 = 1.5;

/// Each reduction is made when it is first asked for.
pub struct Pyramid<'a> {
    picture: &'a GrayImage,
    /// From half size down.
    reductions: Vec<OnceLock<GrayImage>>,
    noise: Vec<OnceLock<f32>>,
}

impl<'a> Pyramid<'a> {
    pub fn new(picture: &'a GrayImage) -> Self {
        let shorter = picture.width().min(picture.height());
        let count = (shorter / MIN_SIDE).checked_ilog2().unwrap_or(0) as usize;
        Self {
            picture,
            reductions: vec![OnceLock::new(); count],
            noise: vec![OnceLock::new(); count + 1],
        }
    }

    pub fn levels(&self) -> usize {
        self.reductions.len() + 1
    }

    pub fn level(&self, index: usize) -> &GrayImage {
        let Some(place) = index.checked_sub(1) else { return self.picture };
        self.reductions[place].get_or_init(|| match index {
            // A large photo is seldom wanted at half size, which takes long to write.
            2 if self.pixels(1) > LARGE && self.reductions[0].get().is_none() => {
                quarter(self.picture)
            }
            _ => halve(self.level(place)),
        })
    }

    pub(super) fn dimensions(&self, index: usize) -> (u32, u32) {
        (self.picture.width() >> index, self.picture.height() >> index)
    }

    pub(super) fn pixels(&self, index: usize) -> usize {
        let (width, height) = self.dimensions(index);
        width as usize * height as usize
    }

    /// The level that suits cells of this size.
    pub fn level_for(&self, pitch: f32) -> usize {
        ((pitch / WORKING_PITCH).log2() as usize).min(self.levels() - 1)
    }

    /// That level, to sample.
    pub fn plane_for(&self, pitch: f32) -> Plane<'_> {
        let index = self.level_for(pitch);
        Plane::new(self.level(index), index)
    }

    /// How far a level's bare paper is from an even grey, on average and in grey values.
    pub(super) fn noise(&self, index: usize) -> f32 {
        *self.noise[index].get_or_init(|| noise(self.level(index)))
    }

    pub(super) fn is_noisy(&self, index: usize) -> bool {
        self.noise(index) > NOISY
    }
}

fn halve(picture: &GrayImage) -> GrayImage {
    let mut half = GrayImage::new(picture.width() / 2, picture.height() / 2);
    let (width, half_width) = (picture.width() as usize, half.width() as usize);
    for (row, pair) in half.chunks_exact_mut(half_width).zip(picture.chunks_exact(2 * width)) {
        halve_rows(pair, row);
    }
    half
}

/// The same as halving twice.
fn quarter(picture: &GrayImage) -> GrayImage {
    let mut quarter = GrayImage::new(picture.width() / 4, picture.height() / 4);
    let (width, mut pair) = (picture.width() as usize, vec![0; picture.width() as usize / 2 * 2]);
    for (row, four) in quarter.chunks_exact_mut(width / 4).zip(picture.chunks_exact(4 * width)) {
        for (half, two) in pair.chunks_exact_mut(width / 2).zip(four.chunks_exact(2 * width)) {
            halve_rows(two, half);
        }
        halve_rows(&pair, row);
    }
    quarter
}

fn halve_rows(pair: &[u8], row: &mut [u8]) {
    let (upper, lower) = pair.split_at(pair.len() / 2);
    let sum = |two: &[u8; 2]| (u16::from_le_bytes(*two) & 0xff) + (u16::from_le_bytes(*two) >> 8);
    for ((pixel, above), below) in row.iter_mut().zip(upper.as_chunks().0).zip(lower.as_chunks().0)
    {
        *pixel = ((sum(above) + sum(below) + 2) / 4) as u8;
    }
}

/// The mean deviation within small blocks, at the rank where a page still shows bare paper.
fn noise(picture: &GrayImage) -> f32 {
    let starts = |side: u32| {
        let room = side.saturating_sub(NOISE_BLOCK);
        (0..room).step_by(NOISE_BLOCK.max(room / NOISE_BLOCKS) as usize)
    };
    let deviation = |(left, top): (u32, u32)| {
        let rows = (top..top + NOISE_BLOCK).map(|y| (y * picture.width() + left) as usize);
        let block = rows.flat_map(|start| &picture.as_raw()[start..][..NOISE_BLOCK as usize]);
        let (block, area) = (block.map(|&grey| i32::from(grey)), NOISE_BLOCK.pow(2) as i32);
        let total: i32 = block.clone().sum();
        block.map(|grey| (grey * area - total).abs()).sum::<i32>() as f32 / area.pow(2) as f32
    };
    let blocks = iproduct!(starts(picture.width()), starts(picture.height()));
    let deviations = blocks.map(deviation).sorted_by(f32::total_cmp).collect_vec();
    deviations.get((BARE_PAPER * deviations.len() as f32) as usize).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_is_half_of_a_half() {
        let mut rng = fastrand::Rng::with_seed(5);
        let picture = GrayImage::from_fn(203, 198, |_, _| [rng.u8(..)].into());
        assert_eq!(quarter(&picture), halve(&halve(&picture)));
        let pyramid = Pyramid::new(&picture);
        assert_eq!(pyramid.level(pyramid.levels() - 1).dimensions(), (50, 49));
    }
}
