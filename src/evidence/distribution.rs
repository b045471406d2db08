use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The probabilities of up to `N` classes, which sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distribution<const N: usize> {
    classes: usize,
    probabilities: [f32; N],
}

impl<const N: usize> Distribution<N> {
    pub const fn uniform(classes: usize) -> Self {
        Self { classes, probabilities: [1.0 / classes as f32; N] }
    }

    /// In proportion to the weights.
    pub fn of(weights: impl IntoIterator<Item = f32>) -> Self {
        let mut weighed = Self { classes: 0, probabilities: [0.0; N] };
        for (probability, weight) in weighed.probabilities.iter_mut().zip(weights) {
            *probability = weight.max(f32::MIN_POSITIVE);
            weighed.classes += 1;
        }
        let total: f32 = weighed.iter().sum();
        Self { probabilities: weighed.probabilities.map(|weight| weight / total), ..weighed }
    }

    /// The place of the likeliest class.
    pub fn likeliest(&self) -> usize {
        (0..self.classes).max_by(|&a, &b| self[a].total_cmp(&self[b])).unwrap_or(0)
    }

    /// The probability of the likeliest class.
    pub fn peak(&self) -> f32 {
        self.iter().copied().fold(0.0, f32::max)
    }

    /// Pools two views, giving the other `share` of the weight.
    ///
    /// Views of one page share their faults, so multiplying their probabilities would turn a steady
    /// misreading into certainty. This takes a geometric mean instead: views that agree are together
    /// exactly as sure as each alone, and a sharp view outvotes a vague one.
    pub fn pooled(&self, other: &Self, share: f32) -> Self {
        // Neither may rule anything out altogether.
        const FLOOR: f32 = 1e-6;
        let mean = |(a, b): (&f32, &f32)| a.max(FLOOR).powf(1.0 - share) * b.max(FLOOR).powf(share);
        Self::of(self.iter().zip(other.iter()).map(mean))
    }
}

impl<const N: usize> Deref for Distribution<N> {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.probabilities[..self.classes]
    }
}

impl<const N: usize> Serialize for Distribution<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, const N: usize> Deserialize<'de> for Distribution<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (stored, mut probabilities) = (Vec::<f32>::deserialize(deserializer)?, [0.0; N]);
        let used = probabilities.get_mut(..stored.len()).filter(|used| !used.is_empty());
        used.ok_or_else(|| de::Error::custom("too many or few classes"))?.copy_from_slice(&stored);
        Ok(Self { classes: stored.len(), probabilities })
    }
}
