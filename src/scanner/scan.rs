use std::sync::Arc;

use super::Placement;
use crate::decode::{Kind, Reading, Reveal, Status};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::{Lattice, Point};
use crate::puzzle::Cell;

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
    pub(super) placement: Placement,
    pub(crate) evidence: Arc<Evidence>,
    pub(super) part: Option<Part>,
}

/// What a grid keeps of its samurai, to be solved again without the picture.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub place: usize,
    /// Of all five.
    pub evidence: Arc<[Arc<Evidence>; 5]>,
}

impl ScannedGrid {
    pub(crate) fn new(
        reading: Reading,
        stored: &Lattice,
        evidence: Evidence,
        picture: &Picture,
    ) -> Self {
        let placement = Placement::of(stored, picture);
        Self { reading, placement, evidence: Arc::new(evidence), part: None }
    }

    /// Where the grid and each of its cells lie in the picture.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Whether the picture shows a digit in the cell, legible or not.
    pub fn is_inked(&self, cell: Cell) -> bool {
        self.evidence[cell].has_digit() > 0.5
    }

    /// The outer corners at r1c1, r1c9, r9c9 and r9c1 or their like, as x and y after EXIF rotation.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        self.placement.corners()
    }

    /// Whether the picture shows the grid as in a mirror.
    pub fn is_mirrored(&self) -> bool {
        self.placement.is_mirrored()
    }
}

impl Scan {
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
        self.grids.retain(|grid| reveal.shows(grid.reading.kind));
        self.grids.iter_mut().for_each(|grid| grid.reading.restrict(reveal));
        self
    }
}

/// Orders grids as on the page, however the page is turned in the picture. Keys come last.
pub fn sort_in_reading_order<T>(items: &mut [T], grid: impl Fn(&T) -> &ScannedGrid) {
    let lattices = items.iter().map(|item| &grid(item).placement.0);
    let Some(largest) = lattices.max_by(|a, b| a.pitch().total_cmp(&b.pitch())) else { return };
    let [origin, right, _, below] = largest.corners();
    let (across, down) = (right - origin, below - origin);
    // In sides of the largest grid.
    let place = |item: &T| {
        let from_origin = grid(item).placement.0.corners()[0] - origin;
        Point::new(from_origin.cross(down), across.cross(from_origin)) * across.cross(down).recip()
    };
    let kind = |item: &T| grid(item).reading.kind;
    items.sort_by(|a, b| kind(a).cmp(&kind(b)).then(place(a).y.total_cmp(&place(b).y)));
    let share_a_row = |a: &T, b: &T| {
        let placement = &grid(a).placement;
        let side = placement.size() as f32 * placement.cell_side() / down.length();
        kind(a) == kind(b) && place(b).y - place(a).y < side / 2.0
    };
    for row in items.chunk_by_mut(share_a_row) {
        row.sort_by(|a, b| place(a).x.total_cmp(&place(b).x));
    }
}
