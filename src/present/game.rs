//! An open puzzle, with all that the user has corrected and played.

use super::moves::{self, Move};
use super::slides::{self, Lesson};
use super::view::View;
use super::{Advice, GridRecord};
use crate::puzzle::{LayoutError, Trust};
use crate::{Corrections, Puzzle, Reading, Reveal, Scan, ScanError, ScannedGrid, Scanner, Status};

const UNVOUCHED: &str = "This reading was in doubt, and its picture is not at hand. Compare it \
                         with the page, correct whatever differs, and confirm it.";

/// An open puzzle, with all that the user has corrected and played. An app keeps the corrections,
/// makes a new `Game` whenever they change, and shows its [`view`](Self::view).
#[derive(Clone, Debug)]
pub struct Game {
    readings: Vec<Reading>,
    puzzle: Puzzle,
    /// By grid.
    advice: Vec<Option<String>>,
}

impl Game {
    /// From a puzzle whose picture is not at hand, and the corrections to each of its grids.
    ///
    /// # Errors
    /// If some corrections do not fit their grid.
    pub fn of_puzzle(puzzle: &Puzzle, corrections: &[Corrections]) -> Result<Self, LayoutError> {
        let puzzle = puzzle.corrected(corrections)?;
        let readings = puzzle.readings();
        let advice = |reading: &Reading| {
            if puzzle.trust == Trust::Vouched || reading.status == Status::UnknownRules {
                Some(Advice::for_reading(reading)?.to_string())
            } else {
                Some(UNVOUCHED.into())
            }
        };
        Ok(Self { advice: readings.iter().map(advice).collect(), readings, puzzle })
    }

    /// From one of [`Scan::into_puzzles`], whose corrections are weighed against the picture.
    /// `None` unless the grids are one puzzle.
    ///
    /// # Errors
    /// As for [`Scanner::correct_all`].
    pub fn of_scanned(
        scanner: &Scanner,
        grids: &[ScannedGrid],
        corrections: &[Corrections],
    ) -> Result<Option<Self>, ScanError> {
        let grids = corrected(scanner, grids, corrections)?;
        let readings: Vec<Reading> = grids.iter().map(|grid| grid.reading.clone()).collect();
        let Ok([mut puzzle]) = <[_; 1]>::try_from(Puzzle::of_readings(&readings)) else {
            return Ok(None);
        };
        puzzle.vouch_if_confirmed(corrections);
        let advice = |grid| Some(Advice::for_grid(&GridRecord::new(1, grid))?.to_string());
        Ok(Some(Self { readings, puzzle, advice: grids.iter().map(advice).collect() }))
    }

    /// One for each grid, with nothing hidden.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// All that there is to show. A samurai gets one hint, in the grid with the `focus` if it can.
    pub fn view(&self, reveal: Reveal, focus: usize) -> View {
        View::new(&self.puzzle, &self.readings, &self.advice, reveal, focus)
    }

    /// That hint, told a little at a time. `None` if there is none to give.
    pub fn lesson(&self, focus: usize) -> Option<Lesson> {
        slides::lesson(&self.readings, focus)
    }

    /// The corrections that it was made with, after a move in the grid with the `focus`.
    ///
    /// # Errors
    /// If the move or some corrections do not fit their grid.
    ///
    /// # Panics
    /// If it has no such grid.
    pub fn play(
        &self,
        corrections: &[Corrections],
        focus: usize,
        action: &Move,
    ) -> Result<Vec<Corrections>, LayoutError> {
        moves::play(&self.readings, corrections, focus, action)
    }
}

fn corrected(
    scanner: &Scanner,
    grids: &[ScannedGrid],
    corrections: &[Corrections],
) -> Result<Vec<ScannedGrid>, ScanError> {
    if corrections.iter().all(Corrections::is_empty) {
        return Ok(grids.to_vec());
    }
    let mut scan = Scan::default();
    scan.grids.extend_from_slice(grids);
    let corrected = scanner.correct_all(&scan, corrections)?.grids;
    let is_lost = |(before, after): (&ScannedGrid, &ScannedGrid)| {
        before.reading.solution.is_some() && before.reading.solution != after.reading.solution
    };
    if !corrections.iter().all(is_play) || !grids.iter().zip(&corrected).any(is_lost) {
        return Ok(corrected);
    }
    // A tracker holds an answer through blurred frames, which alone would not give it again.
    let confirmed = corrections.iter().map(|play| Corrections { confirm: true, ..play.clone() });
    Ok(scanner.correct_all(&scan, &confirmed.collect::<Vec<_>>())?.grids)
}

/// Whether they hold only the player's entries and marks.
fn is_play(corrections: &Corrections) -> bool {
    Corrections { entries: [].into(), marks: [].into(), ..corrections.clone() }.is_empty()
}
