//! Pools the evidence of several frames, and lets go of it where the page has changed.

use crate::evidence::{Evidence, Scores};
use crate::puzzle::{Cell, Digit};

/// The share of its weight that older evidence keeps as each frame is added.
const MEMORY: f32 = 0.8;
/// A frame weighs its mean certainty to this power, so that a few more doubts count for much.
const SHARPNESS: i32 = 16;
/// A frame that weighs less than this share of the best would only wear the evidence down.
const TOO_VAGUE: f32 = 0.2;
/// A content that one frame shows this surely is no trick of the light.
const SURE: f32 = 0.9;

pub struct Fusion {
    pub evidence: Evidence,
    weight: f32,
    best_frame: f32,
    /// Cells in which the last frame surely showed something else, and what.
    disputed: Vec<(Cell, Option<Digit>)>,
}

/// Whether a frame surely shows something else in a cell than what is known.
pub fn differs(known: &Scores, seen: &Scores) -> bool {
    seen.certainty() >= SURE && (known.seen() != seen.seen() || known.hidden > 0.5)
}

impl Fusion {
    /// Starts from a first impression, which the first frame added replaces.
    pub fn new(impression: Evidence) -> Self {
        Self { evidence: impression, weight: 0.0, best_frame: 0.0, disputed: Vec::new() }
    }

    /// Whether the next frame may show that the page has changed.
    pub fn is_disputed(&self) -> bool {
        !self.disputed.is_empty()
    }

    /// Returns the cells that have changed, which is when two frames running agree on that.
    pub fn add(&mut self, frame: &Evidence) -> Vec<Cell> {
        if frame.symbols != self.evidence.symbols {
            *self = Self::new(frame.clone());
        }
        let is_first = self.weight == 0.0;
        let sure = |cell: Cell| (frame[cell].certainty() >= SURE).then(|| frame[cell].seen());
        let repeated =
            self.disputed.drain(..).filter(|&(cell, content)| sure(cell) == Some(content));
        let changed: Vec<Cell> = repeated.map(|(cell, _)| cell).collect();
        let is_new = |&cell: &Cell| {
            !is_first && !changed.contains(&cell) && differs(&self.evidence[cell], &frame[cell])
        };
        self.disputed =
            frame.size().cells().filter(is_new).map(|cell| (cell, frame[cell].seen())).collect();

        let weight = frame.certainty().powi(SHARPNESS).max(f32::MIN_POSITIVE);
        self.best_frame = self.best_frame.max(weight);
        if weight >= TOO_VAGUE * self.best_frame {
            self.weight = self.weight * MEMORY + weight;
            let share = weight / self.weight;
            for (known, seen) in self.evidence.cells.iter_mut().zip(frame.iter()) {
                // A view of a thumb says nothing of what lies under it.
                let (old, new) = ((1.0 - share) * visible(known), share * visible(seen));
                *known = known.pooled(seen, new / (old + new));
            }
            (self.evidence.marks, self.evidence.looks) = (frame.marks.clone(), frame.looks.clone());
            self.evidence.markings = match (&self.evidence.markings, &frame.markings) {
                (Some(known), Some(seen)) if !known.has_other_sums(seen) => {
                    Some(known.pooled(seen, share))
                }
                (_, seen) => seen.clone(),
            };
        }
        changed.iter().for_each(|&cell| self.evidence[cell] = frame[cell]);
        changed
    }
}

fn visible(scores: &Scores) -> f32 {
    (1.0 - scores.hidden).max(f32::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Grid;
    use crate::recognize::fake::{clear, given};

    fn first_cell() -> Cell {
        Cell::new(1, 1).unwrap()
    }

    fn pooled(frames: impl IntoIterator<Item = Scores>) -> Scores {
        let mut fusion = Fusion::new(clear(&Grid::EMPTY));
        for scores in frames {
            let mut frame = clear(&Grid::EMPTY);
            frame[first_cell()] = scores;
            fusion.add(&frame);
        }
        fusion.evidence[first_cell()]
    }

    fn one(probability: f32) -> Scores {
        given(&[(1, probability), (2, 1.0 - probability)])
    }

    #[test]
    fn a_steady_doubt_stays_a_doubt() {
        assert!((pooled([one(0.9); 200]).digit[0] - 0.9).abs() < 0.001);
    }

    #[test]
    fn sharp_frames_outvote_a_vague_one() {
        assert!(pooled([0.9999, 0.9999, 0.3].map(one)).digit[0] > 0.99);
    }

    #[test]
    fn a_cell_is_remembered_under_a_thumb() {
        assert!(pooled([one(0.9999)].into_iter().chain([Scores::HIDDEN; 30])).legibility() > 0.99);
    }

    #[test]
    fn a_change_is_complete_even_if_its_first_frame_tipped_the_pool() {
        let blank = Scores { given: 1e-6, empty: 1.0, ..one(1.0) };
        assert_eq!(pooled([blank, one(1.0), one(1.0)]), one(1.0));
    }

    #[test]
    fn one_frame_is_outvoted_but_two_are_a_change() {
        let after = |frames: &[Scores]| pooled([&[one(1.0); 20], frames].concat()).seen();
        assert_eq!(after(&[Scores::EMPTY]), Digit::new(1));
        assert_eq!(after(&[Scores::EMPTY; 2]), None);
        assert_eq!(after(&[one(0.05); 2]), Digit::new(2));
    }
}
