//! From a seed to a lattice: as on a flat page first, and as on a wavy one if that falls short.

use super::bend::Paper;
use super::mesh::Mesh;
use super::refine::Fit;
use super::{Lattice, window};

/// A fit with this many of its 100 crossings seen in their places has lost no line.
const COMPLETE: usize = 94;
/// A flat fit with this many is taken without waiting for other seeds.
const FAIR: usize = 80;
/// A mesh with fewer crossings than this shows too little of a grid to be worth growing again.
const PROMISING: usize = 25;
/// A wavy fit can bend onto pen strokes, so it is taken to miss this many more edges than it does.
const WAVY_HANDICAP: usize = 4;

pub struct Found {
    pub lattice: Lattice,
    /// If another seed may well give a better fit, the edges that this one has missed.
    pub shortfall: Option<usize>,
}

/// Grows a planted mesh, and adds all the work done to its `probed`.
pub fn lattice(mesh: &mut Mesh) -> Option<Found> {
    let mut wavy_mesh = mesh.clone().on(Paper::Wavy);
    mesh.grow();
    let flat = window::find(mesh);
    let sound_crossings = flat.as_ref().map_or(0, |fit| fit.sound_crossings);
    if sound_crossings >= COMPLETE {
        return flat.map(|fit| Found { lattice: fit.lattice, shortfall: None });
    }
    let mut wavy = None;
    if mesh.seen().count() >= PROMISING {
        wavy_mesh.grow();
        mesh.probed += wavy_mesh.probed;
        wavy = window::find(&wavy_mesh);
    }
    let flat = flat.map(|fit| (edges_missed(&fit, mesh), sound_crossings >= FAIR, fit));
    let wavy = wavy.map(|fit| (edges_missed(&fit, mesh) + WAVY_HANDICAP, false, fit));
    let (missed, is_fair, fit) = flat.into_iter().chain(wavy).min_by_key(|&(missed, ..)| missed)?;
    Some(Found { lattice: fit.lattice, shortfall: (!is_fair).then_some(missed) })
}

/// How many of the 180 edges lie on no line.
fn edges_missed(fit: &Fit, mesh: &Mesh) -> usize {
    let (floor, size) = (mesh.faintest_line(), fit.lattice.size());
    let missed_around = |cell: usize| {
        let [a, b, c, d] = fit.lattice.cell(cell / size, cell % size);
        let near = [Some((a, b, d - a)), Some((a, d, b - a))];
        let far = [
            (cell / size == size - 1).then_some((d, c, d - a)),
            (cell % size == size - 1).then_some((b, c, b - a)),
        ];
        let edges = near.into_iter().chain(far).flatten();
        edges.filter(|&(from, to, across)| mesh.probe.edge(from, to, across) < Some(floor)).count()
    };
    (0..size * size).map(missed_around).sum()
}
