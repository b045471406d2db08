//! Fits a window's 100 crossings afresh, free of whatever the mesh caught outside it.

use std::array::from_fn;

use super::mesh::{Index, Mesh};
use super::{Lattice, Point};

/// Fewer crossings than a grid's boxes have cannot place a lattice.
pub const MIN_CROSSINGS: usize = 12;
/// Cells whose middle may lie outside the picture: a corner, but not a side.
const MAX_CELLS_OUTSIDE: usize = 3;
/// A crossing further than this from where its neighbours put it, in cells, has caught a digit.
const MAX_STRAY: f32 = 0.16;
/// How far a crossing may well be from its neighbours' prediction, in cells.
const SLACK: f32 = 0.06;
/// The weight of a crossing's own measurement against that prediction.
const TRUST: f32 = 0.75;
/// Where a page curls into its spine, the last cells can look this much narrower than the rest.
const CURL: f32 = 0.3;
/// A border is there if this many of its nine edges are.
const MIN_BORDER_EDGES: usize = 7;

type Crossings = [[Point; 10]; 10];
/// Gives the column and row at a place along a border and a depth into the grid.
type Side = fn(usize, usize) -> (usize, usize);

pub struct Fit {
    pub lattice: Lattice,
    /// Those at which both lines showed, where their neighbours put them.
    pub sound_crossings: usize,
}

pub fn refine(mesh: &Mesh, corner: Index) -> Option<Fit> {
    let shifted = mesh.seen().map(|((column, row), at)| ((column - corner.0, row - corner.1), at));
    let is_inside =
        |((column, row), _): &(Index, Point)| (0..10).contains(column) && (0..10).contains(row);
    let inside: Vec<_> = shifted.filter(is_inside).collect();
    let rough = Mesh::of(mesh.probe, &inside)?.on(mesh.paper);
    let agrees = |index, expected: Point, at: Point| {
        (expected - at).length() < MAX_STRAY * rough.pitch_at(index)
    };
    let sound: Vec<_> =
        inside.into_iter().filter(|&(index, at)| agrees(index, rough.predict(index), at)).collect();
    if sound.len() < MIN_CROSSINGS {
        return None;
    }

    let (smooth, floor) = (Mesh::of(mesh.probe, &sound)?.on(mesh.paper), mesh.faintest_line());
    let mut crossings: Crossings = from_fn(|row| {
        from_fn(|column| {
            let index = (column as i32, row as i32);
            let expected = smooth.predict(index);
            let known =
                sound.iter().find(|crossing| crossing.0 == index).map(|crossing| crossing.1);
            let at = known
                .filter(|&at| agrees(index, expected, at))
                .unwrap_or_else(|| smooth.sight(index, expected, SLACK, floor).0);
            if agrees(index, expected, at) { expected.towards(at, TRUST) } else { expected }
        })
    });
    let sides: [Side; 4] = [
        |along, depth| (along, depth),
        |along, depth| (along, 9 - depth),
        |along, depth| (depth, along),
        |along, depth| (9 - depth, along),
    ];
    sides.into_iter().for_each(|side| pull_in_border(&mut crossings, side, &smooth, floor));

    let lattice = Lattice::from_fn(9, |row, column| crossings[row][column]);
    let outside =
        lattice.cells().filter(|[a, _, c, _]| !mesh.probe.plane.contains(a.towards(*c, 0.5)));
    (outside.count() <= MAX_CELLS_OUTSIDE && lattice.is_smooth())
        .then_some(Fit { lattice, sound_crossings: sound.len() })
}

/// Looks further in for a border that is not where it was expected.
fn pull_in_border(crossings: &mut Crossings, side: Side, mesh: &Mesh, floor: f32) {
    let line =
        |depth| from_fn::<_, 10, _>(|along| crossings[side(along, depth).1][side(along, depth).0]);
    let (outer, inner) = (line(0), line(1));
    let is_border = |points: &[Point; 10]| {
        let edge = |along: usize| {
            mesh.probe.edge(points[along], points[along + 1], inner[along] - outer[along])
        };
        (0..9).filter_map(edge).filter(|&contrast| contrast >= floor).count() >= MIN_BORDER_EDGES
    };
    if is_border(&outer) {
        return;
    }
    let pulled: [Point; 10] = from_fn(|along| {
        let (column, row) = side(along, 0);
        mesh.sight(
            (column as i32, row as i32),
            outer[along].towards(inner[along], CURL),
            CURL,
            floor,
        )
        .0
    });
    if is_border(&pulled) {
        for (along, at) in pulled.into_iter().enumerate() {
            crossings[side(along, 0).1][side(along, 0).0] = at;
        }
    }
}
