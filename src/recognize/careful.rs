//! The slower passes, each of which builds on the quick one.

use ndarray::Zip;

use super::contrast::ink_channel;
use super::{ModelError, QuickPass, Recognizer};
use crate::evidence::{Evidence, Scores, UNPLAYED_BIAS, position};
use crate::puzzle::Cell;
use crate::rectify::FlatGrid;

/// A cell that the quick network reads less surely than this is in doubt.
const CLEAR: f32 = 0.9;
/// A page with this many sure handwritten digits is played. Blur makes one or two of print.
const PLAYED: usize = 3;
/// On a page without handwriting, a cell that is this surely blank is not read again.
const PLAINLY_BLANK: f32 = 0.99;
/// The weight that the quick network keeps, so that disagreement shows as doubt.
const QUICK_SHARE: f32 = 0.2;

fn is_in_doubt(scores: &Scores) -> bool {
    scores.certainty() < CLEAR || scores.entry > 1.0 - CLEAR
}

impl QuickPass {
    pub fn shows_handwriting(&self) -> bool {
        self.scores().filter(|scores| scores.entry > CLEAR).count() >= PLAYED
    }

    /// The evidence of a page that shows no handwriting.
    pub fn as_unplayed(&self) -> Evidence {
        self.evidence().map(|scores| scores.favouring_given(UNPLAYED_BIAS))
    }

    /// The same, having read these cells and those in doubt again, each alone and in grey.
    pub fn reread_alone(
        &self,
        recognizer: &dyn Recognizer,
        also: &[Cell],
    ) -> Result<Evidence, ModelError> {
        let (mut evidence, crops) = (self.as_unplayed(), self.flat.crops());
        let wanted =
            Cell::all().filter(|cell| is_in_doubt(&evidence[*cell]) || also.contains(cell));
        let (cells, crops): (Vec<_>, Vec<_>) =
            wanted.filter_map(|cell| Some((cell, crops[position(cell)]?))).unzip();
        for (cell, careful) in cells.into_iter().zip(recognizer.careful(&crops)?) {
            evidence[cell] =
                careful.favouring_given(UNPLAYED_BIAS).pooled(&evidence[cell], QUICK_SHARE);
        }
        Ok(evidence)
    }

    /// Reads the cells again together, from the same grid in colour.
    pub fn reread_together(
        &self,
        recognizer: &dyn Recognizer,
        colour: &FlatGrid,
    ) -> Result<Evidence, ModelError> {
        let is_played = self.scores().any(|scores| scores.entry > CLEAR);
        let (mut crops, mut quick) = (colour.crops(), self.cells.map(|cell| Some(cell.scores)));
        let blanks = Zip::from(&mut crops).and(&mut quick).and(&self.cells);
        let grey = self.flat.crops();
        blanks.and(&grey).for_each(|crop, quick, cell, grey| {
            if !is_played && cell.blank >= PLAINLY_BLANK {
                *crop = None;
            }
            // Such ink looks like a stain in colour, and the quick network saw nothing of it.
            let unseen = crop.zip(*grey).filter(|_| cell.blank > CLEAR);
            if let Some(channel) = unseen.and_then(|(crop, grey)| ink_channel(crop, &grey)) {
                (*crop, *quick) = (Some(channel), None);
            }
        });
        let pool = |together: &Scores, crop: &Option<_>, quick: &Option<Scores>| match (crop, quick)
        {
            (_, None) => *together,
            (None, Some(quick)) => *quick,
            // The quick network tells print from handwriting, which is not the role.
            (Some(_), Some(quick)) => together.pooled(&quick.with_role_of(together), QUICK_SHARE),
        };
        let together = recognizer.together(&crops)?;
        let cells = Zip::from(&together).and(&crops).and(&quick).map_collect(pool);
        Ok(Evidence { cells, is_screenshot: self.is_screenshot })
    }
}
