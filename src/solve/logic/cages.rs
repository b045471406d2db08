//! The techniques of killer puzzles, each for a cage's own sum or one from the rule of 45.

use arrayvec::ArrayVec;
use itertools::{Itertools, chain};

use super::bits::Width;
use super::candidates::Candidates;
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::{Cells, Digits};
use super::sum::{Equation, Sum};
use super::words::or;
use crate::puzzle::{Size, Unit};
use crate::solve::masks::{balance, place_singles};
use crate::solve::sums::combinations;
use crate::solve::{Step, Technique};

/// The most empty cells that a player adds up by the rule of 45.
const MOST_TERMS: usize = 5;

/// More combinations than this are not spelt out.
const MOST_LISTED: usize = 5;

/// The candidates of each of some cells, in their order.
type Members = ArrayVec<u16, { Size::LARGEST.side() }>;

/// A set of digits that makes a sum, and the candidates that take part.
struct Way {
    digits: Digits,
    members: Members,
}

/// The last empty cell of a sum, and where to look for it.
pub fn last_cell<W: Width>(notes: &Notes<W>) -> Option<(Step, Unit)> {
    let empty = notes.empty_cells();
    notes.geometry.sums.iter().find_map(|sum| {
        let cell = (sum.equation.cells() & empty).only()?;
        let digit = notes.grid().size().digit(sum.rest(notes).total.try_into().ok()?)?;
        let others = (sum.equation.cells() - empty).iter().collect();
        let because =
            match sum.equation.cells().only().filter(|_| sum.technique == Technique::CageSum) {
                Some(_) => format!(
                    "{cell} is a cage of its own, so it is {}.",
                    notes.geometry.symbol(digit)
                ),
                None => sum.statement(notes) + ".",
            };
        let step = Step::new(sum.technique, because, others);
        Some((Step { cell: Some(cell), digit: Some(digit), ..step }, sum.unit))
    })
}

/// Candidates that are in no combination of different digits. The sum with fewest goes first.
pub fn combination<W: Width>(notes: &Notes<W>, technique: Technique) -> Option<Deduction<W>> {
    let found = with_ways(notes, technique)
        .map(|(sum, cells, ways)| (sum, unused(notes, cells, &ways), ways))
        .filter(|(_, gone, _)| !gone.is_empty());
    let (sum, gone, ways) = found.min_by_key(|(.., ways)| ways.len())?;
    Some(deduction(notes, sum, &format!("The candidates allow only {}", spelt(notes, &ways)), gone))
}

/// A digit that every combination has is in no cell that sees all its places.
pub fn needed_digit<W: Width>(notes: &Notes<W>, technique: Technique) -> Option<Deduction<W>> {
    with_ways(notes, technique).find_map(|(sum, cells, ways)| {
        let needed = ways.iter().map(|way| way.digits).reduce(|all, digits| all & digits)?;
        needed.iter().find_map(|digit| {
            let places = cells & notes.cells(digit);
            let targets = notes.geometry.common_peers(places) & notes.cells(digit);
            (!targets.is_empty()).then(|| {
                let words = format!(
                    "The candidates allow only {}, which puts {} in {}",
                    spelt(notes, &ways),
                    notes.geometry.symbol(digit),
                    or(places.iter())
                );
                deduction(notes, sum, &words, Candidates::of(digit, targets))
            })
        })
    })
}

/// A digit whose places in a unit all lie in a sum is in its combination.
pub fn locked_digit<W: Width>(notes: &Notes<W>, technique: Technique) -> Option<Deduction<W>> {
    let geometry = notes.geometry;
    with_ways(notes, technique).find_map(|(sum, cells, mut ways)| {
        let units = cells.iter().flat_map(|cell| geometry.units_of(cell)).copied().unique();
        let (unit, digit, places) = units
            .cartesian_product(notes.digits_of(cells).iter())
            .map(|(unit, digit)| (unit, digit, notes.places(unit, digit)))
            .filter(|&(.., places)| !places.is_empty() && places.is_within(cells))
            .find(|&(_, digit, _)| {
                !unused(notes, cells, ways.iter().filter(|way| way.digits.contains(digit)))
                    .is_empty()
            })?;
        ways.retain(|way| way.digits.contains(digit));
        let words = format!(
            "In {}, {} can only go in {}, which allows only {}",
            geometry.name(unit),
            geometry.symbol(digit),
            or(places.iter()),
            spelt(notes, &ways)
        );
        let mut found = deduction(notes, sum, &words, unused(notes, cells, &ways));
        found.basis = found.basis | Candidates::of(digit, geometry.cells_in(unit));
        Some(found)
    })
}

