//! The candidates that a player has pencilled in.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Cell, Digit, Grid, Symbols};

/// Pencil marks, by cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(from = "BTreeMap<Cell, Vec<Digit>>")]
pub struct Marks(BTreeMap<Cell, BTreeSet<Digit>>);

impl Marks {
    /// Whether no cell has a mark.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells that have marks, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.0.keys().copied()
    }

    /// A cell's marks, ascending.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Digit> + Clone + '_ {
        self.0.get(&cell).into_iter().flatten().copied()
    }

    /// Every mark, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone + '_ {
        self.cells().flat_map(|cell| self.of(cell).map(move |digit| (cell, digit)))
    }

    /// Whether the cell has this mark.
    pub fn contains(&self, cell: Cell, digit: Digit) -> bool {
        self.0.get(&cell).is_some_and(|digits| digits.contains(&digit))
    }

    /// Pencils a mark in.
    pub fn insert(&mut self, cell: Cell, digit: Digit) {
        self.0.entry(cell).or_default().insert(digit);
    }

    /// Rubs a mark out.
    pub fn remove(&mut self, cell: Cell, digit: Digit) {
        if self.0.get_mut(&cell).is_some_and(|digits| digits.remove(&digit) && digits.is_empty()) {
            self.0.remove(&cell);
        }
    }

    /// Those in the cells that a grid leaves empty.
    #[must_use]
    pub fn without(&self, filled: &Grid) -> Self {
        self.iter().filter(|&(cell, _)| filled[cell].is_none()).collect()
    }

    /// As records hold them: a character for each mark, as in `{"r1c2": "139"}`.
    pub fn spell(&self, symbols: Symbols) -> BTreeMap<Cell, String> {
        let spelt = |cell| self.of(cell).map(|digit| symbols.character(digit)).collect();
        self.cells().map(|cell| (cell, spelt(cell))).collect()
    }

    /// The reverse of [`spell`](Self::spell). `None` if a cell or a character is not the grid's.
    pub fn from_spelt(spelt: &BTreeMap<Cell, String>, symbols: Symbols) -> Option<Self> {
        let size = symbols.size();
        let mark = |cell: Cell, character: char| {
            let is_it = |&digit: &Digit| symbols.character(digit).eq_ignore_ascii_case(&character);
            size.digits().find(is_it).filter(|_| size.contains(cell)).map(|digit| (cell, digit))
        };
        spelt.iter().flat_map(|(&cell, text)| text.chars().map(move |c| mark(cell, c))).collect()
    }
}

impl From<BTreeMap<Cell, Vec<Digit>>> for Marks {
    fn from(by_cell: BTreeMap<Cell, Vec<Digit>>) -> Self {
        by_cell
            .iter()
            .flat_map(|(&cell, digits)| digits.iter().map(move |&it| (cell, it)))
            .collect()
    }
}

impl FromIterator<(Cell, Digit)> for Marks {
    fn from_iter<I: IntoIterator<Item = (Cell, Digit)>>(marks: I) -> Self {
        let mut all = Self::default();
        marks.into_iter().for_each(|(cell, digit)| all.insert(cell, digit));
        all
    }
}
