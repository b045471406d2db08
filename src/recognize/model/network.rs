//! One network of an ONNX file, cut out by its outputs and run by tract.

use std::sync::Arc;

use itertools::Itertools;
use ndarray::{Array2, ArrayD};
use tract_onnx::prelude::*;
use tract_onnx::tract_core::internal::DimLike;

use super::ModelError;

pub struct Network {
    plan: Arc<TypedRunnableModel>,
    outputs: &'static [&'static str],
}

/// An output of a network, with a row for each cell.
pub struct Output {
    name: &'static str,
    pub rows: Array2<f32>,
}

impl Network {
    /// The part of the graph that gives these outputs from one input of this shape.
    pub fn new(
        graph: &InferenceModel,
        shape: &[usize],
        outputs: &'static [&'static str],
    ) -> Result<Self, ModelError> {
        let unfit = ModelError::caused_by("the model does not take that input");
        let outlet = |name: &&str| {
            let missing = || ModelError(format!("the model has no output named {name}"));
            graph.find_outlet_label(name).ok_or_else(missing)
        };
        let outlets: Vec<_> = outputs.iter().map(outlet).try_collect()?;
        let mut part = graph.clone().with_output_outlets(&outlets).map_err(&unfit)?;
        let needed = part.eval_order().map_err(&unfit)?;
        part.inputs.retain(|input| needed.contains(&input.node));
        if part.inputs.len() != 1 {
            return Err(ModelError(format!("the model has {} inputs", part.inputs.len())));
        }
        // tract would put our shape in place of the declared one without a word.
        let declared = part.input_fact(0).ok().and_then(|fact| fact.to_typed_fact().ok());
        let declared = declared.map(|fact| fact.shape.to_tvec()).unwrap_or_default();
        let differs = |(dim, &size): (&TDim, &usize)| dim.to_usize().is_ok_and(|dim| dim != size);
        if declared.iter().zip(shape).any(differs) {
            let sizes = declared.iter().join(", ");
            return Err(ModelError(format!("the model's input has shape [{sizes}]")));
        }
        let optimise = || {
            part.compact()?;
            part.with_input_fact(0, f32::fact(shape).into())?.into_optimized()?.into_runnable()
        };
        Ok(Self { plan: optimise().map_err(&unfit)?, outputs })
    }

    /// The outputs for each input. tract runs small inputs faster one by one than as a batch.
    pub fn run(
        &self,
        inputs: impl IntoIterator<Item = ArrayD<f32>>,
    ) -> Result<Vec<Vec<Output>>, ModelError> {
        let failed = ModelError::caused_by("the model failed");
        let mut state = self.plan.spawn().map_err(&failed)?;
        let output = |(value, &name): (&TValue, &&'static str)| {
            let values = value.to_plain_array_view::<f32>().map_err(&failed)?;
            let width = values.shape().last().copied().unwrap_or(1).max(1);
            let rows =
                values.to_shape((values.len() / width, width)).map_err(|e| failed(e.into()))?;
            Ok(Output { name, rows: rows.into_owned() })
        };
        let infer = |input| {
            let values = state.run(tvec![Tensor::from(input).into()]).map_err(&failed)?;
            values.iter().zip(self.outputs).map(output).collect()
        };
        inputs.into_iter().map(infer).collect()
    }
}

impl Output {
    /// The softmax of one cell's logits.
    pub fn probabilities<const N: usize>(&self, row: usize) -> Result<[f32; N], ModelError> {
        let Self { name, rows } = self;
        if rows.ncols() != N || row >= rows.nrows() {
            return Err(ModelError(format!("the output {name} has shape {:?}", rows.shape())));
        }
        let highest = rows.row(row).fold(f32::MIN, |highest, &logit| highest.max(logit));
        let weights: [f32; N] = std::array::from_fn(|class| (rows[(row, class)] - highest).exp());
        let total: f32 = weights.iter().sum();
        if !total.is_normal() {
            return Err(ModelError(format!("the output {name} is not finite")));
        }
        Ok(weights.map(|weight| weight / total))
    }
}
