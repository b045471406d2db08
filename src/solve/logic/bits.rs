//! The words that hold sets. The techniques are generic over them, so that a 9×9 grid does not pay
//! for the room that a 16×16 one needs.

use std::ops::{BitAnd, BitOr, Not};

pub trait Bits:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + 'static
{
    const NONE: Self;

    fn only(place: usize) -> Self;
    fn count(self) -> usize;
    /// The place of the lowest, of which there must be one.
    fn lowest(self) -> usize;
    fn without_lowest(self) -> Self;
}

pub type Narrow = u128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Wide(u128, u128);

macro_rules! integer_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;

            fn only(place: usize) -> Self {
                1 << place
            }

            fn count(self) -> usize {
                self.count_ones() as usize
            }

            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

integer_bits!(u16, u128);

impl Bits for Wide {
    const NONE: Self = Self(0, 0);

    fn only(place: usize) -> Self {
        if place < 128 { Self(1 << place, 0) } else { Self(0, 1 << (place - 128)) }
    }

    fn count(self) -> usize {
        self.0.count() + self.1.count()
    }

    fn lowest(self) -> usize {
        if self.0 != 0 { self.0.lowest() } else { 128 + self.1.lowest() }
    }

    fn without_lowest(self) -> Self {
        if self.0 != 0 {
            Self(self.0.without_lowest(), self.1)
        } else {
            Self(0, self.1.without_lowest())
        }
    }
}

impl BitAnd for Wide {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl BitOr for Wide {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}
