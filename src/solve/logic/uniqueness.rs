//! Patterns that rest on the puzzle having only one solution.

use super::candidates::Candidates;
use super::deduction::{Deduction, and, or};
use super::notes::Notes;
use super::set::{Cells, Digits};
use crate::puzzle::{Cell, Digit, Unit, UnitKind};
use crate::solve::Technique;

/// Four cells in two rows, two columns and two boxes that all allow the same two digits. If they
/// held no others the two could be swapped, so one corner of the roof holds another digit.
struct Rectangle {
    corners: Cells,
    pair: Digits,
    /// The corners that have further candidates.
    roof: Cells,
    /// Those candidates.
    extras: Digits,
}

/// What follows from a rectangle.
struct Consequence {
    words: String,
    /// What it rests on beside the corners.
    basis: Candidates,
    eliminations: Candidates,
}

pub fn rectangle(notes: &Notes) -> Option<Deduction> {
    let rectangles: Vec<Rectangle> = rectangles(notes).collect();
    let kinds = [one_corner, one_extra, locked_roof, subset_with_roof];
    kinds.into_iter().find_map(|kind| {
        rectangles.iter().find_map(|rectangle| {
            let Rectangle { corners, pair, .. } = *rectangle;
            let Consequence { words, basis, eliminations } = kind(notes, rectangle)?;
            Some(Deduction {
                technique: Technique::UniqueRectangle,
                unit: Unit::holding(corners.first()?, UnitKind::Box),
                reason: format!(
                    "If {} held only {}, the puzzle would have two solutions{words}",
                    and(corners.iter()),
                    and(pair.iter())
                ),
                basis: Candidates::all(Digits::ALL, corners) | basis,
                links: Vec::new(),
                eliminations,
            })
        })
    })
}

fn rectangles(notes: &Notes) -> impl Iterator<Item = Rectangle> {
    let pairs = notes.cells_with(2);
    pairs.iter().flat_map(move |corner| {
        let pair = notes.digits(corner);
        let allowing = pair.iter().fold(Cells::ALL, |cells, digit| cells & notes.cells(digit));
        allowing.iter().filter_map(move |opposite| {
            let same_band = (corner.row() - 1) / 3 == (opposite.row() - 1) / 3;
            let same_stack = (corner.column() - 1) / 3 == (opposite.column() - 1) / 3;
            let beside = Cell::new(corner.row(), opposite.column())?;
            let below = Cell::new(opposite.row(), corner.column())?;
            let corners: Cells = [corner, beside, below, opposite].into_iter().collect();
            let roof = corners - pairs;
            (same_band != same_stack && corners.len() == 4 && corners.is_within(allowing))
                .then(|| Rectangle { corners, pair, roof, extras: notes.digits_of(roof) - pair })
        })
    })
}

/// Type 1: only one corner can be anything else.
fn one_corner(_: &Notes, rectangle: &Rectangle) -> Option<Consequence> {
    rectangle.roof.only().map(|cell| Consequence {
        words: format!(". Only {cell} can be anything else"),
        basis: Candidates::EMPTY,
        eliminations: Candidates::all(rectangle.pair, rectangle.roof),
    })
}

/// Type 2: the roof has only one further digit.
fn one_extra(notes: &Notes, &Rectangle { roof, extras, .. }: &Rectangle) -> Option<Consequence> {
    let digit = extras.only()?;
    let targets = roof.common_peers() & notes.cells(digit);
    (!targets.is_empty()).then(|| Consequence {
        words: format!(". That puts {digit} in {}", or(roof.iter())),
        basis: Candidates::EMPTY,
        eliminations: Candidates::of(digit, targets),
    })
}

/// Type 4: one digit of the pair must be in the roof, so the other cannot.
fn locked_roof(notes: &Notes, &Rectangle { roof, pair, .. }: &Rectangle) -> Option<Consequence> {
    roof.common_units().filter(|_| roof.len() == 2).find_map(|unit| {
        let digit = pair.iter().find(|&digit| notes.places(unit, digit) == roof)?;
        Some(Consequence {
            words: format!(". In {unit}, {digit} must go in {}", or(roof.iter())),
            basis: Candidates::of(digit, Cells::in_unit(unit)),
            eliminations: Candidates::all(pair - Digits::of(digit), roof),
        })
    })
}

/// Type 3: the roof's further digits act as one cell of a naked subset.
fn subset_with_roof(notes: &Notes, rectangle: &Rectangle) -> Option<Consequence> {
    let Rectangle { roof, extras, .. } = *rectangle;
    roof.common_units().find_map(|unit| {
        let others = (notes.empty_cells() & Cells::in_unit(unit)) - roof;
        (1..others.len()).flat_map(|size| others.subsets(size)).find_map(|cells| {
            let digits = notes.digits_of(cells) | extras;
            let eliminations = Candidates::all(digits, others - cells) & notes.open();
            (digits.len() == cells.len() + 1 && !eliminations.is_empty()).then(|| Consequence {
                words: format!(
                    ". That puts {} in {}, which with {} uses up {} in {unit}",
                    or(extras.iter()),
                    or(roof.iter()),
                    and(cells.iter()),
                    and(digits.iter())
                ),
                basis: Candidates::all(Digits::ALL, cells),
                eliminations,
            })
        })
    })
}

/// The bivalue universal grave: with two candidates in every cell and two places for every digit
/// of a unit, solutions come in pairs. So a digit that alone prevents this is true somewhere.
pub fn grave(notes: &Notes) -> Option<Deduction> {
    let cells = notes.empty_cells() - notes.cells_with(2);
    if cells != notes.cells_with(3) {
        return None;
    }
    Digit::all().filter(|&digit| cells.is_within(notes.cells(digit))).find_map(|digit| {
        let rest = notes.open() - Candidates::of(digit, cells);
        let is_paired =
            |unit| Digit::all().all(|d| matches!((rest[d] & Cells::in_unit(unit)).len(), 0 | 2));
        let excluded = match cells.only() {
            Some(_) => Candidates::all(Digits::ALL, cells) & rest,
            None => Candidates::excluded_by(digit, cells) & rest,
        };
        let eliminations = Some(excluded).filter(|gone| !gone.is_empty())?;
        let unit = Unit::holding(cells.first()?, UnitKind::Box);
        Unit::all().all(is_paired).then(|| Deduction {
            technique: Technique::Bug,
            unit,
            reason: format!(
                "Without the {digit} in {}, every cell would have two candidates and every digit \
                 two places in a unit, which never leaves just one solution. That puts {digit} in \
                 {}",
                and(cells.iter()),
                or(cells.iter())
            ),
            basis: Candidates::all(Digits::ALL, Cells::ALL),
            links: Vec::new(),
            eliminations,
        })
    })
}
