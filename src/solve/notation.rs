//! Which kind of pencil marks a player keeps, and whether they have lost one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::position::Position;
use crate::puzzle::{Cell, Digit, Grid};

/// Full marks may leave one legible cell in this many bare, as after rubbing out an entry.
const CELLS_PER_BARE_CELL: usize = 8;
/// If more than one cell in this many lacks its digit, the marks were never meant to be complete.
const CELLS_PER_LOST_MARK: usize = 4;
/// If more than one empty cell in this many is hard to read, too little is known of the marks.
const CELLS_PER_DOUBT: usize = 3;

/// What a player's pencil marks are taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Notation {
    /// Every candidate that is left. They are checked, and hints go on from them.
    Full,
    /// Only some, such as pairs. A mark that is not there means nothing.
    Partial,
    /// Too many are hard to read for them to be used.
    Illegible,
}

/// What [`Position::check_marks`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkCheck {
    /// Which kind of marks they are.
    pub notation: Notation,
    /// If they are full, the cells whose marks are legible and lack the right digit.
    pub mistakes: Vec<Cell>,
}

impl Position<'_> {
    /// Compares the pencil marks with the puzzle's solution. `None` if no empty cell has any.
    pub fn check_marks(&self, solution: &Grid) -> Option<MarkCheck> {
        let filled = self.filled().filter(|filled| filled.size() == solution.size())?;
        let empty = filled.cells().filter(|&cell| filled[cell].is_none()).collect_vec();
        let has_marks = |&cell: &Cell| self.marks_of(cell).next().is_some();
        if !empty.iter().any(has_marks) {
            return None;
        }
        let legible = empty.iter().copied().filter(|&cell| self.is_legible(cell));
        let (marked, bare): (Vec<Cell>, Vec<Cell>) = legible.partition(has_marks);
        let answers = marked.iter().filter_map(|&cell| Some((cell, solution[cell]?)));
        let lost = answers.filter(|&(cell, digit)| !self.has_mark(cell, digit)).collect_vec();

        let legible = marked.len() + bare.len();
        let notation = if bare.len() * CELLS_PER_BARE_CELL > legible {
            Notation::Partial
        } else if (empty.len() - legible) * CELLS_PER_DOUBT > empty.len() {
            Notation::Illegible
        } else if self.are_left_out(&marked, &lost, !bare.is_empty()) {
            Notation::Partial
        } else {
            Notation::Full
        };
        let blamed = lost.iter().filter(|_| notation == Notation::Full);
        Some(MarkCheck { notation, mistakes: blamed.map(|&(cell, _)| cell).collect() })
    }

    /// Whether the `lost` marks were more likely never written than rubbed out.
    ///
    /// Those who note pairs, or go through the digits in turn, leave a digit out of a whole region.
    /// A slip takes it from one cell.
    fn are_left_out(&self, marked: &[Cell], lost: &[(Cell, Digit)], has_bare_cells: bool) -> bool {
        if lost.is_empty() {
            return false;
        }
        let (regions, candidates) = (self.layout.regions(), self.candidates());
        let by_region = |(cell, digit)| (regions.of(cell), digit);
        let places = candidates.iter().map(by_region).counts();
        let noted = candidates.iter().filter(|&(cell, digit)| self.has_mark(cell, digit));
        let noted = noted.map(by_region).counts();
        // A wrong entry takes its digit out of other cells' marks, whoever the player is.
        let lost = lost.iter().copied().filter(|&(cell, digit)| candidates.contains(cell, digit));
        if lost.clone().count() > (marked.len() / CELLS_PER_LOST_MARK).max(1) {
            return true;
        }
        let unnoted = lost.map(by_region).filter(|each| !noted.contains_key(each));
        let unnoted = unnoted.map(|each| places[&each]).collect_vec();
        let are_pairs = noted.values().all(|&count| count <= 2);
        let are_only_pairs = noted.values().all(|&count| count == 2);
        match unnoted[..] {
            [] => false,
            [places] => are_only_pairs || (are_pairs && (places > 2 || has_bare_cells)),
            // A digit with one place has only one mark to lose.
            _ => are_pairs || unnoted.iter().filter(|&&places| places > 1).count() > 1,
        }
    }

    fn has_mark(&self, cell: Cell, digit: Digit) -> bool {
        self.marks_of(cell).contains(&digit)
    }
}
