//! AVX2 lanes.
//!
//! Choosing instructions at run time needs `unsafe` twice over. Calling an intrinsic is unsafe
//! unless the processor is known to have it, and the lane type is private to this file and reaches
//! the solver only behind the feature check below. The transmutes are between integer arrays
//! and vectors of the same size, for which every bit pattern is valid.
//!
//! `store` goes through `black_box`. Otherwise the compiler keeps the board as separate words, and
//! rebuilds the vectors in every round of the rules.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::lanes::{Lanes, Parts, Tally, Words, at_least};
use super::portable::Portable;
use super::search;
use crate::puzzle::Grid;
use crate::solve::Solutions;

/// Searches with AVX2, unless the processor lacks it or the build is to measure the portable kernel.
pub fn solve(grid: &Grid, guesses: &mut usize) -> Option<Solutions> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn kernel(grid: &Grid, guesses: &mut usize) -> Option<Solutions> {
        search::solve::<Avx2>(grid, guesses)
    }
    // The same vectors, in twice the registers and with two logical operations to an instruction.
    #[target_feature(enable = "avx2,bmi1,popcnt,avx512vl")]
    fn fused_kernel(grid: &Grid, guesses: &mut usize) -> Option<Solutions> {
        search::solve::<Avx2>(grid, guesses)
    }
    let is_supported = option_env!("SUDOLENS_PORTABLE_SOLVER").is_none()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    if !is_supported {
        return search::solve::<Portable>(grid, guesses);
    }
    let kernel = if is_x86_feature_detected!("avx512vl") { fused_kernel } else { kernel };
    // SAFETY: a kernel runs only once its features are detected.
    unsafe { kernel(grid, guesses) }
}

/// Methods that are inlined into the kernel, where the intrinsics in their bodies are available.
macro_rules! kernel_methods {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: see the top of this file.
            unsafe { $body }
        }
    )*};
}

/// Applies an intrinsic to each pair of vectors. A closure would lose the instruction set.
macro_rules! zip {
    ($intrinsic:ident, $left:expr, $right:expr) => {{
        let (Self(mut left), Self(right)) = ($left, $right);
        for (left, right) in left.iter_mut().zip(right) {
            *left = $intrinsic(*left, right);
        }
        Self(left)
    }};
}

/// A vector for digits 1 to 8 of each band. The fourth has the nines of the three bands and a
/// zero, in each of its halves, so that cheap shuffles within a half spread them.
#[derive(Clone, Copy)]
struct Avx2([__m256i; 4]);

/// For each band, all ones in its lanes.
static LANES_OF_BAND: [Words; 3] = {
    let (all, none) = ([u32::MAX; 9], [0; 9]);
    [[all, none, none], [none, all, none], [none, none, all]]
};

/// For each digit, all ones in its lanes.
static LANES_OF_DIGIT: [Words; 9] = {
    let mut lanes = [[[0; 9]; 3]; 9];
    let mut digit = 0;
    while digit < 9 {
        let mut band = [0; 9];
        band[digit] = u32::MAX;
        lanes[digit] = [band; 3];
        digit += 1;
    }
    lanes
};

/// The whole board is one part, since its digits share their vectors.
impl Parts for Avx2 {
    type Part = Self;
    const COUNT: usize = 1;

    kernel_methods! {
        fn load(words: &Words) -> Self {
            let [[top @ .., a], [middle @ .., b], [bottom @ .., c]] = *words;
            let nines = _mm_setr_epi32(a as i32, b as i32, c as i32, 0);
            let [top, middle, bottom] =
                transmute::<[[u32; 8]; 3], [__m256i; 3]>([top, middle, bottom]);
            Self([top, middle, bottom, _mm256_set_m128i(nines, nines)])
        }
    }

    #[inline(always)]
    fn band(&self, band: usize) -> [u32; 9] {
        words_of(&self.store(), band)
    }

    #[inline(always)]
    fn part(&mut self, _: usize) -> &mut Self {
        self
    }

    #[inline(always)]
    fn lanes_of_band(band: usize) -> Self {
        Self::load(&LANES_OF_BAND[band])
    }

