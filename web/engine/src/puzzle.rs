//! A puzzle is one grid, or the five of a samurai.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sudolens::puzzle::{Grid, Layout, LayoutError, Samurai};
use sudolens::{Corrections, Reading, ScannedGrid};

use crate::kept::Kept;

const SAMURAI_GRIDS: usize = Samurai::OFFSETS.len();

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Puzzle(pub Vec<Kept>);

impl Puzzle {
    pub fn of(grids: &[ScannedGrid]) -> Self {
        Self(grids.iter().map(|grid| Kept::of(&grid.reading)).collect())
    }

    pub fn is_vouched(&self) -> bool {
        self.0.iter().all(|grid| grid.vouched)
    }

    /// With what is stated about each grid, which in a samurai bears on the other four.
    pub fn corrected(&self, stated: &[Corrections]) -> Result<Self, LayoutError> {
        let corrected = self.0.iter().zip(stated).map(|(grid, stated)| grid.corrected(stated));
        let mut grids: Vec<Kept> = corrected.try_collect()?;
        let is_vouched = grids.iter().all(|grid| grid.vouched);
        let all: Option<[Grid; SAMURAI_GRIDS]> = grids.iter().map(|it| it.givens).collect_array();
        for (place, grid) in grids.iter_mut().enumerate() {
            grid.vouched = is_vouched;
            if let Some(givens) = &all {
                grid.layout = grid.layout.clone().with_samurai(Samurai::new(place, givens)?)?;
            }
        }
        Ok(Self(grids))
    }

    pub fn readings(&self) -> Vec<Reading> {
        self.0.iter().map(Kept::reading).collect()
    }
}

/// Sorts grids, which are in reading order, into puzzles. Each grid of a samurai that lacks some
/// stands alone, which it can, since its layout holds the other grids' givens.
pub fn grouped<T>(grids: Vec<T>, layout: impl Fn(&T) -> &Layout) -> Vec<Vec<T>> {
    let place = |grid: &T| layout(grid).samurai().map(Samurai::place);
    let mut groups: Vec<Vec<T>> = Vec::new();
    for grid in grids {
        let own = place(&grid);
        let awaits = |group: &&mut Vec<T>| own == Some(group.len()) && place(&group[0]) == Some(0);
        match groups.iter_mut().find(awaits) {
            Some(group) => group.push(grid),
            None => groups.push(vec![grid]),
        }
    }
    let whole = |group: Vec<T>| match group.len() {
        SAMURAI_GRIDS => vec![group],
        _ => group.into_iter().map(|grid| vec![grid]).collect(),
    };
    groups.into_iter().flat_map(whole).collect()
}
