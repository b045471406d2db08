//! Centres a lattice between the outlines of a killer's cages. They run on both sides of a line,
//! and are often bolder than it, so crossings catch on either and the lattice zigzags.

use itertools::{Itertools, iproduct};

use super::index::Index;
use super::mesh::Mesh;
use super::probe::{Probe, STEPS_PER_CELL};
use super::{Lattice, Point};

/// Steps across an edge: from one outline they reach the other.
const PLACES: usize = 17;
/// The share of an edge that is looked at, which spares the lines that cross it.
const EDGE_SHARE: f32 = 0.7;
/// A lattice that zigzags less than this, in cells, is on its lines.
const MIN_ZIGZAG: f32 = 0.018;
/// There are outlines if centring between them leaves no more than this share of the zigzag.
const MAX_LEFT: f32 = 0.75;
/// A crossing further than this from where its neighbours put it, in cells, is on an outline.
const MAX_RESIDUAL: f32 = 0.05;

/// `None` unless that straightens it.
pub fn centred(lattice: &Lattice, mesh: &Mesh) -> Option<Lattice> {
    let (size, before) = (lattice.size(), zigzag(lattice));
    if before < MIN_ZIGZAG {
        return None;
    }
    let is_inner = |line: usize| (1..size).contains(&line);
    let moved = Lattice::from_fn(size, |row, column| {
        let at = lattice.crossing(row, column);
        if !(is_inner(row) && is_inner(column)) {
            return at;
        }
        let [right, down] = lattice.axes(row, column);
        let shift = |neighbours: [(usize, usize); 2], along: Point, across: Point| {
            let ends = neighbours.map(|(row, column)| [at, lattice.crossing(row, column)]);
            let [before, after] = ends.map(|ends| middle(mesh.probe, ends, across));
            let middle = before.zip(after).map_or(at, |(before, after)| before.towards(after, 0.5));
            across * (along.cross(middle - at) / along.cross(across))
        };
        at + shift([(row, column - 1), (row, column + 1)], right, down)
            + shift([(row - 1, column), (row + 1, column)], down, right)
    });
    if zigzag(&moved) > MAX_LEFT * before {
        return None;
    }

    let mesh_of =
        |found: &[(Index, Point)]| Some(Mesh::of(mesh.probe, mesh.sought, found)?.on(mesh.surface));
    let crossing = |(row, column)| ((column as i32, row as i32), moved.crossing(row, column));
    let mut inner = iproduct!(1..size, 1..size).map(crossing).collect_vec();
    let (rough, limit) = (mesh_of(&inner)?, MAX_RESIDUAL * lattice.pitch());
    inner.retain(|&(index, at)| (rough.predict(index) - at).length() < 2.0 * limit);
    let smooth = mesh_of(&inner)?;
    Some(Lattice::from_fn(size, |row, column| {
        let (index, at) = crossing((row, column));
        let (expected, [right, down]) = (smooth.predict(index), lattice.axes(row, column));
        // In cells. A border has an outline on its inner side only.
        let trusted = |line: usize, offset: f32| match line {
            _ if offset.abs() < MAX_RESIDUAL => offset / 2.0,
            0 => offset.min(0.0),
            _ if line == size => offset.max(0.0),
            _ => 0.0,
        };
        let (residual, area) = (at - expected, right.cross(down));
        expected
            + right * trusted(column, residual.cross(down) / area)
            + down * trusted(row, right.cross(residual) / area)
    }))
}

/// How far inner crossings lie from the middle of their neighbours, on average and in cells.
fn zigzag(lattice: &Lattice) -> f32 {
    let size = lattice.size();
    let kinks = iproduct!(1..size, 2..size - 1, [false, true]).map(|(line, along, is_row)| {
        let at = |along| {
            if is_row { lattice.crossing(line, along) } else { lattice.crossing(along, line) }
        };
        (at(along - 1).towards(at(along + 1), 0.5) - at(along)).length()
    });
    kinks.sum::<f32>() / (2 * (size - 1) * (size - 3)) as f32 / lattice.pitch()
}

/// The middle of an edge and of any outlines beside it, if anything shows there.
fn middle(probe: Probe, [from, to]: [Point; 2], across: Point) -> Option<Point> {
    let at = from.towards(to, 0.5);
    let contrasts: [f32; PLACES] = probe.contrasts(at, (to - from) * EDGE_SHARE, across);
    let total: f32 = contrasts.iter().sum();
    let moment: f32 =
        contrasts.iter().zip(0_u8..).map(|(contrast, place)| contrast * f32::from(place)).sum();
    (total > 0.0).then(|| at + across * ((moment / total - (PLACES / 2) as f32) / STEPS_PER_CELL))
}
