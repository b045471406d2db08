//! Meshes that have been grown, so that their other seeds can be spared.

use std::ops::Range;

use super::geometry::side_of;
use super::mesh::Mesh;
use super::probe::Lines;
use super::seeds::Seed;
use super::size::CLASSIC;
use super::{Lattice, Point};

/// A seed within this ratio of a mesh's cells may be one of them: an outline lies inside its lines.
const SAME_PITCH: Range<f32> = 0.72..1.2;
/// A place where meshes have failed this often at one cell size is left alone.
const TRIES_PER_PLACE: usize = 3;

pub struct Tried {
    outline: [Point; 4],
    pitch: f32,
    lines: Lines,
    is_regular: bool,
    /// It is regular and larger than a classic grid, so other kinds of line would show no more.
    is_settled: bool,
}

impl Tried {
    pub fn new(mesh: &Mesh, lines: Lines) -> Self {
        let (low, high) = mesh.bounds();
        let outline = [low, (high.0, low.1), high, (low.0, high.1)].map(|index| mesh.at(index));
        let cells = ((high.0 - low.0) * (high.1 - low.1)) as f32;
        let pitch = side_of(&outline) / cells.sqrt();
        let is_regular = mesh.is_regular();
        let is_settled = is_regular && (high.0 - low.0).min(high.1 - low.1) > CLASSIC + 1;
        Self { outline, pitch, lines, is_regular, is_settled }
    }

    pub fn reaches_into(&self, lattice: &Lattice) -> bool {
        lattice.middles().any(|cell| cell.is_inside(&self.outline))
    }

    /// How many tries this counts as, for a seed that is taken to hold cells of this size.
    fn tries(&self, seed: &Seed, pitch: f32, lines: Lines) -> usize {
        let has_pitch = |pitch: f32| SAME_PITCH.contains(&(pitch / self.pitch));
        if self.lines != lines && !self.is_settled || !seed.centre().is_inside(&self.outline) {
            0
        } else if self.is_regular && (has_pitch(seed.side) || has_pitch(pitch)) {
            // Its cells are known: they are no boxes, and eight of them are not nine.
            TRIES_PER_PLACE
        } else {
            usize::from(has_pitch(pitch))
        }
    }
}

/// Whether enough meshes have been grown where a seed lies, with cells of this size.
pub fn is_spent(tried: &[Tried], seed: &Seed, pitch: f32, lines: Lines) -> bool {
    tried.iter().map(|tried| tried.tries(seed, pitch, lines)).sum::<usize>() >= TRIES_PER_PLACE
}

pub fn is_cell_of(lattice: &Lattice, seed: &Seed) -> bool {
    seed.centre().is_inside(&lattice.corners())
        && SAME_PITCH.contains(&(seed.side / lattice.pitch()))
}
