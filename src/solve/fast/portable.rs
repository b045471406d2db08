//! Lanes of 128 bits, which `wide` maps to NEON, WebAssembly SIMD or SSE2.

use wide::u32x4;

use super::lanes::{Lanes, Parts, Tally, Words, at_least};

/// A vector for each digit, which has its three bands and a zero.
#[derive(Clone, Copy)]
pub struct Portable([u32x4; 9]);

impl Parts for Portable {
    type Part = u32x4;
    const COUNT: usize = 9;

    #[inline(always)]
    fn load([top, middle, bottom]: &Words) -> Self {
        Self(std::array::from_fn(|digit| [top[digit], middle[digit], bottom[digit], 0].into()))
    }

    #[inline(always)]
    fn band(&self, band: usize) -> [u32; 9] {
        std::array::from_fn(|digit| self.0[digit].as_array()[band])
    }

    #[inline(always)]
    fn part(&mut self, index: usize) -> &mut u32x4 {
        &mut self.0[index]
    }

    #[inline(always)]
    fn lanes_of_band(band: usize) -> u32x4 {
        u32x4::from_array([0, 1, 2, 3]).simd_eq(u32x4::splat(band as u32))
    }

    #[inline(always)]
    fn lanes_of_digit(digit: usize) -> (usize, u32x4) {
        (digit, u32x4::MAX)
    }

    #[inline(always)]
    fn note(index: usize, change: u32x4) -> u32x4 {
        !change.simd_eq(u32x4::ZERO) & u32x4::splat(1 << index)
    }

    #[inline(always)]
    fn noted(notes: u32x4) -> u32 {
        let [top, middle, bottom, _] = notes.to_array();
        top | middle | bottom
    }

    #[inline(always)]
    fn tally(&self) -> Tally<u32x4> {
        let [any, shared, ..] = at_least(&self.0);
        Tally { any, shared }
    }

    #[inline(always)]
    fn crowds(&self) -> [[u32; 3]; 3] {
        let [_, crowds @ ..] = at_least(&self.0);
        std::array::from_fn(|band| crowds.map(|cells| cells.as_array()[band]))
    }
}

impl Lanes for u32x4 {
    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::splat(word)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self - other
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn next_band(self) -> Self {
        let [top, middle, bottom, spare] = self.to_array();
        [middle, bottom, top, spare].into()
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == Self::ZERO
    }
}
