//! The slower passes, each of which builds on the quick one.

use itertools::{Itertools, izip};

use super::contrast::{MIDDLE, is_grainless, mean};
use super::quick::evidence_in;
use super::{Classified, ModelError, QuickPass, Recognizer, alphabet, look, small_print};
use crate::evidence::{Evidence, Scores};
use crate::puzzle::Cell;
use crate::rectify::{FlatGrid, View};

/// A cell that is read less surely than this is in doubt.
const CLEAR: f32 = 0.9;
/// A page with this many sure handwritten digits is played. Blur makes one or two of print.
const PLAYED: usize = 3;
/// A cell that is this surely blank tells nothing of the roles of the others.
pub const PLAINLY_BLANK: f32 = 0.99;
/// With more typeset entries expected than this, and than handwritten ones, a photo is of a screen.
const TYPED_ENTRIES: f32 = 1.5;
/// On a screenshot, this share of the pixels equal their neighbours: round a digit, and in a blank.
const EVEN: (f32, f32) = (0.25, 0.97);
/// A blank cell that has less than this share of the usual brightness may have something on it.
const COVERED: f32 = 0.5;
/// The weight that the quick network keeps, so that disagreement shows as doubt.
const QUICK_SHARE: f32 = 0.2;

impl QuickPass {
    /// Whether a player may have been at it, so that only the whole grid tells the digits' roles.
    pub fn may_be_played(&self) -> bool {
        self.evidence.iter().filter(|scores| scores.entry > CLEAR).count() >= PLAYED
            || self.cells.iter().any(|cell| cell.marked > CLEAR)
            || self.is_screenshot()
    }

    /// By the paper round its digits or, since compression spoils that, in its blank cells.
    pub fn is_screenshot(&self) -> bool {
        let crops = self.flat.crops();
        let are_even = |is_chosen: fn(&Classified) -> bool, share| {
            let chosen = izip!(&crops, &self.cells).filter(|(_, cell)| is_chosen(cell));
            let votes = chosen.filter_map(|(crop, _)| Some(is_grainless(crop.as_ref()?, share)));
            votes.map(|is_even| if is_even { 1 } else { -1 }).sum::<i32>() > 0
        };
        are_even(|cell| cell.blank < 0.5, EVEN.0) || are_even(|cell| cell.blank > CLEAR, EVEN.1)
    }

    /// Whatever fills a cell evenly looks blank by itself, and shows only beside the others.
    fn note_covered(&self, evidence: &mut Evidence) {
        let levels = self.flat.crops().map(|crop| crop.as_ref().map(mean::<{ MIDDLE / 2 }>));
        let blanks = izip!(&levels, evidence.iter()).filter(|(_, scores)| scores.empty > 0.5);
        let paper = blanks.filter_map(|(level, _)| *level).sorted_by(f32::total_cmp).collect_vec();
        let limit = paper.get(paper.len() / 2).map_or(0.0, |paper| COVERED * paper);
        evidence.cells.zip_mut_with(&levels, |scores, level| {
            if level.is_some_and(|level| level < limit) {
                scores.foreign += std::mem::take(&mut scores.empty);
            }
        });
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
        Ok(evidence
            .map(|scores| if scores.entry > CLEAR { *scores } else { scores.with_role(1.0) }))
    }

    /// Reads the cells again together, from the same grid in colour, and then any pencil marks.
    pub fn reread_together(
        &self,
        recognizer: &dyn Recognizer,
        colour: &FlatGrid,
        view: View,
        has_cages: bool,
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
            let own = &mut evidence.cells[at];
            // With no print beside it, handwriting passes for a copied puzzle. A killer needs none.
            if has_cages {
                *own = own.with_role(own.role().min(cells[at].typeset / own.has_digit()));
            }
            // The quick network tells print from handwriting, which is not the role.
            *own = own.pooled(&read(&self.cells[at]).with_role(own.role()), QUICK_SHARE);
        }
        self.note_covered(&mut evidence);
        evidence.marks = small_print::marks(recognizer, &cells, view, self.flat.lattice())?;

        // On paper, a digit that looks unlike the others is more often damaged than a player's.
        let is_typeset = |cell: &Cell| {
            cells[cell.position()].typeset > 0.5 && evidence[*cell].has_digit() > CLEAR
        };
        let typeset = size.cells().filter(is_typeset).collect_vec();
        let typed_entries: f32 = typeset.iter().map(|&cell| evidence[cell].entry).sum();
        let handwritten = evidence.iter().map(|scores| scores.entry).sum::<f32>() - typed_entries;
        if typed_entries > TYPED_ENTRIES.max(handwritten) || self.is_screenshot() {
            look::add(&mut evidence, &typeset, view, self.flat.lattice());
        }
        Ok(evidence)
    }
}
