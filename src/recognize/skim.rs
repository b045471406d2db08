//! The first look at a grid: which way is up, and which cells are worth a look of their own.

use super::{Crop, Glance, ModelError, Recognizer, SIDE, rows};
use crate::locate::Turn;

/// The busiest cells, which are asked first which way is up. A few digits mostly settle it.
const SCOUTS: usize = 6;
/// Mirrored pictures are rare, so they need this much more evidence, in nats.
const MIRROR_HANDICAP: f32 = 3.0;
/// No one cell may rule a turn out: a 6 is a good 9 upside down.
const TURN_FLOOR: f32 = 0.02;
/// A cell is bare if its middle varies by less than this share of the digits' contrast, and of
/// the contrast of its own lines, which any glare has faded just as much.
const BARE: (f32, f32) = (0.2, 0.35);
/// The rank of a cell that is sure to hold a digit, since a puzzle has at least 17.
const TYPICAL_DIGIT: usize = 11;
/// The model must be this sure that the busiest bare cell is empty for it to speak for the rest.
const SPOKESMAN: f32 = 0.97;

/// The contrast within the square of side `N` at the crop's middle.
fn contrast<const N: usize>(crop: &Crop) -> f32 {
    // Kept by column, and compared plainly, so that the loop vectorises.
    let (inset, mut low, mut high) = ((SIDE - N) / 2, [f32::MAX; N], [0.0; N]);
    for row in &rows(crop)[inset..][..N] {
        for ((low, high), &level) in low.iter_mut().zip(&mut high).zip(&row[inset..]) {
            *low = if level < *low { level } else { *low };
            *high = if level > *high { level } else { *high };
        }
    }
    let (low, high) =
        (low.into_iter().fold(f32::MAX, f32::min), high.into_iter().fold(0.0, f32::max));
    (high - low) / (high + 25.0)
}

/// Each cell with the contrast in its middle, highest first.
fn by_busyness(crops: &[Crop]) -> Vec<(usize, f32)> {
    let mut cells: Vec<_> = crops.iter().map(contrast::<16>).enumerate().collect();
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    cells
}

/// A glance at each of the busiest cells, the busiest first.
pub fn scout(recognizer: &dyn Recognizer, crops: &[Crop]) -> Result<Vec<Glance>, ModelError> {
    let scouts: Vec<&Crop> =
        by_busyness(crops)[..SCOUTS].iter().map(|&(cell, _)| &crops[cell]).collect();
    recognizer.glance(&scouts)
}

/// A glance for every cell, and the bare cells that only borrowed theirs. `scouted` is what
/// [`scout`] gave for the same crops, or empty.
pub fn skim(
    recognizer: &dyn Recognizer,
    crops: &[Crop],
    scouted: Vec<Glance>,
) -> Result<(Vec<Glance>, Vec<usize>), ModelError> {
    let ranked = by_busyness(crops);
    let is_bare = |&&(cell, middle): &&(usize, f32)| {
        middle <= BARE.0 * ranked[TYPICAL_DIGIT].1
            && middle <= BARE.1 * contrast::<SIDE>(&crops[cell])
    };
    let mut bare: Vec<usize> =
        ranked[SCOUTS..].iter().filter(is_bare).map(|&(cell, _)| cell).collect();
    let spokesman = recognizer.glance(&[&crops[bare.first().copied().unwrap_or(0)]])?.remove(0);
    if spokesman.scores.empty < SPOKESMAN {
        bare.clear();
    }
    let others = ranked.iter().map(|&(cell, _)| cell).filter(|cell| !bare.contains(cell));
    let unseen: Vec<&Crop> = others.clone().skip(scouted.len()).map(|cell| &crops[cell]).collect();
    let mut glances = vec![spokesman; crops.len()];
    for (cell, glance) in others.zip(scouted.into_iter().chain(recognizer.glance(&unseen)?)) {
        glances[cell] = glance;
    }
    Ok((glances, bare))
}

pub fn likeliest_turn(glances: &[Glance], is_mirrored: bool) -> Turn {
    let support = |turn: usize| {
        let vote =
            |glance: &Glance| glance.scores.has_digit() * (glance.turn[turn] + TURN_FLOOR).ln();
        let ends_mirrored = (turn >= 4) != is_mirrored;
        glances.iter().map(vote).sum::<f32>() - if ends_mirrored { MIRROR_HANDICAP } else { 0.0 }
    };
    Turn((0..Turn::COUNT).rev().max_by(|&a, &b| support(a).total_cmp(&support(b))).unwrap_or(0))
}
