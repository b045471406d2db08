//! Sets of candidates, and the constraints that each need one of theirs to be true.

use std::ops::{BitAnd, BitOr, Index, Sub};

use super::set::{Cells, Digits, Member};
use crate::puzzle::{Cell, Digit, Unit, UnitKind};
use crate::solve::Candidate;

/// For each digit, some cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Candidates([Cells; 9]);

impl Candidates {
    pub const EMPTY: Self = Self([Cells::EMPTY; 9]);

    /// Each of the digits in each of the cells.
    pub fn all(digits: Digits, cells: Cells) -> Self {
        let mut all = Self::EMPTY;
        digits.iter().for_each(|digit| all.0[digit.index()] = cells);
        all
    }

    pub fn of(digit: Digit, cells: Cells) -> Self {
        Self::all(Digits::of(digit), cells)
    }

    /// What is false if the digit is in one of these cells.
    pub fn excluded_by(digit: Digit, cells: Cells) -> Self {
        let mut excluded = Self([cells.only().map_or(Cells::EMPTY, Cells::of); 9]);
        excluded.0[digit.index()] = cells.common_peers();
        excluded
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(&ours, &theirs)| !(ours & theirs).is_empty())
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    pub fn cells(&self) -> Cells {
        self.0.into_iter().fold(Cells::EMPTY, BitOr::bitor)
    }

    pub fn digits_in(&self, cell: Cell) -> Digits {
        Digits::ALL.filter(|digit| self[digit].contains(cell))
    }

    /// Digit by digit.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(|digit| self[digit].iter().map(move |cell| Candidate { cell, digit }))
    }

    fn zip(self, other: Self, join: impl Fn(Cells, Cells) -> Cells) -> Self {
        Self(std::array::from_fn(|index| join(self.0[index], other.0[index])))
    }
}

impl Index<Digit> for Candidates {
    type Output = Cells;

    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.index()]
    }
}

impl FromIterator<Self> for Candidates {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl From<Candidate> for Candidates {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self::of(digit, Cells::of(cell))
    }
}

impl BitAnd for Candidates {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, BitAnd::bitand)
    }
}

impl BitOr for Candidates {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, BitOr::bitor)
    }
}

impl Sub for Candidates {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

/// Nine candidates of which exactly one is true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Constraint {
    /// The cell holds a digit.
    Cell(Cell),
    /// The unit holds the digit.
    Unit(Unit, Digit),
}

impl Constraint {
    pub const COUNT: usize = 81 + 27 * 9;

    pub fn holding(Candidate { cell, digit }: Candidate) -> [Self; 4] {
        let [row, column, box_] = cell.units().map(|unit| Self::Unit(unit, digit));
        [Self::Cell(cell), box_, row, column]
    }

    pub fn index(self) -> usize {
        match self {
            Self::Cell(cell) => cell.index(),
            Self::Unit(unit, digit) => 81 + unit.bit() * 9 + digit.index(),
        }
    }

    pub fn candidates(self) -> Candidates {
        match self {
            Self::Cell(cell) => Candidates::all(Digits::ALL, Cells::of(cell)),
            Self::Unit(unit, digit) => Candidates::of(digit, Cells::in_unit(unit)),
        }
    }

    /// Where a player looks to see it.
    pub fn unit(self) -> Unit {
        match self {
            Self::Cell(cell) => Unit::holding(cell, UnitKind::Box),
            Self::Unit(unit, _) => unit,
        }
    }
}
