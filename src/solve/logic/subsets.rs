//! Patterns within one unit: locked candidates, and naked and hidden pairs, triples and quads.

use super::candidates::Candidates;
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::Width;
use super::words::{and, or};
use crate::puzzle::Unit;
use crate::solve::Technique::{self, *};

/// A digit's places in one of `units` all lie in another unit.
pub fn locked<W: Width>(
    notes: &Notes<W>,
    units: impl Iterator<Item = Unit>,
) -> impl Iterator<Item = Deduction<W>> {
    let pairs = units.flat_map(|unit| notes.geometry.digits.iter().map(move |digit| (unit, digit)));
    pairs.filter_map(|(unit, digit)| {
        let places = notes.places(unit, digit);
        let shared = notes
            .geometry
            .common_units(places)
            .find(|&other| notes.places(other, digit) != places)?;
        Some(Deduction {
            technique: LockedCandidates,
            unit,
            reason: format!(
                "In {}, {} can only go in {}",
                notes.geometry.name(unit),
                notes.geometry.symbol(digit),
                notes.geometry.name(shared)
            ),
            basis: Candidates::of(digit, notes.geometry.cells_in(unit)),
            links: Vec::new(),
            eliminations: Candidates::of(digit, notes.places(shared, digit) - places),
        })
    })
}

/// A digit's places in a unit all see some other cell, each through a unit or cage of its own.
pub fn seen_from_afar<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let geometry = notes.geometry;
    // With boxes alone, such places would be locked in another unit.
    if geometry.layout.rules().is_empty() {
        return None;
    }
    geometry.units().find_map(|unit| {
        geometry.digits.iter().find_map(|digit| {
            let places = Some(notes.places(unit, digit)).filter(|places| !places.is_empty())?;
            let targets = geometry.common_peers(places) & notes.cells(digit);
            (!targets.is_empty()).then(|| Deduction {
                technique: LockedCandidates,
                unit,
                reason: format!(
                    "In {}, {} can only go in {}",
                    geometry.name(unit),
                    geometry.symbol(digit),
                    or(places.iter())
                ),
                basis: Candidates::of(digit, geometry.cells_in(unit)),
                links: Vec::new(),
                eliminations: Candidates::of(digit, targets),
            })
        })
    })
}

/// `size` cells of a unit have only `size` digits between them.
pub fn naked<W: Width>(notes: &Notes<W>, size: usize) -> Option<Deduction<W>> {
    let empty = notes.empty_cells();
    let few = empty.filter(|cell| notes.digits(cell).len() <= size);
    notes.geometry.units().find_map(|unit| {
        (few & notes.geometry.cells_in(unit)).subsets(size).find_map(|cells| {
            let digits = Some(notes.digits_of(cells)).filter(|digits| digits.len() == size)?;
            let eliminations =
                Candidates::all(digits, notes.geometry.cells_in(unit) - cells) & notes.open();
            (!eliminations.is_empty()).then(|| Deduction {
                technique: by_size(size, [NakedPair, NakedTriple, NakedQuad]),
                unit,
                reason: format!(
                    "In {}, {} must hold {} between them",
                    notes.geometry.name(unit),
                    and(cells.iter()),
                    and(notes.geometry.symbols(digits))
                ),
                basis: Candidates::in_cells(cells),
                links: Vec::new(),
                eliminations,
            })
        })
    })
}

/// `size` digits have only `size` places in a unit between them.
pub fn hidden<W: Width>(notes: &Notes<W>, size: usize) -> impl Iterator<Item = Deduction<W>> {
    notes.geometry.units().flat_map(move |unit| {
        let places = move |digit| notes.places(unit, digit);
        let few = notes.geometry.digits.filter(|digit| (2..=size).contains(&places(digit).len()));
        few.subsets(size).filter_map(move |digits| {
            let cells = Some(digits.union_of(places)).filter(|cells| cells.len() == size)?;
            (notes.digits_of(cells) != digits).then(|| Deduction {
                technique: by_size(size, [HiddenPair, HiddenTriple, HiddenQuad]),
                unit,
                reason: format!(
                    "In {}, {} fit only in {}",
                    notes.geometry.name(unit),
                    and(notes.geometry.symbols(digits)),
                    and(cells.iter())
                ),
                basis: Candidates::all(digits, notes.geometry.cells_in(unit)),
                links: Vec::new(),
                eliminations: Candidates::all(notes.geometry.digits - digits, cells) & notes.open(),
            })
        })
    })
}

/// The name for a pattern of size two, three or four.
pub fn by_size(size: usize, names: [Technique; 3]) -> Technique {
    names[size - 2]
}
