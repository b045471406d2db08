//! What a crop's grey levels tell without a network.

use itertools::Itertools;
use ndarray::s;

use crate::rectify::{Crop, SIDE};

/// The side of a crop's middle, which is clear of the grid's lines.
pub const MIDDLE: usize = 16;
/// Added to the brightest level, so that noise in the dark is no contrast.
const DARK_FLOOR: f32 = 25.0;

/// The rows of the square of side `N` at a crop's middle.
fn rows<'a, const N: usize>(crop: &Crop<'a>) -> impl Iterator<Item = &'a [f32; N]> {
    let (inset, crop) = ((SIDE - N) / 2, *crop);
    let square = crop.slice_move(s![0, inset..inset + N, inset..inset + N]);
    square.into_outer_iter().filter_map(|row| row.to_slice()?.first_chunk())
}

pub fn mean<const N: usize>(crop: &Crop) -> f32 {
    rows::<N>(crop).map(|row| row.iter().sum::<f32>()).sum::<f32>() / (N * N) as f32
}

/// Within the square of side `N` at a grey crop's middle, from 0 to 1.
pub fn contrast<const N: usize>(crop: &Crop) -> f32 {
    // Kept by column, and compared plainly, so that the loop vectorises.
    let (mut low, mut high) = ([f32::MAX; N], [0.0; N]);
    for row in rows::<N>(crop) {
        for ((low, high), &level) in low.iter_mut().zip(&mut high).zip(row) {
            *low = if level < *low { level } else { *low };
            *high = if level > *high { level } else { *high };
        }
    }
    let (low, high) =
        (low.into_iter().fold(f32::MAX, f32::min), high.into_iter().fold(0.0, f32::max));
    (high - low) / (high + DARK_FLOOR)
}

/// How far two grey crops differ within the square of side `N` at their middles, on the scale of
/// [`contrast`]. A change of brightness alone counts for nothing.
pub fn difference<const N: usize>(a: &Crop, b: &Crop) -> f32 {
    let (gain_a, gain_b) =
        ((mean::<N>(a) + DARK_FLOOR).recip(), (mean::<N>(b) + DARK_FLOOR).recip());
    let mut most = [0.0; N];
    for (a, b) in rows::<N>(a).zip(rows::<N>(b)) {
        for ((most, a), b) in most.iter_mut().zip(a).zip(b) {
            let apart = ((a + DARK_FLOOR) * gain_a - (b + DARK_FLOOR) * gain_b).abs();
            *most = if apart > *most { apart } else { *most };
        }
    }
    most.into_iter().fold(0.0, f32::max)
}

/// Whether much of a crop's middle is perfectly even, as no camera would show it.
pub fn is_grainless(crop: &Crop, share: f32) -> bool {
    let pairs = rows::<MIDDLE>(crop).flat_map(|row| row.iter().tuple_windows());
    let equal = pairs.filter(|&(a, b)| (a - b).abs() < 0.01).count();
    equal as f32 > share * (MIDDLE * (MIDDLE - 1)) as f32
}
