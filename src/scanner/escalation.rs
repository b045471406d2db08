//! How much work a grid gets. A clean printed puzzle takes one pass, in grey.

use super::{Observer, Scanner, Stage};
use crate::decode::{Corrections, Kind, Reading, Status, decisive};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::{Lattice, Pyramid, refits};
use crate::recognize::{ModelError, QuickPass};
use crate::rectify::FlatGrid;

/// Few printed puzzles have more givens, so beyond this some may be an app's entries.
const MAX_PLAIN_GIVENS: usize = 40;

/// A grid as far as it has been read.
pub struct Decoded {
    pub lattice: Lattice,
    pub evidence: Evidence,
    pub reading: Reading,
}

impl Scanner {
    /// Reads a grid that was found in a picture. If it does not solve, the lattice may have
    /// slipped, so it is read again through any other fit that shows its cells more clearly.
    pub(crate) fn read_or_refit(
        &self,
        pass: &QuickPass,
        picture: &Picture,
        pyramid: &Pyramid,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let read = |pass: &QuickPass, observer: &mut dyn Observer| {
            self.read(pass, || pass.flat.in_colour(picture.colour(), pyramid), observer)
        };
        let first = read(pass, observer)?;
        if first.reading.status == Status::Solved {
            return Ok(first);
        }
        let (mut lattices, to_beat) =
            (refits(pyramid, pass.flat.lattice()), pass.evidence().certainty());
        while let Some(lattice) = Stage::Locate.run(observer, || lattices.next()) {
            let refit = self.quick_pass(pyramid, lattice, observer)?;
            if refit.looks_like_sudoku() && refit.evidence().certainty() > to_beat {
                let second = read(&refit, observer)?;
                if second.reading.status == Status::Solved {
                    return Ok(second);
                }
            }
        }
        Ok(first)
    }

    /// Goes on from the quick pass only as far as the grid needs.
    pub(crate) fn read(
        &self,
        pass: &QuickPass,
        in_colour: impl FnOnce() -> FlatGrid,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let decoded = |evidence: Evidence, observer: &mut dyn Observer| {
            let reading =
                Stage::Decode.run(observer, || self.decode(&evidence, &Corrections::default()));
            Decoded { lattice: pass.flat.lattice().clone(), evidence, reading }
        };
        // Only the whole grid tells which digits are a player's.
        if !pass.shows_handwriting() && !pass.is_screenshot {
            let at_stake = Stage::Decode.run(observer, || decisive(&pass.as_unplayed()));
            let evidence = Stage::Recognize
                .run(observer, || pass.reread_alone(&*self.recognizer, &at_stake))?;
            let grid = decoded(evidence, observer);
            if is_plain(&grid) {
                return Ok(grid);
            }
        }
        let evidence = Stage::Recognize
            .run(observer, || pass.reread_together(&*self.recognizer, &in_colour()))?;
        Ok(decoded(evidence, observer))
    }
}

/// Whether it is a solved puzzle with no sign of a player, or a key with a digit in every cell.
fn is_plain(Decoded { evidence, reading, .. }: &Decoded) -> bool {
    let is_unplayed = reading.corrected.is_empty()
        && reading.doubtful.iter().all(|&cell| reading.givens[cell].is_some())
        && reading.entries.count() == 0
        && reading.givens.count() <= MAX_PLAIN_GIVENS;
    let is_key = reading.kind == Kind::AnswerKey && evidence.iter().all(|cell| cell.empty < 0.5);
    reading.status == Status::Solved && (is_unplayed || is_key)
}
