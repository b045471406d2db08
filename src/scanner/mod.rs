//! Joins the stages.

mod scan;
mod trace;

use std::sync::Arc;

pub use scan::{Scan, ScannedGrid};
pub use trace::{Stage, Trace};

use crate::decode::{self, Reading, Status};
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
        self.scan_traced(picture, &mut Trace::default())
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
        let reading = decode::decode(
            &grid.evidence,
            decode::Options { correct: self.correct, overrides: givens },
        );
        Ok(ScannedGrid { reading: self.finally_solved(reading)?, ..grid.clone() })
    }

    pub(crate) fn scan_traced(
        &self,
        picture: &Picture,
        trace: &mut Trace,
    ) -> Result<Scan, ScanError> {
        let pyramid = trace.time(Stage::Locate, || Pyramid::new(picture.grey()));
        let mut grids = Vec::new();
        for mut sheet in self.sheets(&pyramid, Search::new(&pyramid), trace)? {
            let reading = self.read(&mut sheet, picture, &pyramid, trace)?;
            trace.sheet(picture.grey(), &sheet);
            grids.push(ScannedGrid::new(
                self.finally_solved(reading)?,
                &sheet.lattice,
                sheet.evidence,
                picture,
            ));
        }
        Ok(Scan::in_reading_order(grids))
    }

    /// The lattices of a search that hold digits as a sudoku does.
    pub(crate) fn sheets(
        &self,
        pyramid: &Pyramid,
        mut search: Search,
        trace: &mut Trace,
    ) -> Result<Vec<Sheet>, ModelError> {
        let (mut sheets, mut false_lattices) = (Vec::new(), 0);
        while false_lattices < MAX_FALSE_LATTICES {
            let Some(lattice) = trace.time(Stage::Locate, || search.next()) else { break };
            let sheet = trace
                .time(Stage::Recognize, || Sheet::read(self.recognizer(), pyramid, &lattice))?;
            if sheet.looks_like_sudoku() {
                trace.ink(search.ink());
                search.confirm(&lattice);
                sheets.push(sheet);
            } else {
                trace.rejected(pyramid.level(0), &lattice);
                false_lattices += 1;
                if sheet.is_another_puzzle() {
                    search.rule_out(lattice);
                }
            }
        }
        if sheets.is_empty() {
            trace.ink(search.ink());
        }
        Ok(sheets)
    }

    /// Spends on a grid only what it needs: a clean printed puzzle takes one look, in grey.
    pub(crate) fn read(
        &self,
        sheet: &mut Sheet,
        picture: &Picture,
        pyramid: &Pyramid,
        trace: &mut Trace,
    ) -> Result<Reading, ModelError> {
        trace.time(Stage::Recognize, || sheet.study_doubtful(self.recognizer()))?;
        let reading = trace.time(Stage::Decode, || self.decode(&sheet.evidence));
        let is_plain = reading.status == Status::Solved
            && reading.corrected.is_empty()
            && reading.entries.count() == 0
            && !sheet.evidence.has_handwriting()
            && reading.givens.count() <= MAX_PLAIN_GIVENS
            && !sheet.evidence.is_screenshot();
        if is_plain {
            return Ok(reading);
        }
        trace.time(Stage::Recognize, || {
            sheet.scrutinise(self.recognizer(), pyramid, picture.colour())
        })?;
        Ok(trace.time(Stage::Decode, || self.decode(&sheet.evidence)))
    }

    pub(crate) fn recognizer(&self) -> &dyn Recognizer {
        &*self.recognizer
    }

    pub(crate) fn decode(&self, evidence: &Evidence) -> Reading {
        decode::decode(evidence, decode::Options { correct: self.correct, overrides: &[] })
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
