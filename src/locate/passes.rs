//! The ways in which a picture is searched for seeds, in order.

use std::iter::once;

use super::Pyramid;
use super::probe::Filter::{Denoised, Plain, Wide};
use super::probe::Polarity::{Dark, Light, Mixed};
use super::probe::{Lines, Polarity};
use super::threshold::Threshold;

/// The search starts on the smallest level whose longer side is at least this.
const FIRST_LEVEL_SIDE: u32 = 256;
/// Above this many pixels the full picture is not searched: half size shows cells of 14 pixels.
const MAX_FULL_SIZE_PIXELS: usize = 200_000;
/// A level of this many pixels shows the boxes of a grid that spans a thirtieth of the picture.
const MAX_PIXELS: usize = 1_100_000;
/// Paper darker than this may well carry light lines.
const DARK_PAPER: u8 = 90;

#[derive(Clone, Copy)]
pub struct Pass {
    /// The level of the pyramid that is thresholded.
    pub level: usize,
    pub lines: Lines,
    /// The level is finer than the first that is searched.
    is_fine: bool,
    /// It is only worth its cost beside a grid that was found and is small.
    pub is_for_keys: bool,
}

impl Pass {
    pub fn threshold(self) -> Threshold {
        let Lines(polarity, filter) = self.lines;
        Threshold {
            level: self.level,
            is_dark: polarity == Dark,
            is_denoised: filter == Denoised,
            needs_dark_paper: polarity == Light && self.is_fine,
        }
    }
}

/// The cheapest and likeliest first.
pub fn passes(pyramid: &Pyramid) -> Vec<Pass> {
    let is_large = |&level: &usize| {
        let (width, height) = pyramid.dimensions(level);
        width.max(height) >= FIRST_LEVEL_SIDE
    };
    let first = (0..pyramid.levels()).rfind(is_large).unwrap_or(0);
    let finest = usize::from(pyramid.pixels(0) > MAX_FULL_SIZE_PIXELS);
    let coarser = Some(first + 1).filter(|&level| level < pyramid.levels());
    let reduced = pyramid.level(coarser.unwrap_or(first));
    let has_dark_paper =
        100 * reduced.iter().filter(|&&grey| grey < DARK_PAPER).count() >= reduced.len();
    let polarities: &[Polarity] = if has_dark_paper { &[Dark, Light] } else { &[Dark] };

    let mut passes = Vec::new();
    let mut add = |level, polarities: &[Polarity], filter| {
        let is_fine = level < first;
        let is_for_keys = is_fine && pyramid.pixels(level) > MAX_PIXELS;
        let pass = |&each| Pass { level, lines: Lines(each, filter), is_fine, is_for_keys };
        passes.extend(polarities.iter().map(pass));
    };
    add(first, &[Dark, Light], Plain);
    // Finer levels show smaller grids. They are costly, and light lines need dark paper.
    for level in (finest..first).rev() {
        add(level, polarities, Plain);
    }
    // A coarser level closes the gaps in dotted and badly blurred lines.
    if let Some(level) = coarser {
        add(level, &[Dark], Plain);
    }
    // Gaps between tiles come first, since a mixed pass would take the tiles' sides for lines.
    add(first, &[Light, Dark], Wide);
    add(first, &[Mixed], Plain);
    // Sensor noise and moiré hide the outlines, unless whatever is no stronger is ignored.
    for level in once(first).chain(coarser).filter(|&level| pyramid.is_noisy(level)) {
        add(level, polarities, Denoised);
    }
    passes
}
