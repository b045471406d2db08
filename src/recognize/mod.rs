//! A lattice and pixels to the upright lattice and the evidence for each cell.

mod crop;
mod ink;
mod model;
mod shadow;
mod sheet;
mod skim;

use ndarray::Array2;

pub use crop::straighten;
pub use model::{Model, ModelError};
pub use sheet::Sheet;

use crate::evidence::Scores;
use crate::locate::Turn;

/// A crop's side in pixels.
pub const SIDE: usize = 32;

/// One cell with a little of its surroundings: `SIDE` × `SIDE` grey levels from 0 to 255.
pub type Crop = Array2<f32>;

/// For inner loops, in which ndarray's indexing is too slow.
fn rows(crop: &Crop) -> &[[f32; SIDE]] {
    crop.as_slice().unwrap_or_default().as_chunks().0
}

/// A first look at a cell.
#[derive(Clone)]
pub struct Glance {
    pub scores: Scores,
    /// The probability of each [`Turn`], supposing that the cell holds a digit.
    pub turn: [f32; Turn::COUNT],
}

/// Classifies cells.
pub trait Recognizer: Send + Sync {
    fn glance(&self, crops: &[&Crop]) -> Result<Vec<Glance>, ModelError>;

    /// A slower and better look, for cells that a glance left in doubt.
    fn study(&self, crops: &[&Crop]) -> Result<Vec<Scores>, ModelError>;
}
