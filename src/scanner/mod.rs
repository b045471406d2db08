//! Joins the stages.

mod observer;
pub mod pictures;
mod placement;
mod scan;

use std::sync::Arc;

pub use observer::{Observer, Stage};
pub use placement::Placement;
pub use scan::{Scan, ScannedGrid, sort_in_reading_order};

use crate::decode::{self, Corrections, Reading, Status};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::{Pyramid, Search};
use crate::puzzle::{Cell, Digit};
use crate::recognize::{Model, ModelError, Recognizer, Sheet};
use crate::solve::{Solver, SolverError};

/// Lattices that may turn out not to be sudokus before a picture is given up on.
const MAX_FALSE_LATTICES: usize = 12;
/// Few printed puzzles have more givens, so beyond this some may be an app's coloured entries.
const MAX_PLAIN_GIVENS: usize = 40;

/// A picture could not be scanned. Finding no grid, or not solving one, is no error.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScanError {
    /// The model failed.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// The solver chosen with [`Scanner::with_solver`] failed.
    #[error(transparent)]
    Solver(#[from] SolverError),
    /// The corners given to [`Scanner::scan_within`] cannot be a grid's.
    #[error("the corners must go in order round a grid that lies in the picture")]
    Corners,
}

/// Finds, reads and solves the puzzles in pictures. Build one and share it between threads.
#[derive(Clone)]
pub struct Scanner {
    recognizer: Arc<dyn Recognizer>,
    solver: Option<Arc<dyn Solver>>,
    correct: bool,
}

impl Scanner {
    /// A scanner with the embedded model.
    ///
    /// # Errors
    /// If the model cannot be prepared for this processor.
    pub fn new() -> Result<Self, ModelError> {
        Model::embedded().map(Self::using)
    }

    /// A scanner with your own model, which must follow the contract in the model card.
    ///
    /// # Errors
    /// If the bytes are not such a model. The message states the expected shapes.
    pub fn from_onnx(model: &[u8]) -> Result<Self, ModelError> {
        Model::from_onnx(model).map(Self::using)
    }

    fn using(model: Model) -> Self {
        Self { recognizer: Arc::new(model), solver: None, correct: true }
    }

    /// Uses this solver for the final solve. Weighing rival readings always uses the fast one.
    #[must_use]
    pub fn with_solver(self, solver: impl Solver + 'static) -> Self {
        Self { solver: Some(Arc::new(solver)), ..self }
    }

    /// Whether the rules may overrule a doubtful cell, as by default they may.
    #[must_use]
    pub fn with_correction(self, correct: bool) -> Self {
        Self { correct, ..self }
    }

    /// Reads every grid in the picture.
    ///
    /// # Errors
    /// Only if the model or the solver fails.
    pub fn scan(&self, picture: &Picture) -> Result<Scan, ScanError> {
        self.scan_observed(picture, &mut ())
    }

    /// Reads the grid with these outer corners, as x and y after EXIF rotation, when
    /// [`scan`](Self::scan) does not find it. They go round the grid, starting at any.
    ///
    /// # Errors
    /// If the corners are not those of a convex shape whose middle is in the picture, or if the
    /// model or the solver fails.
    pub fn scan_within(
        &self,
        picture: &Picture,
        corners: [[f32; 2]; 4],
    ) -> Result<ScannedGrid, ScanError> {
        let lattice = Placement::from_corners(corners).ok_or(ScanError::Corners)?.stored(picture);
        let pyramid = Pyramid::new(picture.grey());
        if !pyramid.plane_for(lattice.pitch()).contains(lattice.centre()) {
            return Err(ScanError::Corners);
        }
        let mut sheet = Sheet::read(self.recognizer(), &pyramid, &lattice)?;
        let reading = self.read(&mut sheet, picture, &pyramid, &mut ())?;
        Ok(ScannedGrid::new(self.finally_solved(reading)?, &sheet.lattice, sheet.evidence, picture))
    }

    /// Reads a grid again with some givens stated by the user. `None` says that a cell has none.
    ///
    /// # Errors
    /// Only if the solver fails.
    pub fn revise(
        &self,
        grid: &ScannedGrid,
        givens: &[(Cell, Option<Digit>)],
    ) -> Result<ScannedGrid, ScanError> {
        let givens = givens.iter().copied().collect();
        self.correct(grid, &Corrections { givens, ..Corrections::default() })
    }

