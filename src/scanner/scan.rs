use std::sync::Arc;

use crate::decode::{Kind, Reading, Reveal, Status};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::Lattice;

/// Everything found in one picture.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scan {
    /// Puzzles in reading order, then answer keys.
    pub grids: Vec<ScannedGrid>,
}

/// A grid's reading, and where it lies in the picture.
#[derive(Clone, Debug)]
pub struct ScannedGrid {
    /// What the grid holds.
    pub reading: Reading,
    pub(crate) lattice: Lattice,
    pub(crate) evidence: Arc<Evidence>,
}

impl ScannedGrid {
    pub(crate) fn new(
        reading: Reading,
        stored: &Lattice,
        evidence: Evidence,
        picture: &Picture,
    ) -> Self {
        let lattice = stored.map(|at| picture.displayed(at.x, at.y).into());
        Self { reading, lattice, evidence: Arc::new(evidence) }
    }

    /// The outer corners at r1c1, r1c9, r9c9 and r9c1, as x and y after EXIF rotation.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        self.lattice.corners().map(|corner| [corner.x, corner.y])
    }

    /// Whether the picture shows the grid as in a mirror.
    pub fn is_mirrored(&self) -> bool {
        self.lattice.is_mirrored()
    }
}

impl Scan {
    /// Orders grids as on the page, however the page is turned in the picture.
    pub(crate) fn in_reading_order(mut grids: Vec<ScannedGrid>) -> Self {
        grids.sort_by(|a, b| b.lattice.pitch().total_cmp(&a.lattice.pitch()));
        let Some([origin, right, _, below]) = grids.first().map(|grid| grid.lattice.corners())
        else {
            return Self { grids };
        };
        let (across, down) = (right - origin, below - origin);
        // In sides of the largest grid.
        let place = |grid: &ScannedGrid| {
            let from_origin = grid.lattice.corners()[0] - origin;
            (
                from_origin.cross(down) / across.cross(down),
                across.cross(from_origin) / across.cross(down),
            )
        };
        grids.sort_by(|a, b| {
            a.reading.kind.cmp(&b.reading.kind).then(place(a).1.total_cmp(&place(b).1))
        });
        let share_a_row = |a: &ScannedGrid, b: &ScannedGrid| {
            let half_side = 4.5 * a.lattice.pitch() / down.length();
            a.reading.kind == b.reading.kind && place(b).1 - place(a).1 < half_side
        };
        for row in grids.chunk_by_mut(share_a_row) {
            row.sort_by(|a, b| place(a).0.total_cmp(&place(b).0));
        }
        Self { grids }
    }

    /// The grids that are not answer keys.
    pub fn puzzles(&self) -> impl Iterator<Item = &ScannedGrid> {
        self.grids.iter().filter(|grid| grid.reading.kind == Kind::Puzzle)
    }

    /// Whether the picture has a grid, and every puzzle in it is solved.
    pub fn is_answered(&self) -> bool {
        !self.grids.is_empty() && self.puzzles().all(|grid| grid.reading.status == Status::Solved)
    }

    /// Removes what is not to be shown, and adds hints if they are.
    #[must_use]
    pub fn reveal(mut self, reveal: Reveal) -> Self {
        self.grids.retain(|grid| reveal == Reveal::Solution || grid.reading.kind == Kind::Puzzle);
        self.grids.iter_mut().for_each(|grid| grid.reading.restrict(reveal));
        self
    }
}
