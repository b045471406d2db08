//! What the other grids of a samurai say of the boxes that they share with this one.

use itertools::iproduct;

use super::candidates::Candidates;
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::{Cells, Width};
use super::words::{SAMURAI_GRIDS, a};
use crate::puzzle::{Cell, Samurai};
use crate::solve::Technique;

/// The grid that shares a cell with this one, by its place.
pub fn sharer(samurai: &Samurai, cell: Cell) -> Option<usize> {
    let mut others = (0..SAMURAI_GRIDS.len()).filter(|&place| place != samurai.place());
    others.find(|&place| Samurai::translate(cell, samurai.place(), place).is_some())
}

/// A given of another grid is in line with cells of the shared box.
pub fn shared_box<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let (geometry, samurai) = (notes.geometry, notes.geometry.layout.samurai()?);
    iproduct!(notes.empty_cells().iter(), geometry.digits.iter()).find_map(|(cell, digit)| {
        let place = sharer(samurai, cell).filter(|_| notes.digits(cell).contains(digit))?;
        let there = Samurai::translate(cell, samurai.place(), place)?;
        let holds_digit = |other: &Cell| samurai.other_givens()[place][*other] == Some(digit);
        let line = there.units().into_iter().find(|line| line.cells().iter().any(holds_digit))?;
        let here = |other| Samurai::translate(other, place, samurai.place());
        let seen: Cells<W> = line.cells().into_iter().filter_map(here).collect();
        Some(Deduction {
            technique: Technique::SharedBox,
            unit: geometry.region_of(cell),
            reason: format!(
                "The {} grid shares {}, and has {} elsewhere in its {line}",
                SAMURAI_GRIDS[place],
                geometry.name(geometry.region_of(cell)),
                a(geometry.symbol(digit))
            ),
            basis: Candidates::EMPTY,
            links: Vec::new(),
            eliminations: Candidates::of(digit, seen & notes.cells(digit)),
        })
    })
}
