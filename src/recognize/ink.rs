//! Measures the size, strength and colour of a cell's digit.

use std::ops::Range;

use image::RgbImage;

use super::crop::{PIXEL, place};
use super::{Crop, SIDE};
use crate::evidence::Ink;
use crate::locate::{Lattice, Point};

/// The rows and columns of a crop that are clear of the grid lines.
const ROWS: Range<usize> = 5..27;
const COLUMNS: Range<usize> = 7..25;

fn inside(crop: &Crop) -> impl Iterator<Item = (usize, usize, f32)> + Clone + '_ {
    let levels = crop.as_slice().unwrap_or_default();
    (0..ROWS.len() * COLUMNS.len()).map(move |index| {
        let (row, column) =
            (ROWS.start + index / COLUMNS.len(), COLUMNS.start + index % COLUMNS.len());
        (row, column, levels[row * SIDE + column])
    })
}

/// The levels of the paper and of the strongest ink, and whether the paper is flat.
fn levels(crop: &Crop) -> (f32, f32, bool) {
    let mut counts = [0_u16; 256];
    inside(crop).for_each(|(.., level)| counts[usize::from(level as u8)] += 1);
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

/// How much of each pixel the ink covers, from 0 to 1.
fn coverage(
    crop: &Crop,
    paper: f32,
    ink: f32,
) -> impl Iterator<Item = (usize, usize, f32)> + Clone + '_ {
    let scale = if ink == paper { 0.0 } else { (ink - paper).recip() };
    inside(crop)
        .map(move |(row, column, level)| (row, column, ((level - paper) * scale).clamp(0.0, 1.0)))
}

pub fn measure(crop: &Crop) -> Ink {
    let (paper, ink, is_flat) = levels(crop);
    let (mut rows, mut columns, mut above) = ([0.0_f32; 32], [0.0_f32; 32], [0.0_f32; 32]);
    let (mut area, mut outline, mut left) = (0.0, 1e-3, 0.0);
    for (row, column, covered) in coverage(crop, paper, ink) {
        rows[row] = rows[row].max(covered);
        columns[column] = columns[column].max(covered);
        let solid = (covered - 0.25).max(0.0) / 0.75;
        area += solid;
        outline += Point::new(solid - left, solid - above[column]).length();
        (left, above[column]) = (solid, solid);
    }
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
        let levels = &crop.as_slice().unwrap_or_default()[y * SIDE + x..][..16];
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
    for (row, column, covered) in
        coverage(crop, paper, ink).filter(|pixel| !edges.contains(&pixel.2))
    {
        let at = lattice
            .at(Point::new((cell % 9) as f32 + place(column), (cell / 9) as f32 + place(row)));
        if let Some(&image::Rgb([red, green, blue])) =
            colour.get_pixel_checked(at.x as u32, at.y as u32)
        {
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
