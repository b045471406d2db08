//! What a user does on the board, as changes to the corrections.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::puzzle::{Cell, Digit, LayoutError, Marks, Samurai};
use crate::solve::Notation;
use crate::{Corrections, Reading, Reveal};

/// One step of a [`Game`](super::Game). In a samurai it counts for every grid that has the cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// The player fills or empties a cell. A digit leaves the pencil marks of its peers, and one
    /// that is taken back returns to them if they are full.
    Write {
        /// Where.
        cell: Cell,
        /// `None` rubs out its digit and its marks.
        digit: Option<Digit>,
    },
    /// The player pencils a mark in, or rubs it out if it is there.
    ToggleMark {
        /// Where.
        cell: Cell,
        /// Which.
        digit: Digit,
    },
    /// The player rubs out some marks.
    Eliminate {
        /// Which.
        marks: Marks,
    },
    /// Every empty cell gets its candidates. Marks that are full already keep their eliminations.
    FillMarks,
    /// The user says what the page shows in a cell.
    Correct {
        /// Where.
        cell: Cell,
        /// The printed digit.
        given: Option<Digit>,
        /// The player's.
        entry: Option<Digit>,
    },
    /// The user vouches for all that is shown.
    Confirm,
}

/// A cell of the grid at a place in its puzzle.
type Spot = (usize, Cell);

struct Board<'a> {
    readings: &'a [Reading],
    corrections: Vec<Corrections>,
}

/// The corrections that led to these readings, after a move in one of them.
pub fn play(
    readings: &[Reading],
    corrections: &[Corrections],
    grid: usize,
    action: &Move,
) -> Result<Vec<Corrections>, LayoutError> {
    let mut board = Board { readings, corrections: corrections.to_vec() };
    board.corrections.resize(readings.len(), Corrections::default());
    let size = readings[grid].layout().size();
    match *action {
        Move::Write { cell, digit } => {
            size.check(cell, digit)?;
            board.write((grid, cell), digit);
        }
        Move::ToggleMark { cell, digit } => {
            size.check(cell, Some(digit))?;
            board.toggle((grid, cell), digit);
        }
        Move::Eliminate { ref marks } => {
            marks.iter().for_each(|(cell, digit)| board.eliminate((grid, cell), digit));
        }
        Move::FillMarks => board.fill(),
        Move::Correct { cell, given, entry } => {
            size.check(cell, given.max(entry))?;
            for (grid, cell) in board.twins((grid, cell)) {
                board.corrections[grid].givens.insert(cell, given);
                board.corrections[grid].entries.insert(cell, entry);
            }
            board.return_marks((grid, cell), given.or(entry));
        }
        Move::Confirm => {
            let each = board.corrections.iter().zip(readings);
            return each.map(|(corrections, shown)| corrections.confirming(shown)).collect();
        }
    }
    Ok(board.corrections)
}

