//! How strong a mesh's thin lines are, and so how faint a line may be and still count.

use std::ops::Range;

use itertools::Itertools;

/// The faintest line that counts: about two grey values on white paper.
pub const MIN_CONTRAST: f32 = 0.009;
/// Noise and the paper's grain do not reach this.
pub const CLEAR_CONTRAST: f32 = 3.0 * MIN_CONTRAST;
/// If this share of a mesh's edges is clear yet too faint to count, those are its thin lines.
const MANY_OVERLOOKED: f32 = 0.12;
/// A line must also reach this share of the contrast of the mesh's thin lines.
const MIN_SHARE_OF_THIN: f32 = 0.3;
/// Thin lines vary, but have at most this many times the contrast of a fainter one.
const INNER_RANGE: f32 = 1.5;
/// If this share of the edges inside a seed is clear, those are its thin lines.
const MANY_INNER: f32 = 0.25;

#[derive(Clone, Default)]
pub struct Strength {
    /// The contrast of each edge that was followed, and the lower quartile of those.
    followed: Vec<f32>,
    quartile: f32,
    /// The contrast of thin lines that were seen and not followed.
    admitted: Option<f32>,
}

impl Strength {
    /// The contrast of the thin lines, which mostly outnumber the thick.
    pub fn thin(&self) -> f32 {
        self.admitted.map_or(self.quartile, |faint| self.quartile.min(INNER_RANGE * faint))
    }

    /// The contrast of the faintest line that counts.
    pub fn floor(&self) -> f32 {
        MIN_CONTRAST.max(MIN_SHARE_OF_THIN * self.thin())
    }

    pub fn follow(&mut self, edges: impl IntoIterator<Item = f32>) {
        self.followed.extend(edges);
        if !self.followed.is_empty() {
            let rank = self.followed.len() / 4;
            self.quartile = *self.followed.select_nth_unstable_by(rank, f32::total_cmp).1;
        }
    }

    /// Lowers the floor to suit the edges inside a seed, if they show.
    pub fn admit_inner(&mut self, edges: &[f32]) {
        let clear = many_within(edges, CLEAR_CONTRAST..f32::MAX, MANY_INNER);
        self.admitted = clear.map(|clear| clear[clear.len() / 4]);
    }

    /// Lowers the floor if many edges are clear and yet below it, and says whether it did. Around a
    /// jigsaw's regions the thick lines can outnumber the thin.
    pub fn admit_overlooked(&mut self, edges: &[f32]) -> bool {
        let faint = many_within(edges, CLEAR_CONTRAST..self.floor(), MANY_OVERLOOKED);
        faint.inspect(|faint| self.admitted = Some(faint[faint.len() / 2])).is_some()
    }
}

/// The contrasts within a range, ascending, if they are more than a share of all.
fn many_within(edges: &[f32], range: Range<f32>, share: f32) -> Option<Vec<f32>> {
    let within = edges.iter().copied().filter(|contrast| range.contains(contrast));
    let within = within.sorted_by(f32::total_cmp).collect_vec();
    (within.len() as f32 > share * edges.len() as f32).then_some(within)
}
