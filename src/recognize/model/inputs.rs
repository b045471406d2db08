//! A crop as the networks take it. models/training/networks computes the same.
//!
//! These steps are not in the graph, where each would cost tract about a microsecond a cell and a
//! fifth of a millisecond to prepare.

use itertools::{Itertools, izip};
use nalgebra::Vector3;
use ndarray::{Array3, ArrayView3, Axis, aview1, s};
use wide::f32x4;

use crate::rectify::{Crop, SIDE, grey_levels};

pub const STATISTICS: usize = 16;
/// Rounds of moving the paper's colour towards the commonest.
const ROUNDS: usize = 3;

type Colour = Vector3<f32>;

/// By channel, row and column.
pub fn flattened(view: ArrayView3<f32>) -> Vec<f32> {
    // Assigning copies whole rows, where iterating takes one value at a time.
    let mut packed = Array3::zeros(view.dim());
    packed.assign(&view);
    packed.into_raw_vec_and_offset().0
}

pub fn grey(crop: &Crop) -> Vec<f32> {
    normalised(flattened(grey_levels(*crop).view()), 1)
}

/// Grey and two colour differences.
pub fn opponents(crop: &Crop) -> Vec<f32> {
    let (mut planes, [red, green, blue]) = (flattened(grey_levels(*crop).view()), channels(*crop));
    for other in [red, blue] {
        planes.extend(other.iter().zip(&green).map(|(other, green)| (other - green) / 2.0));
    }
    normalised(planes, 3)
}

/// Each plane about its mean, over their joint spread. The floor under that keeps bare paper flat.
fn normalised(mut planes: Vec<f32>, count: usize) -> Vec<f32> {
    let area = planes.len() / count;
    let mean = |plane: &[f32]| aview1(plane).sum() / area as f32;
    let brightness = mean(&planes[..area]);
    for plane in planes.chunks_exact_mut(area) {
        let mean = mean(plane);
        plane.iter_mut().for_each(|level| *level -= mean);
    }
    let spread = (aview1(&planes).dot(&aview1(&planes)) / area as f32).sqrt();
    let gain = (spread + 0.03 * brightness + 1.0).recip();
    planes.iter_mut().for_each(|level| *level *= gain);
    planes
}

/// The colours of paper and ink, which normalising hides, away from the grid's lines.
pub fn statistics(crop: &Crop) -> Vec<f32> {
    // Four pixels at a time, which divides these 20 by 18.
    let window = crop.slice(s![.., 6..SIDE - 6, 7..SIDE - 7]);
    let count = (window.len() / window.len_of(Axis(0))) as f32;
    let planes = channels(window)
        .map(|plane| plane.as_chunks().0.iter().copied().map(f32x4::from_array).collect_vec());
    let total = |values: &[f32x4]| values.iter().sum::<f32x4>().reduce_add();
    let distances = |from: Colour| {
        let distance = |(&r, &g, &b): (&f32x4, &f32x4, &f32x4)| {
            ((r - from.x).abs() + (g - from.y).abs() + (b - from.z).abs()) / 3.0
        };
        izip!(&planes[0], &planes[1], &planes[2]).map(distance).collect_vec()
    };
    // Smaller weights would count for nothing, and subnormal numbers are slow.
    let weights = |distances: &[f32x4], gain: f32| {
        distances.iter().map(|&apart| (apart * gain).max(f32x4::splat(-30.0)).exp()).collect_vec()
    };
    let weighted = |weights: Vec<f32x4>| {
        let sum = |plane: &Vec<f32x4>| izip!(plane, &weights).map(|(&p, &w)| p * w).sum::<f32x4>();
        Colour::from(planes.each_ref().map(|plane| sum(plane).reduce_add())) / total(&weights)
    };

    let mut paper = Colour::from(planes.each_ref().map(|plane| total(plane))) / count;
    let mut apart = distances(paper);
    for _ in 0..ROUNDS {
        paper = weighted(weights(&apart, -3.0 / (total(&apart) / count + 0.5)));
        apart = distances(paper);
    }
    let farthest = apart.iter().copied().fold(f32x4::ZERO, f32x4::max).to_array();
    let ink = weighted(weights(&apart, 12.0 / (farthest.into_iter().fold(0.0, f32::max) + 1.0)));
    let contrast = (ink - paper).abs().mean() + 1.0;
    let [log_paper, log_ink] =
        [paper, ink].map(|colour| colour.map(|level| (level + 16.0).ln() - 5.0));
    let absorbed = log_ink - log_paper;
    let strength = absorbed.abs().mean() + 0.03;
    let tint = |colour: Colour| [colour.x - colour.y, colour.z - colour.y];
    let parts: [&[f32]; 6] = [
        &[log_paper.mean()],
        &tint(4.0 * log_paper),
        &<[f32; 3]>::from((ink / 128.0).add_scalar(-1.0)),
        &<[f32; 3]>::from(absorbed / strength),
        &tint(ink / 64.0),
        &[
            strength.ln() + 1.0,
            contrast.ln() - 4.0,
            (contrast / (paper.mean() + 16.0)).ln() + 1.0,
            // How much of the cell is inked, and how much is perfectly flat, as on a screenshot.
            6.0 * total(&apart) / count / contrast - 1.0,
            2.0 * total(&weights(&apart, -1.0)) / count,
        ],
    ];
    parts.concat()
}

/// Red, green and blue, which for a grey crop are the same.
fn channels(crop: Crop) -> [Vec<f32>; 3] {
    [0, 1, 2].map(|channel| {
        let channel = channel % crop.len_of(Axis(0));
        flattened(crop.slice(s![channel..=channel, .., ..]))
    })
}
