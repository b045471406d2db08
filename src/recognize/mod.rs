//! A flat grid to evidence, in passes of rising cost.

mod alphabet;
mod careful;
mod contrast;
#[cfg(test)]
pub mod fake;
mod look;
mod model;
mod quick;
mod small_print;
mod update;

use ndarray::{Array2, Array3, ArrayView3};

pub use model::{Model, ModelError};
pub use quick::QuickPass;
pub use small_print::{turn_of_sums, with_sums};

use crate::evidence::{CellMarkings, MarkOdds, Scores, Sums};
use crate::locate::Turn;
use crate::puzzle::Size;
use crate::rectify::Crop;

/// The numbers 1 to 16, then 0, then A to Z.
const SYMBOLS: usize = 43;

/// What a network says of a cell, before the grid's alphabet is known.
#[derive(Clone, Copy)]
pub struct Classified {
    /// Without its digits. Seen alone, print counts as a given and handwriting as an entry.
    pub roles: Scores,
    /// Supposing that the cell holds one.
    pub symbols: [f32; SYMBOLS],
    /// The probabilities of bare paper, of pencil marks, and of a symbol that is typeset.
    pub blank: f32,
    pub marked: f32,
    pub typeset: f32,
    /// The probability of each [`Turn`], supposing that the cell holds a symbol.
    pub turn: [f32; Turn::COUNT],
}

impl Classified {
    const OUTSIDE: Self = Self {
        roles: Scores::HIDDEN,
        symbols: [1.0 / SYMBOLS as f32; SYMBOLS],
        blank: 0.0,
        marked: 0.0,
        typeset: 0.0,
        turn: [0.0; Turn::COUNT],
    };
}

/// What a cell's top left corner shows.
pub struct Corner {
    /// The probability of an upright number with no operator.
    pub has_sum: f32,
    pub sums: Sums,
}

/// Every network. The pictures are those that `rectify` makes.
pub trait Recognizer: Send + Sync {
    /// Each cell alone, cheaply.
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Classified>, ModelError>;

    /// Each cell alone, slower and better.
    fn careful(&self, crops: &[Crop]) -> Result<Vec<Classified>, ModelError>;

    /// Each cell carefully and in the light of the others, which tells its role. Cells are by row
    /// and column, and one that is left out is taken to be blank.
    fn together(
        &self,
        size: Size,
        crops: &[((usize, usize), Crop)],
    ) -> Result<Vec<Classified>, ModelError>;

    /// The probability that a flat grey 9×9 grid shows boxes and nothing else.
    fn classic(&self, grid: ArrayView3<f32>) -> Result<f32, ModelError>;

    /// The borders, cages and shading of each cell.
    fn markings(&self, size: Size, sheet: &Array3<f32>)
    -> Result<Array2<CellMarkings>, ModelError>;

    fn sums(&self, corners: &[Array3<f32>]) -> Result<Vec<Corner>, ModelError>;

    fn marks(&self, cells: &[Array3<f32>]) -> Result<Vec<MarkOdds>, ModelError>;
}
