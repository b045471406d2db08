//! Where grids lie in a picture, for the page to draw on.

use serde::Serialize;
use sudolens::present::{Advice, Annotations, annotations};
use sudolens::puzzle::Cell;
use sudolens::{Scan, ScannedGrid};

use crate::kept::Kept;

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
            inked: Cell::all().map(|cell| grid.is_inked(cell)).collect(),
        }
    }
}

/// A puzzle in a still picture.
#[derive(Serialize)]
pub struct Found {
    #[serde(flatten)]
    placed: Placed,
    puzzle: Kept,
}

impl Found {
    pub fn new(grid: &ScannedGrid) -> Self {
        Self { placed: Placed::new(grid), puzzle: Kept::of(&grid.reading) }
    }
}

/// What to show on a frame of video.
#[derive(Serialize)]
pub struct Frame {
    width: u32,
    height: u32,
    grids: Vec<Tracked>,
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
        let tracked = |grid: &ScannedGrid| Tracked {
            placed: Placed::new(grid),
            annotations: annotations(&grid.reading),
        };
        let grids = scan.puzzles().map(tracked).collect();
        Self { width, height, grids, advice: advice.to_string() }
    }
}
