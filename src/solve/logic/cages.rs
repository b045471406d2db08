//! The techniques of killer puzzles, each for a cage's own sum or one from the rule of 45.

use itertools::{Itertools, chain};

use super::candidates::Candidates;
use super::combinations::{Combinations, Members, Way};
use super::deduction::Deduction;
use super::notes::Notes;
use super::set::{Cells, Digits, Width};
use super::sum::{Equation, Sum};
use super::words::{and, or};
use crate::puzzle::{Cell, Unit};
use crate::solve::masks::balance;
use crate::solve::{Step, Technique};

/// The most empty cells that a player adds up by the rule of 45.
const MOST_TERMS: usize = 5;

/// The most candidates that one step rules out with a sentence each.
const MOST_EXPLAINED: usize = 3;

/// The last empty cell of each sum that has just one, and where to look for it.
pub fn last_cells<W: Width>(notes: &Notes<W>) -> impl Iterator<Item = (Step, Unit)> {
    let (empty, grid) = (notes.empty_cells(), notes.grid());
    notes.geometry.sums.iter().filter_map(move |sum| {
        let cell = (sum.equation.cells() & empty).only()?;
        let digit = grid.size().digit(sum.rest(grid).total.try_into().ok()?)?;
        let others = (sum.equation.cells() - empty).iter().collect();
        let because =
            match sum.equation.cells().only().filter(|_| sum.technique == Technique::CageSum) {
                Some(_) => format!(
                    "{cell} is a cage of its own, so it is {}.",
                    notes.geometry.symbol(digit)
                ),
                None => sum.statement(grid) + ".",
            };
        let step = Step::new(sum.technique, because, others);
        Some((Step { cell: Some(cell), digit: Some(digit), ..step }, sum.unit))
    })
}

/// Candidates that are in no combination of different digits. The sum with fewest goes first.
pub fn combination<W: Width>(notes: &Notes<W>, technique: Technique) -> Option<Deduction<W>> {
    let found = all_different(notes, technique).filter(|each| !each.unused(notes).is_empty());
    unused(notes, &found.min_by_key(|each| each.ways.len())?)
}

/// A digit that every combination has is in no cell that sees all its places.
pub fn needed_digit<W: Width>(notes: &Notes<W>, technique: Technique) -> Option<Deduction<W>> {
    all_different(notes, technique).find_map(|each| needed(notes, &each))
}

/// A digit whose places in a unit all lie in a sum is in its combination.
pub fn locked_digit<W: Width>(notes: &Notes<W>, technique: Technique) -> Option<Deduction<W>> {
    let geometry = notes.geometry;
    all_different(notes, technique).find_map(|all| {
        let units = all.cells.iter().flat_map(|cell| geometry.units_of(cell)).copied().unique();
        let optional = notes.digits_of(all.cells) - all.needed();
        units.cartesian_product(optional.iter()).find_map(|(unit, digit)| {
            let places = notes.places(unit, digit);
            if places.is_empty() || !places.is_within(all.cells) {
                return None;
            }
            let (name, symbol) = (geometry.name(unit), geometry.symbol(digit));
            let mut left = all.clone();
            let reason = format!("In {name}, {symbol} can only go in {}", or(places.iter()));
            left.exclude(reason, |digits| !digits.contains(digit));
            consequence(notes, &left, Candidates::of(digit, geometry.cells_in(unit)))
        })
    })
}

/// A combination is excluded if it would leave nothing for a cell or another sum that sees it.
pub fn clash<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let kinds = [Technique::CageSum, Technique::InniesAndOuties].into_iter();
    let all = kinds.flat_map(|technique| all_different(notes, technique)).collect_vec();
    all.iter().filter(|own| own.ways.len() > 1).find_map(|own| {
        let (mut left, mut basis) = (own.clone(), Candidates::EMPTY);
        own.ways.iter().find_map(|way| {
            let (reason, cells) = starved(notes, own, way, &all)?;
            left.exclude(reason, |digits| digits == way.digits);
            basis = basis | Candidates::in_cells(cells);
            consequence(notes, &left, basis)
        })
    })
}

/// A cell or another sum that one way leaves without a digit, in words, and its cells.
fn starved<W: Width>(
    notes: &Notes<W>,
    own: &Combinations<W>,
    way: &Way,
    sums: &[Combinations<W>],
) -> Option<(String, Cells<W>)> {
    let geometry = notes.geometry;
    let seeing =
        |digit| Candidates::of(digit, geometry.common_peers(own.cells & notes.cells(digit)));
    let taken = way.digits.iter().map(seeing).collect::<Candidates<W>>() & notes.open();
    let left = notes.open() - taken;
    if let Some(cell) = (notes.empty_cells() - left.cells()).first() {
        let digits = or(geometry.symbols(notes.digits(cell)));
        return Some((format!("{cell} needs {digits} for itself"), Cells::of(cell)));
    }
    let mut after = notes.clone();
    after.eliminate(taken);
    let mut touched = sums.iter().filter(|other| !(other.cells & taken.cells()).is_empty());
    let other = touched.find(|other| {
        Combinations::of(&after, other.sum).is_some_and(|found| found.ways.is_empty())
    })?;
    let lost = way.digits.filter(|digit| !(taken[digit] & other.cells).is_empty());
    let (name, lost) = (other.sum.name(notes.grid()), or(geometry.symbols(lost)));
    let reason = format!("There is no making {name} without {lost}");
    Some((reason, other.sum.equation.cells()))
}

