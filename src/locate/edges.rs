//! What the edges of a mesh that run one way say about a square of its cells.

use std::ops::Range;

use ndarray::{Array2, Axis};

use super::index::Index;
use super::mesh::Mesh;
use super::strength::MIN_CONTRAST;

/// The share of inner edges that must show.
const MIN_INNER: f32 = 0.6;
/// The share of lines that must reach each side. A puzzle cut off by a page's edge falls short.
const MIN_REACHING: f32 = 0.4;
/// Where the thin lines are lost, the same two shares of the box lines.
const MIN_BOXES: f32 = 0.85;
const MIN_BOXES_REACHING: f32 = 0.7;
/// The same two shares where the lines leave no doubt of a grid's size.
const PLAIN_INNER: f32 = 0.75;
const PLAIN_REACHING: f32 = 0.6;
/// If this share of lines runs on past a side, the window may be part of a larger grid.
const RUNS_ON: f32 = 0.7;
/// If no more than this share does, they have plainly ended.
const ENDED: f32 = 0.4;
/// Box lines with this many times the others' contrast mark out a sudoku even if lines run on.
const CLEAR_BOXES: f32 = 1.25;
/// Box lines with this many times the contrast of whatever continues them have ended, as those
/// drawn by hand on squared paper do.
const BOLD_BOXES: f32 = 2.5;
/// The most that box lines add to a score, or their lack takes away: half of a line.
const MAX_BOX_SCORE: f32 = 0.5;
/// An edge outside the picture neither supports a window nor rules it out.
const UNKNOWN: f32 = 0.3;
/// An edge with this share of the thin lines' contrast is fully there, and with a third as much
/// it is absent.
const FULL_SHARE_OF_THIN: f32 = 0.6;

/// A measure of edges, summed along each line so that the mean of any stretch costs the same.
struct Sums(Array2<f32>);

impl Sums {
    /// `values` is indexed by position along a line, then by line.
    fn new(values: Array2<f32>) -> Self {
        let mut sums = values;
        sums.accumulate_axis_inplace(Axis(0), |before, sum| *sum += before);
        Self(sums)
    }

    fn mean(&self, along: &Range<usize>, line: usize) -> f32 {
        let before = along.start.checked_sub(1).map_or(0.0, |last| self.0[(last, line)]);
        (self.0[(along.end - 1, line)] - before) / along.len() as f32
    }
}

pub struct Edges {
    origin: Index,
    contrast: Sums,
    /// From 0 for an edge that is absent to 1 for one that is fully there.
    presence: Sums,
}

/// What the lines that run one way say about a window.
pub struct Support {
    pub score: f32,
    pub fits: bool,
    pub has_cells: bool,
    /// Nearly all lines show, from side to side.
    pub is_plain: bool,
    /// Before the first cell, and after the last. Where a few run on, neither holds.
    pub runs_on: [bool; 2],
    pub has_ended: [bool; 2],
    /// Lines from one box line to the next.
    pub box_side: usize,
    pub has_clear_boxes: bool,
}

impl Edges {
    /// `swap` takes a column and row to a position along a line and that line, and back.
    pub fn measure(mesh: &Mesh, (low, high): (Index, Index), swap: fn(Index) -> Index) -> Self {
        let (low, high) = (swap(low), swap(high));
        let origin = (low.0 - 1, low.1);
        let shape = ((high.0 - low.0 + 2) as usize, (high.1 - low.1 + 1) as usize);
        let edges = Array2::from_shape_fn(shape, |(along, line)| {
            let from = (origin.0 + along as i32, origin.1 + line as i32);
            mesh.edge(swap(from), swap((from.0 + 1, from.1)))
        });
        let full = (FULL_SHARE_OF_THIN * mesh.strength.thin()).max(1.5 * MIN_CONTRAST);
        let contrast = edges.mapv(|edge| edge.unwrap_or(0.0));
        let presence =
            edges.mapv(|edge| edge.map_or(UNKNOWN, |c| (1.5 * c / full - 0.5).clamp(0.0, 1.0)));
        Self { origin, contrast: Sums::new(contrast), presence: Sums::new(presence) }
    }

    /// For the window of `size` cells a side that starts at `corner`.
    pub fn support(&self, corner: Index, size: usize) -> Support {
        let (start, first_line) =
            ((corner.0 - self.origin.0) as usize, (corner.1 - self.origin.1) as usize);
        let (end, whole) = (start + size, start..start + size);
        // Over every `step`th of the lines inside the window.
        let mean = |values: &Sums, along: Range<usize>, step: usize| {
            let lines = (step..size).step_by(step);
            lines.clone().map(|line| values.mean(&along, first_line + line)).sum::<f32>()
                / lines.len() as f32
        };
        let boldness = |step: usize| {
            let contrast = |line: usize| self.contrast.mean(&whole, first_line + line);
            let boxes = (step..size).step_by(step).map(contrast).fold(f32::MAX, f32::min);
            let thin = (1..size).filter(|line| line % step != 0).map(contrast).sum::<f32>()
                / (size - size / step) as f32;
            (boxes + MIN_CONTRAST) / (thin + MIN_CONTRAST)
        };
        let box_sides = (2..size).filter(|&step| size.is_multiple_of(step));
        let (box_side, boldness) = box_sides
            .map(|step| (step, boldness(step)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((1, 1.0));

        let presence = |at: usize, step| mean(&self.presence, at..at + 1, step);
        let shows = |step, overall, reaching| {
            mean(&self.presence, whole.clone(), step) >= overall
                && [start, end - 1].iter().all(|&at| presence(at, step) >= reaching)
        };
        let by_cells = shows(1, MIN_INNER, MIN_REACHING);
        let by_boxes = boldness >= CLEAR_BOXES && shows(box_side, MIN_BOXES, MIN_BOXES_REACHING);
        let runs_on = |(inside, beyond): (usize, usize)| {
            let boxes = |at: usize| mean(&self.contrast, at..at + 1, box_side);
            let have_ended = boldness >= BOLD_BOXES && boxes(inside) > BOLD_BOXES * boxes(beyond);
            // The middle grid of a samurai is continued at its corners, and not between them.
            let is_there = |line| self.presence.mean(&(beyond..beyond + 1), first_line + line);
            let has_gap =
                || [size / 2, size.div_ceil(2)].iter().all(|&line| is_there(line) < ENDED);
            !have_ended
                && presence(beyond, if by_cells { 1 } else { box_side }) >= RUNS_ON
                && !(by_cells && has_gap())
        };
        let borders = [0, size].map(|line| self.presence.mean(&whole, first_line + line));
        Support {
            score: (size - 1) as f32 * mean(&self.presence, whole.clone(), 1)
                + (borders[0] + borders[1]) / 2.0
                + boldness.ln().clamp(-MAX_BOX_SCORE, MAX_BOX_SCORE),
            fits: by_cells || by_boxes,
            has_cells: by_cells,
            is_plain: shows(1, PLAIN_INNER, PLAIN_REACHING),
            runs_on: [(start, start - 1), (end - 1, end)].map(runs_on),
            has_ended: [start - 1, end].map(|beyond| presence(beyond, 1) <= ENDED),
            box_side,
            has_clear_boxes: by_cells && boldness >= CLEAR_BOXES,
        }
    }
}
