//! AVX2 and AVX-512 lanes: the only `unsafe` in the crate.
//!
//! Choosing instructions at run time needs it twice over. Calling an intrinsic is unsafe unless
//! the processor is known to have it, and the lane types are private to this file and reach the
//! solver only behind the feature checks below. The transmutes are between plain integer arrays
//! and vectors of the same size, for which every bit pattern is valid.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::lanes::{Lanes, Words};
use super::search;
use crate::puzzle::Grid;
use crate::solve::Solutions;

/// `None` if the processor lacks the instructions.
pub fn solve_avx512(grid: &Grid) -> Option<Solutions> {
    #[target_feature(enable = "avx512f,bmi1,popcnt")]
    fn kernel(grid: &Grid) -> Solutions {
        search::solve::<Avx512>(grid)
    }
    // SAFETY: the kernel runs only once its features are detected.
    (is_x86_feature_detected!("avx512f") && has_bit_counts()).then(|| unsafe { kernel(grid) })
}

/// `None` if the processor lacks the instructions.
pub fn solve_avx2(grid: &Grid) -> Option<Solutions> {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn kernel(grid: &Grid) -> Solutions {
        search::solve::<Avx2>(grid)
    }
    // SAFETY: the kernel runs only once its features are detected.
    (is_x86_feature_detected!("avx2") && has_bit_counts()).then(|| unsafe { kernel(grid) })
}

fn has_bit_counts() -> bool {
    is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt")
}

/// Methods that are inlined into a kernel, where the intrinsics in their bodies are available.
macro_rules! kernel_methods {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: see the top of this file.
            unsafe { $body }
        }
    )*};
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    kernel_methods! {
        fn load(words: &Words) -> Self { Self(transmute::<Words, __m512i>(*words)) }
        fn store(self) -> Words { transmute::<__m512i, Words>(self.0) }
        fn splat(word: u32) -> Self { Self(_mm512_set1_epi32(word as i32)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm512_sllv_epi32(self.0, Self::splat(bits).0)) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srlv_epi32(self.0, Self::splat(bits).0)) }
        fn is_zero(self) -> bool { _mm512_test_epi32_mask(self.0, self.0) == 0 }

        fn others(self) -> Self {
            // The other three lanes of each quarter, then the other three quarters.
            let near = Self(_mm512_shuffle_epi32::<0b10_11_00_01>(self.0))
                .or(Self(_mm512_shuffle_epi32::<0b01_00_11_10>(self.0)))
                .or(Self(_mm512_shuffle_epi32::<0b00_01_10_11>(self.0)));
            let quarter = near.or(self).0;
            near.or(Self(_mm512_shuffle_i32x4::<0b10_11_00_01>(quarter, quarter)))
                .or(Self(_mm512_shuffle_i32x4::<0b01_00_11_10>(quarter, quarter)))
                .or(Self(_mm512_shuffle_i32x4::<0b00_01_10_11>(quarter, quarter)))
        }
    }
}

/// Digits 1 to 8 in a vector, and 9 in a plain word.
#[derive(Clone, Copy)]
struct Avx2(__m256i, u32);

impl Lanes for Avx2 {
    kernel_methods! {
        fn load(words: &Words) -> Self { Self(transmute::<Words, [__m256i; 2]>(*words)[0], words[8]) }
        fn store(self) -> Words {
            transmute::<[__m256i; 2], Words>([self.0, _mm256_setr_epi32(self.1 as i32, 0, 0, 0, 0, 0, 0, 0)])
        }
        fn splat(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32), word) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0), self.1 & other.1) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0), self.1 | other.1) }
        fn without(self, other: Self) -> Self {
            Self(_mm256_andnot_si256(other.0, self.0), self.1 & !other.1)
        }
        fn add(self, other: Self) -> Self {
            Self(_mm256_add_epi32(self.0, other.0), self.1.wrapping_add(other.1))
        }
        fn sub(self, other: Self) -> Self {
            Self(_mm256_sub_epi32(self.0, other.0), self.1.wrapping_sub(other.1))
        }
        fn shl(self, bits: u32) -> Self { Self(_mm256_sllv_epi32(self.0, Self::splat(bits).0), self.1 << bits) }
        fn shr(self, bits: u32) -> Self { Self(_mm256_srlv_epi32(self.0, Self::splat(bits).0), self.1 >> bits) }
        fn is_zero(self) -> bool { _mm256_testz_si256(self.0, self.0) == 1 && self.1 == 0 }

        fn others(self) -> Self {
            let near = _mm256_or_si256(
                _mm256_shuffle_epi32::<0b10_11_00_01>(self.0),
                _mm256_or_si256(
                    _mm256_shuffle_epi32::<0b01_00_11_10>(self.0),
                    _mm256_shuffle_epi32::<0b00_01_10_11>(self.0),
                ),
            );
            let half = _mm256_or_si256(near, self.0);
            let far = _mm256_permute2x128_si256::<1>(half, half);
            let eight = _mm256_cvtsi256_si32(_mm256_or_si256(half, far)) as u32;
            Self(_mm256_or_si256(_mm256_or_si256(near, far), Self::splat(self.1).0), eight)
        }
    }
}
