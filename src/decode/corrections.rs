//! What the user states about a grid, which outranks the pixels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Reading;
use crate::puzzle::{Cage, Cell, Digit, Layout, LayoutError, Regions, Rule};

/// What the user states about one grid.
///
/// ```
/// use sudolens::puzzle::Digit;
/// use sudolens::{Corrections, Picture, Scanner};
///
/// let scanner = Scanner::new()?;
/// let grid = scanner.scan(&Picture::open("samples/newspaper.jpg")?)?.grids.remove(0);
/// let cell = grid.reading.givens.differences(&grid.reading.solution.unwrap()).next().unwrap();
///
/// let mut corrections = Corrections::default();
/// corrections.entries.insert(cell, Digit::new(7));
/// let corrected = scanner.correct(&grid, &corrections)?;
/// assert_eq!(corrected.reading.entries[cell], Digit::new(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Corrections {
    /// Givens. A digit replaces whatever was read in its cell. `None` says that the cell has no
    /// given, and leaves an entry there alone.
    #[serde(rename = "set")]
    pub givens: BTreeMap<Cell, Option<Digit>>,
    /// The player's entries. A digit replaces whatever was read in its cell, but not a stated
    /// given. `None` says that the cell has no entry, and leaves a given there alone.
    #[serde(rename = "enter")]
    pub entries: BTreeMap<Cell, Option<Digit>>,
    /// The other givens and the layout are right as they were reported, and are to be solved as
    /// they stand.
    pub confirm: bool,
    /// The boxes or jigsaw pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Regions>,
    /// Cages, each of which takes its cells from any other. A cage that loses its first cell is
    /// dropped, and a sum of 0 leaves the cells in none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cages: Vec<Cage>,
    /// The sum of the cage that holds each of these cells.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sums: BTreeMap<Cell, u8>,
    /// Whether the diagonal rule holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagonal: Option<bool>,
    /// Whether the windoku rule does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub windoku: Option<bool>,
}

impl Corrections {
    /// Whether nothing is stated.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A layout as these corrections leave it.
    ///
    /// # Errors
    /// If anything stated, a given or an entry included, does not fit it.
    pub fn layout(&self, layout: &Layout) -> Result<Layout, LayoutError> {
        let size = layout.size();
        for (&cell, &digit) in self.givens.iter().chain(&self.entries) {
            size.check(cell, digit)?;
        }
        let mut cages = layout.cages().to_vec();
        for new in &self.cages {
            new.cells.iter().try_for_each(|&cell| size.check(cell, None))?;
            cages.retain(|old| {
                old.cells.iter().min().is_some_and(|first| !new.cells.contains(first))
            });
            cages.iter_mut().for_each(|old| old.cells.retain(|cell| !new.cells.contains(cell)));
            cages.extend((new.sum > 0).then(|| new.clone()));
        }
        for (&cell, &sum) in &self.sums {
            let cage = cages.iter_mut().find(|cage| cage.cells.contains(&cell));
            cage.ok_or(LayoutError::Uncaged(cell))?.sum = sum;
        }
        let corrected = layout
            .clone()
            .with_regions(self.regions.as_ref().unwrap_or(layout.regions()).clone())?
            .with_diagonals(self.diagonal.unwrap_or(layout.has(Rule::Diagonal)))
            .with_windows(self.windoku.unwrap_or(layout.has(Rule::Windoku)))?
            .with_cages(cages)?;
        layout.samurai().cloned().into_iter().try_fold(corrected, Layout::with_samurai)
    }

    /// The same, with a confirmation spelt out as a statement about every cell and cage.
    pub(crate) fn about(&self, reported: &Reading) -> Result<Self, LayoutError> {
        let layout = self.layout(reported.layout())?;
        if !self.confirm {
            return Ok(self.clone());
        }
        let confirmed = reported.givens.cells().map(|cell| (cell, reported.givens[cell]));
        let uncaged = Cage::new(0, layout.size().cells());
        Ok(Self {
            givens: confirmed.chain(self.stated_givens()).collect(),
            regions: Some(layout.regions().clone()),
            cages: [&[uncaged], layout.cages()].concat(),
            diagonal: Some(layout.has(Rule::Diagonal)),
            windoku: Some(layout.has(Rule::Windoku)),
            ..self.clone()
        })
    }

    pub(super) fn fixes_cage_of(&self, cell: Cell) -> bool {
        self.cages.iter().any(|cage| cage.cells.contains(&cell))
    }

    pub(super) fn fixes_sum(&self, cage: &Cage) -> bool {
        cage.cells.iter().any(|&cell| self.sums.contains_key(&cell) || self.fixes_cage_of(cell))
    }

    /// Each cell whose given is known, counting that a cell with an entry has none.
    pub(super) fn stated_givens(&self) -> impl Iterator<Item = (Cell, Option<Digit>)> {
        let entered = self.entries.iter().filter(|(_, entry)| entry.is_some());
        let givens = self.givens.iter().map(|(&cell, &given)| (cell, given));
        entered.map(|(&cell, _)| (cell, None)).chain(givens)
    }
}
