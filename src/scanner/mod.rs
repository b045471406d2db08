//! Joins the stages.

mod detection;
mod observer;
pub mod pictures;
mod placement;
mod plan;
mod route;
pub mod samurai;
mod scan;
mod snapshot;

use std::path::Path;
use std::sync::Arc;

pub use observer::{Observer, Stage};
pub use placement::Placement;
pub use scan::{Scan, ScannedGrid, sort_in_reading_order};

use crate::decode::{self, Corrections, Reading, Status};
use crate::evidence::Evidence;
use crate::input::Picture;
use crate::locate::{Pyramid, Search};
use crate::puzzle::{LayoutError, Rules, Size};
use crate::recognize::{Model, ModelError, Recognizer};
use crate::rectify::View;
use crate::solve::{Solver, SolverError};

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
    /// Corrections do not fit their grid.
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

/// Finds, reads and solves the puzzles in pictures. Build one and share it between threads.
#[derive(Clone)]
pub struct Scanner {
    recognizer: Arc<dyn Recognizer>,
    solver: Option<Arc<dyn Solver>>,
    correct: bool,
    rules: Rules,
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

    /// Runs each network of the embedded model on every size of grid, so that a build can watch
    /// which of the runtime's operators are needed.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn rehearse() -> Result<(), ModelError> {
        // The runtime takes other paths for a lone cell, a second batch and a second run.
        let model = Model::embedded()?;
        (0..3).try_for_each(|_| {
            model.try_out(1, [])?;
            model.try_out(Size::CLASSIC.area(), Size::all())
        })
    }

    fn using(recognizer: Arc<dyn Recognizer>) -> Self {
        Self { recognizer, solver: None, correct: true, rules: Rules::Auto }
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

    /// Which puzzles it reads. By default it is every kind, by the rules that the picture shows.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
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
        let view = View { picture, pyramid: &pyramid };
        // The user has said that this is a puzzle, so it is not left out for looking like a variant.
        let (scanner, sizes) = match self.rules {
            Rules::Classic => {
                (self.clone().with_rules(Rules::Only(Vec::new())), vec![Size::CLASSIC])
            }
            _ => (self.clone(), Size::all().collect()),
        };
        let pass = scanner.snapped(view, &lattice, &sizes)?;
        Ok(self.finished(scanner.read_or_refit(&pass, view, &mut ())?, picture)?)
    }

    /// Reads a grid again in the light of what the user states, without its picture. Earlier
    /// corrections are forgotten, so pass them all.
    ///
    /// # Errors
    /// If the corrections do not fit the grid, or the solver fails.
    pub fn correct(
        &self,
        grid: &ScannedGrid,
        corrections: &Corrections,
    ) -> Result<ScannedGrid, ScanError> {
        let scan = Scan { grids: vec![grid.clone()], ..Scan::default() };
        Ok(self.correct_all(&scan, std::slice::from_ref(corrections))?.grids.remove(0))
    }

    /// [`correct`](Self::correct) for each grid of a scan in turn, as far as there are corrections.
    /// What is stated about one grid of a samurai counts for all five.
    ///
    /// # Errors
    /// If some corrections do not fit their grid, or the solver fails.
    pub fn correct_all(&self, scan: &Scan, corrections: &[Corrections]) -> Result<Scan, ScanError> {
        let (mut scan, count) = (scan.clone(), corrections.len());
        let mut stated = samurai::shared(&scan.grids, corrections);
        for (index, (grid, corrections)) in scan.grids.iter_mut().zip(&mut stated).enumerate() {
            *corrections = corrections.about(&grid.reading)?;
            if grid.part.is_none() && index < count {
                grid.reading = self.finally_solved(self.decode(&grid.evidence, corrections))?;
            }
        }
        self.solve_samurais(&mut scan.grids, &stated)?;
        Ok(scan)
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
        let view = View { picture, pyramid: &pyramid };
        let mut scan = Scan::default();
        for pass in self.detect(view, Search::new(&pyramid), observer)? {
            pictures::accepted(observer, picture, &pass.flat);
            scan.grids.push(self.finished(self.read_or_refit(&pass, view, observer)?, picture)?);
        }
        samurai::link(&mut scan.grids);
        Stage::Decode.run(observer, || self.solve_samurais(&mut scan.grids, &[]))?;
        scan.grids.retain(|grid| self.reports(&grid.reading));
        sort_in_reading_order(&mut scan.grids, |grid| grid);
        Ok(scan)
    }

    pub(crate) fn recognizer(&self) -> &dyn Recognizer {
        &*self.recognizer
    }

    pub(crate) fn decode(&self, evidence: &Evidence, stated: &Corrections) -> Reading {
        decode::decode(evidence, self.options(stated))
    }

    fn options<'a>(&'a self, stated: &'a Corrections) -> decode::Options<'a> {
        decode::Options { correct: self.correct, rules: &self.rules, stated, samurai: None }
    }

    pub(crate) fn reports(&self, reading: &Reading) -> bool {
        let is_classic = reading.layout().is_classic() && reading.status != Status::UnknownRules;
        self.rules != Rules::Classic || is_classic
    }

    pub(crate) fn finally_solved(&self, mut reading: Reading) -> Result<Reading, SolverError> {
        if let (Some(solver), Status::Solved) = (&self.solver, reading.status) {
            let solution = solver.solve_in(reading.layout(), &reading.givens)?.unique();
            reading.solution = Some(solution.ok_or_else(|| {
                SolverError::new("it found no single solution where there is one")
            })?);
        }
        Ok(reading)
    }
}

#[cfg(test)]
mod tests;
