//! Which way is up, by the vote of the digits.

use super::Quick;
use crate::locate::Turn;

/// Mirrored pictures are rare, so they need this much more evidence, in nats.
const MIRROR_HANDICAP: f32 = 3.0;
/// No one cell may rule a turn out: a 6 is a good 9 upside down.
const TURN_FLOOR: f32 = 0.02;

/// `is_mirrored` is whether the lattice through which the cells were seen is so already.
pub fn likeliest_turn<'a>(
    cells: impl Iterator<Item = &'a Quick> + Clone,
    is_mirrored: bool,
) -> Turn {
    let support = |turn: usize| {
        let vote = |cell: &Quick| cell.scores.has_digit() * (cell.turn[turn] + TURN_FLOOR).ln();
        let ends_mirrored = (turn >= Turn::MIRROR.0) != is_mirrored;
        cells.clone().map(vote).sum::<f32>() - if ends_mirrored { MIRROR_HANDICAP } else { 0.0 }
    };
    Turn((0..Turn::COUNT).rev().max_by(|&a, &b| support(a).total_cmp(&support(b))).unwrap_or(0))
}
