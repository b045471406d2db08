//! The networks of models/layout.onnx, which read what is not a plain classic grid.

use std::sync::OnceLock;

use itertools::Itertools;
use ndarray::{Array2, Array3, ArrayView3};
use tract_onnx::prelude::InferenceModel;

use super::ModelError;
use super::inputs::flattened;
use super::network::{BATCH, Lazy, Output, parse};
use crate::evidence::{CellMarkings, Sums};
use crate::locate::Turn;
use crate::puzzle::Size;
use crate::rectify::{Crop, SIDE};

const EMBEDDED: &[u8] = include_bytes!("../../../models/layout.onnx");
/// The numbers 1 to 16, then 0, then A to Z.
pub const CHARACTERS: usize = 43;

/// What the symbol network says of a cell.
#[derive(Clone, Copy)]
pub struct Character {
    /// Supposing that there is one.
    pub classes: [f32; CHARACTERS],
    /// These four sum to 1.
    pub empty: f32,
    pub printed: f32,
    pub handwritten: f32,
    pub illegible: f32,
    pub turn: [f32; Turn::COUNT],
}

/// What the sum network says of a cell's top left corner.
pub struct Corner {
    /// The probability of an upright number with no operator.
    pub has_sum: f32,
    pub sums: Sums,
}

/// Nothing is loaded until it is needed, which under classic rules it seldom is.
#[derive(Default)]
pub struct LayoutModel {
    graph: OnceLock<Result<InferenceModel, ModelError>>,
    gate: Lazy,
    /// One for each side that a grid may have.
    markings: [Lazy; Size::LARGEST.side() + 1],
    sums: Lazy,
    characters: Lazy,
}

impl LayoutModel {
    /// The probability that a flat grey 9×9 grid shows boxes and nothing else.
    pub fn plain(&self, page: ArrayView3<f32>) -> Result<f32, ModelError> {
        let [plain, _] = self.run(&self.gate, &["plain"], 1, &[page])?[0][0].probabilities(0)?;
        Ok(plain)
    }

    pub fn markings(
        &self,
        sheet: &Array3<f32>,
        size: Size,
    ) -> Result<Array2<CellMarkings>, ModelError> {
        let outputs = self.run(&self.markings[size.side()], &["markings"], 1, &[sheet.view()])?;
        let (planes, side) = (&outputs[0][0].rows, size.side());
        Ok(Array2::from_shape_fn((side, side), |(row, column)| {
            CellMarkings::from_array(std::array::from_fn(|plane| {
                planes[(plane * side + row, column)]
            }))
        }))
    }

    pub fn corners(&self, corners: &[Array3<f32>]) -> Result<Vec<Corner>, ModelError> {
        let corner = |outputs: &Vec<Output>| {
            let [_none, sums @ .., _other] = outputs[0].probabilities::<47>(0)?;
            Ok(Corner { has_sum: sums.iter().sum(), sums: Sums::of(sums) })
        };
        let views = corners.iter().map(|corner| corner.view()).collect_vec();
        self.run(&self.sums, &["sum"], BATCH, &views)?.iter().map(corner).collect()
    }

    pub fn characters(&self, crops: &[Crop]) -> Result<Vec<Character>, ModelError> {
        let character = |outputs: &Vec<Output>| {
            let (classes, turn) = (outputs[0].probabilities(0)?, outputs[2].probabilities(0)?);
            let [empty, printed, handwritten, illegible] = outputs[1].probabilities(0)?;
            Ok(Character { classes, empty, printed, handwritten, illegible, turn })
        };
        let crops = crops.iter().filter_map(|crop| crop.broadcast((3, SIDE, SIDE))).collect_vec();
        let outputs = &["character", "content", "character_turn"];
        self.run(&self.characters, outputs, BATCH, &crops)?.iter().map(character).collect()
    }

    /// The inputs are of one shape.
    fn run(
        &self,
        network: &Lazy,
        outputs: &'static [&'static str],
        batch: usize,
        inputs: &[ArrayView3<f32>],
    ) -> Result<Vec<Vec<Output>>, ModelError> {
        let Some((channels, height, width)) = inputs.first().map(ArrayView3::dim) else {
            return Ok(Vec::new());
        };
        let graph = self.graph.get_or_init(|| Ok(parse(EMBEDDED, None)?.0));
        let graph = graph.as_ref().map_err(Clone::clone)?;
        let network = network.get(graph, &[&[batch, channels, height, width]], outputs)?;
        network.run(inputs.iter().map(|input| vec![flattened(*input)]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn tract_gives_the_numbers_that_training_did() {
        let expected: BTreeMap<String, Vec<f32>> =
            serde_json::from_str(include_str!("../../../models/layout-parity.json")).unwrap();
        let networks: [(&[&str], _, _); 4] = [
            (&["plain"], 1, 248),
            (&["markings"], 3, 160),
            (&["sum"], 3, 64),
            (&["character", "content", "character_turn"], 3, 32),
        ];
        let model = LayoutModel::default();
        for (names, channels, side) in networks {
            let input = Array3::from_shape_fn((channels, side, side), |(c, y, x)| {
                (((x * x + 3 * y * y + x * y) / 16 + 40 * c) % 256) as f32
            });
            let outputs = model.run(&Lazy::default(), names, 1, &[input.view()]).unwrap();
            for (name, output) in names.iter().zip_eq(&outputs[0]) {
                for (got, wanted) in output.rows.iter().zip_eq(&expected[*name]) {
                    assert!((got - wanted).abs() < 2e-3, "{name}: {got} against {wanted}");
                }
            }
        }
    }
}
