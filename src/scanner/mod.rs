//! Joins the stages.

mod detection;
mod escalation;
mod observer;
pub mod pictures;
mod placement;
mod scan;

use std::path::Path;
use std::sync::Arc;

pub use observer::{Observer, Stage};
pub use placement::Placement;
pub use scan::{Scan, ScannedGrid, sort_in_reading_order};

use crate::decode::{self, Corrections, Reading, Status};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::{Pyramid, Search};
use crate::puzzle::{Cell, Digit};
use crate::recognize::{Model, ModelError, Recognizer};
use crate::solve::{Solver, SolverError};
use escalation::Decoded;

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
        Ok(Self::using(Arc::new(Model::embedded()?)))
    }

    /// A scanner with your own model, which must follow the contract in the model card.
    ///
    /// # Errors
    /// If the bytes are not such a model. The message states the expected shapes.
    pub fn from_onnx(model: &[u8]) -> Result<Self, ModelError> {
        Ok(Self::using(Arc::new(Model::from_onnx(model, None)?)))
    }

    /// [`from_onnx`](Self::from_onnx), for a model that keeps its weights in files of their own,
    /// in this folder.
    ///
    /// # Errors
    /// Also if those files cannot be read.
    pub fn from_onnx_with_weights(model: &[u8], folder: &Path) -> Result<Self, ModelError> {
        Ok(Self::using(Arc::new(Model::from_onnx(model, folder.to_str())?)))
    }

    fn using(recognizer: Arc<dyn Recognizer>) -> Self {
        Self { recognizer, solver: None, correct: true }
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
        let pass = self.snapped(&pyramid, &lattice)?;
        Ok(self.finished(self.read_or_refit(&pass, picture, &pyramid, &mut ())?, picture)?)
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
        for pass in self.detect(&pyramid, Search::new(&pyramid), observer)? {
            pictures::accepted(observer, picture, &pass.flat);
            grids.push(
                self.finished(self.read_or_refit(&pass, picture, &pyramid, observer)?, picture)?,
            );
        }
        sort_in_reading_order(&mut grids, |grid| grid);
        Ok(Scan { grids })
    }

    fn finished(&self, grid: Decoded, picture: &Picture) -> Result<ScannedGrid, SolverError> {
        let Decoded { lattice, evidence, reading } = grid;
        Ok(ScannedGrid::new(self.finally_solved(reading)?, &lattice, evidence, picture))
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

#[cfg(test)]
mod tests;
