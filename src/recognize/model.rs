//! The ONNX classifier, run by tract. models/README.md states the contract.

use std::sync::{Arc, OnceLock};

use ndarray::Axis;
use tract_onnx::prelude::*;
use tract_onnx::tract_core::internal::DimLike;

use super::{Crop, Glance, Recognizer, SIDE};
use crate::evidence::Scores;
use crate::locate::Turn;

const EMBEDDED: &[u8] = include_bytes!("../../models/cells.onnx");
const CONTRACT_KEY: &str = "sudolens.contract";
const CONTRACT: &str = "1";
const INPUT_SHAPE: [usize; 4] = [1, 1, SIDE, SIDE];
const QUICK_OUTPUTS: [(&str, usize); 3] = [("digit", 9), ("kind", 5), ("turn", Turn::COUNT)];
const CAREFUL_OUTPUTS: [(&str, usize); 2] = [("careful_digit", 9), ("careful_kind", 5)];

/// A model could not be loaded or run.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{0}; expected an ONNX model with one float input of shape [1, 1, 32, 32] and the float \
     outputs digit [1, 9], kind [1, 5] and turn [1, 8]"
)]
pub struct ModelError(String);

impl ModelError {
    fn caused_by(what: &str) -> impl Fn(TractError) -> Self {
        move |error| {
            let cause = error.root_cause().to_string();
            Self(format!("{what} ({})", cause.lines().next().unwrap_or_default()))
        }
    }
}

type Plan = Arc<TypedRunnableModel>;

pub struct Model {
    graph: InferenceModel,
    quick: Plan,
    /// Prepared on first use, since a clear photo never needs it. `None` if the model has none.
    careful: OnceLock<Result<Option<Plan>, ModelError>>,
}

impl Model {
    pub fn embedded() -> Result<Self, ModelError> {
        Self::load(EMBEDDED)
    }

    /// Loads someone else's model and tries all of it, so that a fault shows now.
    pub fn from_onnx(bytes: &[u8]) -> Result<Self, ModelError> {
        // tract panics on some malformed graphs where it might have returned an error.
        let tried = std::panic::catch_unwind(|| {
            let (model, paper) = (Self::load(bytes)?, Crop::zeros((SIDE, SIDE)));
            model.glance(&[&paper])?;
            model.study(&[&paper])?;
            Ok(model)
        });
        tried.unwrap_or_else(|_| Err(ModelError("the model is malformed".into())))
    }

    fn load(mut bytes: &[u8]) -> Result<Self, ModelError> {
        let (onnx, unreadable) = (tract_onnx::onnx(), ModelError::caused_by("not an ONNX model"));
        let proto = onnx.proto_model_for_read(&mut bytes).map_err(&unreadable)?;
        let contract = proto.metadata_props.iter().find(|entry| entry.key == CONTRACT_KEY);
        if let Some(other) = contract.filter(|entry| entry.value != CONTRACT) {
            let version = &other.value;
            return Err(ModelError(format!(
                "the model follows contract {version:?}, not {CONTRACT}"
            )));
        }
        let graph = onnx.model_for_proto_model(&proto).map_err(&unreadable)?;
        let quick = prepare(&graph, &QUICK_OUTPUTS)?;
        Ok(Self { graph, quick, careful: OnceLock::new() })
    }

    fn careful(&self) -> Result<Option<&Plan>, ModelError> {
        let prepared = self.careful.get_or_init(|| {
            let has_careful = self.graph.find_outlet_label(CAREFUL_OUTPUTS[0].0).is_some();
            has_careful.then(|| prepare(&self.graph, &CAREFUL_OUTPUTS)).transpose()
        });
        prepared.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }
}

/// The part of the graph that gives these outputs, optimised for one cell at a time, which tract
/// runs faster than a batch.
fn prepare(graph: &InferenceModel, outputs: &[(&str, usize)]) -> Result<Plan, ModelError> {
    let outlet = |&(name, _): &(&str, usize)| {
        graph
            .find_outlet_label(name)
            .ok_or_else(|| ModelError(format!("the model has no output named {name}")))
    };
    let outlets = outputs.iter().map(outlet).collect::<Result<Vec<_>, _>>()?;
    if graph.inputs.len() != 1 {
        return Err(ModelError(format!("the model has {} inputs", graph.inputs.len())));
    }
    // tract would put our shape in place of the declared one without a word.
    let declared = graph
        .input_fact(0)
        .ok()
        .and_then(|fact| fact.to_typed_fact().ok().map(|fact| fact.shape.to_tvec()))
        .unwrap_or_default();
    let differs = |(dim, size): (&TDim, usize)| dim.to_usize().is_ok_and(|dim| dim != size);
    if declared.iter().zip(INPUT_SHAPE).any(differs) {
        let sizes: Vec<String> = declared.iter().map(ToString::to_string).collect();
        return Err(ModelError(format!("the model's input has shape [{}]", sizes.join(", "))));
    }
    let optimise = || {
        let mut part = graph.clone().with_output_outlets(&outlets)?;
        part.compact()?;
        let one_cell = f32::fact(INPUT_SHAPE);
        part.with_input_fact(0, one_cell.into())?.into_optimized()?.into_runnable()
    };
    optimise().map_err(ModelError::caused_by("the model does not take that input"))
}

