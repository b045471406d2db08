//! Patterns that rest on the puzzle having only one solution.
//!
//! None holds in a grid of a samurai, where the other grids may be what rules out a second.

use super::candidates::Candidates;
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::{Cells, Digits, Width};
use super::words::{and, or};
use crate::puzzle::{Cell, Rule};
use crate::solve::Technique;

/// The most cells that join the roof in a subset: all that could in a classic unit.
const LARGEST_SUBSET: usize = 6;

/// Cells, two to each of their units and cages, that all allow the same two digits. If they held no
/// others the two could be swapped, so one corner of the roof holds another digit. With four
/// corners it is a rectangle.
struct Loop<W> {
    corners: Cells<W>,
    pair: Digits,
    /// The corners that have further candidates.
    roof: Cells<W>,
    /// Those candidates.
    extras: Digits,
}

/// What follows from a loop.
struct Consequence<W: Width> {
    words: String,
    /// What it rests on beside the corners.
    basis: Candidates<W>,
    eliminations: Candidates<W>,
}

/// A unique rectangle or loop with this many corners.
pub fn unique_loop<W: Width>(notes: &Notes<W>, length: usize) -> Option<Deduction<W>> {
    if notes.geometry.layout.has(Rule::Samurai) {
        return None;
    }
    let mut loops = Vec::new();
    for corner in notes.cells_with(2).iter() {
        extend(notes, &mut vec![corner], length, &mut loops);
    }
    let kinds = [one_corner, one_extra, locked_roof, subset_with_roof];
    kinds.into_iter().find_map(|kind| {
        loops.iter().find_map(|found| {
            let Loop { corners, pair, .. } = *found;
            let Consequence { words, basis, eliminations } = kind(notes, found)?;
            Some(Deduction {
                technique: match length {
                    4 => Technique::UniqueRectangle,
                    _ => Technique::UniqueLoop,
                },
                unit: notes.geometry.region_of(corners.first()?),
                reason: format!(
                    "If {} held only {}, the puzzle would have two solutions{words}",
                    and(corners.iter()),
                    and(notes.geometry.symbols(pair))
                ),
                basis: Candidates::in_cells(corners) | basis,
                links: Vec::new(),
                eliminations,
            })
        })
    })
}

/// Collects the loops that go on from `path`, along rows and columns in turn. Its first cell has
/// just the two digits.
fn extend<W: Width>(
    notes: &Notes<W>,
    path: &mut Vec<Cell>,
    length: usize,
    loops: &mut Vec<Loop<W>>,
) {
    let (geometry, pair) = (notes.geometry, notes.digits(path[0]));
    let corners: Cells<W> = path.iter().copied().collect();
    let roof = corners.filter(|cell| notes.digits(cell) != pair);
    let extras = notes.digits_of(roof) - pair;
    // Nothing follows from a roof of many cells with many further digits.
    if roof.len() > 2 && extras.len() > 1 {
        return;
    }
    if path.len() == length {
        loops.extend(can_swap(notes, path).then_some(Loop { corners, pair, roof, extras }));
        return;
    }
    let line = geometry.units_of(path[path.len() - 1])[(path.len() - 1) % 2];
    let next = pair.iter().fold(geometry.cells_in(line), |cells, digit| cells & notes.cells(digit));
    for cell in (next - corners).iter() {
        path.push(cell);
        extend(notes, path, length, loops);
        path.pop();
    }
}

/// Whether each unit or cage that has a corner has two, which would hold different digits.
fn can_swap<W: Width>(notes: &Notes<W>, path: &[Cell]) -> bool {
    let alternate: [Cells<W>; 2] =
        [0, 1].map(|first| path[first..].iter().step_by(2).copied().collect());
    let mut groups = path.iter().flat_map(|&corner| notes.geometry.groups_of(corner));
    groups.all(|group| {
        alternate.iter().all(|&half| (half & notes.geometry.cells_in(group)).len() == 1)
    })
}

/// Type 1: only one corner can be anything else.
fn one_corner<W: Width>(_: &Notes<W>, found: &Loop<W>) -> Option<Consequence<W>> {
    found.roof.only().map(|cell| Consequence {
        words: format!(". Only {cell} can be anything else"),
        basis: Candidates::EMPTY,
        eliminations: Candidates::all(found.pair, found.roof),
    })
}

