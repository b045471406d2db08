//! The slower passes, each of which builds on the quick one.

use itertools::{Itertools, izip};

use super::contrast::is_grainless;
use super::quick::evidence_in;
use super::{ModelError, QuickPass, Recognizer, alphabet, look, small_print};
use crate::evidence::{Evidence, Scores};
use crate::puzzle::Cell;
use crate::rectify::{FlatGrid, View};

/// A cell that is read less surely than this is in doubt.
const CLEAR: f32 = 0.9;
/// A page with this many sure handwritten digits is played. Blur makes one or two of print.
const PLAYED: usize = 3;
/// A cell that is this surely blank tells nothing of the roles of the others.
pub const PLAINLY_BLANK: f32 = 0.99;
/// The weight that the quick network keeps, so that disagreement shows as doubt.
const QUICK_SHARE: f32 = 0.2;

impl QuickPass {
    /// Whether a player may have been at it, so that only the whole grid tells the digits' roles.
    pub fn may_be_played(&self) -> bool {
        self.evidence.iter().filter(|scores| scores.entry > CLEAR).count() >= PLAYED
            || self.cells.iter().any(|cell| cell.marked > CLEAR)
            || self.is_screenshot()
    }

    fn is_screenshot(&self) -> bool {
        let crops = izip!(self.flat.crops(), self.evidence.iter());
        let digits = crops.filter_map(|(crop, scores)| scores.seen().and(crop));
        digits.map(|crop| if is_grainless(&crop) { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// Reads these cells and those in doubt again, each alone and in grey. The page is taken to be
    /// unplayed, so every digit is a given that is not clearly handwritten.
    pub fn reread_alone(
        &self,
        recognizer: &dyn Recognizer,
        also: &[Cell],
    ) -> Result<Evidence, ModelError> {
        let (mut evidence, crops) = (self.evidence.clone(), self.flat.crops());
        let is_in_doubt = |scores: &Scores| scores.certainty() < CLEAR || scores.entry > 0.5;
        let cells = evidence.size().cells();
        let wanted = cells.filter(|cell| is_in_doubt(&evidence[*cell]) || also.contains(cell));
        let (cells, crops): (Vec<_>, Vec<_>) =
            wanted.filter_map(|cell| Some((cell, crops[cell.position()]?))).unzip();
        let read = alphabet::reader(evidence.symbols);
        for (cell, careful) in cells.into_iter().zip(recognizer.careful(&crops)?) {
            evidence[cell] = read(&careful).pooled(&evidence[cell], QUICK_SHARE);
        }
        Ok(evidence.map(|scores| if scores.entry > CLEAR { *scores } else { scores.with_role(1.0) }))
    }

    /// Reads the cells again together, from the same grid in colour, and then any pencil marks.
    pub fn reread_together(
        &self,
        recognizer: &dyn Recognizer,
        colour: &FlatGrid,
        view: View,
    ) -> Result<Evidence, ModelError> {
        // Faint pencil, and ink that shows in colour alone, look blank to the quick network.
        let has_handwriting = self.evidence.iter().any(|scores| scores.entry > CLEAR);
        let is_blank = |at: (usize, usize)| self.cells[at].blank >= PLAINLY_BLANK;
        let (size, crops, mut cells) = (self.flat.size(), colour.crops(), self.cells.clone());
        let wanted = crops.indexed_iter().filter(|(at, _)| has_handwriting || !is_blank(*at));
        let wanted = wanted.filter_map(|(at, &crop)| Some((at, crop?))).collect_vec();
        for ((at, _), cell) in izip!(&wanted, recognizer.together(size, &wanted)?) {
            cells[*at] = cell;
        }
        let mut evidence = evidence_in(alphabet::likeliest(size, &cells), &cells);
        let read = alphabet::reader(evidence.symbols);
        for &(at, _) in wanted.iter().filter(|(at, _)| !is_blank(*at)) {
            // The quick network tells print from handwriting, which is not the role.
            let quick = read(&self.cells[at]).with_role(evidence.cells[at].role());
            evidence.cells[at] = evidence.cells[at].pooled(&quick, QUICK_SHARE);
        }
        evidence.marks = small_print::marks(recognizer, &cells, view, self.flat.lattice())?;

        // On paper, a digit that looks unlike the others is more often damaged than a player's.
        let is_typeset = |cell: &Cell| {
            cells[cell.position()].typeset > CLEAR && evidence[*cell].has_digit() > CLEAR
        };
        let typeset = size.cells().filter(is_typeset).collect_vec();
        let typed_entries = typeset.iter().filter(|&&cell| evidence[cell].entry > 0.5).count();
        if typed_entries >= PLAYED || self.is_screenshot() {
            let look = |cell: Cell| look::measure(&view.close(self.flat.lattice(), cell.position()));
            evidence.looks = typeset.into_iter().map(|cell| (cell, look(cell))).collect();
        }
        Ok(evidence)
    }
}
