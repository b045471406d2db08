//! Picks the square of a mesh's cells that is a sudoku, if any is.

use itertools::{Itertools, iproduct};
use ndarray::{Array2, Axis, s};

use super::Lattice;
use super::index::{Index, position};
use super::mesh::{MIN_CONTRAST, Mesh};

/// The share of inner edges that must show.
const MIN_INNER: f32 = 0.6;
/// The share of lines that must reach each side. A puzzle cut off by a page's edge falls short.
const MIN_REACHING: f32 = 0.4;
/// Where the thin lines are lost, the same two shares of the box lines.
const MIN_BOXES: f32 = 0.85;
const MIN_BOXES_REACHING: f32 = 0.7;
/// If this share of lines runs on past a side, the window may be part of a larger grid.
const RUNS_ON: f32 = 0.7;
/// Box lines with this many times the others' contrast mark out a sudoku even then.
const CLEAR_BOXES: f32 = 1.25;
/// Box lines with this many times the contrast of whatever continues them have ended, as those
/// drawn by hand on squared paper do.
const BOLD_BOXES: f32 = 2.5;
/// The most that box lines add to a score, or their lack takes away: half of a line.
const MAX_BOX_SCORE: f32 = 0.5;
/// A break between two grids is looked for this far past a side, in cells.
const GUTTER: f32 = 0.45;
/// An edge outside the picture neither supports a window nor rules it out.
const UNKNOWN: f32 = 0.3;
/// An edge with this share of the thin lines' contrast is fully there, and with a third as much
/// it is absent.
const FULL_SHARE_OF_THIN: f32 = 0.6;

pub struct Window {
    /// Its first crossing.
    pub corner: Index,
    /// Lines run on past two opposite sides, so it may straddle two grids.
    pub is_ambiguous: bool,
    /// The lines between its cells show, and not only those between its boxes.
    pub has_cells: bool,
}

/// The edges that run one way, indexed by position along their line, then by line.
struct Edges {
    size: usize,
    origin: Index,
    contrast: Array2<f32>,
    /// From 0 for an edge that is absent to 1 for one that is fully there.
    presence: Array2<f32>,
    /// The means of those two over `size` edges, from each position on.
    line_contrast: Array2<f32>,
    line_presence: Array2<f32>,
}

/// What the lines that run one way say about a window.
struct Support {
    score: f32,
    fits: bool,
    has_cells: bool,
    /// Before the first cell, and after the last.
    runs_on: [bool; 2],
    /// Lines from one box line to the next.
    box_side: usize,
    has_clear_boxes: bool,
}

impl Edges {
    fn measure(mesh: &Mesh, (low, high): (Index, Index), swap: fn(Index) -> Index) -> Self {
        let (low, high, size) = (swap(low), swap(high), mesh.size as usize);
        let origin = (low.0 - 1, low.1);
        let shape = ((high.0 - low.0 + 2) as usize, (high.1 - low.1 + 1) as usize);
        let edges = Array2::from_shape_fn(shape, |(along, line)| {
            let from = (origin.0 + along as i32, origin.1 + line as i32);
            mesh.edge(swap(from), swap((from.0 + 1, from.1)))
        });
        let full = (FULL_SHARE_OF_THIN * mesh.thin_contrast()).max(1.5 * MIN_CONTRAST);
        let contrast = edges.mapv(|edge| edge.unwrap_or(0.0));
        let presence =
            edges.mapv(|edge| edge.map_or(UNKNOWN, |c| (1.5 * c / full - 0.5).clamp(0.0, 1.0)));
        let [line_contrast, line_presence] = [&contrast, &presence].map(|values| {
            let mut means = Array2::zeros((shape.0 + 1 - size, shape.1));
            for (along, mut row) in means.outer_iter_mut().enumerate() {
                row.assign(&values.slice(s![along..along + size, ..]).sum_axis(Axis(0)));
            }
            means / size as f32
        });
        Self { size, origin, contrast, presence, line_contrast, line_presence }
    }

