//! Pools the evidence of several frames.
//!
//! Frames of one page share their faults, so multiplying their probabilities would turn a steady
//! misreading into certainty. This takes a geometric mean instead: frames that agree are
//! together exactly as sure as each alone, and a sharp frame outvotes a vague one.

use crate::evidence::{Evidence, Scores, geometric_mean};

/// The share of its weight that older evidence keeps as each frame is added.
const MEMORY: f32 = 0.8;

pub struct Fusion {
    pub evidence: Evidence,
    weight: f32,
}

impl Fusion {
    /// Starts from a first impression, which the first frame added replaces.
    pub fn new(impression: Evidence) -> Self {
        Self { evidence: impression, weight: 0.0 }
    }

    pub fn add(&mut self, frame: &Evidence) {
        let certainty = frame.scores.iter().map(Scores::certainty).sum::<f32>() / 81.0;
        let weight = certainty.powi(16).max(f32::EPSILON);
        let is_among_best = weight >= self.weight * (1.0 - MEMORY);
        self.weight = self.weight * MEMORY + weight;
        for (pooled, new) in self.evidence.scores.iter_mut().zip(&frame.scores) {
            *pooled = mean(pooled, new, weight / self.weight);
        }
        if is_among_best {
            self.evidence.ink = frame.ink;
        }
    }
}

fn mean(old: &Scores, new: &Scores, share: f32) -> Scores {
    let kinds = |s: &Scores| [s.printed, s.handwritten, s.empty, s.foreign];
    let [printed, handwritten, empty, foreign] = geometric_mean(kinds(old), kinds(new), share);
    Scores {
        digit: geometric_mean(old.digit, new.digit, share),
        printed,
        handwritten,
        empty,
        foreign,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evidence::Ink;

    fn frame(first_digit: f32) -> Evidence {
        let mut digit = [0.0; 9];
        (digit[0], digit[1]) = (first_digit, 1.0 - first_digit);
        let scores = Scores { digit, printed: 1.0, handwritten: 0.0, empty: 0.0, foreign: 0.0 };
        Evidence { scores: [scores; 81], ink: [Ink::default(); 81] }
    }

    fn pooled(frames: impl IntoIterator<Item = f32>) -> f32 {
        let mut fusion = Fusion::new(frame(0.5));
        frames.into_iter().for_each(|first_digit| fusion.add(&frame(first_digit)));
        fusion.evidence.scores[0].digit[0]
    }

    #[test]
    fn a_steady_doubt_stays_a_doubt() {
        assert!((pooled([0.9; 200]) - 0.9).abs() < 0.001);
    }

    #[test]
    fn sharp_frames_outvote_a_vague_one() {
        assert!(pooled([0.9999, 0.9999, 0.3]) > 0.999);
    }
}
