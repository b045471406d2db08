//! One puzzle, over time.

use super::average::Average;
use super::fusion::{Fusion, differs};
use super::identity::is_same_puzzle;
use crate::decode::{Corrections, Reading, Status};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::{Lattice, Pyramid};
use crate::puzzle::Grid;
use crate::recognize::QuickPass;
use crate::scanner::{Observer, ScanError, ScannedGrid, Scanner, Stage};

/// An answer stays on screen for this many frames in which its puzzle cannot be made out.
const SHOWN_UNSEEN: u32 = 2;
/// It is kept in mind for longer, so that it returns at once after a shake.
const REMEMBERED_UNSEEN: u32 = 30;
/// While the quick pass sees no change, a solved puzzle is read in full on one frame in this many.
const REREAD_EVERY: u32 = 8;
/// Movement below this, in cells, is mostly jitter and is damped. Above it, none is: no lag.
const JITTER: f32 = 0.04;
const LEAST_RESPONSE: f32 = 0.3;

pub struct Track {
    lattice: Lattice,
    fusion: Fusion,
    /// The quick pass of the frame that was last read in full.
    last_read: Evidence,
    /// Kept while the puzzle is unsolved.
    average: Option<Average>,
    stated: Corrections,
    reading: Option<Reading>,
    frames_seen: u32,
    unseen: u32,
}

impl Track {
    pub fn new(pass: &QuickPass) -> Self {
        Self {
            lattice: pass.flat.lattice().clone(),
            fusion: Fusion::new(pass.evidence()),
            last_read: pass.evidence(),
            average: None,
            stated: Corrections::default(),
            reading: None,
            frames_seen: 0,
            unseen: 0,
        }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    pub fn recognises(&self, pass: &QuickPass) -> bool {
        is_same_puzzle(&self.fusion.evidence, &pass.evidence())
    }

    pub fn observe(
        &mut self,
        pass: &QuickPass,
        scanner: &Scanner,
        (frame, pyramid): (&Picture, &Pyramid),
        observer: &mut dyn Observer,
    ) -> Result<(), ScanError> {
        self.move_to(pass.flat.lattice());
        (self.unseen, self.frames_seen) = (0, self.frames_seen.wrapping_add(1));
        let quick = pass.evidence();
        let may_have_changed = self.fusion.is_disputed()
            || self.last_read.iter().zip(quick.iter()).any(|(known, seen)| differs(known, seen));
        if self.is_solved() && !may_have_changed && !self.frames_seen.is_multiple_of(REREAD_EVERY) {
            return Ok(());
        }
        self.last_read = quick;

        let in_colour = || pass.flat.in_colour(frame.colour(), pyramid);
        let earlier = self.average.take();
        let view = if self.is_solved() {
            scanner.read(pass, in_colour, observer)?
        } else {
            let average = Stage::Recognize.run(observer, || Average::of(in_colour(), earlier));
            let average = self.average.insert(average);
            match Stage::Recognize.run(observer, || average.quick_pass(scanner.recognizer()))? {
                Some(mean) if mean.evidence().certainty() > self.last_read.certainty() => {
                    scanner.read(&mean, || average.flat.clone(), observer)?
                }
                _ => scanner.read(pass, in_colour, observer)?,
            }
        };
        for cell in self.fusion.add(&view.evidence) {
            self.stated.givens.remove(&cell);
            self.stated.entries.remove(&cell);
        }
        Stage::Decode.run(observer, || self.decode(scanner))?;
        Ok(())
    }

    pub fn correct(
        &mut self,
        corrections: &Corrections,
        scanner: &Scanner,
    ) -> Result<Reading, ScanError> {
        self.stated =
            corrections.about(&self.reading.as_ref().map_or(Grid::EMPTY, |shown| shown.givens));
        self.decode(scanner).cloned()
    }

    fn decode(&mut self, scanner: &Scanner) -> Result<&Reading, ScanError> {
        let mut reading = scanner.decode(&self.fusion.evidence, &self.stated);
        // The chosen solver may be slow, so it is not asked the same again.
        if self.reading.as_ref().is_none_or(|shown| shown.solution != reading.solution) {
            reading = scanner.finally_solved(reading)?;
        }
        Ok(self.reading.insert(reading))
    }

    pub fn miss(&mut self, is_replaced: bool) {
        self.unseen = (self.unseen + 1).max(if is_replaced { SHOWN_UNSEEN + 1 } else { 0 });
    }

    pub fn is_remembered(&self) -> bool {
        self.unseen <= REMEMBERED_UNSEEN
    }

    pub fn shown(&self, frame: &Picture) -> Option<ScannedGrid> {
        let reading = self.reading.clone().filter(|_| self.unseen <= SHOWN_UNSEEN)?;
        Some(ScannedGrid::new(reading, &self.lattice, self.fusion.evidence.clone(), frame))
    }

    fn is_solved(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.status == Status::Solved)
    }

    fn move_to(&mut self, measured: &Lattice) {
        let steps = self.lattice.points().iter().zip(measured.points());
        let total: f32 = steps.map(|(&old, &new)| (new - old).length()).sum();
        let movement = total / measured.points().len() as f32;
        let response = (movement / (JITTER * measured.pitch())).clamp(LEAST_RESPONSE, 1.0);
        self.lattice = self.lattice.towards(measured, response);
    }
}
