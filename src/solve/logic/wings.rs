//! Wings: a cell with two candidates, x and z, beside an almost locked set.
//!
//! The set is some cells of a unit with one digit more than they can hold. If the lone cell is x
//! and sees every x of the set, the set holds all its other digits. So z is in one or the other.
//! If it sees every z of the set too, the set holds the rest of its digits either way.

use super::candidates::Candidates;
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::{Cells, Digits, Width};
use super::words::{and, or};
use crate::puzzle::{Cell, Digit};
use crate::solve::Technique;

/// The wings of `size` cells in all. Of three cells, they are XY-wings and XYZ-wings.
pub fn all<W: Width>(notes: &Notes<W>, size: usize) -> impl Iterator<Item = Deduction<W>> {
    let pairs = notes.cells_with(2);
    let few = notes.empty_cells().filter(|cell| notes.digits(cell).len() <= size);
    let sets = notes
        .geometry
        .units()
        .flat_map(move |unit| (few & notes.geometry.cells_in(unit)).subsets(size - 1));
    sets.filter(move |&set| notes.digits_of(set).len() == size).flat_map(move |set| {
        let digits = notes.digits_of(set);
        digits.iter().flat_map(move |x| {
            let holders = notes.cells(x);
            let lone = (pairs - set) & holders & notes.geometry.common_peers(set & holders);
            lone.iter().filter_map(move |lone| {
                let z = ((notes.digits(lone) - Digits::of(x)) & digits).only()?;
                wing(notes, set, lone, [x, z]).or_else(|| doubly_linked(notes, set, lone, z))
            })
        })
    })
}

fn wing<W: Width>(
    notes: &Notes<W>,
    set: Cells<W>,
    lone: Cell,
    [x, z]: [Digit; 2],
) -> Option<Deduction<W>> {
    let cells = set | Cells::of(lone);
    let ends = cells & notes.cells(z);
    let targets = notes.geometry.common_peers(ends) & notes.cells(z);
    if targets.is_empty() {
        return None;
    }
    let pivot = (set & notes.cells(x)).first()?;
    let technique = match cells.len() {
        3 if cells.iter().all(|cell| notes.digits(cell).len() == 2) => Technique::XyWing,
        3 => Technique::XyzWing,
        size => larger_wing(size),
    };
    let (rest, eliminations) = (notes.digits_of(set) - Digits::of(x), Candidates::of(z, targets));
    let [x, z] = [x, z].map(|digit| notes.geometry.symbol(digit));
    let reason = if cells.len() == 3 {
        let choices = or(notes.geometry.symbols(notes.digits(pivot)));
        format!("{pivot} is {choices}, which puts {z} in {}", or(ends.iter()))
    } else {
        format!(
            "If {lone} is not {z} it is {x}, and then {} must hold {} between them. Either way \
             {z} is in {}",
            and(set.iter()),
            and(notes.geometry.symbols(rest)),
            or(ends.iter())
        )
    };
    Some(Deduction {
        technique,
        unit: notes.geometry.region_of(pivot),
        reason,
        basis: Candidates::in_cells(cells),
        links: Vec::new(),
        eliminations,
    })
}

fn doubly_linked<W: Width>(
    notes: &Notes<W>,
    set: Cells<W>,
    lone: Cell,
    z: Digit,
) -> Option<Deduction<W>> {
    let (geometry, cells) = (notes.geometry, set | Cells::of(lone));
    if cells.len() == 3 || !(set & notes.cells(z)).is_within(geometry.peers(lone)) {
        return None;
    }
    let rest = notes.digits_of(set) - notes.digits(lone);
    let outside = |digit| Candidates::of(digit, geometry.common_peers(set & notes.cells(digit)));
    let eliminations = rest.iter().map(outside).collect::<Candidates<W>>() & notes.open();
    (!eliminations.is_empty()).then(|| Deduction {
        technique: larger_wing(cells.len()),
        unit: geometry.region_of(lone),
        reason: format!(
            "{lone} is {}, and takes that digit from {}. Either way those must hold {}",
            or(geometry.symbols(notes.digits(lone))),
            and(set.iter()),
            and(geometry.symbols(rest))
        ),
        basis: Candidates::in_cells(cells),
        links: Vec::new(),
        eliminations,
    })
}

fn larger_wing(cells: usize) -> Technique {
    if cells == 4 { Technique::WxyzWing } else { Technique::AlmostLockedSet }
}
