//! How much work a grid gets. A clean printed puzzle takes one pass, in grey.

use super::{Observer, Scanner, Stage, View};
use crate::decode::{Corrections, Kind, Reading, Status, decisive};
use crate::evidence::Evidence;
use crate::locate::{Lattice, refits};
use crate::puzzle::{MIN_CLUES, Rules};
use crate::recognize::{ModelError, QuickPass};
use crate::rectify::FlatGrid;

/// Few printed puzzles have more givens, so beyond this some may be an app's entries.
const MAX_PLAIN_GIVENS: usize = 40;
/// A grid that is less likely than this to be plain has its markings read first.
pub const PLAIN: f32 = 0.9;
/// Up to this, it has them read if it does not solve.
const SURELY_PLAIN: f32 = 0.99;

/// A grid as far as it has been read.
pub struct Decoded {
    pub lattice: Lattice,
    pub evidence: Evidence,
    pub reading: Reading,
}

impl Decoded {
    pub fn is_solved(&self) -> bool {
        self.reading.status == Status::Solved
    }
}

impl Scanner {
    /// Reads a grid that was found in a picture. If it does not solve, the lattice may have
    /// slipped, so it is read again through any other fit that shows its cells more clearly.
    pub(crate) fn read_or_refit(
        &self,
        pass: &QuickPass,
        view: View,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let read = |pass: &QuickPass, observer: &mut dyn Observer| {
            self.read(pass, view, &|| view.in_colour(&pass.flat), observer)
        };
        let first = read(pass, observer)?;
        if first.is_solved() {
            return Ok(first);
        }
        let (mut lattices, to_beat) =
            (refits(view.pyramid, pass.flat.lattice()), pass.evidence().certainty());
        while let Some(lattice) = Stage::Locate.run(observer, || lattices.next()) {
            let is_variant = pass.markings.is_some();
            let Some(refit) = self.first_pass(view, lattice, is_variant, observer)? else {
                continue;
            };
            if (is_variant || refit.looks_like_sudoku()) && refit.evidence().certainty() > to_beat {
                let second = read(&refit, observer)?;
                if second.is_solved() {
                    return Ok(second);
                }
            }
        }
        Ok(first)
    }

    /// Goes on from the first pass only as far as the grid needs.
    pub(crate) fn read(
        &self,
        pass: &QuickPass,
        view: View,
        in_colour: &dyn Fn() -> FlatGrid,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let plainness = match self.rules {
            _ if pass.markings.is_some() => return self.read_variant(pass, view, observer),
            Rules::Classic => 1.0,
            Rules::Auto => Stage::Recognize.run(observer, || self.plainness(pass))?,
            Rules::Only(_) => 0.0,
        };
        let as_variant = |observer: &mut dyn Observer| {
            let variant = Stage::Recognize.run(observer, || self.as_variant(view, pass))?;
            variant.map(|variant| self.read_variant(&variant, view, observer)).transpose()
        };
        if plainness >= PLAIN {
            let classic = self.read_classic(pass, in_colour, observer)?;
            let is_settled = classic.is_solved() || plainness >= SURELY_PLAIN;
            return Ok(if is_settled { None } else { as_variant(observer)? }.unwrap_or(classic));
        }
        let variant = match as_variant(observer)? {
            Some(variant) if self.rules != Rules::Auto || !may_be_classic(&variant) => {
                return Ok(variant);
            }
            variant => variant,
        };
        let classic = self.read_classic(pass, in_colour, observer)?;
        let is_classic = classic.is_solved() && classic.reading.corrected.is_empty();
        Ok(variant.filter(|_| !is_classic).unwrap_or(classic))
    }

    fn read_classic(
        &self,
        pass: &QuickPass,
        in_colour: &dyn Fn() -> FlatGrid,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        // Only the whole grid tells which digits are a player's.
        if !pass.shows_handwriting() && !pass.is_screenshot {
            let unplayed = pass.as_unplayed();
            let at_stake = Stage::Decode.run(observer, || decisive(&unplayed));
            let evidence = Stage::Recognize
                .run(observer, || pass.reread_alone(&*self.recognizer, unplayed, &at_stake))?;
            let grid = self.decoded(pass.flat.lattice(), evidence, observer);
            if is_plain(&grid) {
                return Ok(grid);
            }
        }
        let evidence = Stage::Recognize
            .run(observer, || pass.reread_together(&*self.recognizer, &in_colour()))?;
        Ok(self.decoded(pass.flat.lattice(), evidence, observer))
    }

    pub(super) fn decoded(
        &self,
        lattice: &Lattice,
        evidence: Evidence,
        observer: &mut dyn Observer,
    ) -> Decoded {
        let reading =
            Stage::Decode.run(observer, || self.decode(&evidence, &Corrections::default()));
        Decoded { lattice: lattice.clone(), evidence, reading }
    }
}

/// Whether its markings come to no proper variant, and it has the givens to do without them.
fn may_be_classic(Decoded { reading, .. }: &Decoded) -> bool {
    let is_plain = reading.layout().is_classic() && reading.corrected_layout.is_empty();
    (is_plain || !reading.layout().faults().is_empty()) && reading.givens.count() >= MIN_CLUES
}

/// Whether it is a solved classic puzzle with no sign of a player, or a key with a digit in every cell.
fn is_plain(grid @ Decoded { evidence, reading, .. }: &Decoded) -> bool {
    let is_unplayed = reading.corrected.is_empty()
        && reading.doubtful.iter().all(|&cell| reading.givens[cell].is_some())
        && reading.entries.count() == 0
        && reading.givens.count() <= MAX_PLAIN_GIVENS;
    let is_key = reading.kind == Kind::AnswerKey && evidence.iter().all(|cell| cell.empty < 0.5);
    grid.is_solved() && reading.layout().is_classic() && (is_unplayed || is_key)
}
