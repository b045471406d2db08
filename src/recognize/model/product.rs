//! The product of overlapping patches and a layer's weights, by tract's kernel for this processor.
//!
//! tract offers its kernels only as `unsafe` functions. This module owns every buffer that they
//! touch, so that its own interface is safe.

use tract_onnx::tract_core::internal::*;
use tract_onnx::tract_core::tract_linalg::mmm::{
    AsInputValue, EagerPackedInput, FusedSpec, MMMInputValue, MatMatMul, PackedExoticFact, Query,
};
use tract_onnx::tract_core::tract_linalg::pack::PackedFormat;
use tract_onnx::tract_core::tract_linalg::{BinOp, MmmDispatch};
use wide::{bytemuck, u32x4};

/// The kernel is chosen for this many lanes: the columns of a batch of our smallest planes.
const LANES: usize = 16;
/// The lanes are a multiple of this, so that they can be filled a vector at a time.
pub const QUAD: usize = 4;
/// Below this, no offset into the patches can overflow, even in 32 bits.
const MAX_VALUES: usize = 1 << 28;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Product {
    /// With the number of the packing that it is fed in.
    kernel: (Box<dyn MatMatMul>, usize),
    format: PackedFormat,
    weights: Box<dyn MMMInputValue>,
    bias: Arc<Tensor>,
}

/// The buffers of a product that is computed for one set of patches after another.
pub struct Work<'a> {
    product: &'a Product,
    patches: EagerPackedInput,
    results: Tensor,
}

impl Product {
    /// `weights` holds a patch's worth for each value of `bias`. `None` unless the kernel takes
    /// plain floats, in whole vectors.
    pub fn new(weights: &[f32], bias: Arc<Tensor>) -> TractResult<Option<Self>> {
        ensure!(bias.datum_type() == DatumType::F32 && bias.rank() == 1 && bias.len() > 0);
        let (channels, patch) = (bias.len(), weights.len() / bias.len());
        let query = Query::plain(DatumType::F32, Some(LANES), Some(patch), Some(channels));
        let Some((kernel, packing, None)) = MmmDispatch::native().pick(&query) else {
            return Ok(None);
        };
        let (for_patches, for_weights) = &kernel.packings()[packing];
        let format = for_patches
            .downcast_ref::<PackedFormat>()
            .filter(|format| format.dt == DatumType::F32 && format.r.is_multiple_of(QUAD));
        let Some(format) = format.cloned() else { return Ok(None) };
        let weights = Tensor::from_shape(&[channels, patch], weights)?;
        let weights = for_weights.prepare_one(&weights, 1, 0)?;
        Ok(Some(Self { kernel: (kernel, packing), format, weights, bias }))
    }

    /// The patches that the kernel takes at once, their values interleaved.
    pub fn lanes(&self) -> usize {
        self.format.r
    }

    pub fn channels(&self) -> usize {
        self.bias.len()
    }

    /// For this many sets of lanes, each beginning `step` values after the last.
    pub fn prepare(&self, sets: usize, step: usize) -> TractResult<Work<'_>> {
        // Each set then begins as well aligned as any value of a patch.
        ensure!(step.is_multiple_of(self.lanes()));
        let (k, span) = (self.weights.k(), sets.checked_mul(step.max(self.lanes())));
        ensure!(span.is_some_and(|span| span < MAX_VALUES), "a layer is too large");
        let length = sets.saturating_sub(1) * step + self.format.single_panel_len(k);
        let mn = sets * self.lanes();
        let alignment = self.format.alignment().max(align_of::<u32x4>());
        let patches = EagerPackedInput {
            fact: PackedExoticFact { format: Box::new(self.format.clone()), mn: mn.to_dim(), k },
            packed: Tensor::zero_aligned::<f32>(&[length], alignment)?.into_blob()?.into(),
            panel_bytes: step * size_of::<f32>(),
            mn,
        };
        Ok(Work { product: self, patches, results: Tensor::zero::<f32>(&[self.channels(), mn])? })
    }
}

impl Work<'_> {
    /// They start as zeros.
    pub fn patches(&mut self) -> TractResult<&mut [f32]> {
        let bytes = Arc::get_mut(&mut self.patches.packed).context("the patches are in use")?;
        Ok(bytemuck::cast_slice_mut(bytes))
    }

    /// By channel, set and lane.
    pub fn multiply(&mut self) -> TractResult<&[f32]> {
        let Product { kernel: (kernel, packing), weights, bias, .. } = self.product;
        let (a, b) = (AsInputValue::Borrowed(&self.patches), AsInputValue::Borrowed(&**weights));
        // SAFETY: both factors are packed as this kernel asks and have one inner length. The last
        // set of patches ends within its buffer, and the bias and the results have these sizes.
        unsafe {
            let steps = [
                FusedSpec::AddMatMul { a, b, packing: *packing },
                FusedSpec::BinPerCol(bias.view(), BinOp::Add),
                FusedSpec::Store(kernel.c_view(Some(1), Some(0)).wrap(&self.results.view_mut())),
            ];
            kernel.run(self.patches.mn, bias.len(), &steps)?;
        }
        leave_kernel();
        floats(&self.results)
    }
}

pub fn floats(tensor: &Tensor) -> TractResult<&[f32]> {
    tensor.try_as_plain_ram()?.as_slice()
}

/// tract's x86 kernels return with the upper halves of the vector registers in use. Until those are
/// cleared, Intel's processors stall at each change between SSE and AVX, as in every call of `exp`.
pub fn leave_kernel() {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx") {
        // SAFETY: the processor has AVX.
        unsafe { std::arch::x86_64::_mm256_zeroupper() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_whose_offsets_would_overflow_are_refused() {
        let product = Product::new(&[1.0], rctensor1(&[0.0_f32])).unwrap().unwrap();
        let step = product.lanes() << (usize::BITS - 8);
        assert!(product.prepare(257, step).is_err());
        assert!(product.prepare(257, product.lanes()).is_ok());
    }
}
