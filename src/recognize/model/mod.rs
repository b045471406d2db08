//! The ONNX model, as a [`Recognizer`].

mod contract;
mod convolution;
mod error;
mod inputs;
mod layout;
mod network;
#[allow(unsafe_code)]
mod product;

use itertools::Itertools;
use ndarray::{Array2, Array3};
use tract_onnx::prelude::*;

pub use error::ModelError;
pub use layout::{CHARACTERS, Character, LayoutModel};

use super::{Quick, Recognizer};
use crate::evidence::Scores;
use crate::puzzle::{Cell, Size};
use crate::rectify::{Crop, SIDE};
use contract::{Contract, GRID_OUTPUTS, cell_in_grid, embedding};
use network::{Lazy, Network, Output, parse};

const EMBEDDED: &[u8] = include_bytes!("../../../models/cells.onnx");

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
            let mut crops = Array2::from_elem([Size::CLASSIC.side(); 2], None);
            crops[(0, 0)] = Some(paper.view());
            model.quick(&[paper.view()])?;
            model.careful(&[paper.view()])?;
            model.together(&crops)?;
            Ok(model)
        });
        tried.unwrap_or_else(|_| Err(ModelError("the model is malformed".into())))
    }

    fn load(bytes: &[u8], folder: Option<&str>) -> Result<Self, ModelError> {
        let (graph, version) = parse(bytes, folder)?;
        let contract = Contract::named(version.as_deref())?;
        let quick = Network::new(&graph, contract.quick_shapes(), contract.quick_outputs())?;
        Ok(Self { graph, contract, quick, careful: Lazy::default(), grid: Lazy::default() })
    }

    fn careful_outputs(&self, crops: &[Crop]) -> Result<Vec<Vec<Output>>, ModelError> {
        if crops.is_empty() {
            return Ok(Vec::new());
        }
        let (contract, outputs) = (self.contract, self.contract.careful_outputs());
        let network = match contract {
            Contract::One if self.graph.find_outlet_label(outputs[0]).is_none() => &self.quick,
            _ => self.careful.get(&self.graph, contract.careful_shapes(), outputs)?,
        };
        network.run(crops.iter().map(|crop| contract.careful_inputs(crop)))
    }

    fn grid_outputs(&self, embeddings: Array2<f32>) -> Result<Vec<Output>, ModelError> {
        let (cells, width) = embeddings.dim();
        let network = self.grid.get(&self.graph, &[&[1, cells, width]], GRID_OUTPUTS)?;
        let input = embeddings.flatten().to_vec();
        Ok(network.run([vec![input]])?.into_iter().flatten().collect())
    }
}

impl Recognizer for Model {
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Quick>, ModelError> {
        let cells = self.quick.run(crops.iter().map(|crop| vec![inputs::grey(crop)]))?;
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
            // The grid network knows only 81 cells, so a smaller grid lies in a corner of a blank one.
            let indices = positions.iter().map(|&position| Cell::at(position).index());
            let cells = self.careful_outputs(&wanted)?;
            let mut embeddings = Array2::zeros((Size::CLASSIC.area(), embedding(&cells[0]).len()));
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
