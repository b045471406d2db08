//! The inputs and outputs that models/README.md states, in both versions.

use ndarray::{CowArray, Ix1};

use super::network::{BATCH, Output};
use super::{ModelError, inputs};
use crate::evidence::{Distribution, Scores};
use crate::recognize::Quick;
use crate::rectify::{Crop, SIDE};

pub const GRID_OUTPUTS: &[&str] = &["grid_symbol", "role"];
/// The nine digits, then the symbols of larger grids.
const SYMBOLS: usize = 24;
/// Two training pages in five are damaged, and far fewer real ones.
const RARE_DAMAGE: f32 = 0.25;
const HIDDEN_KIND: usize = 5;
const UNKNOWN_ROLE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contract {
    One,
    Two,
}

impl Contract {
    pub fn named(version: Option<&str>) -> Result<Self, ModelError> {
        match version {
            None | Some("1") => Ok(Self::One),
            Some("2") => Ok(Self::Two),
            Some(other) => {
                Err(ModelError(format!("the model follows contract {other:?}, not 1 or 2")))
            }
        }
    }

    pub fn quick_outputs(self) -> &'static [&'static str] {
        match self {
            Self::One => &["digit", "kind", "turn"],
            Self::Two => &["symbol", "kind", "turn"],
        }
    }

    pub fn careful_outputs(self) -> &'static [&'static str] {
        match self {
            Self::One => &["careful_digit", "careful_kind"],
            Self::Two => &["careful_symbol", "careful_kind", "embedding"],
        }
    }

    pub fn quick_shapes(self) -> &'static [&'static [usize]] {
        match self {
            Self::One => &[&[1, 1, SIDE, SIDE]],
            Self::Two => &[&[BATCH, 1, SIDE, SIDE]],
        }
    }

    pub fn careful_shapes(self) -> &'static [&'static [usize]] {
        match self {
            Self::One => self.quick_shapes(),
            Self::Two => &[&[BATCH, 3, SIDE, SIDE], &[BATCH, inputs::STATISTICS]],
        }
    }

    pub fn careful_inputs(self, crop: &Crop) -> Vec<Vec<f32>> {
        match self {
            Self::One => vec![inputs::grey(crop)],
            Self::Two => vec![inputs::opponents(crop), inputs::statistics(crop)],
        }
    }

    pub fn quick(self, outputs: &[Output]) -> Result<Quick, ModelError> {
        let (scores, blank) = self.cell(outputs)?;
        Ok(Quick { scores, blank, turn: outputs[2].probabilities(0)? })
    }

    /// The scores of a cell seen alone, and the probability that it is blank.
    pub fn cell(self, outputs: &[Output]) -> Result<(Scores, f32), ModelError> {
        let (symbol, kind) = (&outputs[0], &outputs[1]);
        Ok(match self {
            Self::One => {
                let [blank, given, entry, marks, foreign] = kind.probabilities(0)?;
                let (digit, empty) =
                    (Distribution::of(symbol.probabilities::<9>(0)?), blank + marks);
                (Scores { digit, given, entry, empty, hidden: 0.0, foreign }, blank)
            }
            Self::Two => {
                let [blank, given, entry, marks, foreign, hidden, struck, rubbed] =
                    with_damage_rare(kind.probabilities(0)?, HIDDEN_KIND);
                let empty = blank + marks + struck + rubbed;
                let roles = Scores { given, entry, empty, hidden, foreign, ..Scores::EMPTY };
                (with_symbols(roles, symbol.probabilities(0)?), blank)
            }
        })
    }
}

/// From the careful network's outputs, in contract 2.
pub fn embedding(outputs: &[Output]) -> CowArray<'_, f32, Ix1> {
    outputs[2].rows.flatten()
}

/// The scores of one cell from the outputs for the whole grid.
pub fn cell_in_grid(outputs: &[Output], index: usize) -> Result<Scores, ModelError> {
    let [given, entry, marks, nothing, hidden] =
        with_damage_rare(outputs[1].probabilities(index)?, UNKNOWN_ROLE);
    let roles = Scores { given, entry, empty: marks + nothing, hidden, ..Scores::EMPTY };
    Ok(with_symbols(roles, outputs[0].probabilities(index)?))
}

fn with_damage_rare<const N: usize>(mut classes: [f32; N], damaged: usize) -> [f32; N] {
    classes[damaged] *= RARE_DAMAGE;
    let total: f32 = classes.iter().sum();
    classes.map(|weight| weight / total)
}

/// The symbols of larger grids are foreign to a 9×9 one.
fn with_symbols(roles: Scores, symbols: [f32; SYMBOLS]) -> Scores {
    roles.with_digits(symbols[..9].iter().copied())
}
