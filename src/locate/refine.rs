//! Fits a window's crossings afresh, free of whatever the mesh caught outside it.

use itertools::{Itertools, iproduct};

use super::index::Index;
use super::mesh::Mesh;
use super::window::Window;
use super::{Lattice, Point, border, cages};

/// Fewer crossings than a grid's boxes have cannot place a lattice.
const MIN_CROSSINGS: usize = 12;
/// With a smaller share of its crossings, a border is absent and those few have caught on digits.
const MIN_BORDER: f32 = 0.35;
/// Cells whose middle may lie outside the picture: a corner, but not a side.
const MAX_CELLS_OUTSIDE: usize = 3;
/// A crossing further than this from where its neighbours put it, in cells, has caught a digit.
const MAX_RESIDUAL: f32 = 0.16;
/// How far a crossing may well be from its neighbours' prediction, in cells.
const SLACK: f32 = 0.06;
/// The weight of a crossing's own measurement against that prediction.
const OWN_WEIGHT: f32 = 0.75;

pub struct Fit {
    pub lattice: Lattice,
    /// The share of crossings that were found, and where their neighbours put them.
    pub inliers: f32,
}

/// The lattice of a window of the mesh.
pub fn window(mesh: &Mesh, &Window { corner, size, has_cells, .. }: &Window) -> Option<Fit> {
    let within = |((column, row), at): (Index, Point)| {
        let (column, row) = (column - corner.0, row - corner.1);
        (column.min(row) >= 0 && column.max(row) <= size).then_some(((column, row), at))
    };
    let mut found = mesh.seen().filter_map(within).collect_vec();
    if has_cells {
        for (is_row, line) in iproduct!([false, true], [0, size]) {
            let is_on =
                |&((column, row), _): &(Index, Point)| line == if is_row { row } else { column };
            if (found.iter().copied().filter(is_on).count() as f32) < MIN_BORDER * size as f32 {
                found.retain(|crossing| !is_on(crossing));
            }
        }
    }
    // Box lines with no border cross only four times, but points along them place a grid too.
    if found.len() < MIN_CROSSINGS {
        found = mesh.crossings().filter_map(within).collect();
    }
    crossings(mesh, size, found)
}

/// The lattice of a size through those of the crossings that agree with their neighbours. `mesh` tells
/// what the page and its lines are like.
pub fn crossings(mesh: &Mesh, size: i32, mut found: Vec<(Index, Point)>) -> Option<Fit> {
    let mesh_of = |found: &[_]| Some(Mesh::of(mesh.probe, mesh.sought, found)?.on(mesh.surface));
    let rough = mesh_of(&found)?;
    let agrees = |index, expected: Point, at: Point| {
        (expected - at).length() < MAX_RESIDUAL * rough.pitch_at(index)
    };
    found.retain(|&(index, at)| agrees(index, rough.predict(index), at));
    if found.len() < MIN_CROSSINGS {
        return None;
    }

    let (smooth, floor) = (mesh_of(&found)?, mesh.strength.floor());
    let lattice = Lattice::from_fn(size as usize, |row, column| {
        let index = (column as i32, row as i32);
        let expected = smooth.predict(index);
        let at = (smooth.found(index).filter(|&at| agrees(index, expected, at)))
            .unwrap_or_else(|| smooth.snap(index, expected, SLACK, floor).0);
        if agrees(index, expected, at) { expected.towards(at, OWN_WEIGHT) } else { expected }
    });
    let lattice = border::retrace(lattice, mesh);
    let lattice = cages::centred(&lattice, mesh).unwrap_or(lattice);

    let outside = lattice.middles().filter(|&middle| !mesh.probe.plane.contains(middle)).count();
    let inliers = found.len() as f32 / lattice.points().len() as f32;
    (outside <= MAX_CELLS_OUTSIDE && lattice.is_smooth()).then_some(Fit { lattice, inliers })
}
