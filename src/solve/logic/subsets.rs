//! Patterns within one unit: locked candidates, and naked and hidden pairs, triples and quads.

use super::candidates::Candidates;
use super::deduction::{Deduction, and};
use super::notes::Notes;
use super::set::{Cells, Digits};
use crate::puzzle::Unit;
use crate::solve::Technique::{self, *};

/// A digit's places in one of `units` all lie in another unit.
pub fn locked(notes: &Notes, units: impl Iterator<Item = Unit>) -> impl Iterator<Item = Deduction> {
    let pairs = units.flat_map(|unit| Digits::ALL.iter().map(move |digit| (unit, digit)));
    pairs.filter_map(|(unit, digit)| {
        let places = notes.places(unit, digit);
        let shared = places.common_units().find(|&other| notes.places(other, digit) != places)?;
        Some(Deduction {
            technique: LockedCandidates,
            unit,
            reason: format!("In {unit}, {digit} can only go in {shared}"),
            basis: Candidates::of(digit, Cells::in_unit(unit)),
            links: Vec::new(),
            eliminations: Candidates::of(digit, notes.places(shared, digit) - places),
        })
    })
}

/// `size` cells of a unit have only `size` digits between them.
pub fn naked(notes: &Notes, size: usize) -> Option<Deduction> {
    let empty = notes.empty_cells();
    let few = empty.filter(|cell| notes.digits(cell).len() <= size);
    Unit::all().find_map(|unit| {
        (few & Cells::in_unit(unit)).subsets(size).find_map(|cells| {
            let digits = Some(notes.digits_of(cells)).filter(|digits| digits.len() == size)?;
            let eliminations = Candidates::all(digits, Cells::in_unit(unit) - cells) & notes.open();
            (!eliminations.is_empty()).then(|| Deduction {
                technique: by_size(size, [NakedPair, NakedTriple, NakedQuad]),
                unit,
                reason: format!(
                    "In {unit}, {} must hold {} between them",
                    and(cells.iter()),
                    and(digits.iter())
                ),
                basis: Candidates::all(Digits::ALL, cells),
                links: Vec::new(),
                eliminations,
            })
        })
    })
}

/// `size` digits have only `size` places in a unit between them.
pub fn hidden(notes: &Notes, size: usize) -> impl Iterator<Item = Deduction> {
    Unit::all().flat_map(move |unit| {
        let places = move |digit| notes.places(unit, digit);
        let few = Digits::ALL.filter(|digit| (2..=size).contains(&places(digit).len()));
        few.subsets(size).filter_map(move |digits| {
            let cells = Some(digits.union_of(places)).filter(|cells| cells.len() == size)?;
            (notes.digits_of(cells) != digits).then(|| Deduction {
                technique: by_size(size, [HiddenPair, HiddenTriple, HiddenQuad]),
                unit,
                reason: format!(
                    "In {unit}, {} fit only in {}",
                    and(digits.iter()),
                    and(cells.iter())
                ),
                basis: Candidates::all(digits, Cells::in_unit(unit)),
                links: Vec::new(),
                eliminations: Candidates::all(Digits::ALL - digits, cells) & notes.open(),
            })
        })
    })
}

/// The name for a pattern of size two, three or four.
pub fn by_size(size: usize, names: [Technique; 3]) -> Technique {
    names[size - 2]
}