impl Board<'_> {
    /// The cell in each grid that has it.
    fn twins(&self, (from, cell): Spot) -> Vec<Spot> {
        let twin = |to| match to == from {
            true => Some((to, cell)),
            false => Some((to, Samurai::translate(cell, from, to)?)),
        };
        let is_inside = |&(grid, cell): &Spot| self.readings[grid].layout().size().contains(cell);
        (0..self.readings.len()).filter_map(twin).filter(is_inside).collect()
    }

    fn peers(&self, spot: Spot) -> Vec<Spot> {
        let in_grid = |(grid, cell): Spot| {
            let layout = self.readings[grid].layout();
            let units = layout.units().into_iter().chain(layout.cage_units());
            let own = units.map(|(_, cells)| cells).filter(move |cells| cells.contains(&cell));
            own.flatten().map(move |peer| (grid, peer))
        };
        self.twins(spot).into_iter().flat_map(in_grid).collect()
    }

    fn marks(&self, (grid, cell): Spot) -> Vec<Digit> {
        let read = || self.readings[grid].marks.of(cell).collect();
        self.corrections[grid].marks.get(&cell).cloned().unwrap_or_else(read)
    }

    fn set_marks(&mut self, spot: Spot, marks: &[Digit]) {
        for (grid, cell) in self.twins(spot) {
            self.corrections[grid].marks.insert(cell, marks.to_vec());
        }
    }

    fn write(&mut self, spot @ (grid, cell): Spot, digit: Option<Digit>) {
        if self.readings[grid].givens[cell].is_some() {
            return;
        }
        for (grid, cell) in self.twins(spot) {
            self.corrections[grid].entries.insert(cell, digit);
        }
        self.set_marks(spot, &[]);
        self.return_marks(spot, digit);
        if let Some(digit) = digit {
            self.peers(spot).into_iter().for_each(|peer| self.eliminate(peer, digit));
        }
    }

    /// Gives the entry that `digit` replaces back to full marks, wherever it fits again. Otherwise
    /// the player would be blamed for marks that writing it took.
    fn return_marks(&mut self, spot @ (grid, cell): Spot, digit: Option<Digit>) {
        let (readings, twins) = (self.readings, self.twins(spot));
        let is_shown = !readings[grid].doubtful.contains(&cell);
        let old = readings[grid].entries[cell].filter(|&old| is_shown && Some(old) != digit);
        let Some(old) = old else { return };
        let rules_out = |other @ (grid, cell): Spot| {
            let Reading { givens, entries, .. } = &readings[grid];
            givens[cell].or(entries[cell]) == Some(old) && !twins.contains(&other)
        };
        for peer @ (grid, cell) in self.peers(spot) {
            let (reading, mut marks) = (&readings[grid], self.marks(peer));
            let are_full = reading.notation == Some(Notation::Full)
                && !marks.is_empty()
                && !reading.doubtful_marks.contains(&cell);
            if let Err(place) = marks.binary_search(&old)
                && are_full
                && !self.peers(peer).into_iter().any(rules_out)
            {
                marks.insert(place, old);
                self.set_marks(peer, &marks);
            }
        }
    }

    fn toggle(&mut self, spot @ (grid, cell): Spot, digit: Digit) {
        let (reading, mut marks) = (&self.readings[grid], self.marks(spot));
        // A doubtful entry may be withheld, and then the player sees an empty cell.
        if reading.entries[cell].is_some() && !reading.doubtful.contains(&cell) {
            return;
        }
        match marks.binary_search(&digit) {
            Ok(place) => _ = marks.remove(place),
            Err(place) => marks.insert(place, digit),
        }
        self.write(spot, None);
        self.set_marks(spot, &marks);
    }

    /// Marks that are hard to read are left alone: to set them is to vouch for the rest of them,
    /// and the player would be blamed for one that we missed.
    fn eliminate(&mut self, spot @ (grid, cell): Spot, digit: Digit) {
        let mut marks = self.marks(spot);
        if marks.contains(&digit) && !self.readings[grid].doubtful_marks.contains(&cell) {
            marks.retain(|&mark| mark != digit);
            self.set_marks(spot, &marks);
        }
    }

    fn fill(&mut self) {
        // Entries that only the solution settles would show in the candidates.
        let shown = self.readings.iter().map(|it| it.restricted(Reveal::Mistakes)).collect_vec();
        let candidates = shown.iter().map(|it| it.position().candidates()).collect_vec();
        for (grid, reading) in shown.iter().enumerate() {
            let is_kept = |cell: &Cell| {
                reading.notation == Some(Notation::Full)
                    && reading.marks.of(*cell).next().is_some()
                    && !reading.doubtful_marks.contains(cell)
            };
            let open = candidates[grid].cells().filter(|cell| !reading.doubtful.contains(cell));
            for cell in open.filter(|cell| !is_kept(cell)) {
                let twins = self.twins((grid, cell));
                let fits = |&digit: &Digit| {
                    twins.iter().all(|&(grid, cell)| candidates[grid].contains(cell, digit))
                };
                self.set_marks((grid, cell), &candidates[grid].of(cell).filter(fits).collect_vec());
            }
        }
    }
}
