//! Where grids lie in a picture, for the page to draw on.

use itertools::Itertools;
use serde::Serialize;
use sudolens::present::{Advice, Annotations, annotations_of_scan};
use sudolens::{Kind, Scan, ScannedGrid};

use crate::puzzle::Puzzle;
use crate::view::name;

#[derive(Serialize)]
struct Placed {
    /// The crossings of the grid's lines, by row and then by column.
    lattice: Vec<Vec<[f32; 2]>>,
    /// By cell, whether something is written there.
    inked: Vec<bool>,
}

impl Placed {
    fn new(grid: &ScannedGrid) -> Self {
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
#[derive(Serialize)]
pub struct Found {
    grids: Vec<Placed>,
    puzzle: Puzzle,
}

impl Found {
    pub fn new(grids: &[ScannedGrid]) -> Self {
        Self { grids: grids.iter().map(Placed::new).collect(), puzzle: Puzzle::of(grids) }
    }
}

/// What to show on a frame of video.
#[derive(Serialize)]
pub struct Frame {
    width: u32,
    height: u32,
    grids: Vec<Tracked>,
    /// The kind of puzzle in view, unless that is classic or there are several kinds.
    name: Option<String>,
    advice: String,
}

#[derive(Serialize)]
struct Tracked {
    #[serde(flatten)]
    placed: Placed,
    annotations: Annotations,
}

impl Frame {
    pub fn new(scan: &Scan, width: u32, height: u32, advice: &Advice) -> Self {
        let all = scan.grids.iter().zip(annotations_of_scan(scan));
        let puzzles = all.filter(|(grid, _)| grid.reading.kind == Kind::Puzzle);
        let tracked = |(grid, annotations)| Tracked { placed: Placed::new(grid), annotations };
        let mut names = scan.puzzles().map(|grid| name(&grid.reading));
        Self {
            width,
            height,
            grids: puzzles.map(tracked).collect(),
            name: names.all_equal_value().ok().flatten(),
            advice: advice.to_string(),
        }
    }
}
