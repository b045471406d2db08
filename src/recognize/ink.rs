//! Measures the size, strength and colour of a cell's digit.

use std::ops::Range;

use image::RgbImage;

use super::crop::{PIXEL, place};
use super::{Crop, SIDE, rows};
use crate::evidence::Ink;
use crate::locate::{Lattice, Point};

/// The rows and columns of a crop that are clear of the grid lines.
const ROWS: Range<usize> = 5..27;
const COLUMNS: Range<usize> = 7..25;
/// Levels by which one channel wanders against another on bare paper.
const CHROMA_NOISE: i16 = 20;

/// The levels of the paper and of the strongest ink, and whether the paper is flat.
fn levels(crop: &Crop) -> (f32, f32, bool) {
    let mut counts = [0_u16; 256];
    for row in &rows(crop)[ROWS] {
        row[COLUMNS].iter().for_each(|&level| counts[usize::from(level as u8)] += 1);
    }
    let total = (ROWS.len() * COLUMNS.len()) as f32;
    let quantile = |share: f32| {
        let mut below = 0;
        let passes = |count: &u16| {
            below += count;
            f32::from(below) > share * total
        };
        counts.iter().position(passes).unwrap_or(255) as f32
    };
    let (darkest, middle, lightest) = (quantile(0.03), quantile(0.5), quantile(0.97));
    let (paper, ink) = if middle - darkest >= 0.7 * (lightest - middle) {
        (quantile(0.8), darkest)
    } else {
        (quantile(0.2), lightest)
    };
    (paper, ink, f32::from(counts[paper as usize]) > 0.35 * total)
}

/// How much of each pixel the ink covers, from 0 to 1, and 0 near the grid lines.
fn coverage(crop: &Crop, paper: f32, ink: f32) -> [[f32; SIDE]; SIDE] {
    let scale = if ink == paper { 0.0 } else { (ink - paper).recip() };
    let mut covered = [[0.0; SIDE]; SIDE];
    for (covered, levels) in covered[ROWS].iter_mut().zip(&rows(crop)[ROWS]) {
        for (covered, level) in covered[COLUMNS].iter_mut().zip(&levels[COLUMNS]) {
            *covered = ((level - paper) * scale).clamp(0.0, 1.0);
        }
    }
    covered
}

pub fn measure(crop: &Crop) -> Ink {
    let (paper, ink, is_flat) = levels(crop);
    let covered = coverage(crop, paper, ink);
    let solid = covered.map(|row| row.map(|covered| (covered - 0.25).max(0.0) / 0.75));
    // Sums are kept by column, so that the loop vectorises.
    let [mut rows, mut columns, mut areas, mut outlines] = [[0.0_f32; SIDE]; 4];
    for y in ROWS {
        rows[y] = covered[y][COLUMNS].iter().copied().fold(0.0, f32::max);
        for x in COLUMNS {
            columns[x] = columns[x].max(covered[y][x]);
            areas[x] += solid[y][x];
            let slope = Point::new(solid[y][x] - solid[y][x - 1], solid[y][x] - solid[y - 1][x]);
            outlines[x] += slope.length();
        }
    }
    let (area, outline) = (areas.iter().sum::<f32>(), outlines.iter().sum::<f32>() + 1e-3);
    let ((height, y), (_, x)) = (extent(&rows), extent(&columns));
    let contrast = (paper - ink).abs() / paper.max(ink).max(1.0);
    let stroke = 2.0 * area / outline * PIXEL;
    Ink {
        contrast,
        level: ink / 255.0,
        height,
        stroke,
        offset: [x, y],
        tint: None,
        likeness: None,
        is_flat,
    }
}

