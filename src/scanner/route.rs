//! The one loop that takes a grid, of any kind and in a picture or a video, through its plan.

use super::plan::{self, Known, Outcome, Step};
use super::{Observer, ScannedGrid, Scanner, Stage};
use crate::decode::{self, Corrections, Kind, Reading, Status};
use crate::evidence::{Evidence, Markings};
use crate::input::Picture;
use crate::locate::{Lattice, flattened, refits};
use crate::puzzle::{Cell, Rules, Size};
use crate::recognize::{ModelError, QuickPass, with_sums};
use crate::rectify::{FlatGrid, View};
use crate::solve::SolverError;

/// Few printed puzzles have more givens, so beyond this some may be an app's entries.
const MAX_UNTOUCHED_GIVENS: usize = 40;
/// A doubtful digit that is less likely than this to be there at all may be a smudge.
const SURE: f32 = 0.9;

/// A grid as far as it has been read.
pub struct Decoded {
    pub lattice: Lattice,
    pub evidence: Evidence,
    pub reading: Reading,
}

impl Scanner {
    /// Goes on from the quick pass only as far as the grid needs. `colour` is the same flat grid
    /// in colour, if that is at hand.
    pub(crate) fn read(
        &self,
        pass: &QuickPass,
        view: View,
        colour: Option<&FlatGrid>,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let (recognizer, mut evidence) = (&*self.recognizer, pass.evidence.clone());
        let (mut markings, mut reading) = (None, None);
        let mut known = Known {
            classic: Stage::Recognize.run(observer, || self.odds_of_classic(pass))?,
            has_read_markings: false,
            may_be_played: pass.may_be_played(),
            last: None,
        };
        while let Some(step) = plan::next(known) {
            Stage::Recognize.run(observer, || {
                match step {
                    Step::Markings => markings = self.markings(pass, view)?,
                    Step::Doubts => {
                        evidence = pass.reread_alone(recognizer, &decode::decisive(&evidence))?;
                    }
                    Step::Everything => {
                        let colour = colour.cloned().unwrap_or_else(|| pass.flat.in_colour(view));
                        let has_cages = markings.as_ref().is_some_and(Markings::shows_cages);
                        evidence = pass.reread_together(recognizer, &colour, view, has_cages)?;
                    }
                }
                Ok::<_, ModelError>(())
            })?;
            evidence.markings.clone_from(&markings);
            known.has_read_markings |= step == Step::Markings;
            let last =
                if step == Step::Markings { known.last.map(|last| last.0) } else { Some(step) };
            if let Some(last) = last {
                let read =
                    Stage::Decode.run(observer, || self.decode(&evidence, &Corrections::default()));
                known.last = Some((last, outcome(reading.insert(read), &evidence)));
            }
        }
        let reading = reading.expect("every plan has a pass over the cells");
        Ok(Decoded { lattice: pass.flat.lattice().clone(), evidence, reading })
    }

    /// Reads a grid that was found in a picture. If it does not solve, the lattice may have
    /// slipped, so it is read again through any other fit that shows its cells more clearly.
    pub(super) fn read_or_refit(
        &self,
        pass: &QuickPass,
        view: View,
        observer: &mut dyn Observer,
    ) -> Result<Decoded, ModelError> {
        let flat = flattened(pass.flat.lattice()).filter(|_| pass.is_screenshot());
        let refit = |lattice| Stage::Recognize.run(observer, || self.refitted(pass, view, lattice));
        let flat = flat.map(refit).transpose()?;
        let first = self.read(flat.as_ref().unwrap_or(pass), view, None, observer)?;
        if first.reading.status == Status::Solved {
            return Ok(first);
        }
        let mut lattices = refits(view.pyramid, pass.flat.lattice());
        while let Some(lattice) = Stage::Locate.run(observer, || lattices.next()) {
            let refit = Stage::Recognize.run(observer, || self.refitted(pass, view, lattice))?;
            let is_clearer = refit.evidence.certainty() > pass.evidence.certainty();
            if is_clearer && (refit.evidence.markings.is_some() || refit.has_sudoku_digits()) {
                let second = self.read(&refit, view, None, observer)?;
                if second.reading.status == Status::Solved {
                    return Ok(second);
                }
            }
        }
        Ok(first)
    }

    pub(super) fn finished(
        &self,
        grid: Decoded,
        picture: &Picture,
    ) -> Result<ScannedGrid, SolverError> {
        let Decoded { lattice, evidence, reading } = grid;
        Ok(ScannedGrid::new(self.finally_solved(reading)?, &lattice, evidence, picture))
    }

    /// The same quick pass through another upright lattice, or in another frame.
    pub(crate) fn refitted(
        &self,
        pass: &QuickPass,
        view: View,
        lattice: Lattice,
    ) -> Result<QuickPass, ModelError> {
        let again = QuickPass::new(&*self.recognizer, pass.flat.refitted(view, lattice))?;
        match pass.evidence.markings {
            Some(_) => again.with_markings(&*self.recognizer, view),
            None => Ok(again),
        }
    }

    pub(super) fn odds_of_classic(&self, pass: &QuickPass) -> Result<f32, ModelError> {
        let is_told = matches!(self.rules, Rules::Only(_)) || pass.evidence.markings.is_some();
        if is_told || pass.flat.size() != Size::CLASSIC {
            return Ok(0.0);
        }
        self.recognizer.classic(pass.flat.pixels())
    }

    /// With their sums. `None` if they are those of a classic grid.
    fn markings(&self, pass: &QuickPass, view: View) -> Result<Option<Markings>, ModelError> {
        let recognizer = &*self.recognizer;
        let markings = match &pass.evidence.markings {
            Some(markings) => Some(markings.clone()),
            None => pass.clone().with_markings(recognizer, view)?.evidence.markings,
        };
        let complete = |markings: Markings| match markings.shows_cages() {
            true => with_sums(recognizer, &markings, view, pass.flat.lattice()),
            false => Ok(markings),
        };
        markings.filter(|markings| !decode::is_classic(markings)).map(complete).transpose()
    }
}

fn outcome(reading: &Reading, evidence: &Evidence) -> Outcome {
    let is_surely_given =
        |&cell: &Cell| reading.givens[cell].is_some() && evidence[cell].given > SURE;
    let is_unplayed = reading.corrected.is_empty()
        && reading.doubtful.iter().all(is_surely_given)
        && reading.entries.count() == 0
        && reading.givens.count() <= MAX_UNTOUCHED_GIVENS;
    let is_key = reading.kind == Kind::AnswerKey && evidence.iter().all(|cell| cell.empty < 0.5);
    match reading.status {
        Status::Solved if is_unplayed || is_key => Outcome::Untouched,
        Status::Solved => Outcome::Solved,
        _ => Outcome::Unsolved,
    }
}
