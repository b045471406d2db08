//! The slower passes, each of which builds on the quick one.

use ndarray::Zip;

use super::contrast::ink_channel;
use super::{ModelError, QuickPass, Recognizer};
use crate::evidence::{Evidence, Markings, Scores, UNPLAYED_BIAS};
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
/// The symbol network keeps more for print, which it alone has learnt amid cages, tiles and diagonals.
const VARIANT_SHARE: f32 = 0.7;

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

    /// That evidence, having read these cells and those in doubt again, each alone and in grey.
    pub fn reread_alone(
        &self,
        recognizer: &dyn Recognizer,
        mut evidence: Evidence,
        also: &[Cell],
    ) -> Result<Evidence, ModelError> {
        let crops = self.flat.crops();
        let wanted =
            Cell::all().filter(|cell| is_in_doubt(&evidence[*cell]) || also.contains(cell));
        let (cells, crops): (Vec<_>, Vec<_>) =
            wanted.filter_map(|cell| Some((cell, crops[cell.position()]?))).unzip();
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
        let is_killer = self.markings.as_ref().is_some_and(Markings::shows_cages);
        let pool = |together: &Scores, crop: &Option<_>, quick: &Option<Scores>| match (crop, quick)
        {
            (_, None) => *together,
            (None, Some(quick)) => *quick,
            // A page in one hand looks like a puzzle copied out, but a killer needs no givens.
            (Some(_), Some(quick)) if is_killer && quick.entry > together.entry => {
                together.with_role_of(quick).pooled(quick, self.share(quick))
            }
            // The quick network tells print from handwriting, which is not the role.
            (Some(_), Some(quick)) => {
                together.pooled(&quick.with_role_of(together), self.share(quick))
            }
        };
        let together =
            recognizer.together(&crops)?.map(|scores| scores.within(self.symbols.size()));
        let cells = Zip::from(&together).and(&crops).and(&quick).map_collect(pool);
        Ok(Evidence { cells, ..self.evidence() })
    }

    /// The weight that this pass keeps in a cell.
    fn share(&self, scores: &Scores) -> f32 {
        let as_print = if self.markings.is_some() { 1.0 - scores.entry } else { 0.0 };
        QUICK_SHARE + (VARIANT_SHARE - QUICK_SHARE) * as_print
    }
}