    #[inline(always)]
    fn lanes_of_digit(digit: usize) -> (usize, Self) {
        (0, Self::load(&LANES_OF_DIGIT[digit]))
    }

    #[inline(always)]
    fn note(_: usize, change: Self) -> Self {
        change
    }

    #[inline(always)]
    fn noted(notes: Self) -> u32 {
        u32::from(!notes.is_zero())
    }

    #[inline(always)]
    fn tally(&self) -> Tally<Self> {
        let others = self.others();
        Tally { any: self.or(others), shared: others }
    }

    #[inline(always)]
    fn crowds(&self) -> [[u32; 3]; 3] {
        let (mut crowds, vectors) = ([[0; 3]; 3], self.store());
        for (band, crowds) in crowds.iter_mut().enumerate() {
            let [_, counted @ ..] = at_least(&words_of(&vectors, band));
            *crowds = counted;
        }
        crowds
    }
}

#[inline(always)]
fn words_of(vectors: &[[u32; 8]; 4], band: usize) -> [u32; 9] {
    let mut words = [vectors[3][band]; 9];
    words[..8].copy_from_slice(&vectors[band]);
    words
}

impl Avx2 {
    kernel_methods! {
        fn store(self) -> [[u32; 8]; 4] { transmute::<Self, [[u32; 8]; 4]>(black_box(self)) }

        // For each lane, the union of the other digits' lanes in its band.
        fn others(self) -> Self {
            let [top, middle, bottom, nines] = self.0;
            // The nine, then the lane next door, then the two and four lanes beyond.
            let mut others = [
                _mm256_shuffle_epi32::<0b00_00_00_00>(nines),
                _mm256_shuffle_epi32::<0b01_01_01_01>(nines),
                _mm256_shuffle_epi32::<0b10_10_10_10>(nines),
                nines,
            ];
            let mut unions = [top, middle, bottom];
            for (union, others) in unions.iter_mut().zip(&mut others) {
                let one = _mm256_shuffle_epi32::<0b10_11_00_01>(*union);
                let pair = _mm256_or_si256(*union, one);
                let two = _mm256_shuffle_epi32::<0b01_00_11_10>(pair);
                let half = _mm256_or_si256(pair, two);
                let four = _mm256_permute2x128_si256::<1>(half, half);
                *union = _mm256_or_si256(half, four);
                let near = _mm256_or_si256(_mm256_or_si256(*others, one), two);
                *others = _mm256_or_si256(near, four);
            }
            let upper = _mm256_blend_epi32::<0b0010_0010>(unions[0], unions[1]);
            others[3] = _mm256_blend_epi32::<0b0100_0100>(upper, unions[2]);
            Self(others)
        }
    }
}

impl Lanes for Avx2 {
    kernel_methods! {
        fn splat(word: u32) -> Self { Self([_mm256_set1_epi32(word as i32); 4]) }
        fn and(self, other: Self) -> Self { zip!(_mm256_and_si256, self, other) }
        fn or(self, other: Self) -> Self { zip!(_mm256_or_si256, self, other) }
        fn without(self, other: Self) -> Self { zip!(_mm256_andnot_si256, other, self) }
        fn add(self, other: Self) -> Self { zip!(_mm256_add_epi32, self, other) }
        fn sub(self, other: Self) -> Self { zip!(_mm256_sub_epi32, self, other) }
        fn shl(self, bits: u32) -> Self { zip!(_mm256_sllv_epi32, self, Self::splat(bits)) }
        fn shr(self, bits: u32) -> Self { zip!(_mm256_srlv_epi32, self, Self::splat(bits)) }
        fn next_band(self) -> Self {
            let [top, middle, bottom, nines] = self.0;
            Self([middle, bottom, top, _mm256_shuffle_epi32::<0b11_00_10_01>(nines)])
        }
        fn is_zero(self) -> bool {
            let [top, middle, bottom, nines] = self.0;
            let all = _mm256_or_si256(_mm256_or_si256(top, middle), _mm256_or_si256(bottom, nines));
            _mm256_testz_si256(all, all) == 1
        }
    }
}
