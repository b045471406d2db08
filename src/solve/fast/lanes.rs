//! The vector operations that the solver needs, and their portable form.

use std::array::from_fn;

/// One word per digit, padded with zeros to a whole vector.
pub type Words = [u32; 16];

/// Nine words worked on together. Any further lanes stay zero in a board.
pub trait Lanes: Copy {
    fn load(words: &Words) -> Self;
    fn store(self) -> Words;
    fn splat(word: u32) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// For each lane, the union of all the other lanes.
    fn others(self) -> Self;
    fn is_zero(self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Portable([u32; 9]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|lane| join(self.0[lane], other.0[lane])))
    }
}

impl Lanes for Portable {
    fn load(words: &Words) -> Self {
        Self(from_fn(|lane| words[lane]))
    }

    fn store(self) -> Words {
        from_fn(|lane| self.0.get(lane).copied().unwrap_or(0))
    }

    fn splat(word: u32) -> Self {
        Self([word; 9])
    }

    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    fn add(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    fn sub(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    fn shl(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    fn shr(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    fn others(self) -> Self {
        let (once, twice) =
            self.0.iter().fold((0, 0), |(once, twice), word| (once | word, twice | once & word));
        Self(self.0.map(|word| twice | once & !word))
    }

    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}
