//! The ONNX model, as a [`Recognizer`].

mod contract;
mod convolution;
mod error;
mod inputs;
mod network;
#[allow(unsafe_code)]
mod product;

use std::array::from_fn;

use itertools::{Itertools, izip};
use ndarray::{Array2, Array3, ArrayView3};

pub use error::ModelError;

use super::careful::PLAINLY_BLANK;
use super::{Classified, Corner, Recognizer};
use crate::evidence::{CellMarkings, MarkOdds, Sums};
use crate::puzzle::{Cell, Size};
use crate::rectify::{CLOSE, Crop, FlatGrid, SIDE, View};
use network::{Graph, Output, Signature};

const EMBEDDED: &[u8] = include_bytes!("../../../models/sudolens.onnx");

pub struct Model {
    graph: Graph,
    /// A user's plain cell classifier, which reads the cells in the place of the graph's networks.
    classifier: Option<Graph>,
}

impl Model {
    pub fn embedded() -> Result<Self, ModelError> {
        Ok(Self { graph: Graph::parse(EMBEDDED, None)?, classifier: None })
    }

    /// Loads someone else's model and tries all of it, so that a fault shows now. `folder` holds
    /// any weights that it keeps in files of their own.
    pub fn from_onnx(bytes: &[u8], folder: Option<&str>) -> Result<Self, ModelError> {
        // tract panics on some malformed graphs where it might have returned an error.
        let tried = std::panic::catch_unwind(|| {
            let graph = Graph::parse(bytes, folder)?;
            let model = match graph.contract.as_deref().unwrap_or(contract::CLASSIFIER) {
                contract::CLASSIFIER => Self { classifier: Some(graph), ..Self::embedded()? },
                contract::WHOLE => Self { graph, classifier: None },
                other => return Err(ModelError(format!("the model follows contract {other:?}"))),
            };
            model.try_out(2, [Size::CLASSIC]).map(|()| model)
        });
        tried.unwrap_or_else(|_| Err(ModelError("the model is malformed".into())))
    }

    /// Runs every network on so many cells, and those that see a whole grid on each of these sizes.
    pub fn try_out(
        &self,
        cells: usize,
        sizes: impl IntoIterator<Item = Size>,
    ) -> Result<(), ModelError> {
        let paper = Array3::zeros((1, SIDE, SIDE));
        let (crops, close) =
            (vec![paper.view(); cells], vec![Array3::zeros((3, CLOSE, CLOSE)); cells]);
        self.quick(&crops)?;
        self.careful(&crops)?;
        if self.classifier.is_some() {
            return Ok(());
        }
        for size in sizes {
            let side = View::sheet_side(size);
            self.together(size, &[((0, 0), paper.view())])?;
            self.markings(size, &Array3::zeros((3, side, side)))?;
        }
        let side = FlatGrid::side(Size::CLASSIC);
        self.classic(Array3::zeros((1, side, side)).view())?;
        self.sums(&close)?;
        self.marks(&close).map(drop)
    }

    fn careful_outputs(&self, crops: &[Crop]) -> Result<Vec<Vec<Output>>, ModelError> {
        let Some(classifier) = &self.classifier else {
            let both = |crop| vec![inputs::opponents(crop), inputs::statistics(crop)];
            return self.graph.run(contract::CAREFUL, crops.iter().map(both));
        };
        let [quick, careful] = contract::CLASSIFIERS;
        let best = if classifier.has_output(careful.1[0]) { careful } else { quick };
        classifier.run(best, crops.iter().map(|crop| vec![inputs::grey(crop)]))
    }

    /// For a network that sees a whole grid, and so is prepared anew for each size.
    fn run_whole(
        &self,
        outputs: &'static [&'static str],
        shape: &[usize],
        input: Vec<f32>,
    ) -> Result<Vec<Output>, ModelError> {
        let shape = [&[1], shape].concat();
        let outputs = self.graph.run(Signature(&[&shape], outputs), [vec![input]])?;
        Ok(outputs.into_iter().flatten().collect())
    }
}