/// Each crop's outputs, as probabilities.
fn run(
    plan: &Plan,
    outputs: &[(&str, usize)],
    crops: &[&Crop],
) -> Result<Vec<Vec<Vec<f32>>>, ModelError> {
    let failed = ModelError::caused_by("the model failed");
    let mut state = plan.spawn().map_err(&failed)?;
    let classify = |crop: &&Crop| {
        let input = normalise(crop).insert_axis(Axis(0)).insert_axis(Axis(0));
        let values = state.run(tvec![Tensor::from(input).into()]).map_err(&failed)?;
        let probabilities = |(value, &(name, count)): (&TValue, &(&str, usize))| {
            let logits = value.to_plain_array_view::<f32>().map_err(&failed)?;
            if logits.shape() != [1, count] {
                return Err(ModelError(format!(
                    "the output {name} has shape {:?}",
                    logits.shape()
                )));
            }
            softmax(logits.iter().copied())
                .ok_or_else(|| ModelError(format!("the output {name} is not finite")))
        };
        values.iter().zip(outputs).map(probabilities).collect()
    };
    crops.iter().map(classify).collect()
}

/// The floor under the spread keeps bare paper flat.
fn normalise(crop: &Crop) -> Crop {
    let count = crop.len() as f32;
    let mean = crop.sum() / count;
    let centred = crop - mean;
    let spread = ((&centred * &centred).sum() / count).sqrt();
    centred * (spread + 0.03 * mean + 1.0).recip()
}

fn softmax(logits: impl Iterator<Item = f32> + Clone) -> Option<Vec<f32>> {
    let highest = logits.clone().fold(f32::MIN, f32::max);
    let mut weights: Vec<f32> = logits.map(|logit| (logit - highest).exp()).collect();
    let total: f32 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    total.is_normal().then_some(weights)
}

fn scores(outputs: &[Vec<f32>]) -> Scores {
    let [blank, printed, handwritten, marks, foreign] =
        std::array::from_fn(|kind| outputs[1][kind]);
    let digit = std::array::from_fn(|digit| outputs[0][digit]);
    Scores { digit, printed, handwritten, empty: blank + marks, foreign }
}

impl Recognizer for Model {
    fn glance(&self, crops: &[&Crop]) -> Result<Vec<Glance>, ModelError> {
        let glance = |outputs: &Vec<Vec<f32>>| Glance {
            scores: scores(outputs),
            turn: std::array::from_fn(|turn| outputs[2][turn]),
        };
        Ok(run(&self.quick, &QUICK_OUTPUTS, crops)?.iter().map(glance).collect())
    }

    fn study(&self, crops: &[&Crop]) -> Result<Vec<Scores>, ModelError> {
        if crops.is_empty() {
            return Ok(Vec::new());
        }
        let outputs = match self.careful()? {
            Some(careful) => run(careful, &CAREFUL_OUTPUTS, crops)?,
            None => run(&self.quick, &QUICK_OUTPUTS, crops)?,
        };
        Ok(outputs.iter().map(|outputs| scores(outputs)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_numbers_that_the_training_code_gave() {
        let model = Model::embedded().unwrap();
        let records: Vec<&str> = include_str!("../../models/parity.jsonl").lines().collect();
        assert!(!records.is_empty());
        for line in records {
            let record: std::collections::HashMap<String, Vec<f32>> =
                serde_json::from_str(line).unwrap();
            let crop = Crop::from_shape_vec((SIDE, SIDE), record["pixels"].clone()).unwrap();
            let careful = model.careful().unwrap().unwrap();
            for (plan, outputs) in
                [(&model.quick, &QUICK_OUTPUTS[..]), (careful, &CAREFUL_OUTPUTS[..])]
            {
                for (ours, (name, _)) in
                    run(plan, outputs, &[&crop]).unwrap()[0].iter().zip(outputs)
                {
                    let agrees = ours.iter().zip(&record[*name]).all(|(a, b)| (a - b).abs() < 1e-4);
                    assert!(agrees, "{name}: {ours:?} against {:?}", record[*name]);
                }
            }
        }
    }
}