/// Type 2: the roof has only one further digit.
fn one_extra<W: Width>(
    notes: &Notes<W>,
    &Loop { roof, extras, .. }: &Loop<W>,
) -> Option<Consequence<W>> {
    let digit = extras.only()?;
    let targets = notes.geometry.common_peers(roof) & notes.cells(digit);
    (!targets.is_empty()).then(|| Consequence {
        words: format!(". That puts {} in {}", notes.geometry.symbol(digit), or(roof.iter())),
        basis: Candidates::EMPTY,
        eliminations: Candidates::of(digit, targets),
    })
}

/// Type 4: one digit of the pair must be in the roof, so the other cannot.
fn locked_roof<W: Width>(
    notes: &Notes<W>,
    &Loop { roof, pair, .. }: &Loop<W>,
) -> Option<Consequence<W>> {
    notes.geometry.common_units(roof).filter(|_| roof.len() == 2).find_map(|unit| {
        let digit = pair.iter().find(|&digit| notes.places(unit, digit) == roof)?;
        Some(Consequence {
            words: format!(
                ". In {}, {} must go in {}",
                notes.geometry.name(unit),
                notes.geometry.symbol(digit),
                or(roof.iter())
            ),
            basis: Candidates::of(digit, notes.geometry.cells_in(unit)),
            eliminations: Candidates::all(pair - Digits::of(digit), roof),
        })
    })
}

/// Type 3: the roof's further digits act as one cell of a naked subset.
fn subset_with_roof<W: Width>(notes: &Notes<W>, found: &Loop<W>) -> Option<Consequence<W>> {
    let Loop { roof, extras, .. } = *found;
    notes.geometry.common_units(roof).find_map(|unit| {
        let others = (notes.empty_cells() & notes.geometry.cells_in(unit)) - roof;
        (1..others.len().min(LARGEST_SUBSET + 1)).flat_map(|size| others.subsets(size)).find_map(
            |cells| {
                let digits = notes.digits_of(cells) | extras;
                let eliminations = Candidates::all(digits, others - cells) & notes.open();
                (digits.len() == cells.len() + 1 && !eliminations.is_empty()).then(|| Consequence {
                    words: format!(
                        ". That puts {} in {}, which with {} uses up {} in {}",
                        or(notes.geometry.symbols(extras)),
                        or(roof.iter()),
                        and(cells.iter()),
                        and(notes.geometry.symbols(digits)),
                        notes.geometry.name(unit)
                    ),
                    basis: Candidates::in_cells(cells),
                    eliminations,
                })
            },
        )
    })
}

/// The bivalue universal grave: with two candidates in every cell and two places for every digit
/// of a unit, solutions come in pairs. So a digit that alone prevents this is true somewhere.
/// The second of a pair need not keep the sums of cages.
pub fn grave<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let cells = notes.empty_cells() - notes.cells_with(2);
    let is_tied =
        [Rule::Killer, Rule::Samurai].into_iter().any(|rule| notes.geometry.layout.has(rule));
    if is_tied || cells != notes.cells_with(3) {
        return None;
    }
    notes.geometry.digits.iter().filter(|&digit| cells.is_within(notes.cells(digit))).find_map(
        |digit| {
            let rest = notes.open() - Candidates::of(digit, cells);
            let is_paired = |unit| {
                notes
                    .geometry
                    .digits
                    .iter()
                    .all(|d| matches!((rest[d] & notes.geometry.cells_in(unit)).len(), 0 | 2))
            };
            let excluded = match cells.only() {
                Some(_) => Candidates::in_cells(cells) & rest,
                None => notes.geometry.excluded_by(digit, cells) & rest,
            };
            let eliminations = Some(excluded).filter(|gone| !gone.is_empty())?;
            let unit = notes.geometry.region_of(cells.first()?);
            let digit = notes.geometry.symbol(digit);
            notes.geometry.units().all(is_paired).then(|| Deduction {
            technique: Technique::Bug,
            unit,
            reason: format!(
                "Without the {digit} in {}, every cell would have two candidates and every digit \
                 two places in a unit, which never leaves just one solution. That puts {digit} in \
                 {}",
                and(cells.iter()),
                or(cells.iter())
            ),
            basis: Candidates::in_cells(notes.geometry.cells),
            links: Vec::new(),
            eliminations,
        })
        },
    )
}
