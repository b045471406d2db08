//! The vector operations that the solver needs, and their portable form.

/// A word for each digit in each of the three bands.
pub type Words = [[u32; 9]; 3];

/// All the words of a board, worked on together. Any further lanes stay zero in a board.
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
    /// For each lane, the union of the other digits' lanes in its band.
    fn others(self) -> Self;
    /// For each lane, that of the same digit one band down. The last band gets the first.
    fn next_band(self) -> Self;
    fn is_zero(self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Portable(Words);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        for (word, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *word = join(*word, *other);
        }
        self
    }
}

impl Lanes for Portable {
    fn load(words: &Words) -> Self {
        Self(*words)
    }

    fn store(self) -> Words {
        self.0
    }

    fn splat(word: u32) -> Self {
        Self([[word; 9]; 3])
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
        self.zip(self, |word, _| word << bits)
    }

    fn shr(self, bits: u32) -> Self {
        self.zip(self, |word, _| word >> bits)
    }

    #[inline(always)]
    fn others(mut self) -> Self {
        for band in &mut self.0 {
            let (once, twice) =
                band.iter().fold((0, 0), |(once, twice), word| (once | word, twice | once & word));
            *band = band.map(|word| twice | once & !word);
        }
        self
    }

    fn next_band(self) -> Self {
        let [top, middle, bottom] = self.0;
        Self([middle, bottom, top])
    }

    fn is_zero(self) -> bool {
        self.0.as_flattened().iter().fold(0, |all, word| all | word) == 0
    }
}
