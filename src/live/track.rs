//! One puzzle, over time.

use super::average::Average;
use super::fusion::{Fusion, differs};
use super::identity::is_same_puzzle;
use crate::decode::{Corrections, Reading, Status};
use crate::input::Picture;
use crate::locate::{Lattice, follow};
use crate::recognize::QuickPass;
use crate::rectify::View;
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
    last_read: QuickPass,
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
            fusion: Fusion::new(pass.evidence.clone()),
            last_read: pass.clone(),
            average: None,
            stated: Corrections::default(),
            reading: None,
            frames_seen: 0,
            unseen: 0,
        }
    }

    /// Its own puzzle, if that is near where it was.
    pub fn sight(
        &self,
        scanner: &Scanner,
        view: View,
        observer: &mut dyn Observer,
    ) -> Result<Option<QuickPass>, ScanError> {
        let Some(lattice) = Stage::Locate.run(observer, || follow(view.pyramid, &self.lattice))
        else {
            return Ok(None);
        };
        let pass = Stage::Recognize.run(observer, || {
            let flat = || self.last_read.flat.refitted(view, lattice.clone());
            let updated = self
                .needs_no_reading()
                .then(|| self.last_read.updated(scanner.recognizer(), flat()));
            let updated = updated.transpose()?.flatten();
            updated.map_or_else(|| scanner.refitted(&self.last_read, view, lattice.clone()), Ok)
        })?;
        Ok(self.recognises(&pass).then_some(pass))
    }

    pub fn recognises(&self, pass: &QuickPass) -> bool {
        let known = &self.fusion.evidence;
        known.size() == pass.flat.size() && is_same_puzzle(known, &pass.evidence_in(known.symbols))
    }

    pub fn observe(
        &mut self,
        pass: &QuickPass,
        scanner: &Scanner,
        view: View,
        observer: &mut dyn Observer,
    ) -> Result<(), ScanError> {
        let may_skip = self.needs_no_reading();
        self.move_to(pass.flat.lattice());
        (self.unseen, self.frames_seen) = (0, self.frames_seen.wrapping_add(1));
        // A first pass reads no sums, and keeps the last one's markings only if no pixel has changed.
        let (known, seen) = (&self.last_read.evidence, &pass.evidence);
        let cages = seen.markings.as_ref().filter(|markings| markings.shows_cages());
        let may_have_changed = self.fusion.is_disputed()
            || cages.is_some_and(|cages| Some(cages) != known.markings.as_ref())
            || known.iter().zip(seen.iter()).any(|(known, seen)| differs(known, seen));
        if may_skip && !may_have_changed {
            return Ok(());
        }
        self.last_read = pass.clone();

        let earlier = self.average.take();
        let read = if self.is_solved() || pass.evidence.markings.is_some() {
            scanner.read(pass, view, None, observer)?
        } else {
            let colour = Stage::Recognize.run(observer, || pass.flat.in_colour(view));
            let average = self.average.insert(Average::of(&colour, earlier));
            match Stage::Recognize.run(observer, || average.quick_pass(scanner.recognizer()))? {
                Some(mean) if mean.evidence.certainty() > pass.evidence.certainty() => {
                    scanner.read(&mean, view, Some(&average.flat), observer)?
                }
                _ => scanner.read(pass, view, Some(&colour), observer)?,
            }
        };
        for cell in self.fusion.add(&read.evidence) {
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
        if let Some(shown) = &self.reading {
            self.stated = corrections.about(shown)?;
        }
        self.decode(scanner).cloned()
    }

    pub fn stated(&self) -> &Corrections {
        &self.stated
    }

    /// Takes the reading that it has as a part of a samurai.
    pub fn adopt(&mut self, reading: &Reading) {
        self.reading = Some(reading.clone());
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

    pub fn is_in_sight(&self) -> bool {
        self.unseen == 0
    }

    pub fn is_remembered(&self) -> bool {
        self.unseen <= REMEMBERED_UNSEEN
    }

    pub fn shown(&self, frame: &Picture) -> Option<ScannedGrid> {
        let reading = self.reading.clone().filter(|_| self.unseen <= SHOWN_UNSEEN)?;
        Some(ScannedGrid::new(reading, &self.lattice, self.fusion.evidence.clone(), frame))
    }

    /// Unless the next frame shows a change.
    fn needs_no_reading(&self) -> bool {
        self.is_solved() && !self.frames_seen.wrapping_add(1).is_multiple_of(REREAD_EVERY)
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
