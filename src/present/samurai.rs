//! A cell that two grids of a samurai share looks the same in both, and is drawn by the corner grid.

use itertools::Itertools;

use super::{Annotation, Annotations, annotations};
use crate::puzzle::{Samurai, Size};
use crate::{Reading, Scan};

/// What to show for each grid of a scan, where all are drawn on its picture. The centre of a
/// samurai leaves the cells that it shares to the corner grids.
pub fn annotations_of_scan(scan: &Scan) -> Vec<Annotations> {
    let readings = scan.grids.iter().map(|grid| &grid.reading).enumerate().collect();
    let puzzles = Samurai::group(readings, |(_, reading)| reading.layout());
    let drawn = |puzzle: Vec<(usize, &Reading)>| {
        let mut all = of_puzzle(puzzle.iter().map(|grid| grid.1));
        if let Some(centre) = all.get_mut(Samurai::CENTRE) {
            for (_, _, cell) in Samurai::shared_cells() {
                let shown = &mut centre.cells[Size::CLASSIC.index(cell)];
                (shown.given, shown.entry, shown.answer, shown.highlight) = Default::default();
            }
        }
        puzzle.into_iter().map(|grid| grid.0).zip(all).collect_vec()
    };
    puzzles.into_iter().flat_map(drawn).sorted_by_key(|grid| grid.0).map(|grid| grid.1).collect()
}

/// For one grid, or the five of a samurai.
pub fn of_puzzle<'a>(readings: impl Iterator<Item = &'a Reading>) -> Vec<Annotations> {
    let mut all = readings.map(annotations).collect_vec();
    let is_samurai = all.len() == Samurai::OFFSETS.len();
    for (corner, cell, twin) in is_samurai.then(Samurai::shared_cells).into_iter().flatten() {
        let places = [(corner, cell), (Samurai::CENTRE, twin)];
        let places = places.map(|(grid, cell)| (grid, Size::CLASSIC.index(cell)));
        let [outer, inner] = places.map(|(grid, index)| all[grid].cells[index]);
        for (grid, index) in places {
            let shown = &mut all[grid].cells[index];
            *shown = Annotation {
                given: outer.given.or(inner.given),
                entry: outer.entry.or(inner.entry),
                answer: outer.answer.or(inner.answer),
                highlight: outer.highlight.max(inner.highlight),
                ..*shown
            };
        }
    }
    all
}
