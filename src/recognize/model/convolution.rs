//! A tract operator that feeds the patches of a convolution to tract's matrix kernels.
//!
//! tract's own operator gathers every patch in full, which on planes as small as ours takes longer
//! than multiplying. Here a *strip* of output columns, one for each lane of the kernel, has its
//! input laid out by row, channel, tap and lane. The patches of one output row are then a run of
//! that buffer, and share most of it with those of the next row.

use itertools::{Itertools, iproduct};
use tract_onnx::tract_core::internal::*;
use tract_onnx::tract_core::ops::cnn::{Conv, KernelFormat};
use tract_onnx::tract_core::ops::nn::DataFormat;
use wide::{bytemuck, u32x4};

use super::product::{Product, QUAD, floats};

/// Puts this operator in the place of each convolution that it can compute.
pub fn substitute(model: &mut TypedModel) -> TractResult<()> {
    model.prop_consts()?;
    for id in 0..model.nodes().len() {
        let node = model.node(id);
        if let Some(convolution) = StripConvolution::of(model, node)? {
            TypedModelPatch::replace_single_op(model, node, &node.inputs[..1], convolution)?
                .apply(model)?;
        }
    }
    model.compact()
}

/// A convolution along the rows or along the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Extent {
    input: usize,
    output: usize,
    taps: usize,
    stride: usize,
    padding: usize,
}

/// [`QUAD`] output columns of one picture of the batch. Some may lie past the last.
#[derive(Clone, Copy)]
struct Quad {
    picture: usize,
    column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct StripConvolution {
    batch: usize,
    depth: usize,
    rows: Extent,
    columns: Extent,
    product: Product,
}

impl StripConvolution {
    /// `None` unless the node is a plain two-dimensional convolution of floats, with fixed weights.
    fn of(model: &TypedModel, node: &TypedNode) -> TractResult<Option<Self>> {
        let Some(Conv {
            pool_spec: spec,
            kernel_fmt: KernelFormat::OIHW,
            group: 1,
            q_params: None,
        }) = node.op_as()
        else {
            return Ok(None);
        };
        let [input, weights, bias] = model.node_input_facts(node.id)?[..] else { return Ok(None) };
        let (Some(&[batch, depth, height, width]), Some(weights), Some(bias)) =
            (input.shape.as_concrete(), &weights.konst, &bias.konst)
        else {
            return Ok(None);
        };
        if spec.data_format != DataFormat::NCHW
            || *spec.dilations() != [1, 1]
            || [input.datum_type, weights.datum_type(), bias.datum_type()] != [DatumType::F32; 3]
            || bias.shape() != [spec.output_channels]
            || [batch, height, width, weights.len()].contains(&0)
        {
            return Ok(None);
        }
        let padded = spec.computed_padding(&[height, width]);
        // The buffers hold the padding, and all that a stride passes over.
        let is_modest = |axis: usize| {
            let most = spec.stride(axis).max(padded[axis].pad_before).max(padded[axis].pad_after);
            most <= [height, width][axis]
        };
        if !(0..2).all(is_modest) {
            return Ok(None);
        }
        let [rows, columns] = [0, 1].map(|axis| Extent {
            input: [height, width][axis],
            output: padded[axis].convoluted,
            taps: spec.kernel_shape[axis],
            stride: spec.stride(axis),
            padding: padded[axis].pad_before,
        });
        let (stored, mut weights) = (floats(weights)?, Vec::with_capacity(weights.len()));
        for filter in stored.chunks(depth * rows.taps * columns.taps) {
            for (row, channel) in iproduct!(0..rows.taps, 0..depth) {
                weights
                    .extend(&filter[(channel * rows.taps + row) * columns.taps..][..columns.taps]);
            }
        }
        let product = Product::new(&weights, Arc::clone(bias))?;
        Ok(product.map(|product| Self { batch, depth, rows, columns, product }))
    }

    fn output_shape(&self) -> [usize; 4] {
        [self.batch, self.product.channels(), self.rows.output, self.columns.output]
    }

    /// The values in one input row of a strip's buffer.
    fn row_length(&self) -> usize {
        self.depth * self.columns.taps * self.product.lanes()
    }

    /// `input` has margins, so that a quad can be read whole and what is not in its row masked.
    fn lay_out(&self, input: &[f32], strip: &[Quad], buffer: &mut [f32]) {
        let Self {
            depth, rows, columns: Extent { input: width, taps, stride, padding, .. }, ..
        } = *self;
        let plane = rows.input * width;
        let source = |(tap, place): (usize, usize)| {
            let Quad { picture, column } = strip[place % strip.len()];
            let first = column * stride + tap;
            let is_inside = |lane| (padding..padding + width).contains(&(first + lane * stride));
            let mask = std::array::from_fn(|lane| if is_inside(lane) { u32::MAX } else { 0 });
            (picture * depth * plane + first, u32x4::from_array(mask))
        };
        let sources = iproduct!(0..taps, 0..self.product.lanes() / QUAD).map(source).collect_vec();
        let input: &[u32] = bytemuck::cast_slice(input);
        let lines = buffer.chunks_exact_mut(self.row_length()).skip(rows.padding);
        for (y, line) in lines.take(rows.input).enumerate() {
            let quads: &mut [u32x4] = bytemuck::cast_slice_mut(line);
            for (channel, quads) in quads.chunks_exact_mut(sources.len()).enumerate() {
                let row = &input[channel * plane + y * width..];
                // With the usual strides known, a quad takes one or two loads.
                match stride {
                    1 => gather(quads, row, &sources, 1),
                    2 => gather(quads, row, &sources, 2),
                    _ => gather(quads, row, &sources, stride),
                }
            }
        }
    }

