//! What the user states about a grid, which outranks the pixels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Digit, Grid};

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
    /// The other givens are right as they were reported, and are to be solved as they stand.
    pub confirm: bool,
}

impl Corrections {
    /// Whether nothing is stated.
    pub fn is_empty(&self) -> bool {
        self.givens.is_empty() && self.entries.is_empty() && !self.confirm
    }

    /// The same, with a confirmation spelt out as a statement about every cell.
    pub(crate) fn about(&self, reported: &Grid) -> Self {
        let confirmed = Cell::all().filter(|_| self.confirm);
        let mut givens: BTreeMap<_, _> = confirmed.map(|cell| (cell, reported[cell])).collect();
        givens.extend(self.stated_givens());
        Self { givens, ..self.clone() }
    }

    /// Each cell whose given is known, counting that a cell with an entry has none.
    pub(super) fn stated_givens(&self) -> impl Iterator<Item = (Cell, Option<Digit>)> {
        let entered = self.entries.iter().filter(|(_, entry)| entry.is_some());
        let givens = self.givens.iter().map(|(&cell, &given)| (cell, given));
        entered.map(|(&cell, _)| (cell, None)).chain(givens)
    }
}
