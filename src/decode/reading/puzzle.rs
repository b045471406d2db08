//! From readings to a [`Puzzle`], and back. Only here is it decided which puzzle gets an answer.

use itertools::Itertools;

use super::{Reading, Reveal};
use crate::decode::{LayoutOverruled, Status};
use crate::puzzle::{Cell, Grid, Puzzle, PuzzleGrid, Trust};
use crate::solve::{Solutions, SolverError, solve_in};

/// An unsolved reading's entries have not been weighed against a solution. One that is less sure
/// than this is kept only as a doubt, or the player could later be blamed for our misreading.
const SURE_ENTRY: f32 = 0.999;

impl Puzzle {
    /// The puzzles of a picture's readings, which are in reading order. A samurai's five are one.
    pub fn of_readings<'a>(readings: impl IntoIterator<Item = &'a Reading>) -> Vec<Self> {
        Self::join(readings.into_iter().map_into().collect())
    }

    /// With the part of a scan's verdict that solving the givens again cannot tell.
    #[must_use]
    pub fn with_status(mut self, status: Status) -> Self {
        match status {
            Status::Uncertain => self.trust = Trust::Uncertain,
            Status::Undecided => self.trust = self.trust.max(Trust::Unconfirmed),
            Status::UnknownRules if self.unchecked_rules.is_empty() => {
                self.unchecked_rules.push(Self::UNNAMED_RULE.into());
            }
            _ => {}
        }
        self
    }

    /// The status of the grid at this place, from what a solver found for its
    /// [layout](Self::layout) and givens.
    ///
    /// # Panics
    /// If it has no such grid.
    pub fn status(&self, place: usize, solutions: &Result<Solutions, SolverError>) -> Status {
        let PuzzleGrid { layout, givens, .. } = &self.grids()[place];
        match (self.trust, Status::of_layout(layout, givens, solutions)) {
            (Trust::Uncertain, _) | (Trust::Unconfirmed, Status::Solved) => Status::Uncertain,
            // Further rules can only narrow the solutions, so they cannot change a single one.
            (Trust::Vouched, Status::Solved) => Status::Solved,
            _ if !self.unchecked_rules.is_empty() => Status::UnknownRules,
            (_, status) => status,
        }
    }

    /// All that follows from those solutions. Unless it is solved, it has no answer and no blame.
    ///
    /// # Panics
    /// If it has no such grid.
    pub fn reading(&self, place: usize, solutions: &Result<Solutions, SolverError>) -> Reading {
        let (grid, status) = (&self.grids()[place], self.status(place, solutions));
        let solution = solutions.as_ref().ok().and_then(|all| all.unique());
        let mut reading = Reading {
            entries: grid.entries.without(&grid.givens),
            marks: grid.marks.without(&grid.givens.or(&grid.entries)),
            doubtful: grid.doubtful.clone(),
            doubtful_layout: grid.doubtful_layout.clone(),
            doubtful_marks: grid.doubtful_marks.clone(),
            ..Reading::unplayed(&self.layout(place), grid.givens, status)
        };
        reading.judge(solution.filter(|_| status == Status::Solved));
        reading
    }

    /// The [`reading`](Self::reading) of each grid, by the default solver. For a hint,
    /// [restrict](Reading::restrict) one.
    pub fn readings(&self) -> Vec<Reading> {
        let read = |(place, grid): (usize, &PuzzleGrid)| {
            self.reading(place, &solve_in(&self.layout(place), &grid.givens))
        };
        self.grids().iter().enumerate().map(read).collect()
    }
}

/// What is left of a reading without its picture. For a samurai see [`Puzzle::of_readings`].
impl From<&Reading> for Puzzle {
    fn from(reading: &Reading) -> Self {
        let is_solved = reading.status == Status::Solved;
        // This leaves out the entries that only the solution could settle.
        let read = match reading.is_finished() {
            true => reading.entries,
            false => reading.restricted(Reveal::Mistakes).entries,
        };
        let is_sure = |cell| is_solved || reading.confidence_of(cell) >= SURE_ENTRY;
        let entries = Grid::of_size(read.size(), |cell| read[cell].filter(|_| is_sure(cell)));
        let doubtful = reading.cells_to_check().chain(entries.differences(&read));
        let mut puzzle = Self::from(PuzzleGrid {
            doubtful: doubtful.sorted().dedup().collect(),
            entries,
            marks: reading.marks.clone(),
            doubtful_layout: reading.layout_to_check().collect(),
            doubtful_marks: reading.doubtful_marks.clone(),
            ..PuzzleGrid::new(reading.layout().clone(), reading.givens)
        });
        puzzle.trust = if is_solved { Trust::Vouched } else { Trust::Unconfirmed };
        puzzle.with_status(reading.status)
    }
}

impl Reading {
    /// The cells that were hard to read, or that the rules overruled, row by row.
    pub fn cells_to_check(&self) -> impl Iterator<Item = Cell> + use<> {
        let overruled = self.corrected.iter().map(|overruled| overruled.cell);
        self.doubtful.iter().copied().chain(overruled).sorted().dedup()
    }

    /// The cells whose sum, cage or region was.
    pub fn layout_to_check(&self) -> impl Iterator<Item = Cell> + use<> {
        let overruled = self.corrected_layout.iter().flat_map(LayoutOverruled::cells);
        self.doubtful_layout.iter().chain(overruled).copied().sorted().dedup()
    }
}
