//! Where grids lie in a picture, for an app to draw on.

use itertools::Itertools;
use serde::Serialize;

use super::names::variant_name;
use super::{Advice, Annotations, Record, annotations_of_scan};
use crate::puzzle::Samurai;
use crate::{Kind, Puzzle, Reveal, Scan, ScannedGrid};

impl Scan {
    /// Each puzzle, with its grid or its five. Answer keys would spoil their puzzles, so they come
    /// only if there is nothing else.
    pub fn into_puzzles(mut self) -> Vec<(Puzzle, Vec<ScannedGrid>)> {
        if self.puzzles().next().is_some() {
            self.grids.retain(|grid| grid.reading.kind == Kind::Puzzle);
        }
        let with_puzzles = |grids: Vec<ScannedGrid>| {
            let puzzles = Puzzle::of_readings(grids.iter().map(|grid| &grid.reading));
            let grids = grids.chunks(grids.len() / puzzles.len()).map(Vec::from);
            puzzles.into_iter().zip(grids).collect_vec()
        };
        let groups = Samurai::group(self.grids, |grid| grid.reading.layout());
        groups.into_iter().flat_map(with_puzzles).collect()
    }
}

/// Where a grid lies in its picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Placed {
    /// The crossings of the grid's lines as x and y, by row and then by column.
    pub lattice: Vec<Vec<[f32; 2]>>,
    /// By cell, whether something is written there.
    pub inked: Vec<bool>,
}

impl From<&ScannedGrid> for Placed {
    fn from(grid: &ScannedGrid) -> Self {
        let placement = grid.placement();
        let lines = || (0..=placement.size()).map(|line| line as f32);
        let crossings = |row| lines().map(|column| placement.point(column, row)).collect();
        Self {
            lattice: lines().map(crossings).collect(),
            inked: grid.reading.givens.cells().map(|cell| grid.is_inked(cell)).collect(),
        }
    }
}

/// A puzzle in a still picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Found {
    /// Where each of its grids lies.
    pub grids: Vec<Placed>,
    /// What they hold.
    pub puzzle: Puzzle,
    /// Their [snapshot](Scan::snapshot).
    pub snapshot: String,
}

impl Found {
    /// From one of [`Scan::into_puzzles`].
    pub fn new(puzzle: &Puzzle, grids: &[ScannedGrid]) -> Self {
        let snapshot = Scan::snapshot(grids);
        Self { grids: grids.iter().map_into().collect(), puzzle: puzzle.clone(), snapshot }
    }
}

/// What to show on a frame of video.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Frame {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The puzzles' grids, without answer keys.
    pub grids: Vec<FrameGrid>,
    /// The kind of puzzle in view, unless that is classic or there are several kinds.
    pub name: Option<String>,
    /// The one line to show under it.
    pub advice: String,
}

/// One grid of a [`Frame`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FrameGrid {
    /// Where it lies.
    #[serde(flatten)]
    pub placed: Placed,
    /// What to draw there.
    pub annotations: Annotations,
}

impl Frame {
    /// From the scan of a frame with this width and height.
    pub fn new(scan: &Scan, (width, height): (u32, u32), reveal: Reveal) -> Self {
        let scan = scan.clone().reveal(reveal);
        let record = Record::new("camera", None).with_scan(&scan, (width, height));
        let all = scan.grids.iter().zip(annotations_of_scan(&scan));
        let puzzles = all.filter(|(grid, _)| grid.reading.kind == Kind::Puzzle);
        let drawn = |(grid, annotations)| FrameGrid { placed: Placed::from(grid), annotations };
        let mut names = scan.puzzles().map(|grid| variant_name(grid.reading.layout()));
        let advice = match Advice::for_frame(&record, reveal) {
            Advice::Solved if reveal != Reveal::Solution => "Got it. Keep it to play.".into(),
            advice => advice.to_string(),
        };
        Self {
            width,
            height,
            grids: puzzles.map(drawn).collect(),
            name: names.all_equal_value().ok().flatten(),
            advice,
        }
    }
}