/// How alike two cells' digits are, from 0 to 1, at the best small shift of one on the other.
pub fn correlation(a: &Crop, b: &Crop) -> f32 {
    const COUNT: f32 = 20.0 * 16.0;
    let row = |crop: &Crop, y: usize, x: usize| -> [f32; 16] {
        let levels = &rows(crop)[y][x..][..16];
        std::array::from_fn(|index| levels[index] - 128.0)
    };
    let at_shift = |(top, left): (usize, usize)| {
        // Sums of a, b, aa, bb and ab, kept by column so that the loop vectorises.
        let mut sums = [[0.0_f32; 16]; 5];
        for y in 0..20 {
            let (a, b) = (row(a, 6 + y, 8), row(b, top + y, left));
            for x in 0..16 {
                for (sum, term) in
                    sums.iter_mut().zip([a[x], b[x], a[x] * a[x], b[x] * b[x], a[x] * b[x]])
                {
                    sum[x] += term;
                }
            }
        }
        let [a, b, aa, bb, ab] = sums.map(|sum| sum.iter().sum::<f32>());
        (ab - a * b / COUNT) / ((aa - a * a / COUNT) * (bb - b * b / COUNT)).max(1.0).sqrt()
    };
    (4..9)
        .flat_map(|top| (6..11).map(move |left| (top, left)))
        .map(at_shift)
        .fold(0.0, f32::max)
        .min(1.0)
}

/// The length and the middle of the inked part of a profile, in cells from the cell's middle.
fn extent(profile: &[f32; 32]) -> (f32, f32) {
    let inked = profile.iter().map(|covered| ((covered - 0.3) / 0.3).clamp(0.0, 1.0));
    let total: f32 = inked.clone().sum();
    let moment: f32 = inked.enumerate().map(|(pixel, weight)| weight * (place(pixel) - 0.5)).sum();
    (total * PIXEL, moment / total.max(1e-3))
}

/// Whether the hue changes within a cell, going by a few samples.
pub fn is_colourful(colour: &RgbImage, lattice: &Lattice, cell: usize) -> bool {
    let (mut low, mut high) = ([i16::MAX; 2], [i16::MIN; 2]);
    for (row, column) in ROWS.step_by(2).flat_map(|y| COLUMNS.step_by(2).map(move |x| (y, x))) {
        let Some(pixel) = colour_at(colour, lattice, cell, (row, column)) else { continue };
        let [red, green, blue] = pixel.map(i16::from);
        for (axis, chroma) in [red - green, blue - green].into_iter().enumerate() {
            (low[axis], high[axis]) = (low[axis].min(chroma), high[axis].max(chroma));
        }
    }
    (0..2).any(|axis| high[axis] > low[axis].saturating_add(CHROMA_NOISE))
}

/// The colour under a pixel of a cell's crop.
fn colour_at(
    colour: &RgbImage,
    lattice: &Lattice,
    cell: usize,
    (row, column): (usize, usize),
) -> Option<[u8; 3]> {
    let at =
        lattice.at(Point::new((cell % 9) as f32 + place(column), (cell / 9) as f32 + place(row)));
    colour.get_pixel_checked(at.x as u32, at.y as u32).map(|pixel| pixel.0)
}

/// See [`Ink::tint`]. In a photo it compares the shares of light that the ink takes away, which
/// do not change with the lamp, with blur or with the pen's pressure. A screenshot has true colours.
pub fn tint(
    crop: &Crop,
    colour: &RgbImage,
    lattice: &Lattice,
    cell: usize,
    is_screenshot: bool,
) -> [f32; 2] {
    let edges = 0.15..if is_screenshot { 0.85 } else { 0.6 };
    let (paper, ink, _) = levels(crop);
    let mut sums = [[0.0_f32; 4]; 2];
    let covered = coverage(crop, paper, ink);
    let pixels = ROWS.flat_map(|y| COLUMNS.map(move |x| (y, x, covered[y][x])));
    for (row, column, covered) in pixels.filter(|pixel| !edges.contains(&pixel.2)) {
        if let Some([red, green, blue]) = colour_at(colour, lattice, cell, (row, column)) {
            let sum = &mut sums[usize::from(covered > 0.5)];
            sum.iter_mut()
                .zip([red, green, blue, 1])
                .for_each(|(sum, level)| *sum += f32::from(level));
        }
    }
    let [paper, ink] = sums.map(|sum| [0, 1, 2].map(|channel| sum[channel] / sum[3].max(1.0)));
    if is_screenshot {
        return [0, 2].map(|channel| (ink[1] - ink[channel]) / 180.0);
    }
    let taken = [0, 1, 2].map(|c| (paper[c] - ink[c]).abs() / paper[c].max(ink[c]).max(1.0));
    let strength = taken.iter().sum::<f32>() / 3.0 + 0.03;
    [(taken[0] - taken[1]) / strength, (taken[2] - taken[1]) / strength]
}
