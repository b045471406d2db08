//! From a seed to a lattice: as on a flat page first, and as on a wavy one if that falls short.

use super::bend::Paper;
use super::mesh::Mesh;
use super::refine::Fit;
use super::{Lattice, window};

/// A fit with this many of its 100 crossings seen in their places has lost no line.
const COMPLETE: usize = 94;
/// A mesh with fewer crossings than this shows too little of a grid to be worth growing again.
const PROMISING: usize = 25;
/// The wavy fit must lie on this many more edges to be preferred.
const WAVY_HANDICAP: usize = 2;

/// Grows a planted mesh, and adds all the work done to its `probed`.
pub fn lattice(mesh: &mut Mesh) -> Option<Lattice> {
    let mut wavy_mesh = mesh.clone().on(Paper::Wavy);
    mesh.grow();
    let flat = window::find(mesh);
    let is_complete = flat.as_ref().is_some_and(|fit| fit.sound_crossings >= COMPLETE);
    if is_complete || mesh.seen().count() < PROMISING {
        return flat.map(|fit| fit.lattice);
    }
    wavy_mesh.grow();
    mesh.probed += wavy_mesh.probed;
    let best = match (flat, window::find(&wavy_mesh)) {
        (Some(flat), Some(wavy)) => {
            let is_wavy = edges_shown(&wavy, mesh) >= edges_shown(&flat, mesh) + WAVY_HANDICAP;
            Some(if is_wavy { wavy } else { flat })
        }
        (flat, wavy) => flat.or(wavy),
    };
    best.map(|fit| fit.lattice)
}

/// How many of the 180 edges lie on a line.
fn edges_shown(fit: &Fit, mesh: &Mesh) -> usize {
    let floor = mesh.faintest_line();
    let shown_around = |cell: usize| {
        let [a, b, c, d] = fit.lattice.cell(cell);
        let near = [Some((a, b, d - a)), Some((a, d, b - a))];
        let far =
            [(cell / 9 == 8).then_some((d, c, d - a)), (cell % 9 == 8).then_some((b, c, b - a))];
        let edges = near.into_iter().chain(far).flatten();
        edges.filter(|&(from, to, across)| mesh.probe.edge(from, to, across) >= Some(floor)).count()
    };
    (0..81).map(shown_around).sum()
}
