//! Sets of cells, digits and units, as bits.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use super::bits::{Bits, Narrow, Wide};
use crate::puzzle::{Cell, Digit, Size, Unit, UnitKind};
use crate::solve::masks::ones;

pub type Cells<W> = Set<Cell, W>;
pub type Digits = Set<Digit, u16>;
/// Of any shape but a cage's.
pub type Units = Set<Unit, u128>;

const LONGEST_SIDE: usize = Size::LARGEST.side();

/// Bits enough for the cells of a grid.
pub trait Width: Bits {
    /// The longest side that fits.
    const SIDE: usize;
    const NO_CELLS: Self::CellsByDigit;

    type CellsByDigit: Copy + Eq + AsRef<[Cells<Self>]> + AsMut<[Cells<Self>]>;
}

impl Width for Narrow {
    const SIDE: usize = 9;
    const NO_CELLS: Self::CellsByDigit = [Cells::EMPTY; _];

    type CellsByDigit = [Cells<Self>; 9];
}

impl Width for Wide {
    const SIDE: usize = 16;
    const NO_CELLS: Self::CellsByDigit = [Cells::EMPTY; _];

    type CellsByDigit = [Cells<Self>; 16];
}

/// Something of which there are few enough to give each one of the bits `B`.
pub trait Member<B>: Copy {
    fn bit(self) -> usize;
    fn from_bit(bit: usize) -> Self;
}

impl<W: Width> Member<W> for Cell {
    fn bit(self) -> usize {
        let (row, column) = self.position();
        row * W::SIDE + column
    }

    fn from_bit(bit: usize) -> Self {
        Self::at((bit / W::SIDE, bit % W::SIDE))
    }
}

impl Member<u16> for Digit {
    fn bit(self) -> usize {
        self.index()
    }

    fn from_bit(bit: usize) -> Self {
        Self::from_index(bit)
    }
}

impl Member<u128> for Unit {
    fn bit(self) -> usize {
        self.kind() as usize * LONGEST_SIDE + usize::from(self.number() - 1)
    }

    fn from_bit(bit: usize) -> Self {
        Self::at(UnitKind::ALL[bit / LONGEST_SIDE], (bit % LONGEST_SIDE) as u8)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T, B>(B, PhantomData<T>);

impl<T: Member<B>, B: Bits> Set<T, B> {
    pub const EMPTY: Self = Self::from_bits(B::NONE);

    pub const fn from_bits(bits: B) -> Self {
        Self(bits, PhantomData)
    }

    pub fn bits(self) -> B {
        self.0
    }

    pub fn of(member: T) -> Self {
        Self::from_bits(B::only(member.bit()))
    }

    pub fn is_empty(self) -> bool {
        self.0 == B::NONE
    }

    pub fn len(self) -> usize {
        self.0.count()
    }

    pub fn contains(self, member: T) -> bool {
        !(self & Self::of(member)).is_empty()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn first(self) -> Option<T> {
        (!self.is_empty()).then(|| T::from_bit(self.0.lowest()))
    }

    /// The member, if there is exactly one.
    pub fn only(self) -> Option<T> {
        (self.0.without_lowest() == B::NONE).then(|| self.first())?
    }

    pub fn iter(mut self) -> impl Iterator<Item = T> + Clone {
        std::iter::from_fn(move || {
            let first = self.first();
            self.0 = self.0.without_lowest();
            first
        })
    }

    pub fn filter(self, keep: impl Fn(T) -> bool) -> Self {
        self.iter().filter(|&member| keep(member)).collect()
    }

    /// The union of a set for each member.
    pub fn union_of<U: Member<C>, C: Bits>(self, each: impl Fn(T) -> Set<U, C>) -> Set<U, C> {
        self.iter().map(each).fold(Set::EMPTY, BitOr::bitor)
    }

    /// Every subset of this size, which is at least one. It is for sets of up to sixteen.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        let (count, mut bits) = (self.len(), [0; LONGEST_SIDE]);
        for (bit, member) in bits.iter_mut().zip(self.iter()).take_while(|_| count >= size) {
            *bit = member.bit() as u8;
        }
        // Gosper's hack: the next larger number with as many ones.
        let next = |&chosen: &u32| {
            let carried = chosen + (1 << chosen.trailing_zeros());
            Some(carried | (chosen ^ carried) >> (chosen.trailing_zeros() + 2))
        };
        let choices = std::iter::successors(Some((1 << size) - 1), next);
        choices.take_while(move |chosen| chosen >> count == 0).map(move |chosen| {
            let members = ones(chosen as u16).map(|place| B::only(bits[place].into()));
            Self::from_bits(members.fold(B::NONE, BitOr::bitor))
        })
    }
}

impl<T: Member<B>, B: Bits> FromIterator<T> for Set<T, B> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<T: Member<B>, B: Bits> BitAnd for Set<T, B> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.0 & other.0)
    }
}

impl<T: Member<B>, B: Bits> BitOr for Set<T, B> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.0 | other.0)
    }
}

impl<T: Member<B>, B: Bits> Sub for Set<T, B> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.0 & !other.0)
    }
}
