//! From a seed to a lattice: as on a flat page first, and as on a wavy one if that falls short.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::bend::Surface;
use super::mesh::Mesh;
use super::probe::Probe;
use super::refine::{self, Fit};
use super::{Lattice, window};

/// A fit with this share of inliers has lost no line.
const COMPLETE: f32 = 0.94;
/// A flat fit with this share is taken without waiting for other seeds.
const FAIR: f32 = 0.8;
/// A mesh with less than this share of a grid's crossings is not worth growing again.
const PROMISING: f32 = 0.25;
/// A wavy fit can bend onto pen strokes, so it is taken to miss this many more edges than it does.
const WAVY_HANDICAP: usize = 4;
/// A cell is marked if its middle has this share of a typical digit's contrast.
const MARKED: f32 = 0.4;

pub struct Found {
    pub lattice: Lattice,
    /// If another seed may well give a better fit, the edges that this one has missed.
    pub missed_edges: Option<usize>,
}

/// Grows a mesh from its seed to a grid other than the `known` ones, and adds all the work done
/// to its `probed`.
pub fn lattice(mesh: &mut Mesh, known: &[Lattice]) -> Option<Found> {
    let mut wavy_mesh = mesh.clone().on(Surface::Wavy);
    let flat = grow(mesh, known);
    let inliers = flat.as_ref().map_or(0.0, |fit| fit.inliers);
    if inliers >= COMPLETE {
        return flat.map(|fit| Found { lattice: fit.lattice, missed_edges: None });
    }
    let mut wavy = None;
    if !mesh.probe.is_for_screens() && is_promising(mesh) && (flat.is_some() || !mesh.is_regular())
    {
        wavy = grow(&mut wavy_mesh, known);
        mesh.probed += wavy_mesh.probed;
    }
    let missed = |fit: &Fit| {
        let floor = Some(mesh.strength.floor());
        edge_contrasts(&fit.lattice, mesh.probe).filter(|&contrast| contrast < floor).count()
    };
    let flat = flat.map(|fit| (missed(&fit), inliers >= FAIR, fit));
    let wavy = wavy.map(|fit| (missed(&fit) + WAVY_HANDICAP, false, fit));
    let fits = flat.into_iter().chain(wavy);
    let (missed, is_fair, fit) =
        fits.min_by_key(|(missed, _, fit)| (Reverse(fit.lattice.size()), *missed))?;
    Some(Found { lattice: fit.lattice, missed_edges: (!is_fair).then_some(missed) })
}

/// Whether enough of a grid shows to be worth another try.
fn is_promising(mesh: &Mesh) -> bool {
    mesh.seen().count() as f32 >= PROMISING * (mesh.sought.usual() + 1).pow(2) as f32
}

/// Grows a mesh on its own surface alone.
pub fn grow(mesh: &mut Mesh, known: &[Lattice]) -> Option<Fit> {
    mesh.grow();
    let window = window::find(mesh, known)?;
    let fit = refine::window(mesh, &window)?;
    if !window.has_cells && !holds_clues(&fit.lattice, mesh.probe) {
        return None;
    }
    // However well its lines show, a window that may straddle two grids waits for other seeds.
    Some(if window.is_ambiguous { Fit { inliers: 0.0, ..fit } } else { fit })
}

/// Whether more cells are marked than in an app's keypad, which has a digit in each box.
fn holds_clues(lattice: &Lattice, probe: Probe) -> bool {
    let contents = lattice.cells().map(|cell| probe.content(cell));
    let strongest = contents.sorted_by(|a, b| b.total_cmp(a)).collect_vec();
    strongest[3 * lattice.size() / 2] > MARKED * strongest[lattice.size() / 2]
}

/// The contrast of each edge of a lattice, if it is in the picture.
pub fn edge_contrasts(lattice: &Lattice, probe: Probe) -> impl Iterator<Item = Option<f32>> {
    let size = lattice.size();
    iproduct!([false, true], 0..=size, 0..size).map(move |(is_column, line, along)| {
        let at = |line, along| {
            if is_column { lattice.crossing(along, line) } else { lattice.crossing(line, along) }
        };
        let next = size.min(line + 1);
        probe.edge(at(line, along), at(line, along + 1), at(next, along) - at(next - 1, along))
    })
}
