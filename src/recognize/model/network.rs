//! The networks of an ONNX file, each cut out by its outputs and run by tract.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use ndarray::Array2;
use tract_onnx::prelude::*;
use tract_onnx::tract_core::internal::DimLike;

use super::product::{floats, leave_kernel};
use super::{ModelError, convolution};

const CONTRACT_KEY: &str = "sudolens.contract";
/// The cells that a network reads at once. Four fill a kernel's lanes on the smallest planes.
pub const BATCH: usize = 4;

/// The shapes of a network's inputs, and the names of its outputs.
#[derive(Clone, Copy)]
pub struct Signature<'a>(pub &'a [&'a [usize]], pub &'static [&'static str]);

pub struct Graph {
    model: InferenceModel,
    /// The one that the file states.
    pub contract: Option<String>,
    /// Each is prepared on first use, as a clear photo needs few.
    networks: Mutex<HashMap<Key, Arc<Network>>>,
}

/// A network's first output, and the shape of its first input.
type Key = (&'static str, Vec<usize>);

impl Graph {
    /// `folder` holds any external weights.
    pub fn parse(mut bytes: &[u8], folder: Option<&str>) -> Result<Self, ModelError> {
        // Stored shapes may name a batch size, which would clash with ours.
        let onnx = tract_onnx::onnx().with_ignore_output_shapes(true).with_ignore_value_info(true);
        let unreadable = ModelError::caused_by("not an ONNX model");
        let proto = onnx.proto_model_for_read(&mut bytes).map_err(&unreadable)?;
        let contract = proto.metadata_props.iter().find(|entry| entry.key == CONTRACT_KEY);
        let contract = contract.map(|entry| entry.value.clone());
        let model = onnx.parse(&proto, folder).map_err(&unreadable)?.model;
        Ok(Self { model, contract, networks: Mutex::default() })
    }

    pub fn has_output(&self, name: &str) -> bool {
        self.model.find_outlet_label(name).is_some()
    }

    /// The outputs for each set of inputs, which come without the axis of the batch.
    pub fn run(
        &self,
        Signature(shapes, outputs): Signature,
        inputs: impl IntoIterator<Item = Vec<Vec<f32>>, IntoIter: ExactSizeIterator>,
    ) -> Result<Vec<Vec<Output>>, ModelError> {
        let inputs = inputs.into_iter();
        let batch = match inputs.len() {
            0 => return Ok(Vec::new()),
            // A printed page often has one cell in doubt, which would leave most of a batch empty.
            1 => 1,
            _ => shapes[0][0],
        };
        let shapes = shapes.iter().map(|shape| [&[batch], &shape[1..]].concat()).collect_vec();
        let key = (outputs[0], shapes[0].clone());
        let networks = || self.networks.lock().unwrap_or_else(PoisonError::into_inner);
        let known = networks().get(&key).cloned();
        let prepare = || Network::new(self, shapes, outputs, convolution::substitute).map(Arc::new);
        let network = known.map_or_else(prepare, Ok)?;
        networks().insert(key, Arc::clone(&network));
        network.run(inputs)
    }
}

pub struct Network {
    plan: Arc<TypedRunnableModel>,
    /// Of its inputs. The first axis of each is the batch.
    shapes: Vec<Vec<usize>>,
    outputs: &'static [&'static str],
}

/// An output of a network, with a row for each cell.
pub struct Output {
    pub name: &'static str,
    pub rows: Array2<f32>,
}

impl Network {
    /// It takes a batch of one if the graph allows no more.
    pub fn new(
        Graph { model: graph, .. }: &Graph,
        mut shapes: Vec<Vec<usize>>,
        outputs: &'static [&'static str],
        rewrite: fn(&mut TypedModel) -> TractResult<()>,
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
        if part.inputs.len() != shapes.len() {
            return Err(ModelError(format!("the model has {} inputs", part.inputs.len())));
        }
        for (input, shape) in shapes.iter_mut().enumerate() {
            // tract would put our shape in place of the declared one without a word.
            let declared = part.input_fact(input).ok().and_then(|fact| fact.to_typed_fact().ok());
            let declared = declared.map(|fact| fact.shape.to_tvec()).unwrap_or_default();
            if declared.first().is_some_and(TDim::is_one) {
                shape[0] = 1;
            }
            let differs =
                |(dim, &size): (&TDim, &usize)| dim.to_usize().is_ok_and(|dim| dim != size);
            if declared.iter().zip(&*shape).any(differs) {
                let sizes = declared.iter().join(", ");
                return Err(ModelError(format!("the model's input has shape [{sizes}]")));
            }
            part.set_input_fact(input, f32::fact(&**shape).into()).map_err(&unfit)?;
        }
        let optimise = || {
            part.compact()?;
            let mut typed = part.into_typed()?;
            rewrite(&mut typed)?;
            // Decluttering first would take longer than a hundred runs, and speed none of them.
            typed.optimize()?;
            typed.into_runnable()
        };
        Ok(Self { plan: optimise().map_err(&unfit)?, shapes, outputs })
    }

    pub fn run(
        &self,
        inputs: impl IntoIterator<Item = Vec<Vec<f32>>>,
    ) -> Result<Vec<Vec<Output>>, ModelError> {
        let run = || {
            let (mut state, size, mut all) = (self.plan.spawn()?, self.shapes[0][0], Vec::new());
            for batch in &inputs.into_iter().chunks(size) {
                let batch = batch.collect_vec();
                let values = state.run(self.stacked(&batch)?)?;
                leave_kernel();
                for place in 0..batch.len() {
                    let named = values.iter().zip(self.outputs);
                    let outputs = named.map(|(value, name)| Output::of(name, value, place, size));
                    all.push(outputs.try_collect()?);
                }
            }
            Ok(all)
        };
        run().map_err(ModelError::caused_by("the model failed"))
    }

    /// Zeros fill the rest of a short batch.
    fn stacked(&self, batch: &[Vec<Vec<f32>>]) -> TractResult<TVec<TValue>> {
        let tensor = |(input, shape): (usize, &Vec<usize>)| {
            let mut values = batch.iter().map(|inputs| &inputs[input][..]).collect_vec().concat();
            values.resize(values.len() / batch.len() * shape[0], 0.0);
            Ok(Tensor::from_shape(shape, &values)?.into())
        };
        self.shapes.iter().enumerate().map(tensor).collect()
    }
}

impl Output {
    /// The part of a tensor that belongs to one place in a batch of this size.
    fn of(name: &'static str, tensor: &Tensor, place: usize, size: usize) -> TractResult<Self> {
        let values = floats(tensor)?;
        let (width, length) = (tensor.shape().last().map_or(1, |&w| w.max(1)), values.len() / size);
        let own = values[place * length..][..length].to_vec();
        Ok(Self { name, rows: Array2::from_shape_vec((length / width, width), own)? })
    }

    /// All its numbers, of which there must be so many.
    pub fn logits(&self, count: usize) -> Result<&[f32], ModelError> {
        let is_sound = |all: &&[f32]| all.len() == count && all.iter().all(|x| x.is_finite());
        let fault = || ModelError(format!("the output {} is not {count} numbers", self.name));
        self.rows.as_slice().filter(is_sound).ok_or_else(fault)
    }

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
