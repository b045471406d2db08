//! A grey picture at each power-of-two reduction.

use std::borrow::Cow;
use std::sync::OnceLock;

use image::GrayImage;
use itertools::{Itertools, iproduct};

use super::plane::Plane;

/// A level smaller than this cannot hold a grid.
const MIN_SIDE: u32 = 48;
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

pub struct Pyramid<'a> {
    levels: Vec<Cow<'a, GrayImage>>,
    noise: Vec<OnceLock<f32>>,
}

impl<'a> Pyramid<'a> {
    pub fn new(picture: &'a GrayImage) -> Self {
        let mut levels = vec![Cow::Borrowed(picture)];
        while let Some(last) = levels.last().filter(|l| l.width().min(l.height()) >= 2 * MIN_SIDE) {
            levels.push(Cow::Owned(halve(last)));
        }
        Self { noise: vec![OnceLock::new(); levels.len()], levels }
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
