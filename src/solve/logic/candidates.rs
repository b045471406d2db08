//! Sets of candidates.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use super::set::{Cells, Digits, Width};
use crate::puzzle::Digit;
use crate::solve::Candidate;

/// For each digit, some cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Candidates<W: Width>(W::CellsByDigit);

impl<W: Width> Candidates<W> {
    pub const EMPTY: Self = Self(W::NO_CELLS);

    /// Each of the digits in each of the cells.
    pub fn all(digits: Digits, cells: Cells<W>) -> Self {
        let mut all = Self::EMPTY;
        digits.iter().for_each(|digit| all[digit] = cells);
        all
    }

    /// Every digit that there is room for, in each of the cells.
    pub fn in_cells(cells: Cells<W>) -> Self {
        let mut all = Self::EMPTY;
        all.0.as_mut().fill(cells);
        all
    }

    pub fn of(digit: Digit, cells: Cells<W>) -> Self {
        Self::all(Digits::of(digit), cells)
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0
            .as_ref()
            .iter()
            .zip(other.0.as_ref())
            .any(|(&ours, &theirs)| !(ours & theirs).is_empty())
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|cells| cells.len()).sum()
    }

    pub fn cells(&self) -> Cells<W> {
        self.0.as_ref().iter().copied().fold(Cells::EMPTY, BitOr::bitor)
    }

    /// Digit by digit.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        let digits = (0..W::SIDE).map(Digit::from_index);
        digits.flat_map(|digit| self[digit].iter().map(move |cell| Candidate { cell, digit }))
    }

    fn zip(mut self, other: Self, join: impl Fn(Cells<W>, Cells<W>) -> Cells<W>) -> Self {
        for (ours, &theirs) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *ours = join(*ours, theirs);
        }
        self
    }
}

impl<W: Width> Index<Digit> for Candidates<W> {
    type Output = Cells<W>;

    fn index(&self, digit: Digit) -> &Cells<W> {
        &self.0.as_ref()[digit.index()]
    }
}

impl<W: Width> IndexMut<Digit> for Candidates<W> {
    fn index_mut(&mut self, digit: Digit) -> &mut Cells<W> {
        &mut self.0.as_mut()[digit.index()]
    }
}

impl<W: Width> FromIterator<Self> for Candidates<W> {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<W: Width> From<Candidate> for Candidates<W> {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self::of(digit, Cells::of(cell))
    }
}

impl<W: Width> BitAnd for Candidates<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl<W: Width> BitOr for Candidates<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl<W: Width> Sub for Candidates<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}