impl Recognizer for Model {
    fn quick(&self, crops: &[Crop]) -> Result<Vec<Classified>, ModelError> {
        let (graph, signature) = match &self.classifier {
            Some(classifier) => (classifier, contract::CLASSIFIERS[0]),
            None => (&self.graph, contract::QUICK),
        };
        let cells = graph.run(signature, crops.iter().map(|crop| vec![inputs::grey(crop)]))?;
        cells.iter().map(|outputs| contract::cell(outputs)).collect()
    }

    fn careful(&self, crops: &[Crop]) -> Result<Vec<Classified>, ModelError> {
        self.careful_outputs(crops)?.iter().map(|outputs| contract::cell(outputs)).collect()
    }

    fn together(
        &self,
        size: Size,
        crops: &[((usize, usize), Crop)],
    ) -> Result<Vec<Classified>, ModelError> {
        let outputs = self.careful_outputs(&crops.iter().map(|(_, crop)| *crop).collect_vec())?;
        let alone: Vec<_> = outputs.iter().map(|outputs| contract::cell(outputs)).try_collect()?;
        let Some(first) = outputs.first().filter(|_| self.classifier.is_none()) else {
            return Ok(alone);
        };
        let indices = crops.iter().map(|&(at, _)| size.index(Cell::at(at)));
        let mut embeddings = Array2::zeros((size.area(), first[2].rows.len()));
        for (index, cell, outputs) in izip!(indices.clone(), &alone, &outputs) {
            if cell.blank < PLAINLY_BLANK {
                embeddings.row_mut(index).assign(&outputs[2].rows.flatten());
            }
        }
        let grid =
            self.run_whole(contract::ROLES, embeddings.shape(), embeddings.flatten().to_vec())?;
        let revised = |(index, cell): (usize, Classified)| match cell.blank < PLAINLY_BLANK {
            true => contract::in_grid(cell, &grid, index),
            false => Ok(cell),
        };
        indices.zip(alone).map(revised).collect()
    }

    fn classic(&self, grid: ArrayView3<f32>) -> Result<f32, ModelError> {
        let outputs = self.run_whole(contract::CLASSIC, grid.shape(), inputs::flattened(grid))?;
        Ok(outputs[0].probabilities::<2>(0)?[0])
    }

    fn markings(
        &self,
        size: Size,
        sheet: &Array3<f32>,
    ) -> Result<Array2<CellMarkings>, ModelError> {
        let outputs =
            self.run_whole(contract::MARKINGS, sheet.shape(), inputs::flattened(sheet.view()))?;
        let logits = outputs[0].logits(CellMarkings::COUNT * size.area())?;
        Ok(Array2::from_shape_fn([size.side(); 2], |at| {
            let index = size.index(Cell::at(at));
            CellMarkings::from_array(from_fn(|plane| logits[plane * size.area() + index]))
        }))
    }

    fn sums(&self, corners: &[Array3<f32>]) -> Result<Vec<Corner>, ModelError> {
        let corner = |outputs: &Vec<Output>| {
            let [_none, sums @ .., _other] = outputs[0].probabilities::<47>(0)?;
            Ok(Corner { has_sum: sums.iter().sum(), sums: Sums::of(sums) })
        };
        let corners = corners.iter().map(|corner| vec![inputs::grey(&corner.view())]);
        self.graph.run(contract::SUMS, corners)?.iter().map(corner).collect()
    }

    fn marks(&self, cells: &[Array3<f32>]) -> Result<Vec<MarkOdds>, ModelError> {
        let odds = |outputs: &Vec<Output>| {
            let logits = outputs[0].logits(Size::CLASSIC.side())?;
            Ok(MarkOdds(from_fn(|digit| logits[digit])))
        };
        let cells = cells.iter().map(|cell| vec![inputs::opponents(&cell.view())]);
        self.graph.run(contract::MARKS, cells)?.iter().map(odds).collect()
    }
}

#[cfg(test)]
mod tests;
