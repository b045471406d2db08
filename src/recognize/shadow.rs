//! Evens out the light in cells that the edge of a shadow crosses.

use ndarray::{ArrayView2, s};

use super::{Crop, SIDE, rows};

/// A cell is crossed if the paper in one corner is this many times as bright as in another.
const UNEVEN: f32 = 1.25;
/// Added to those levels, so that noise in the dark is not taken for a shadow.
const DARK_FLOOR: f32 = 8.0;
/// The edge's direction is tried this many steps either way from a first guess.
const STEPS: i8 = 4;
const RADIANS_PER_STEP: f32 = 0.08;
/// Along any straight line through a cell, the pixel of this rank in brightness is paper.
const PAPER_QUANTILE: f32 = 0.8;
/// Enough strips, one pixel wide, to cover a crop along its diagonal.
const STRIPS: usize = 3 * SIDE / 2;

pub fn lift(crops: &mut [Crop]) {
    let (crossed, even): (Vec<_>, Vec<_>) = crops.iter_mut().partition(|crop| is_crossed(crop));
    // Light ink would be taken for paper, and erased.
    if !crossed.is_empty() && even.iter().map(|crop| skew(crop)).sum::<f32>() < 0.0 {
        for crop in crossed {
            // What one straight edge does not explain, such as a thumb, is left to be doubted.
            if let Some(evened) = evened(crop).filter(|evened| !is_crossed(evened)) {
                *crop = evened;
            }
        }
    }
}

/// Looks at the cell's corners, which a digit does not fill.
fn is_crossed(crop: &Crop) -> bool {
    let paper = [(5, 5), (5, 22), (22, 5), (22, 22)].map(|(top, left)| {
        let brightest = |row: &[f32; SIDE]| row[left..][..5].iter().copied().fold(0.0, f32::max);
        rows(crop)[top..][..5].iter().map(brightest).fold(0.0, f32::max) + DARK_FLOOR
    });
    paper.iter().any(|a| paper.iter().any(|b| *a > UNEVEN * b))
}

/// Negative where a few pixels are much darker than the rest, as with dark ink on paper.
fn skew(crop: &Crop) -> f32 {
    let middle = crop.slice(s![6..26, 6..26]);
    let mean = middle.mean().unwrap_or_default();
    middle.fold(0.0, |sum, level| sum + (level - mean).powi(3))
}

fn evened(crop: &Crop) -> Option<Crop> {
    let brightness = |part: ArrayView2<f32>| part.fold(0.0, |sum, level| sum + level.ln_1p());
    let rightwards = brightness(crop.slice(s![.., -8..])) - brightness(crop.slice(s![.., ..8]));
    let downwards = brightness(crop.slice(s![-8.., ..])) - brightness(crop.slice(s![..8, ..]));
    let angle = |step: i8| downwards.atan2(rightwards) + RADIANS_PER_STEP * f32::from(step);
    // In the right direction, the least light is needed to account for the paper.
    let light = (-STEPS..=STEPS)
        .map(|step| light(crop, angle(step)))
        .min_by(|a, b| a.sum().total_cmp(&b.sum()))?;
    let mean = light.mean()?;
    Some((crop / &light).mapv(|share| (share.min(1.1) * mean).min(255.0)))
}

/// The paper's level at each pixel, supposing that it only brightens towards `angle`.
fn light(crop: &Crop, angle: f32) -> Crop {
    let ((sin, cos), middle) = (angle.sin_cos(), (SIDE - 1) as f32 / 2.0);
    let place = |(y, x): (usize, usize)| {
        (x as f32 - middle) * cos + (y as f32 - middle) * sin + (STRIPS - 1) as f32 / 2.0
    };
    let mut strips = vec![Vec::new(); STRIPS];
    for (at, &level) in crop.indexed_iter() {
        strips[(place(at) + 0.5) as usize].push(level);
    }
    let paper = |strip: &mut Vec<f32>| {
        let rank = (strip.len() as f32 * PAPER_QUANTILE) as usize;
        (!strip.is_empty()).then(|| *strip.select_nth_unstable_by(rank, f32::total_cmp).1)
    };
    let mut brightest = strips.iter_mut().find_map(paper).unwrap_or(0.0).max(1.0);
    let rising = |strip| {
        brightest = brightest.max(paper(strip).unwrap_or(0.0));
        brightest
    };
    let profile: Vec<f32> = strips.iter_mut().map(rising).collect();
    Crop::from_shape_fn((SIDE, SIDE), |at| {
        let strip = place(at) as usize;
        profile[strip] + (profile[strip + 1] - profile[strip]) * (place(at) - strip as f32)
    })
}