    fn support(&self, corner: Index) -> Support {
        let (start, first_line) =
            ((corner.0 - self.origin.0) as usize, (corner.1 - self.origin.1) as usize);
        let (size, end) = (self.size, start + self.size);
        // Over every `step`th of the lines inside the window.
        let mean = |values: &Array2<f32>, along: usize, step: usize| {
            let lines = (step..size).step_by(step);
            lines.clone().map(|line| values[(along, first_line + line)]).sum::<f32>()
                / lines.len() as f32
        };
        let boldness = |step: usize| {
            let contrast = |line: usize| self.line_contrast[(start, first_line + line)];
            let boxes = (step..size).step_by(step).map(contrast).fold(f32::MAX, f32::min);
            let thin = (1..size).filter(|line| line % step != 0).map(contrast).sum::<f32>()
                / (size - size / step) as f32;
            (boxes + MIN_CONTRAST) / (thin + MIN_CONTRAST)
        };
        let box_sides = (2..size).filter(|step| size % step == 0);
        let (box_side, boldness) = box_sides
            .map(|step| (step, boldness(step)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((1, 1.0));

        let shows = |step, overall, reaching| {
            mean(&self.line_presence, start, step) >= overall
                && [start, end - 1].iter().all(|&at| mean(&self.presence, at, step) >= reaching)
        };
        let by_cells = shows(1, MIN_INNER, MIN_REACHING);
        let by_boxes = boldness >= CLEAR_BOXES && shows(box_side, MIN_BOXES, MIN_BOXES_REACHING);
        let runs_on = |(inside, beyond): (usize, usize)| {
            let boxes = |along| mean(&self.contrast, along, box_side);
            let have_ended = boldness >= BOLD_BOXES && boxes(inside) > BOLD_BOXES * boxes(beyond);
            !have_ended
                && mean(&self.presence, beyond, if by_cells { 1 } else { box_side }) >= RUNS_ON
        };
        let borders = [0, size].map(|line| self.line_presence[(start, first_line + line)]);
        Support {
            score: (size - 1) as f32 * mean(&self.line_presence, start, 1)
                + (borders[0] + borders[1]) / 2.0
                + boldness.ln().clamp(-MAX_BOX_SCORE, MAX_BOX_SCORE),
            fits: by_cells || by_boxes,
            has_cells: by_cells,
            runs_on: [(start, start - 1), (end - 1, end)].map(runs_on),
            box_side,
            has_clear_boxes: by_cells && boldness >= CLEAR_BOXES,
        }
    }
}

/// The window that holds a grid other than the `known` ones.
pub fn find(mesh: &Mesh, known: &[Lattice]) -> Option<Window> {
    // The border may be missing, so the window may reach one crossing past the mesh.
    let ((low, high), size) = (mesh.bounds(), mesh.size);
    let (low, high) = ((low.0 - 1, low.1 - 1), (high.0 + 1, high.1 + 1));
    if high.0 - low.0 < size || high.1 - low.1 < size {
        return None;
    }
    let rows = Edges::measure(mesh, (low, high), |index| index);
    let columns = Edges::measure(mesh, (low, high), |(column, row)| (row, column));
    let windows = iproduct!(low.0..=high.0 - size, low.1..=high.1 - size)
        .map(|(column, row)| {
            ((column, row), [rows.support((column, row)), columns.support((row, column))])
        })
        .collect_vec();
    let score = |[rows, columns]: &[Support; 2]| rows.score + columns.score;
    let (best, [rows, columns]) =
        windows.iter().max_by(|(_, a), (_, b)| score(a).total_cmp(&score(b)))?;

    // Where grids touch, windows that lie whole boxes apart score alike. Where the lines end tells.
    let is_in_step = |(column, row): Index| {
        (column - best.0) % columns.box_side as i32 == 0
            && (row - best.1) % rows.box_side as i32 == 0
    };
    let rivals = windows.iter().filter(|(corner, supports)| {
        is_in_step(*corner) && supports.iter().all(|support| support.fits)
    });
    let ranked = rivals.filter_map(|(corner, supports)| {
        let open = open_sides(mesh, *corner, supports, known)?;
        let offset = position(*corner) + position((size, size)) * 0.5 - mesh.origin;
        let rank = (open.iter().filter(|&&open| open).count(), offset.squared() as u32);
        let is_ambiguous = open[0] && open[1] || open[2] && open[3];
        let has_cells = supports.iter().all(|support| support.has_cells);
        Some((rank, Window { corner: *corner, is_ambiguous, has_cells }))
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, window)| window)
}

/// Whether lines run on to the left, right, top and bottom, other than into a known grid. `None`
/// if the window is part of something larger, or of a known grid.
fn open_sides(
    mesh: &Mesh,
    corner: Index,
    [rows, columns]: &[Support; 2],
    known: &[Lattice],
) -> Option<[bool; 4]> {
    let sides = [
        (rows.runs_on[0], (-1, 0)),
        (rows.runs_on[1], (1, 0)),
        (columns.runs_on[0], (0, -1)),
        (columns.runs_on[1], (0, 1)),
    ];
    let has_clear_boxes = rows.has_clear_boxes && columns.has_clear_boxes;
    let open = sides.map(|(runs_on, outward)| {
        runs_on && !meets(mesh, corner, outward, known) && !has_gutter(mesh, corner, outward)
    });
    let allowed = if has_clear_boxes { 2 } else { 0 };
    let lattice = || {
        let crossing = |row, column| mesh.at((corner.0 + column as i32, corner.1 + row as i32));
        Lattice::from_fn(mesh.size as usize, crossing)
    };
    (open.iter().filter(|&&open| open).count() <= allowed && !lattice().overlaps_any(known))
        .then_some(open)
}

/// The edge by which a line would leave the window.
fn exit(mesh: &Mesh, corner: Index, outward: Index, line: i32) -> (Index, Index) {
    let place = |step: i32| if step == 0 { line } else { mesh.size * i32::from(step > 0) };
    let from = (corner.0 + place(outward.0), corner.1 + place(outward.1));
    (from, (from.0 + outward.0, from.1 + outward.1))
}

/// Whether a known grid lies just past a side.
fn meets(mesh: &Mesh, corner: Index, outward: Index, known: &[Lattice]) -> bool {
    let (_, beyond) = exit(mesh, corner, outward, mesh.size / 2);
    let beyond = mesh.at(beyond);
    known.iter().any(|lattice| beyond.is_inside(&lattice.corners()))
}

/// Whether three lines in four break just past a side, so that those beyond are a neighbour's.
fn has_gutter(mesh: &Mesh, corner: Index, outward: Index) -> bool {
    let floor = mesh.faintest_line();
    let is_unbroken = |&line: &i32| {
        let (from, to) = exit(mesh, corner, outward, line);
        mesh.start_of_edge(from, to, GUTTER).is_none_or(|contrast| contrast >= floor)
    };
    (1..mesh.size).filter(is_unbroken).nth((mesh.size as usize - 1) / 4).is_none()
}
