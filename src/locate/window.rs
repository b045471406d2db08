//! Picks the 9×9 cells of a mesh that are a sudoku, if any are, and refines them.

use std::array::from_fn;

use ndarray::Array2;

use super::mesh::{Index, MIN_CONTRAST, Mesh};
use super::{Lattice, Point};

/// Fewer crossings than a grid's boxes have cannot place a lattice.
const MIN_CROSSINGS: usize = 12;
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
/// An edge outside the picture neither supports a window nor rules it out.
const UNKNOWN: f32 = 0.3;
/// Cells whose middle may lie outside the picture: a corner, but not a side.
const MAX_CELLS_OUTSIDE: usize = 3;
/// A crossing further than this from where its neighbours put it, in cells, has caught a digit.
const MAX_STRAY: f32 = 0.16;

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
    sides_running_on: usize,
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
            sides_running_on: [-1..0, 9..10]
                .into_iter()
                .filter(|side| {
                    shown(side.clone(), if by_cells { INNER } else { &[3, 6] }) >= RUNS_ON
                })
                .count(),
            has_clear_boxes: by_cells && boxes >= CLEAR_BOXES,
        }
    }
}

pub fn find(mesh: &Mesh) -> Option<Lattice> {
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
    let stands_alone = match a.sides_running_on + b.sides_running_on {
        0 => true,
        1 | 2 => a.has_clear_boxes && b.has_clear_boxes,
        _ => false,
    };
    (a.fits && b.fits && stands_alone).then(|| refine(mesh, corner))?
}

/// Fits the window's own crossings afresh, free of whatever the mesh caught outside it.
fn refine(mesh: &Mesh, corner: Index) -> Option<Lattice> {
    let shifted = mesh.seen().map(|((column, row), at)| ((column - corner.0, row - corner.1), at));
    let inside: Vec<_> = shifted
        .filter(|((column, row), _)| (0..10).contains(column) && (0..10).contains(row))
        .collect();
    let rough = Mesh::of(mesh.probe, &inside)?;
    let pitch = (rough.at((4, 4)) - rough.at((5, 5))).length() / std::f32::consts::SQRT_2;
    let agrees =
        |mesh: &Mesh, index, at: Point| (mesh.predict(index) - at).length() < MAX_STRAY * pitch;
    let sound: Vec<_> =
        inside.into_iter().filter(|&(index, at)| agrees(&rough, index, at)).collect();
    if sound.len() < MIN_CROSSINGS {
        return None;
    }
    let smooth = Mesh::of(mesh.probe, &sound)?;
    let lattice = Lattice::new(from_fn(|row| {
        from_fn(|column| {
            let index = (column as i32, row as i32);
            let expected = smooth.predict(index);
            let (at, _) = smooth.sight(index, expected, 0.06, mesh.faintest_line());
            if agrees(&smooth, index, at) { expected.towards(at, 0.75) } else { expected }
        })
    }));
    let outside =
        super::lattice::middles().filter(|&middle| !mesh.probe.plane.contains(lattice.at(middle)));
    (outside.count() <= MAX_CELLS_OUTSIDE && lattice.is_untangled()).then_some(lattice)
}
