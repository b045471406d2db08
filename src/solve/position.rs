//! A game as the player has left it.

use super::solve_in;
use crate::puzzle::{Cell, Digit, Grid, Layout, Marks};

/// A puzzle with all that its player has written, which is what a [hint](Self::hint) starts from.
///
/// ```
/// use sudolens::puzzle::{Grid, Layout, Marks};
/// use sudolens::solve::{Position, Technique};
///
/// let givens: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// // This player has pencilled every digit into every empty cell.
/// let every = |cell| givens.size().digits().map(move |digit| (cell, digit));
/// let marks = givens.cells().flat_map(every).collect::<Marks>().without(&givens);
///
/// let position = Position::new(Layout::classic(), &givens, &Grid::EMPTY).with_marks(&marks, &[]);
/// assert_eq!(position.hint().map(|hint| hint.technique), Some(Technique::Tidy));
/// # Ok::<(), sudolens::puzzle::ParseGridError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub(super) layout: &'a Layout,
    givens: &'a Grid,
    entries: &'a Grid,
    marks: Option<&'a Marks>,
    doubtful_marks: &'a [Cell],
    doubtful: &'a [Cell],
}

impl<'a> Position<'a> {
    /// With no pencil marks, and nothing in doubt.
    pub fn new(layout: &'a Layout, givens: &'a Grid, entries: &'a Grid) -> Self {
        Self { layout, givens, entries, marks: None, doubtful_marks: &[], doubtful: &[] }
    }

    /// With the player's pencil marks, and the cells in which they are hard to read.
    #[must_use]
    pub fn with_marks(self, marks: &'a Marks, doubtful_marks: &'a [Cell]) -> Self {
        Self { marks: Some(marks), doubtful_marks, ..self }
    }

    /// With cells that are hard to read. They may be filled already, so no hint is for them.
    #[must_use]
    pub fn with_doubts(self, doubtful: &'a [Cell]) -> Self {
        Self { doubtful, ..self }
    }

    /// What each empty cell can hold, as far as the filled cells of its units and its cage tell.
    pub fn candidates(&self) -> Marks {
        let Some(filled) = self.filled() else { return Marks::default() };
        let every = |cell| filled.size().digits().map(move |digit| (cell, digit));
        let mut open = filled.cells().flat_map(every).collect::<Marks>().without(&filled);
        for (_, cells) in self.layout.units().into_iter().chain(self.layout.cage_units()) {
            for digit in cells.iter().filter_map(|&cell| filled[cell]) {
                cells.iter().for_each(|&cell| open.remove(cell, digit));
            }
        }
        open
    }

    /// `None` unless the givens are found to have exactly one.
    pub(super) fn solution(&self) -> Option<Grid> {
        solve_in(self.layout, self.givens).ok()?.unique()
    }

    /// The givens and entries together. `None` if one of them is not of the layout's size.
    pub(super) fn filled(&self) -> Option<Grid> {
        let size = self.layout.size();
        let mut filled = Some(*self.givens).filter(|givens| givens.size() == size)?;
        for (cell, entry) in self.entries.filled() {
            let entry = size.digit(entry.get()).filter(|_| self.entries.size() == size)?;
            filled[cell].get_or_insert(entry);
        }
        Some(filled)
    }

    /// A cell's marks, but for any that is no digit of this size.
    pub(super) fn marks_of(&self, cell: Cell) -> impl Iterator<Item = Digit> {
        let marks = self.marks.into_iter().flat_map(move |marks| marks.of(cell));
        marks.filter(|digit| digit.index() < self.layout.size().side())
    }

    pub(super) fn is_doubtful(&self, cell: Cell) -> bool {
        self.doubtful.contains(&cell)
    }

    /// Whether there is no doubt about what the cell holds, marks and all.
    pub(super) fn is_legible(&self, cell: Cell) -> bool {
        !self.is_doubtful(cell) && !self.doubtful_marks.contains(&cell)
    }
}