    /// Reads a grid again in the light of what the user states, without its picture. Earlier
    /// corrections are forgotten, so pass them all.
    ///
    /// # Errors
    /// Only if the solver fails.
    pub fn correct(
        &self,
        grid: &ScannedGrid,
        corrections: &Corrections,
    ) -> Result<ScannedGrid, ScanError> {
        let reading = self.decode(&grid.evidence, &corrections.about(&grid.reading.givens));
        Ok(grid.with_reading(self.finally_solved(reading)?))
    }

    /// [`scan`](Self::scan), telling an observer of each stage.
    ///
    /// # Errors
    /// Only if the model or the solver fails.
    pub fn scan_observed(
        &self,
        picture: &Picture,
        observer: &mut dyn Observer,
    ) -> Result<Scan, ScanError> {
        let pyramid = Stage::Locate.run(observer, || Pyramid::new(picture.grey()));
        let mut grids = Vec::new();
        for mut sheet in self.sheets(&pyramid, Search::new(&pyramid), observer)? {
            let reading = self.read(&mut sheet, picture, &pyramid, observer)?;
            pictures::accepted(observer, picture.grey(), &sheet);
            grids.push(ScannedGrid::new(
                self.finally_solved(reading)?,
                &sheet.lattice,
                sheet.evidence,
                picture,
            ));
        }
        sort_in_reading_order(&mut grids, |grid| grid);
        Ok(Scan { grids })
    }

    /// The lattices of a search that hold digits as a sudoku does.
    pub(crate) fn sheets(
        &self,
        pyramid: &Pyramid,
        mut search: Search,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Sheet>, ModelError> {
        let (mut sheets, mut false_lattices) = (Vec::new(), 0);
        while false_lattices < MAX_FALSE_LATTICES {
            let Some(lattice) = Stage::Locate.run(observer, || search.next()) else { break };
            let sheet = Stage::Recognize
                .run(observer, || Sheet::read(self.recognizer(), pyramid, &lattice))?;
            if sheet.looks_like_sudoku() {
                pictures::threshold(observer, search.ink());
                search.confirm(&lattice);
                sheets.push(sheet);
            } else {
                pictures::rejected(observer, pyramid.level(0), &lattice);
                false_lattices += 1;
                if sheet.is_another_puzzle() {
                    search.rule_out(lattice);
                }
            }
        }
        if sheets.is_empty() {
            pictures::threshold(observer, search.ink());
        }
        Ok(sheets)
    }

    /// Spends on a grid only what it needs: a clean printed puzzle takes one look, in grey.
    pub(crate) fn read(
        &self,
        sheet: &mut Sheet,
        picture: &Picture,
        pyramid: &Pyramid,
        observer: &mut dyn Observer,
    ) -> Result<Reading, ModelError> {
        Stage::Recognize.run(observer, || sheet.study_doubtful(self.recognizer()))?;
        let reading =
            Stage::Decode.run(observer, || self.decode(&sheet.evidence, &Corrections::default()));
        let is_plain = reading.status == Status::Solved
            && reading.corrected.is_empty()
            && reading.entries.count() == 0
            && !sheet.evidence.has_handwriting()
            && reading.givens.count() <= MAX_PLAIN_GIVENS
            && !sheet.evidence.is_screenshot();
        if is_plain {
            return Ok(reading);
        }
        Stage::Recognize
            .run(observer, || sheet.scrutinise(self.recognizer(), pyramid, picture.colour()))?;
        Ok(Stage::Decode.run(observer, || self.decode(&sheet.evidence, &Corrections::default())))
    }

    pub(crate) fn recognizer(&self) -> &dyn Recognizer {
        &*self.recognizer
    }

    pub(crate) fn decode(&self, evidence: &Evidence, stated: &Corrections) -> Reading {
        decode::decode(evidence, decode::Options { correct: self.correct, stated })
    }

    pub(crate) fn finally_solved(&self, mut reading: Reading) -> Result<Reading, SolverError> {
        if let (Some(solver), Status::Solved) = (&self.solver, reading.status) {
            let solution = solver.solve(&reading.givens)?.unique();
            reading.solution = Some(solution.ok_or_else(|| {
                SolverError::new("it found no single solution where there is one")
            })?);
        }
        Ok(reading)
    }
}