/// Candidates of one cell with which no digits at all, the same or different, meet an equation. The
/// shortest goes first.
pub fn out_of_reach<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let found = open_sums(notes, Technique::InniesAndOuties).filter_map(|sum| {
        let rest = sum.rest(notes.grid());
        let gone = unbalanced(notes, rest);
        Some((sum, rest, gone.cells().first()?, gone))
    });
    let (sum, rest, cell, gone) = found.min_by_key(|(_, rest, ..)| rest.cells().len())?;
    let allowed = notes.digits(cell).filter(|digit| !gone[digit].contains(cell));
    let reason = format!(
        "{}. {}, which leaves only {} for {cell}",
        sum.statement(notes.grid()),
        reach_without(notes, rest, cell),
        or(notes.geometry.symbols(allowed))
    );
    Some(deduction(sum, reason, Candidates::all(notes.digits(cell) - allowed, Cells::of(cell))))
}

/// The candidates with which no digits at all meet an equation among empty cells.
pub fn unbalanced<W: Width>(notes: &Notes<W>, equation: Equation<W>) -> Candidates<W> {
    let Equation { added, taken, total } = equation;
    let cells = || chain(added.iter(), taken.iter());
    let mut members: Members = cells().map(|cell| notes.digits(cell).bits()).collect();
    if !balance(&mut members, added.len(), total, notes.geometry.digits.len()) {
        members.fill(0);
    }
    let gone = |(cell, bits)| {
        Candidates::all(notes.digits(cell) - Digits::from_bits(bits), Cells::of(cell))
    };
    cells().zip(members).map(gone).collect()
}

/// What the other terms of an equation can come to: `r1c1 + r1c2 can only be 3 to 7 or 9`.
fn reach_without<W: Width>(notes: &Notes<W>, equation: Equation<W>, cell: Cell) -> String {
    let [added, taken] = [equation.added, equation.taken].map(|cells| cells - Cells::of(cell));
    let [added, taken] = if added.is_empty() { [taken, added] } else { [added, taken] };
    let mut totals = vec![0];
    for term in (added | taken).iter() {
        let sign = if added.contains(term) { 1 } else { -1 };
        let values = notes.digits(term).iter().map(|digit| sign * isize::from(digit.get()));
        let sums = totals.iter().cartesian_product(values).map(|(total, value)| total + value);
        totals = sums.sorted().dedup().collect();
    }
    let runs = totals.chunk_by(|low, high| high - low == 1).flat_map(|run| match run {
        [low, _, .., high] => vec![format!("{low} to {high}")],
        _ => run.iter().map(isize::to_string).collect(),
    });
    format!("{} can only be {}", Equation { added, taken, ..equation }.terms(), or(runs))
}

/// The sums of one kind that have some empty cells but not too many.
pub fn open_sums<'a, W: Width>(
    notes: &Notes<'a, W>,
    technique: Technique,
) -> impl Iterator<Item = &'a Sum<W>> {
    let most = if technique == Technique::CageSum { usize::MAX } else { MOST_TERMS };
    let empty = notes.empty_cells();
    notes.geometry.sums.iter().filter(move |sum| {
        sum.technique == technique && (1..=most).contains(&(sum.equation.cells() & empty).len())
    })
}

/// Those whose empty cells must all differ.
fn all_different<'a, W: Width>(
    notes: &Notes<'a, W>,
    technique: Technique,
) -> impl Iterator<Item = Combinations<'a, W>> {
    open_sums(notes, technique).filter_map(|sum| Combinations::of(notes, sum))
}

/// What follows once some ways have been excluded on this basis.
fn consequence<W: Width>(
    notes: &Notes<W>,
    left: &Combinations<W>,
    basis: Candidates<W>,
) -> Option<Deduction<W>> {
    let found = unused(notes, left).or_else(|| needed(notes, left))?;
    Some(Deduction { basis: found.basis | basis, ..found })
}

fn unused<W: Width>(notes: &Notes<W>, left: &Combinations<W>) -> Option<Deduction<W>> {
    let unused = Some(left.unused(notes)).filter(|unused| !unused.is_empty())?;
    let (misplaced, absent): (Vec<_>, Vec<_>) =
        unused.iter().partition(|each| left.has(each.digit));
    let misplaced = &misplaced[..misplaced.len().min(MOST_EXPLAINED)];
    let reasons = misplaced.iter().map(|&each| left.why_not(notes, each));
    let reason = chain([left.account(notes)], reasons).join(". ");
    Some(deduction(left.sum, reason, chain(&absent, misplaced).map(|&each| each.into()).collect()))
}

fn needed<W: Width>(notes: &Notes<W>, left: &Combinations<W>) -> Option<Deduction<W>> {
    let geometry = notes.geometry;
    let targets =
        |digit| geometry.common_peers(left.cells & notes.cells(digit)) & notes.cells(digit);
    let digits = left.needed().filter(|digit| !targets(digit).is_empty());
    let places = digits.union_of(|digit| left.cells & notes.cells(digit));
    (!digits.is_empty()).then(|| {
        let (symbols, places) = (and(geometry.symbols(digits)), or(places.iter()));
        let reason = format!("{}, which puts {symbols} in {places}", left.account(notes));
        let gone = digits.iter().map(|digit| Candidates::of(digit, targets(digit)));
        deduction(left.sum, reason, gone.collect())
    })
}

fn deduction<W: Width>(sum: &Sum<W>, reason: String, eliminations: Candidates<W>) -> Deduction<W> {
    Deduction {
        technique: sum.technique,
        unit: sum.unit,
        reason,
        basis: Candidates::in_cells(sum.equation.cells()),
        links: Vec::new(),
        eliminations,
    }
}
