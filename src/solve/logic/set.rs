//! Sets of cells, digits and units, as bits.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use crate::puzzle::{Cell, Digit, Unit};

pub type Cells = Set<Cell>;
pub type Digits = Set<Digit>;
pub type Units = Set<Unit>;

static UNITS: LazyLock<Vec<(Unit, Cells)>> =
    LazyLock::new(|| Unit::all().map(|unit| (unit, unit.cells().into_iter().collect())).collect());

static PEERS: LazyLock<Vec<Cells>> = LazyLock::new(|| {
    Cell::all().map(|cell| Cell::all().filter(|&other| cell.sees(other)).collect()).collect()
});

/// Something of which there are few enough to give each a bit.
pub trait Member: Copy {
    fn bit(self) -> usize;
    fn from_bit(bit: usize) -> Self;
}

impl Member for Cell {
    fn bit(self) -> usize {
        self.index()
    }

    fn from_bit(bit: usize) -> Self {
        Self::from_index(bit)
    }
}

impl Member for Digit {
    fn bit(self) -> usize {
        self.index()
    }

    fn from_bit(bit: usize) -> Self {
        Self::new(bit as u8 + 1).expect("only digits are put in a set of digits")
    }
}

impl Member for Unit {
    fn bit(self) -> usize {
        self.kind() as usize * 9 + usize::from(self.number() - 1)
    }

    fn from_bit(bit: usize) -> Self {
        UNITS[bit].0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T>(u128, PhantomData<T>);

impl<T: Member> Set<T> {
    pub const EMPTY: Self = Self::from_bits(0);

    const fn from_bits(bits: u128) -> Self {
        Self(bits, PhantomData)
    }

    pub fn of(member: T) -> Self {
        Self::from_bits(1 << member.bit())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn contains(self, member: T) -> bool {
        self.0 >> member.bit() & 1 == 1
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn first(self) -> Option<T> {
        (self.0 != 0).then(|| T::from_bit(self.0.trailing_zeros() as usize))
    }

    /// The member, if there is exactly one.
    pub fn only(self) -> Option<T> {
        self.without_first().is_empty().then(|| self.first())?
    }

    fn without_first(self) -> Self {
        Self::from_bits(self.0 & self.0.wrapping_sub(1))
    }

    pub fn iter(mut self) -> impl Iterator<Item = T> + Clone {
        std::iter::from_fn(move || {
            let first = self.first();
            self = self.without_first();
            first
        })
    }

    pub fn filter(self, keep: impl Fn(T) -> bool) -> Self {
        self.iter().filter(|&member| keep(member)).collect()
    }

    /// The union of a set for each member.
    pub fn union_of<U: Member>(self, each: impl Fn(T) -> Set<U>) -> Set<U> {
        self.iter().map(each).fold(Set::EMPTY, BitOr::bitor)
    }

    /// Every subset of this size. It counts through all subsets, so is for sets of up to nine.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Self> {
        let next = move |bits: &u128| Some(bits.wrapping_sub(self.0) & self.0).filter(|&b| b != 0);
        let all = std::iter::successors((self.len() >= size).then_some(0), next);
        all.map(Self::from_bits).filter(move |subset| subset.len() == size)
    }
}

impl Digits {
    pub const ALL: Self = Self::from_bits((1 << 9) - 1);
}

impl Cells {
    pub const ALL: Self = Self::from_bits((1 << 81) - 1);

    pub fn in_unit(unit: Unit) -> Self {
        UNITS[unit.bit()].1
    }

    pub fn seeing(cell: Cell) -> Self {
        PEERS[cell.index()]
    }

    /// The cells that see every one of these.
    pub fn common_peers(self) -> Self {
        self.iter().map(Self::seeing).fold(Self::ALL, BitAnd::bitand)
    }

    /// The units that hold every one of these.
    pub fn common_units(self) -> impl Iterator<Item = Unit> {
        let units = self.first().into_iter().flat_map(Cell::units);
        units.filter(move |&unit| self.is_within(Self::in_unit(unit)))
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<T: Member> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.0 & other.0)
    }
}

impl<T: Member> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_bits(self.0 | other.0)
    }
}

impl<T: Member> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_bits(self.0 & !other.0)
    }
}
