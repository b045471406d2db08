//! Sets of candidates, and the constraints that each need one of theirs to be true.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use super::bits::Width;
use super::geometry::Geometry;
use super::set::{Cells, Digits, Member};
use crate::puzzle::{Cell, Digit, Unit};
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

/// Candidates of which exactly one is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Constraint {
    /// The cell holds a digit.
    Cell(Cell),
    /// The unit holds the digit.
    Unit(Unit, Digit),
}

impl Constraint {
    /// A candidate has its cell, its row, column and region, and two more units at most.
    pub const MOST_PER_CANDIDATE: usize = 6;

    /// One more than the largest [`index`](Self::index).
    pub fn count<W: Width>(geometry: &Geometry<W>) -> usize {
        (W::SIDE + geometry.units().len()) * W::SIDE
    }

    /// The cell first, and then its region, which is where a player looks next.
    pub fn holding<W: Width>(
        geometry: &Geometry<W>,
        Candidate { cell, digit }: Candidate,
    ) -> impl Iterator<Item = Self> {
        let (lines, others) = geometry.units_of(cell).split_at(2);
        let units = others.iter().chain(lines).map(move |&unit| Self::Unit(unit, digit));
        std::iter::once(Self::Cell(cell)).chain(units)
    }

    pub fn index<W: Width>(self, geometry: &Geometry<W>) -> usize {
        match self {
            Self::Cell(cell) => Member::<W>::bit(cell),
            Self::Unit(unit, digit) => (W::SIDE + geometry.place(unit)) * W::SIDE + digit.index(),
        }
    }

    pub fn candidates<W: Width>(self, geometry: &Geometry<W>) -> Candidates<W> {
        match self {
            Self::Cell(cell) => Candidates::in_cells(Cells::of(cell)),
            Self::Unit(unit, digit) => Candidates::of(digit, geometry.cells_in(unit)),
        }
    }

    /// Where a player looks to see it.
    pub fn unit<W: Width>(self, geometry: &Geometry<W>) -> Unit {
        match self {
            Self::Cell(cell) => geometry.region_of(cell),
            Self::Unit(unit, _) => unit,
        }
    }
}
