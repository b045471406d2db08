//! The colours and weight of a typeset digit, which are all that tell an app's entries from givens.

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

/// Gives these digits their looks. A lone mark and a digit in tiny type can pass for each other,
/// and only the heights of the others tell them apart.
pub fn add(evidence: &mut Evidence, digits: &[Cell], view: View, lattice: &Lattice) {
    let measured = |cell: Cell| (cell, measure(&view.close(lattice, cell.position())));
    evidence.looks = digits.iter().copied().map(measured).collect();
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
        let (_, look) = measured(cell);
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
    Look { paper, ink, height, stroke: 2.0 * cover.sum() / outline.max(1.0) }
}
