//! The inputs and outputs that models/README.md states.

use std::array::from_fn;

use super::ModelError;
use super::network::{BATCH, Output, Signature};
use crate::evidence::Scores;
use crate::recognize::{Classified, SYMBOLS};
use crate::rectify::{CLOSE, SIDE};

/// The contracts of a plain cell classifier, and of a whole model.
pub const CLASSIFIER: &str = "1";
pub const WHOLE: &str = "3";

pub const QUICK: Signature = Signature(&[&[BATCH, 1, SIDE, SIDE]], &["symbol", "kind", "turn"]);
pub const CAREFUL: Signature = Signature(
    &[&[BATCH, 3, SIDE, SIDE], &[BATCH, super::inputs::STATISTICS]],
    &["careful_symbol", "careful_kind", "embedding"],
);
pub const ROLES: &[&str] = &["grid_symbol", "role"];
pub const CLASSIC: &[&str] = &["classic"];
pub const MARKINGS: &[&str] = &["markings"];
pub const SUMS: Signature = Signature(&[&[BATCH, 1, CLOSE, CLOSE]], &["sum"]);
pub const MARKS: Signature = Signature(&[&[BATCH, 3, CLOSE, CLOSE]], &["marks"]);
/// Those of a plain cell classifier, of which the second is optional.
pub const CLASSIFIERS: [Signature; 2] = [
    Signature(&[&[1, 1, SIDE, SIDE]], &["digit", "kind", "turn"]),
    Signature(&[&[1, 1, SIDE, SIDE]], &["careful_digit", "careful_kind"]),
];

/// Two training pages in five are damaged, and far fewer real ones.
const RARE_DAMAGE: f32 = 0.25;

/// From the outputs of a network that sees one cell.
pub fn cell(outputs: &[Output]) -> Result<Classified, ModelError> {
    let (symbols, kinds) = if outputs[0].name.ends_with("digit") {
        (padded::<9, SYMBOLS>(&outputs[0])?, padded::<5, 8>(&outputs[1])?)
    } else {
        (outputs[0].probabilities(0)?, outputs[1].probabilities(0)?)
    };
    let [blank, given, entry, marked, foreign, hidden, struck, rubbed] = with_rare(kinds, 5);
    let empty = blank + marked + struck + rubbed;
    let roles = Scores { given, entry, empty, hidden, foreign, ..Scores::EMPTY };
    let turn = outputs.iter().find(|output| output.name == "turn");
    let turn = turn.map_or(Ok([0.0; _]), |turn| turn.probabilities(0))?;
    Ok(Classified { roles, symbols, blank, marked, typeset: given, turn })
}

/// A cell that was read alone, as the role network revises it.
pub fn in_grid(
    alone: Classified,
    outputs: &[Output],
    index: usize,
) -> Result<Classified, ModelError> {
    let [given, entry, marked, nothing, hidden] = with_rare(outputs[1].probabilities(index)?, 4);
    let foreign = nothing * alone.roles.foreign;
    let empty = marked + nothing - foreign;
    let roles = Scores { given, entry, empty, hidden, foreign, ..Scores::EMPTY };
    // Small type passes for marks until it is seen beside the other digits.
    let typeset = alone.typeset / alone.roles.has_digit().max(f32::EPSILON) * roles.has_digit();
    Ok(Classified { roles, symbols: outputs[0].probabilities(index)?, marked, typeset, ..alone })
}

fn padded<const N: usize, const M: usize>(output: &Output) -> Result<[f32; M], ModelError> {
    let own = output.probabilities::<N>(0)?;
    Ok(from_fn(|class| own.get(class).copied().unwrap_or(0.0)))
}

fn with_rare<const N: usize>(mut classes: [f32; N], damaged: usize) -> [f32; N] {
    classes[damaged] *= RARE_DAMAGE;
    let total: f32 = classes.iter().sum();
    classes.map(|weight| weight / total)
}
