//! What the pixels say about one cell.

use serde::{Deserialize, Serialize};

use super::Distribution;
use crate::puzzle::Digit;

/// The share of a puzzle's cells that hold a given.
const GIVEN_BY_CHANCE: f32 = 0.35;
/// Symbols that a grid should not hold are far rarer than in training, so in a grid of numbers a 6
/// that looks like a G is a 6.
const RARE_SYMBOL: f32 = 0.05;

/// Probabilities for one cell, from pixels alone. Those of the five roles sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// Of each digit, supposing that the cell holds one.
    pub digit: Distribution<16>,
    pub given: f32,
    pub entry: f32,
    /// Blank, or nothing but pencil marks and digits that are struck or rubbed out.
    pub empty: f32,
    /// Covered, damaged or outside the picture.
    pub hidden: f32,
    /// Something that no sudoku holds, such as a letter or a picture.
    pub foreign: f32,
}

impl Scores {
    const NOTHING: Self = Self::new(Distribution::uniform(9), [0.0; 5]);
    pub const HIDDEN: Self = Self { hidden: 1.0, ..Self::NOTHING };
    pub const EMPTY: Self = Self { empty: 1.0, ..Self::NOTHING };

    const fn new(
        digit: Distribution<16>,
        [given, entry, empty, hidden, foreign]: [f32; 5],
    ) -> Self {
        Self { digit, given, entry, empty, hidden, foreign }
    }

    fn roles(&self) -> Distribution<5> {
        Distribution::of([self.given, self.entry, self.empty, self.hidden, self.foreign])
    }

    pub fn has_digit(&self) -> f32 {
        self.given + self.entry
    }

    pub fn of(&self, digit: Digit) -> f32 {
        self.digit[digit.index()]
    }

    /// The probability that the cell holds this digit in either role, or no digit.
    pub fn of_content(&self, content: Option<Digit>) -> f32 {
        self.weigh(content, self.has_digit())
    }

    /// The probability that the cell holds this given, or no given.
    pub fn of_given(&self, content: Option<Digit>) -> f32 {
        self.weigh(content, self.given)
    }

    /// What is hidden may be any given, whatever the rest of it looks like. The more of a digit
    /// shows, the surer it is that there is one.
    fn weigh(&self, content: Option<Digit>, visible: f32) -> f32 {
        let unseen = self.hidden * (GIVEN_BY_CHANCE + (1.0 - GIVEN_BY_CHANCE) * visible);
        let of_digit = |digit| visible * self.of(digit) + unseen / self.digit.len() as f32;
        content.map_or(1.0 - visible - unseen, of_digit).clamp(0.0, 1.0)
    }

    pub fn likeliest_digit(&self) -> Digit {
        Digit::from_index(self.digit.likeliest())
    }

    /// The digit that the cell holds, if it more likely holds one than not.
    pub fn seen(&self) -> Option<Digit> {
        (self.has_digit() > 0.5).then(|| self.likeliest_digit())
    }

    /// The probability that the cell shows its likeliest digit.
    pub fn legibility(&self) -> f32 {
        self.has_digit() * self.digit.peak()
    }

    /// The probability of the likeliest content, whatever its role.
    pub fn certainty(&self) -> f32 {
        self.empty.max(self.legibility())
    }

    /// The probability that its digit is a given, supposing that it has one.
    pub fn role(&self) -> f32 {
        self.given / self.has_digit().max(f32::MIN_POSITIVE)
    }

    /// With another such probability.
    pub fn with_role(&self, role: f32) -> Self {
        Self { given: self.has_digit() * role, entry: self.has_digit() * (1.0 - role), ..*self }
    }

    /// With the odds that its digit is a given, and not an entry, multiplied by `factor`.
    pub fn favouring_given(&self, factor: f32) -> Self {
        let weight = (factor * self.given + self.entry).max(f32::MIN_POSITIVE);
        self.with_role(factor * self.given / weight)
    }

    /// Pools two views of a cell, as [`Distribution::pooled`] does.
    pub fn pooled(&self, other: &Self, share: f32) -> Self {
        let roles = self.roles().pooled(&other.roles(), share);
        Self::new(self.digit.pooled(&other.digit, share), std::array::from_fn(|role| roles[role]))
    }

    /// With these weights for its digits. The rest of the weight, out of 1, is on symbols that the
    /// grid should not hold.
    pub fn with_digits(&self, weights: impl Iterator<Item = f32> + Clone) -> Self {
        let own: f32 = weights.clone().sum::<f32>().max(f32::MIN_POSITIVE);
        let is_digit = own / (own + RARE_SYMBOL * (1.0 - own).max(0.0));
        Self {
            digit: Distribution::of(weights),
            given: self.given * is_digit,
            entry: self.entry * is_digit,
            foreign: self.foreign + self.has_digit() * (1.0 - is_digit),
            ..*self
        }
    }
}
