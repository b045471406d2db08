//! What the pixels say about each cell: the recognizer's output and the decoder's input.

use crate::puzzle::Digit;

/// Probabilities for one cell, from its pixels alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    /// Of each digit, supposing that the cell holds one.
    pub digit: [f32; 9],
    pub printed: f32,
    pub handwritten: f32,
    /// Blank, or pencil marks only.
    pub empty: f32,
    /// Something that no sudoku holds, such as a letter or a picture.
    pub foreign: f32,
}

impl Scores {
    /// For a cell that cannot be seen.
    pub const UNKNOWN: Self =
        Self { digit: [1.0 / 9.0; 9], printed: 0.35, handwritten: 0.0, empty: 0.65, foreign: 0.0 };

    pub fn has_digit(&self) -> f32 {
        self.printed + self.handwritten
    }

    pub fn of(&self, digit: Digit) -> f32 {
        self.digit[digit.index()]
    }

    /// The probability that the cell holds this digit, or no digit.
    pub fn of_content(&self, content: Option<Digit>) -> f32 {
        let has_digit = self.has_digit();
        content.map_or(1.0 - has_digit, |digit| has_digit * self.of(digit)).clamp(0.0, 1.0)
    }

    pub fn likeliest_digit(&self) -> Option<Digit> {
        Digit::all().max_by(|&a, &b| self.of(a).total_cmp(&self.of(b)))
    }

    /// The digit that the cell holds, if it more likely holds one than not.
    pub fn seen(&self) -> Option<Digit> {
        self.likeliest_digit().filter(|_| self.has_digit() > 0.5)
    }

    /// The probability that the cell holds its likeliest digit.
    pub fn legibility(&self) -> f32 {
        self.has_digit() * self.digit.into_iter().fold(0.0, f32::max)
    }

    /// The probability of the likeliest content, kind included.
    pub fn certainty(&self) -> f32 {
        let digit = self.digit.into_iter().fold(0.0, f32::max);
        self.empty.max(digit * self.printed.max(self.handwritten))
    }

    /// The mixture that takes `share` from `other`.
    pub fn mixed(&self, other: &Self, share: f32) -> Self {
        let mix = |own: f32, theirs: f32| own + (theirs - own) * share;
        Self {
            digit: std::array::from_fn(|index| mix(self.digit[index], other.digit[index])),
            printed: mix(self.printed, other.printed),
            handwritten: mix(self.handwritten, other.handwritten),
            empty: mix(self.empty, other.empty),
            foreign: mix(self.foreign, other.foreign),
        }
    }
}

/// The look of a cell's digit. Givens share one; entries have another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink {
    /// The ink's difference from the paper, as a share of the brighter.
    pub contrast: f32,
    /// The ink's own brightness, from 0 to 1.
    pub level: f32,
    /// In cells.
    pub height: f32,
    /// The width of a stroke, in cells.
    pub stroke: f32,
    /// Of the digit's middle from the cell's, rightwards and downwards, in cells.
    pub offset: [f32; 2],
    /// The ink's red and blue against its green, if colour was read.
    pub tint: Option<[f32; 2]>,
    /// The correlation with the most alike printed copy of this digit, if one was looked for and
    /// found. Type repeats itself exactly, and a hand does not.
    pub likeness: Option<f32>,
    /// Whether the paper is free of any grain, as in a screenshot.
    pub is_flat: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub scores: [Scores; 81],
    pub ink: [Ink; 81],
}

impl Evidence {
    pub fn has_handwriting(&self) -> bool {
        self.scores.iter().any(|scores| scores.handwritten > 0.5 && scores.legibility() > 0.5)
    }

    pub fn is_screenshot(&self) -> bool {
        let digits =
            self.scores.iter().zip(&self.ink).filter(|(scores, _)| scores.has_digit() > 0.5);
        digits.map(|(_, ink)| if ink.is_flat { 1 } else { -1 }).sum::<i32>() > 0
    }
}

/// Pools two opinions that are not independent, giving the second `share` of the weight.
pub fn geometric_mean<const N: usize>(a: [f32; N], b: [f32; N], share: f32) -> [f32; N] {
    // Neither may rule anything out altogether.
    const FLOOR: f32 = 1e-6;
    let pooled: [f32; N] =
        std::array::from_fn(|i| a[i].max(FLOOR).powf(1.0 - share) * b[i].max(FLOOR).powf(share));
    let total: f32 = pooled.iter().sum();
    pooled.map(|probability| probability / total)
}