    /// From a strip's results, which are by channel, row and lane.
    fn store(&self, results: &[f32], strip: &[Quad], output: &mut [f32]) {
        let [_, channels, height, width] = self.output_shape();
        for (place, &Quad { picture, column }) in strip.iter().enumerate() {
            let lines = output[picture * channels * height * width..].chunks_exact_mut(width);
            for (line, lanes) in lines.zip(results.chunks_exact(self.product.lanes())) {
                let (values, rest) = (lanes.as_chunks::<QUAD>().0[place], &mut line[column..]);
                match rest.first_chunk_mut() {
                    Some(whole) => *whole = values,
                    None => rest.iter_mut().zip(values).for_each(|(to, value)| *to = value),
                }
            }
        }
    }
}

#[inline(always)]
fn gather(quads: &mut [u32x4], row: &[u32], sources: &[(usize, u32x4)], stride: usize) {
    for (quad, &(start, mask)) in quads.iter_mut().zip(sources) {
        let run = &row[start..start + QUAD * stride];
        *quad = u32x4::from_array([run[0], run[stride], run[2 * stride], run[3 * stride]]) & mask;
    }
}

impl Op for StripConvolution {
    fn name(&self) -> StaticName {
        "StripConvolution".into()
    }

    op_as_typed_op!();
}

impl EvalOp for StripConvolution {
    op_out_of_plan!();

    fn eval(&self, _: &EvalContext, inputs: TVec<TValue>) -> TractResult<TVec<TValue>> {
        let Self { rows, columns, .. } = *self;
        let reach = (columns.output + QUAD) * columns.stride + columns.taps;
        let margins = [columns.padding, reach].map(|length| vec![0.0; length]);
        let input = [&margins[0], floats(&inputs[0])?, &margins[1]].concat();

        let mut output = Tensor::zero::<f32>(&self.output_shape())?;
        let mut plain = output.try_as_plain_ram_mut()?;
        let mut work = self.product.prepare(rows.output, rows.stride * self.row_length())?;
        let quads = iproduct!(0..self.batch, (0..columns.output).step_by(QUAD));
        let quads = quads.map(|(picture, column)| Quad { picture, column }).collect_vec();
        for strip in quads.chunks(self.product.lanes() / QUAD) {
            self.lay_out(&input, strip, work.patches()?);
            self.store(work.multiply()?, strip, plain.as_slice_mut()?);
        }
        Ok(tvec!(output.into_tvalue()))
    }
}

impl TypedOp for StripConvolution {
    fn output_facts(&self, _: &[&TypedFact]) -> TractResult<TVec<TypedFact>> {
        Ok(tvec!(f32::fact(self.output_shape())))
    }

    as_op!();
}

#[cfg(test)]
mod tests {
    use tract_onnx::tract_core::ops::cnn::{PaddingSpec, PoolSpec};

    use super::*;

    #[test]
    fn agrees_with_tract_s_own_convolution_for_any_geometry() {
        let mut rng = fastrand::Rng::with_seed(18);
        for _ in 0..200 {
            let [batch, depth, channels] = [5, 6, 20].map(|most| rng.usize(1..=most));
            let mut pair =
                |range: std::ops::Range<usize>| tvec!(rng.usize(range.clone()), rng.usize(range));
            let (taps, strides, size) = (pair(1..6), pair(1..5), pair(5..23));
            let padding = PaddingSpec::Explicit(pair(0..3), pair(0..3));
            let mut random = |shape: &[usize]| {
                let values = (0..shape.iter().product()).map(|_: usize| rng.f32() - 0.5);
                Tensor::from_shape(shape, &values.collect_vec()).unwrap()
            };
            let input = random(&[batch, depth, size[0], size[1]]);
            let mut model = TypedModel::default();
            let wires = [
                model.add_source("input", f32::fact(input.shape())).unwrap(),
                model.add_const("weights", random(&[channels, depth, taps[0], taps[1]])).unwrap(),
                model.add_const("bias", random(&[channels])).unwrap(),
            ];
            let spec = PoolSpec::new(
                DataFormat::NCHW,
                taps,
                padding,
                None,
                Some(strides),
                depth,
                channels,
            );
            let conv = Conv::new(spec.clone(), KernelFormat::OIHW, 1, None);
            let outputs = model.wire_node("conv", conv, &wires).unwrap();
            model.select_output_outlets(&outputs).unwrap();

            let mut ours = model.clone();
            substitute(&mut ours).unwrap();
            assert!(ours.nodes().iter().any(|node| node.op_is::<StripConvolution>()));
            let [theirs, ours] = [model, ours].map(|model| {
                model.into_runnable().unwrap().run(tvec!(input.clone().into())).unwrap().remove(0)
            });
            assert_eq!(theirs.shape(), ours.shape());
            for (a, b) in floats(&theirs).unwrap().iter().zip(floats(&ours).unwrap()) {
                assert!((a - b).abs() < 1e-4, "{a} against {b} for {spec:?}");
            }
        }
    }
}
