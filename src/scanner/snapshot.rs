//! Scanned grids as text, so that an app can weigh corrections after the picture is gone.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::{Placement, Scan, ScannedGrid, samurai};
use crate::decode::Reading;
use crate::evidence::{CellMarkings, Evidence, Look, MarkOdds, Markings, Scores, Sums};
use crate::locate::{Lattice, Point};
use crate::puzzle::Cell;

/// Lists are row by row.
#[derive(Serialize, Deserialize)]
struct Stored {
    reading: Reading,
    lattice: Vec<[f32; 2]>,
    cells: Vec<Scores>,
    markings: Option<(Vec<CellMarkings>, BTreeMap<Cell, Sums>)>,
    marks: BTreeMap<Cell, MarkOdds>,
    looks: BTreeMap<Cell, Look>,
}

impl Scan {
    /// Some grids with their evidence. The form is no contract: another version may not read it.
    pub fn snapshot(grids: &[ScannedGrid]) -> String {
        serde_json::to_string(&grids.iter().map(stored).collect_vec()).unwrap_or_default()
    }

    /// The grids of a [`snapshot`](Self::snapshot). `None` if this version cannot read it.
    pub fn from_snapshot(snapshot: &str) -> Option<Self> {
        let stored: Vec<Stored> = serde_json::from_str(snapshot).ok()?;
        let mut grids = stored.into_iter().map(restored).collect::<Option<Vec<_>>>()?;
        samurai::link(&mut grids);
        Some(Self { grids })
    }
}

fn stored(grid: &ScannedGrid) -> Stored {
    let Evidence { cells, markings, marks, looks, .. } = (*grid.evidence).clone();
    Stored {
        reading: grid.reading.clone(),
        lattice: grid.placement.0.points().iter().map(|point| [point.x, point.y]).collect(),
        cells: cells.iter().copied().collect(),
        markings: markings.map(|it| (it.cells.iter().copied().collect(), it.sums)),
        marks,
        looks,
    }
}

fn restored(stored: Stored) -> Option<ScannedGrid> {
    let Stored { reading, lattice, cells, markings, marks, looks } = stored;
    let (size, symbols) = (reading.layout().size(), reading.layout().symbols());
    let (side, square) = (size.side(), [size.side(); 2]);
    let sums = markings.iter().flat_map(|(_, sums)| sums.keys());
    let are_inside = marks.keys().chain(looks.keys()).chain(sums).all(|&cell| size.contains(cell));
    if !are_inside || lattice.len() != (side + 1).pow(2) {
        return None;
    }
    let markings = match markings {
        Some((cells, sums)) => {
            Some(Markings { size, cells: Array2::from_shape_vec(square, cells).ok()?, sums })
        }
        None => None,
    };
    let cells = Array2::from_shape_vec(square, cells).ok()?;
    let crossing = |row, column| {
        let [x, y]: [f32; 2] = lattice[row * (side + 1) + column];
        Point::new(x, y)
    };
    Some(ScannedGrid {
        reading,
        placement: Placement(Lattice::from_fn(side, crossing)),
        evidence: Arc::new(Evidence { cells, symbols, markings, marks, looks }),
        part: None,
    })
}
