//! The further looks that a played or unsolved puzzle gets.

use image::RgbImage;

use super::{CLEAR, Sheet};
use crate::evidence::{Evidence, Scores, geometric_mean};
use crate::locate::Pyramid;
use crate::recognize::{Crop, ModelError, Recognizer, crop, ink};

/// A cell that is this surely empty is not looked at again, whatever else is in doubt.
const PLAINLY_EMPTY: f32 = 0.995;
/// A digit less high than this, in cells, covers few pixels of its crop, and is worth enlarging.
const SMALL_DIGIT: f32 = 0.46;
const ZOOM: f32 = 1.5;
/// The further views of unclear handwriting.
const OTHER_ZOOMS: [f32; 2] = [0.87, 1.15];
/// Ink is read from one colour channel if its contrast there is this many times that in grey, and
/// at least this much.
const COLOUR_GAIN: f32 = 1.5;
const MIN_COLOUR_CONTRAST: f32 = 0.15;

impl Sheet {
    /// Gathers all that the picture can tell about each cell.
    pub fn scrutinise(
        &mut self,
        recognizer: &dyn Recognizer,
        pyramid: &Pyramid,
        colour: &RgbImage,
    ) -> Result<(), ModelError> {
        self.study_digits(recognizer)?;
        self.magnify_small_digits(recognizer, pyramid)?;
        if self.evidence.has_handwriting() {
            self.reconsider_handwriting(recognizer, pyramid)?;
            self.study_in_colour(recognizer, colour)?;
            self.compare_twins();
        }
        self.tint(colour);
        Ok(())
    }

    /// Looks closer at every cell that is not plainly empty.
    fn study_digits(&mut self, recognizer: &dyn Recognizer) -> Result<(), ModelError> {
        let bare = std::mem::take(&mut self.unglanced);
        let crops: Vec<&Crop> = bare.iter().map(|&cell| &self.crops[cell]).collect();
        for (&cell, glance) in bare.iter().zip(recognizer.glance(&crops)?) {
            self.evidence.scores[cell] = glance.scores;
        }
        self.study(recognizer, |scores| scores.empty < PLAINLY_EMPTY)
    }

    /// Reads small digits again, enlarged. Only which digit it is can be learnt that way, since
    /// size is what tells an entry from a pencil mark.
    fn magnify_small_digits(
        &mut self,
        recognizer: &dyn Recognizer,
        pyramid: &Pyramid,
    ) -> Result<(), ModelError> {
        let Evidence { scores, ink } = &mut self.evidence;
        let is_small =
            |&cell: &usize| scores[cell].seen().is_some() && ink[cell].height < SMALL_DIGIT;
        let cells: Vec<usize> = (0..81).filter(is_small).collect();
        let crops: Vec<Crop> = cells
            .iter()
            .map(|&cell| crop::magnify(pyramid, &self.lattice, cell, ink[cell].offset, ZOOM))
            .collect();
        for (&cell, enlarged) in
            cells.iter().zip(recognizer.study(&crops.iter().collect::<Vec<_>>())?)
        {
            scores[cell].digit = geometric_mean(scores[cell].digit, enlarged.digit, 0.5);
        }
        Ok(())
    }

    /// Reads unclear handwriting again, centred and at other sizes. One crop can mislead by chance.
    fn reconsider_handwriting(
        &mut self,
        recognizer: &dyn Recognizer,
        pyramid: &Pyramid,
    ) -> Result<(), ModelError> {
        let Evidence { scores, ink } = &mut self.evidence;
        for (cell, scores) in scores.iter_mut().enumerate() {
            if scores.handwritten > 0.5 && scores.legibility() < CLEAR {
                let [far, near] = OTHER_ZOOMS.map(|zoom| {
                    crop::magnify(pyramid, &self.lattice, cell, ink[cell].offset, zoom)
                });
                let views = recognizer.study(&[&far, &near])?;
                scores.digit = scores.mixed(&views[0].mixed(&views[1], 0.5), 0.5).digit;
            }
        }
        Ok(())
    }

    /// Looks for ink that is about as bright as the paper, and so shows only in colour.
    fn study_in_colour(
        &mut self,
        recognizer: &dyn Recognizer,
        colour: &RgbImage,
    ) -> Result<(), ModelError> {
        for cell in 0..81 {
            let in_grey = self.evidence.scores[cell];
            if in_grey.legibility() >= CLEAR
                || in_grey == Scores::UNKNOWN
                || !ink::is_colourful(colour, &self.lattice, cell)
            {
                continue;
            }
            let needed = COLOUR_GAIN * ink::measure(&self.crops[cell]).contrast;
            let clearest = crop::cut_channels(colour, &self.lattice, cell)
                .into_iter()
                .map(|crop| (ink::measure(&crop), crop))
                .filter(|(ink, _)| ink.contrast >= needed.max(MIN_COLOUR_CONTRAST))
                .max_by(|(a, _), (b, _)| a.contrast.total_cmp(&b.contrast));
            let Some((ink, crop)) = clearest else { continue };
            let scores = recognizer.study(&[&crop])?.remove(0);
            if scores.legibility() > in_grey.legibility().max(0.5) {
                (self.evidence.scores[cell], self.evidence.ink[cell]) = (scores, ink);
                self.crops[cell] = crop;
            }
        }
        Ok(())
    }

    /// Adds the colour of each digit's ink.
    fn tint(&mut self, colour: &RgbImage) {
        let is_screenshot = self.evidence.is_screenshot();
        for cell in (0..81).filter(|&cell| self.evidence.scores[cell].empty < PLAINLY_EMPTY) {
            self.evidence.ink[cell].tint =
                Some(ink::tint(&self.crops[cell], colour, &self.lattice, cell, is_screenshot));
        }
    }

    /// Adds how much each digit looks like the printed copies of it.
    fn compare_twins(&mut self) {
        let Evidence { scores, ink } = &mut self.evidence;
        let seen = scores.map(|scores| scores.seen());
        for cell in (0..81).filter(|&cell| seen[cell].is_some()) {
            let twins = (0..81).filter(|&other| {
                other != cell && seen[other] == seen[cell] && scores[other].printed > 0.5
            });
            ink[cell].likeness = twins
                .map(|twin| ink::correlation(&self.crops[cell], &self.crops[twin]))
                .reduce(f32::max);
        }
    }
}
