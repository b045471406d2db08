//! The inputs and outputs that models/README.md states, in both versions.

use ndarray::{ArrayD, Axis, CowArray, Ix1};

use super::ModelError;
use super::network::Output;
use crate::evidence::Scores;
use crate::recognize::Quick;
use crate::rectify::{Crop, SIDE, grey_levels};

pub const METADATA_KEY: &str = "sudolens.contract";
pub const GREY_SHAPE: [usize; 4] = [1, 1, SIDE, SIDE];
const COLOUR_SHAPE: [usize; 4] = [1, 3, SIDE, SIDE];
pub const GRID_OUTPUTS: &[&str] = &["grid_symbol", "role"];
/// The nine digits, then the symbols of larger grids.
const SYMBOLS: usize = 24;
/// Those are far rarer in a 9×9 grid than in training, so a 6 that looks like a G is a 6.
const RARE_SYMBOL: f32 = 0.05;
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

    pub fn careful_shape(self) -> [usize; 4] {
        match self {
            Self::One => GREY_SHAPE,
            Self::Two => COLOUR_SHAPE,
        }
    }

    pub fn careful_input(self, crop: &Crop) -> ArrayD<f32> {
        match (self, crop.broadcast(COLOUR_SHAPE)) {
            (Self::Two, Some(colour)) => colour.as_standard_layout().into_owned().into_dyn(),
            _ => grey_input(crop),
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
                let (digit, empty) = (symbol.probabilities(0)?, blank + marks);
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
    let digits: [f32; 9] = std::array::from_fn(|index| symbols[index].max(f32::MIN_POSITIVE));
    let (total, others) = (digits.iter().sum::<f32>(), symbols[9..].iter().sum::<f32>());
    let is_digit = total / (total + RARE_SYMBOL * others);
    Scores {
        digit: digits.map(|probability| probability / total),
        given: roles.given * is_digit,
        entry: roles.entry * is_digit,
        foreign: roles.foreign + roles.has_digit() * (1.0 - is_digit),
        ..roles
    }
}

/// The floor under the spread keeps bare paper flat.
pub fn grey_input(crop: &Crop) -> ArrayD<f32> {
    let mut levels = grey_levels(*crop);
    let count = levels.len() as f32;
    let mean = levels.sum() / count;
    levels -= mean;
    let spread = ((&levels * &levels).sum() / count).sqrt();
    levels *= (spread + 0.03 * mean + 1.0).recip();
    levels.insert_axis(Axis(0)).insert_axis(Axis(0)).into_dyn()
}
