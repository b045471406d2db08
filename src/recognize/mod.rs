//! A flat grid to the evidence for each cell, in passes of rising cost.

mod alphabet;
mod careful;
mod contrast;
#[cfg(test)]
pub mod fake;
mod markings;
mod model;
mod orientation;
mod quick;
mod update;
mod variant;

use ndarray::Array2;

pub use model::{LayoutModel, Model, ModelError};
pub use quick::QuickPass;

use crate::evidence::Scores;
use crate::locate::Turn;
use crate::rectify::Crop;

/// What the quick network says of a cell.
#[derive(Clone, Copy)]
pub struct Quick {
    /// Print counts as a given, and handwriting as an entry.
    pub scores: Scores,
    /// The probability of bare paper, without even a pencil mark.
    pub blank: f32,
    /// The probability of each [`Turn`], supposing that the cell holds a digit.
    pub turn: [f32; Turn::COUNT],
}

impl Quick {
    const OUTSIDE: Self = Self { scores: Scores::HIDDEN, blank: 0.0, turn: [0.0; Turn::COUNT] };
}

/// Classifies cells.
pub trait Recognizer: Send + Sync {
    /// Each cell alone, cheaply.
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Quick>, ModelError>;

    /// Each cell alone, slower and better.
    fn careful(&self, crops: &[Crop]) -> Result<Vec<Scores>, ModelError>;

    /// Each cell carefully and in the light of the others, which tells its role. A cell without a
    /// crop is taken to be blank, and its scores mean nothing.
    fn together(&self, crops: &Array2<Option<Crop>>) -> Result<Array2<Scores>, ModelError>;
}
