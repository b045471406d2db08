//! The constraints that each need one of their candidates to be true.

use super::candidates::Candidates;
use super::geometry::Geometry;
use super::set::{Cells, Member, Width};
use crate::puzzle::{Cell, Digit, Unit};
use crate::solve::Candidate;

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
