//! The colours, weight and slant of a typeset digit, which are all that tell an app's entries from givens.

use std::array::from_fn;

use itertools::{Itertools, izip};
use ndarray::{Array2, Array3, s};

use crate::evidence::{Distribution, Evidence, LogOdds, Look, MarkOdds, Scores};
use crate::locate::Lattice;
use crate::puzzle::{Cell, Size};
use crate::rectify::View;

/// The pixels at each side of a close crop that may hold the grid's lines or a tile's rim.
const MARGIN: usize = 12;
/// Pixels that have this share of the strongest contrast are wholly inked.
const INKED: f32 = 0.9;
/// Digits that are lower than this in a close crop are as small as many apps' marks.
const TINY: usize = 18;
/// Those are marks if they have less than this share of the height of the page's taller digits.
const MARK_HEIGHT: f32 = 0.65;
/// The log odds with which such a mark is reported.
const SURE: LogOdds = 8.0;

/// Gives these digits their looks.
pub fn add(evidence: &mut Evidence, digits: &[Cell], view: View, lattice: &Lattice) {
    let look_of = |cell: Cell| measure(&view.close(lattice, cell.position()));
    evidence.looks = digits.iter().map(|&cell| (cell, look_of(cell))).collect();
    tell_marks_from_digits(evidence, look_of);

    // Each digit has a lean of its own: a 7 more than an italic 8.
    let value = |cell: &Cell| evidence.cells[cell.position()].likeliest_digit();
    let slants = evidence.looks.iter().map(|(cell, look)| (value(cell), look.slant));
    let upright = slants.into_grouping_map().min_by(|_, a, b| a.total_cmp(b));
    evidence.looks.iter_mut().for_each(|(cell, look)| look.slant -= upright[&value(cell)]);
}

/// A lone mark and a digit in tiny type can pass for each other, and only the heights of the others
/// tell them apart.
fn tell_marks_from_digits(evidence: &mut Evidence, look_of: impl Fn(Cell) -> Look) {
    let heights = evidence.looks.values().map(|look| look.height).sorted().collect_vec();
    let tall = heights.get(3 * heights.len() / 4).filter(|_| evidence.size() <= Size::CLASSIC);
    let limit = tall.map_or(0, |&tall| TINY.min((MARK_HEIGHT * tall as f32) as usize));
    for (cell, _) in evidence.looks.extract_if(.., |_, look| look.height < limit).collect_vec() {
        let digit = evidence[cell].likeliest_digit().index();
        evidence
            .marks
            .insert(cell, MarkOdds(from_fn(|each| if each == digit { SURE } else { -SURE })));
        evidence[cell] = Scores::EMPTY;
    }
    let Some(&height) = heights.get(heights.len() / 2).filter(|&&it| it < TINY) else { return };
    for (cell, odds) in evidence.marks.clone() {
        let Ok(digit) = odds.seen(evidence.size()).exactly_one() else { continue };
        let look = look_of(cell);
        if look.height.abs_diff(height) <= 1 {
            let weights = evidence.size().digits().map(|each| odds.of(each) / odds.of(digit));
            let digit = Distribution::of(weights);
            evidence[cell] = Scores { digit, given: 0.5, entry: 0.5, empty: 0.0, ..Scores::EMPTY };
            evidence.looks.insert(cell, look);
        }
    }
}

/// From a close crop of its cell.
fn measure(cell: &Array3<f32>) -> Look {
    let (_, height, width) = cell.dim();
    let window = cell.slice(s![.., MARGIN..height - MARGIN, MARGIN..width - MARGIN]);
    let planes = [0, 1, 2].map(|channel| window.slice(s![channel, .., ..]));
    let paper = planes.map(|plane| {
        let mut levels = plane.slice(s![..;2, ..;2]).iter().copied().collect_vec();
        let middle = levels.len() / 2;
        *levels.select_nth_unstable_by(middle, f32::total_cmp).1
    });
    let mut cover = Array2::<f32>::zeros(planes[0].dim());
    izip!(planes, paper).for_each(|(plane, paper)| cover += &(&plane - paper).abs());
    cover /= cover.fold(f32::EPSILON, |most, &each| most.max(each));
    let inked = cover.mapv(|share| f32::from(share >= INKED));
    let ink = planes.map(|plane| (&plane * &inked).sum() / inked.sum().max(1.0));
    let step = |a: &f32, right: &f32, below: &f32| (right - a).hypot(below - a);
    let shifted = [s![..-1, ..-1], s![..-1, 1..], s![1.., ..-1]].map(|part| cover.slice(part));
    let outline: f32 =
        izip!(shifted[0], shifted[1], shifted[2]).map(|(a, b, c)| step(a, b, c)).sum();
    let height = cover.rows().into_iter().filter(|row| row.iter().any(|&it| it > 0.5)).count();
    Look { paper, ink, height, stroke: 2.0 * cover.sum() / outline.max(1.0), slant: slant(&cover) }
}

/// The slope of the line that best fits the ink's columns to its rows.
fn slant(cover: &Array2<f32>) -> f32 {
    // Faint cover is mostly the noise of compression.
    let ink = cover.indexed_iter().filter(|&(_, &share)| share > 0.25).collect_vec();
    let total = |value: &dyn Fn(f32, f32) -> f32| {
        ink.iter().map(|&((y, x), share)| share * value(x as f32, y as f32)).sum::<f32>()
    };
    let middle = total(&|_, y| y) / total(&|_, _| 1.0).max(1.0);
    total(&|x, y| x * (middle - y)) / total(&|_, y| (middle - y).powi(2)).max(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rectify::CLOSE;

    #[test]
    fn a_stroke_s_slant_is_measured_on_any_paper() {
        for (lean, paper, ink) in [(0.0, 250.0, 10.0), (0.2, 250.0, 10.0), (0.2, 30.0, 160.0)] {
            let cell = Array3::from_shape_fn((3, CLOSE, CLOSE), |(_, y, x)| {
                let apart = (x as f32 - 32.0 - lean * (32.0 - y as f32)).abs();
                let cover = if (16..48).contains(&y) { (3.0 - apart).clamp(0.0, 1.0) } else { 0.0 };
                paper + cover * (ink - paper)
            });
            assert!((measure(&cell).slant - lean).abs() < 0.01, "{lean} on {paper}");
        }
    }
}
