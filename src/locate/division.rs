//! Counts the cells inside a quadrilateral, by the lines that divide it evenly.

use super::index::Index;
use super::probe::{Lines, Probe};
use super::strength::{CLEAR_CONTRAST, MIN_CONTRAST};
use super::{Lattice, Point, Pyramid};

/// The cells along a side of a box, or of a grid that is not classic.
const PARTS: [i32; 7] = [16, 12, 8, 6, 4, 3, 2];
/// The lines between them are looked for this many times as widely as usual, since an outline
/// lies beside its own lines.
const TOLERANCE: f32 = 1.5;
/// Between smaller cells, in pixels of the full picture, no line is a hairline.
const HAIRLINE_PITCH: f32 = 14.0;
/// Lines that are nearer to each other than this are a shade.
const SHADE_PITCH: f32 = 8.0;

/// An outline's columns and rows, if it has several of each. Hairlines drop out of a thresholded
/// picture where they meet thick lines, so a small grid may have no closed cell to seed it.
pub fn span(pyramid: &Pyramid, lines: Lines, [a, b, c, d]: [Point; 4]) -> Option<Index> {
    let parts = |quad| parts(pyramid, lines, quad, HAIRLINE_PITCH, MIN_CONTRAST);
    Some((parts([a, b, c, d])?, parts([b, c, d, a])?))
}

/// Whether lines run through most cells, one way or the other. Each is then several of a grid's.
pub fn is_subdivided(pyramid: &Pyramid, lines: Lines, lattice: &Lattice) -> bool {
    let size = lattice.size();
    [0, 1].into_iter().any(|turn| {
        let is_divided = |&place: &usize| {
            let mut cell = lattice.cell(place, place);
            cell.rotate_left(turn);
            parts(pyramid, lines, cell, SHADE_PITCH, CLEAR_CONTRAST).is_some()
        };
        2 * (0..size).filter(is_divided).count() > size
    })
}

/// How many parts there are along the first side, if more than one.
fn parts(
    pyramid: &Pyramid,
    lines: Lines,
    [a, b, c, d]: [Point; 4],
    min_pitch: f32,
    floor: f32,
) -> Option<i32> {
    PARTS.into_iter().find(|&parts| {
        let step = (b - a) * (parts as f32).recip();
        let shows = |line: i32| {
            let (probe, share) =
                (Probe::new(pyramid, step.length(), lines), line as f32 / parts as f32);
            let ends = [a.towards(b, share), d.towards(c, share)];
            // Half by half, since a digit's stroke can pass for most of a line.
            let middle = ends[0].towards(ends[1], 0.5);
            ends.iter().all(|&end| probe.edge(middle, end, step * TOLERANCE) >= Some(floor))
        };
        step.length() >= min_pitch && (1..parts).all(shows)
    })
}
