//! A recognizer that says what a test tells it to, and pictures for it to read.

use std::sync::Mutex;

use image::{GrayImage, Luma};
use ndarray::Array2;

use super::{ModelError, Quick, Recognizer};
use crate::evidence::{Distribution, Evidence, Scores};
use crate::puzzle::{Digit, Grid, Symbols};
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
    let (size, side) = (givens.size(), givens.size().side());
    let scores = |content: Option<Digit>| {
        let digit =
            Distribution::of(size.digits().map(|d| if Some(d) == content { 1.0 } else { 1e-7 }));
        Scores { digit, ..content.map_or(Scores::EMPTY, |_| given(&[])) }
    };
    let cells = size.cells().map(|cell| scores(givens[cell])).collect();
    let cells = Array2::from_shape_vec((side, side), cells).unwrap();
    Evidence { cells, symbols: Symbols::numbers(size), markings: None, is_screenshot: false }
}

pub struct Fake {
    pub quick: Evidence,
    pub careful: Evidence,
    /// Each slower pass that was asked for, with its number of cells.
    pub calls: Mutex<Vec<(&'static str, usize)>>,
}

impl Fake {
    pub fn new(quick: Evidence, careful: Evidence) -> Self {
        Self { quick, careful, calls: Mutex::default() }
    }
}

fn look_up(evidence: &Evidence, crop: &Crop) -> Scores {
    let index = crop[(0, 16, 16)].round() as usize;
    evidence.cells[(index / 9, index % 9)]
}

impl Recognizer for Fake {
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Quick>, ModelError> {
        let turn = std::array::from_fn(|turn| f32::from(turn == 0));
        let scores = crops.iter().map(|crop| look_up(&self.quick, crop));
        Ok(scores.map(|scores| Quick { scores, blank: scores.empty, turn }).collect())
    }

    fn careful(&self, crops: &[Crop]) -> Result<Vec<Scores>, ModelError> {
        self.calls.lock().unwrap().extend((!crops.is_empty()).then_some(("careful", crops.len())));
        Ok(crops.iter().map(|crop| look_up(&self.careful, crop)).collect())
    }

    fn together(&self, crops: &Array2<Option<Crop>>) -> Result<Array2<Scores>, ModelError> {
        self.calls.lock().unwrap().push(("together", crops.iter().flatten().count()));
        Ok(crops.map(|crop| crop.map_or(Scores::EMPTY, |crop| look_up(&self.careful, &crop))))
    }
}
