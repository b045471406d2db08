//! Picks the 9×9 cells of a mesh that are a sudoku, if any are.

use ndarray::Array2;

use super::mesh::{Index, MIN_CONTRAST, Mesh};
use super::refine::{Fit, MIN_CROSSINGS, refine};

/// The share of inner edges that must show.
const MIN_INNER: f32 = 0.6;
/// Where the thin lines are lost, the share of the box lines and border that must show instead.
const MIN_BOXES: f32 = 0.85;
/// The share of lines that must reach each side. A puzzle cut off by a page's edge falls short.
const MIN_REACHING: f32 = 0.4;
/// If this share of lines runs on past a side, the window may be part of a larger grid.
const RUNS_ON: f32 = 0.7;
/// Box lines with this many times the others' contrast mark a grid as 9×9 even then.
const CLEAR_BOXES: f32 = 1.25;
/// A break between two grids is looked for this far past a side, in cells.
const GUTTER: f32 = 0.45;
/// An edge outside the picture neither supports a window nor rules it out.
const UNKNOWN: f32 = 0.3;

/// The contrast of each edge that runs one way, indexed by position along, then by line.
struct Edges {
    contrasts: Array2<Option<f32>>,
    origin: Index,
    /// The contrast at which an edge counts as fully there.
    full: f32,
}

/// What the lines that run one way say about a window.
struct Verdict {
    score: f32,
    fits: bool,
    /// Before the first cell, and after the last.
    runs_on: [bool; 2],
    has_clear_boxes: bool,
}

impl Edges {
    fn measure(mesh: &Mesh, (low, high): (Index, Index), swap: fn(Index) -> Index) -> Self {
        let (low, high) = (swap(low), swap(high));
        let origin = (low.0 - 1, low.1);
        let shape = ((high.0 - low.0 + 2) as usize, (high.1 - low.1 + 1) as usize);
        let contrasts = Array2::from_shape_fn(shape, |(along, line)| {
            let from = (origin.0 + along as i32, origin.1 + line as i32);
            mesh.edge(swap(from), swap((from.0 + 1, from.1)))
        });
        Self { contrasts, origin, full: (0.6 * mesh.thin_contrast()).max(1.5 * MIN_CONTRAST) }
    }

    fn judge(&self, corner: Index) -> Verdict {
        let contrast = |along: i32, line: i32| {
            let at = (corner.0 + along - self.origin.0, corner.1 + line - self.origin.1);
            self.contrasts[(at.0 as usize, at.1 as usize)]
        };
        let mean =
            |alongs: std::ops::Range<i32>, lines: &[i32], value: &dyn Fn(Option<f32>) -> f32| {
                let count = (alongs.len() * lines.len()) as f32;
                alongs
                    .flat_map(|along| lines.iter().map(move |&line| value(contrast(along, line))))
                    .sum::<f32>()
                    / count
            };
        let presence = |edge: Option<f32>| {
            edge.map_or(UNKNOWN, |c| (1.5 * c / self.full - 0.5).clamp(0.0, 1.0))
        };
        let shown = |alongs, lines| mean(alongs, lines, &presence);
        let strength = |lines| mean(0..9, lines, &|edge| edge.unwrap_or(0.0)) + MIN_CONTRAST;
        const INNER: &[i32] = &[1, 2, 3, 4, 5, 6, 7, 8];
        const BOXES: &[i32] = &[0, 3, 6, 9];

        let lines_reach = |lines, share| shown(0..1, lines).min(shown(8..9, lines)) >= share;
        let by_cells = shown(0..9, INNER) >= MIN_INNER && lines_reach(INNER, MIN_REACHING);
        let by_boxes = shown(0..9, BOXES) >= MIN_BOXES && lines_reach(BOXES, 0.7);
        let boxes = strength(&[3]).min(strength(&[6])) / strength(&[1, 2, 4, 5, 7, 8]);
        Verdict {
            score: 8.0 * shown(0..9, INNER) + shown(0..9, &[0, 9]) + boxes.ln().clamp(-0.5, 0.5),
            fits: by_cells || by_boxes && boxes >= CLEAR_BOXES,
            runs_on: [-1..0, 9..10]
                .map(|side| shown(side, if by_cells { INNER } else { &[3, 6] }) >= RUNS_ON),
            has_clear_boxes: by_cells && boxes >= CLEAR_BOXES,
        }
    }
}

pub fn find(mesh: &Mesh) -> Option<Fit> {
    // The border may be missing, so the window may reach one crossing past the mesh.
    let (low, high) = mesh.bounds();
    let (low, high) = ((low.0 - 1, low.1 - 1), (high.0 + 1, high.1 + 1));
    if high.0 - low.0 < 9 || high.1 - low.1 < 9 || mesh.seen().count() < MIN_CROSSINGS {
        return None;
    }
    let level = Edges::measure(mesh, (low, high), |index| index);
    let upright = Edges::measure(mesh, (low, high), |(column, row)| (row, column));
    let (corner, a, b) = (low.0..=high.0 - 9)
        .flat_map(|column| (low.1..=high.1 - 9).map(move |row| (column, row)))
        .map(|(column, row)| {
            ((column, row), level.judge((column, row)), upright.judge((row, column)))
        })
        .max_by(|(_, a, b), (_, c, d)| (a.score + b.score).total_cmp(&(c.score + d.score)))?;
    let sides = [
        (a.runs_on[0], (-1, 0)),
        (a.runs_on[1], (1, 0)),
        (b.runs_on[0], (0, -1)),
        (b.runs_on[1], (0, 1)),
    ];
    let open_sides = sides
        .into_iter()
        .filter(|&(runs_on, outward)| runs_on && !has_gutter(mesh, corner, outward));
    let stands_alone = match open_sides.count() {
        0 => true,
        1 | 2 => a.has_clear_boxes && b.has_clear_boxes,
        _ => false,
    };
    (a.fits && b.fits && stands_alone).then(|| refine(mesh, corner))?
}

/// Whether the lines break just past a side, so that those beyond belong to a neighbour.
fn has_gutter(mesh: &Mesh, corner: Index, outward: Index) -> bool {
    let is_broken = |&line: &i32| {
        let place = |step: i32| if step == 0 { line } else { 9 * i32::from(step > 0) };
        let from = (corner.0 + place(outward.0), corner.1 + place(outward.1));
        let stub = mesh.start_of_edge(from, (from.0 + outward.0, from.1 + outward.1), GUTTER);
        stub.is_some_and(|contrast| contrast < mesh.faintest_line())
    };
    (1..9).filter(is_broken).count() >= 6
}
