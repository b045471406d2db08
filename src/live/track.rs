//! One puzzle, over time.

use super::fusion::Fusion;
use super::likeness;
use crate::decode::{Corrections, Reading, Status};
use crate::input::Picture;
use crate::locate::{Lattice, Pyramid};
use crate::recognize::Sheet;
use crate::scanner::{Observer, ScanError, ScannedGrid, Scanner, Stage, pictures};

/// An answer stays on screen for this many frames in which its puzzle cannot be made out.
const SHOWN_UNSEEN: u32 = 2;
/// It is kept in mind for longer, so that it returns at once after a shake.
const REMEMBERED_UNSEEN: u32 = 30;
/// A solved puzzle is read in full on one frame in this many, to pick up new entries.
const REREAD_EVERY: u32 = 8;
/// Movement below this, in cells, is mostly jitter and is damped. Above it, none is: no lag.
const JITTER: f32 = 0.04;
const LEAST_RESPONSE: f32 = 0.3;

pub struct Track {
    lattice: Lattice,
    fusion: Fusion,
    stated: Corrections,
    reading: Option<Reading>,
    frames_seen: u32,
    unseen: u32,
    was_contradicted: bool,
}

impl Track {
    pub fn new(sheet: &Sheet) -> Self {
        let (lattice, fusion) = (sheet.lattice.clone(), Fusion::new(sheet.evidence.clone()));
        Self {
            lattice,
            fusion,
            stated: Corrections::default(),
            reading: None,
            frames_seen: 0,
            unseen: 0,
            was_contradicted: false,
        }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    pub fn recognises(&self, sheet: &Sheet) -> bool {
        likeness::is_same_puzzle(&self.fusion.evidence, &sheet.evidence)
    }

    pub fn observe(
        &mut self,
        mut sheet: Sheet,
        scanner: &Scanner,
        frame: &Picture,
        pyramid: &Pyramid,
        observer: &mut dyn Observer,
    ) -> Result<(), ScanError> {
        pictures::accepted(observer, frame.grey(), &sheet);
        self.move_to(&sheet.lattice);
        (self.unseen, self.frames_seen) = (0, self.frames_seen.wrapping_add(1));
        let is_settled = self.answer().is_some() && !self.is_contradicted_by(&sheet);
        if is_settled && !self.frames_seen.is_multiple_of(REREAD_EVERY) {
            self.was_contradicted = false;
            return Ok(());
        }

        scanner.read(&mut sheet, frame, pyramid, observer)?;
        let is_contradicted = self.is_contradicted_by(&sheet);
        if is_contradicted && self.was_contradicted {
            *self = Self::new(&sheet);
        } else {
            self.was_contradicted = is_contradicted;
        }
        self.fusion.add(&sheet.evidence);
        let reading =
            Stage::Decode.run(observer, || scanner.decode(&self.fusion.evidence, &self.stated));
        if reading.status == Status::Solved
            && self.answer().is_some_and(|old| old.givens == reading.givens)
        {
            self.reading = Some(reading);
        } else if reading.status == Status::Solved || self.answer().is_none() {
            self.reading = Some(scanner.finally_solved(reading)?);
        }
        Ok(())
    }

    pub fn correct(
        &mut self,
        corrections: &Corrections,
        scanner: &Scanner,
    ) -> Result<Reading, ScanError> {
        self.stated = corrections.about(
            self.reading.as_ref().map_or(&crate::puzzle::Grid::EMPTY, |reading| &reading.givens),
        );
        let reading =
            scanner.finally_solved(scanner.decode(&self.fusion.evidence, &self.stated))?;
        Ok(self.reading.insert(reading).clone())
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

    fn answer(&self) -> Option<&Reading> {
        self.reading.as_ref().filter(|reading| reading.status == Status::Solved)
    }

    fn is_contradicted_by(&self, sheet: &Sheet) -> bool {
        let answer = self.answer().and_then(|reading| Some((reading.solution?, reading.entries)));
        answer.is_some_and(|(solution, entries)| {
            likeness::contradicts(&sheet.evidence, &solution, &entries)
        })
    }

    fn move_to(&mut self, measured: &Lattice) {
        let pairs = || self.lattice.points().iter().zip(measured.points());
        let movement = pairs().map(|(&old, &new)| (new - old).length()).sum::<f32>() / 100.0;
        let response = (movement / (JITTER * measured.pitch())).clamp(LEAST_RESPONSE, 1.0);
        self.lattice = self.lattice.towards(measured, response);
    }
}
