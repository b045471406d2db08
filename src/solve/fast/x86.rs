//! AVX2 lanes: the only `unsafe` in the crate.
//!
//! Choosing instructions at run time needs it twice over. Calling an intrinsic is unsafe unless
//! the processor is known to have it, and the lane type is private to this file and reaches the
//! solver only behind the feature check below. The transmutes are between plain integer arrays
//! and vectors of the same size, for which every bit pattern is valid.
//!
//! `store` goes through `black_box`. Otherwise the compiler keeps the board as separate words, and
//! rebuilds the vectors in every round of the rules.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::mem::transmute;

use super::lanes::{Lanes, Words};
use super::search;
use crate::puzzle::Grid;
use crate::solve::Solutions;

/// `None` if the processor lacks the instructions.
pub fn solve_avx2(grid: &Grid) -> Option<Solutions> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn kernel(grid: &Grid) -> Solutions {
        search::solve::<Avx2>(grid)
    }
    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the kernel runs only once its features are detected.
    is_supported.then(|| unsafe { kernel(grid) })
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

impl Lanes for Avx2 {
    kernel_methods! {
        fn load(words: &Words) -> Self {
            let [[top @ .., a], [middle @ .., b], [bottom @ .., c]] = *words;
            let nines = _mm_setr_epi32(a as i32, b as i32, c as i32, 0);
            let [top, middle, bottom] =
                transmute::<[[u32; 8]; 3], [__m256i; 3]>([top, middle, bottom]);
            Self([top, middle, bottom, _mm256_set_m128i(nines, nines)])
        }
        fn store(self) -> Words {
            let vectors = transmute::<Self, [[u32; 8]; 4]>(black_box(self));
            let mut words = [[0; 9]; 3];
            for (band, [first @ .., nine]) in words.iter_mut().enumerate() {
                (*first, *nine) = (vectors[band], vectors[3][band]);
            }
            words
        }
        fn splat(word: u32) -> Self { Self([_mm256_set1_epi32(word as i32); 4]) }
        fn and(self, other: Self) -> Self { zip!(_mm256_and_si256, self, other) }
        fn or(self, other: Self) -> Self { zip!(_mm256_or_si256, self, other) }
        fn without(self, other: Self) -> Self { zip!(_mm256_andnot_si256, other, self) }
        fn add(self, other: Self) -> Self { zip!(_mm256_add_epi32, self, other) }
        fn sub(self, other: Self) -> Self { zip!(_mm256_sub_epi32, self, other) }
        fn shl(self, bits: u32) -> Self { zip!(_mm256_sllv_epi32, self, Self::splat(bits)) }
        fn shr(self, bits: u32) -> Self { zip!(_mm256_srlv_epi32, self, Self::splat(bits)) }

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
