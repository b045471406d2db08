//! The slower passes, each of which builds on the quick one.

use ndarray::Zip;

use super::{ModelError, Quick, QuickPass, Recognizer};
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
        // A pen may be as bright as the paper, and show in colour alone.
        let is_played = self.scores().any(|scores| scores.entry > CLEAR);
        let crops = Zip::from(&colour.crops())
            .and(&self.cells)
            .map_collect(|crop, cell| crop.filter(|_| is_played || cell.blank < PLAINLY_BLANK));
        let pool = |together: &Scores, crop: &Option<_>, cell: &Quick| match crop {
            // The quick network tells print from handwriting, which is not the role.
            Some(_) => together.pooled(&cell.scores.with_role_of(together), QUICK_SHARE),
            None => cell.scores,
        };
        let together = recognizer.together(&crops)?;
        let cells = Zip::from(&together).and(&crops).and(&self.cells).map_collect(pool);
        Ok(Evidence { cells, is_screenshot: self.is_screenshot })
    }
}
