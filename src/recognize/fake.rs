//! A recognizer that says what a test tells it to, and pictures for it to read.

use std::sync::Mutex;

use image::{GrayImage, Luma};
use ndarray::{Array2, Array3, ArrayView3};

use super::{Classified, Corner, ModelError, Recognizer};
use crate::evidence::{CellMarkings, Distribution, Evidence, MarkOdds, Scores};
use crate::puzzle::{Cell, Digit, Grid, Size, Symbols};
use crate::rectify::Crop;

const PITCH: u32 = 30;
pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [270.0, 0.0], [270.0, 270.0], [0.0, 270.0]];

/// A grid in which the level at each cell's middle is the cell's index, amid stripes.
pub fn picture() -> GrayImage {
    GrayImage::from_fn(9 * PITCH, 9 * PITCH, |x, y| {
        let is_middle = [x, y].iter().all(|at| (12..18).contains(&(at % PITCH)));
        Luma([if is_middle { y / PITCH * 9 + x / PITCH } else { 200 + x % 7 * 5 } as u8])
    })
}

/// A given, with the probability of each of these digits.
pub fn given(odds: &[(u8, f32)]) -> Scores {
    let mut digit = [1e-7; 9];
    odds.iter().for_each(|&(value, p)| digit[usize::from(value - 1)] = p);
    Scores { digit: Distribution::of(digit), given: 1.0, empty: 0.0, ..Scores::EMPTY }
}

pub fn entry(odds: &[(u8, f32)]) -> Scores {
    Scores { given: 0.0, entry: 1.0, ..given(odds) }
}

/// Evidence that leaves no doubt.
pub fn clear(givens: &Grid) -> Evidence {
    let size = givens.size();
    let scores = |content: Option<Digit>| {
        let digit =
            Distribution::of(size.digits().map(|d| if Some(d) == content { 1.0 } else { 1e-7 }));
        Scores { digit, ..content.map_or(Scores::EMPTY, |_| given(&[])) }
    };
    let cells = Array2::from_shape_fn([size.side(); 2], |at| scores(givens[Cell::at(at)]));
    Evidence::new(cells, Symbols::numbers(size))
}

pub struct Fake {
    pub quick: Evidence,
    /// With the marks and markings too.
    pub careful: Evidence,
    /// Each slower network that was asked, with its number of cells.
    pub calls: Mutex<Vec<(&'static str, usize)>>,
}

impl Fake {
    fn note(&self, name: &'static str, cells: usize) {
        self.calls.lock().unwrap().extend((cells > 0).then_some((name, cells)));
    }

    fn classify(&self, evidence: &Evidence, crop: &Crop) -> Classified {
        let cell = Cell::from_index(crop[(0, 16, 16)].round() as usize);
        let (roles, marked) = (evidence[cell], f32::from(self.careful.marks.contains_key(&cell)));
        let symbols = std::array::from_fn(|class| roles.digit.get(class).map_or(0.0, |p| *p));
        let turn = std::array::from_fn(|turn| f32::from(turn == 0));
        Classified { roles, symbols, blank: roles.empty - marked, marked, typeset: 0.0, turn }
    }
}

impl Recognizer for Fake {
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Classified>, ModelError> {
        Ok(crops.iter().map(|crop| self.classify(&self.quick, crop)).collect())
    }

    fn careful(&self, crops: &[Crop]) -> Result<Vec<Classified>, ModelError> {
        self.note("careful", crops.len());
        Ok(crops.iter().map(|crop| self.classify(&self.careful, crop)).collect())
    }

    fn together(
        &self,
        _: Size,
        crops: &[((usize, usize), Crop)],
    ) -> Result<Vec<Classified>, ModelError> {
        self.note("together", crops.len());
        Ok(crops.iter().map(|(_, crop)| self.classify(&self.careful, crop)).collect())
    }

    fn classic(&self, _: ArrayView3<f32>) -> Result<f32, ModelError> {
        Ok(f32::from(self.careful.markings.is_none()))
    }

    fn markings(&self, size: Size, _: &Array3<f32>) -> Result<Array2<CellMarkings>, ModelError> {
        self.note("markings", size.area());
        let none = Array2::from_elem([size.side(); 2], CellMarkings::from_array([-9.0; _]));
        Ok(self.careful.markings.as_ref().map_or(none, |markings| markings.cells.clone()))
    }

    fn sums(&self, corners: &[Array3<f32>]) -> Result<Vec<Corner>, ModelError> {
        self.note("sums", corners.len());
        let sums = self.careful.markings.iter().flat_map(|markings| markings.sums.values());
        Ok(sums.map(|&sums| Corner { has_sum: 1.0, sums }).collect())
    }

    fn marks(&self, cells: &[Array3<f32>]) -> Result<Vec<MarkOdds>, ModelError> {
        self.note("marks", cells.len());
        Ok(self.careful.marks.values().copied().collect())
    }
}