/// Candidates with which no digits at all, the same or different, meet an equation. The shortest
/// goes first.
pub fn out_of_reach<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let found = rests(notes, Technique::InniesAndOuties).filter_map(|(sum, rest)| {
        let Equation { added, taken, total } = rest;
        let cells = || chain(added.iter(), taken.iter());
        let mut members: Members = cells().map(|cell| notes.digits(cell).bits()).collect();
        balance(&mut members, added.len(), total, notes.geometry.digits.len());
        let kept = cells()
            .zip(members)
            .map(|(cell, bits)| Candidates::all(Digits::from_bits(bits), Cells::of(cell)));
        let gone = (Candidates::in_cells(rest.cells()) & notes.open()) - kept.collect();
        (!gone.is_empty()).then_some((sum, rest, gone))
    });
    let (sum, _, gone) = found.min_by_key(|(_, rest, _)| rest.cells().len())?;
    Some(deduction(notes, sum, "Not every candidate can take part in that", gone))
}

/// The sums of one kind that have some empty cells but not too many, and what they say of those.
fn rests<'a, W: Width>(
    notes: &Notes<'a, W>,
    technique: Technique,
) -> impl Iterator<Item = (&'a Sum<W>, Equation<W>)> {
    let most = if technique == Technique::CageSum { usize::MAX } else { MOST_TERMS };
    let empty = notes.empty_cells();
    let sums = notes.geometry.sums.iter().filter(move |sum| {
        sum.technique == technique && (1..=most).contains(&(sum.equation.cells() & empty).len())
    });
    sums.map(|sum| (sum, sum.rest(notes)))
}

/// Those whose empty cells must all differ, with these cells and the ways to fill them.
fn with_ways<'a, W: Width>(
    notes: &Notes<'a, W>,
    technique: Technique,
) -> impl Iterator<Item = (&'a Sum<W>, Cells<W>, Vec<Way>)> {
    rests(notes, technique).filter_map(|(sum, Equation { added: cells, taken, total })| {
        let sees_the_rest = |cell| (cells - Cells::of(cell)).is_within(notes.geometry.peers(cell));
        if !taken.is_empty() || !cells.iter().all(sees_the_rest) {
            return None;
        }
        let offered = notes.digits_of(cells).bits();
        let sets = combinations(notes.grid().size(), cells.len(), total.try_into().ok()?).iter();
        let ways = sets.filter(|&set| set & !offered == 0).filter_map(|&set| {
            let mut members: Members =
                cells.iter().map(|cell| notes.digits(cell).bits() & set).collect();
            place_singles(&mut members, set)
                .then(|| Way { digits: Digits::from_bits(set), members })
        });
        Some((sum, cells, ways.collect()))
    })
}

/// The candidates of the cells that take part in none of the ways.
fn unused<'a, W: Width>(
    notes: &Notes<W>,
    cells: Cells<W>,
    ways: impl IntoIterator<Item = &'a Way>,
) -> Candidates<W> {
    let mut used = [0; Size::LARGEST.side()];
    for way in ways {
        used.iter_mut().zip(&way.members).for_each(|(used, digits)| *used |= digits);
    }
    let gone = cells.iter().zip(used).map(|(cell, used)| {
        Candidates::all(notes.digits(cell) - Digits::from_bits(used), Cells::of(cell))
    });
    gone.collect()
}

/// `1+5 or 2+4`.
fn spelt<W: Width>(notes: &Notes<W>, ways: &[Way]) -> String {
    if ways.len() > MOST_LISTED {
        return format!("{} combinations", ways.len());
    }
    or(ways.iter().rev().map(|way| notes.geometry.symbols(way.digits).join("+")))
}

fn deduction<W: Width>(
    notes: &Notes<W>,
    sum: &Sum<W>,
    words: &str,
    eliminations: Candidates<W>,
) -> Deduction<W> {
    Deduction {
        technique: sum.technique,
        unit: sum.unit,
        reason: format!("{}. {words}", sum.statement(notes)),
        basis: Candidates::in_cells(sum.equation.cells()),
        links: Vec::new(),
        eliminations,
    }
}
