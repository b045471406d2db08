//! The ONNX model, as a [`Recognizer`].

mod contract;
mod error;
mod network;

use std::sync::OnceLock;

use itertools::Itertools;
use ndarray::{Array2, Array3, Axis};
use tract_onnx::prelude::*;

pub use error::ModelError;

use super::{Quick, Recognizer};
use crate::evidence::Scores;
use crate::puzzle::SIZE;
use crate::rectify::{Crop, SIDE};
use contract::{
    Contract, GREY_SHAPE, GRID_OUTPUTS, METADATA_KEY, cell_in_grid, embedding, grey_input,
};
use network::{Network, Output};

const EMBEDDED: &[u8] = include_bytes!("../../../models/cells.onnx");

/// Prepared on first use, since a clear photo never needs it.
type Lazy = OnceLock<Result<Network, ModelError>>;

pub struct Model {
    graph: InferenceModel,
    contract: Contract,
    quick: Network,
    careful: Lazy,
    grid: Lazy,
}

impl Model {
    pub fn embedded() -> Result<Self, ModelError> {
        Self::load(EMBEDDED, None)
    }

    /// Loads someone else's model and tries all of it, so that a fault shows now. `folder` holds
    /// any weights that it keeps in files of their own.
    pub fn from_onnx(bytes: &[u8], folder: Option<&str>) -> Result<Self, ModelError> {
        // tract panics on some malformed graphs where it might have returned an error.
        let tried = std::panic::catch_unwind(|| {
            let (model, paper) = (Self::load(bytes, folder)?, Array3::zeros((1, SIDE, SIDE)));
            let mut crops = Array2::from_elem([SIZE; 2], None);
            crops[(0, 0)] = Some(paper.view());
            model.quick(&[paper.view()])?;
            model.careful(&[paper.view()])?;
            model.together(&crops)?;
            Ok(model)
        });
        tried.unwrap_or_else(|_| Err(ModelError("the model is malformed".into())))
    }

    fn load(mut bytes: &[u8], folder: Option<&str>) -> Result<Self, ModelError> {
        // Stored shapes may name a batch size, which would clash with ours.
        let onnx = tract_onnx::onnx().with_ignore_output_shapes(true).with_ignore_value_info(true);
        let unreadable = ModelError::caused_by("not an ONNX model");
        let proto = onnx.proto_model_for_read(&mut bytes).map_err(&unreadable)?;
        let version = proto.metadata_props.iter().find(|entry| entry.key == METADATA_KEY);
        let contract = Contract::named(version.map(|entry| entry.value.as_str()))?;
        let graph = onnx.parse(&proto, folder).map_err(&unreadable)?.model;
        let quick = Network::new(&graph, &GREY_SHAPE, contract.quick_outputs())?;
        Ok(Self { graph, contract, quick, careful: Lazy::new(), grid: Lazy::new() })
    }

    fn prepared<'a>(
        &self,
        network: &'a Lazy,
        shape: &[usize],
        outputs: &'static [&'static str],
    ) -> Result<&'a Network, ModelError> {
        network
            .get_or_init(|| Network::new(&self.graph, shape, outputs))
            .as_ref()
            .map_err(Clone::clone)
    }

    fn careful_outputs(&self, crops: &[Crop]) -> Result<Vec<Vec<Output>>, ModelError> {
        if crops.is_empty() {
            return Ok(Vec::new());
        }
        let (contract, outputs) = (self.contract, self.contract.careful_outputs());
        let network = match contract {
            Contract::One if self.graph.find_outlet_label(outputs[0]).is_none() => &self.quick,
            _ => self.prepared(&self.careful, &contract.careful_shape(), outputs)?,
        };
        network.run(crops.iter().map(|crop| contract.careful_input(crop)))
    }

    fn grid_outputs(&self, embeddings: Array2<f32>) -> Result<Vec<Output>, ModelError> {
        let input = embeddings.insert_axis(Axis(0)).into_dyn();
        let network = self.prepared(&self.grid, input.shape(), GRID_OUTPUTS)?;
        Ok(network.run([input])?.into_iter().flatten().collect())
    }
}

impl Recognizer for Model {
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Quick>, ModelError> {
        let cells = self.quick.run(crops.iter().map(grey_input))?;
        cells.iter().map(|outputs| self.contract.quick(outputs)).collect()
    }

    fn careful(&self, crops: &[Crop]) -> Result<Vec<Scores>, ModelError> {
        let cells = self.careful_outputs(crops)?;
        cells.iter().map(|outputs| Ok(self.contract.cell(outputs)?.0)).collect()
    }

    fn together(&self, crops: &Array2<Option<Crop>>) -> Result<Array2<Scores>, ModelError> {
        let (positions, wanted): (Vec<_>, Vec<_>) =
            crops.indexed_iter().filter_map(|(position, &crop)| Some((position, crop?))).unzip();
        let scores: Vec<Scores> = if self.contract == Contract::One || wanted.is_empty() {
            self.careful(&wanted)?
        } else {
            let indices = positions.iter().map(|(row, column)| row * crops.ncols() + column);
            let cells = self.careful_outputs(&wanted)?;
            let mut embeddings = Array2::zeros((crops.len(), embedding(&cells[0]).len()));
            for (index, outputs) in indices.clone().zip(&cells) {
                embeddings.row_mut(index).assign(&embedding(outputs));
            }
            let outputs = self.grid_outputs(embeddings)?;
            indices.map(|index| cell_in_grid(&outputs, index)).try_collect()?
        };
        let mut grid = Array2::from_elem(crops.dim(), Scores::EMPTY);
        positions.into_iter().zip(scores).for_each(|(position, scores)| grid[position] = scores);
        Ok(grid)
    }
}

#[cfg(test)]
mod tests;
