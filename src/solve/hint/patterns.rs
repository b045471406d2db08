//! Patterns that rule candidates out.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::notes::Notes;
use super::{Elimination, Step, Technique};
use crate::puzzle::{Cell, Digit, Unit, UnitKind};

/// Every pattern that rules something out, easiest technique first.
pub fn all(notes: &Notes) -> impl Iterator<Item = Step> + '_ {
    let finders: [fn(&Notes) -> Vec<Step>; 8] = [
        locked_candidates,
        |notes| naked_sets(notes, 2, Technique::NakedPair),
        |notes| hidden_sets(notes, 2, Technique::HiddenPair),
        |notes| naked_sets(notes, 3, Technique::NakedTriple),
        |notes| hidden_sets(notes, 3, Technique::HiddenTriple),
        |notes| fish(notes, 2, Technique::XWing),
        |notes| fish(notes, 3, Technique::Swordfish),
        xy_wings,
    ];
    finders.into_iter().flat_map(|find| find(notes))
}

/// The step that takes `digits` out of `targets` other than its own cells, if any are there.
fn step(
    notes: &Notes,
    technique: Technique,
    cells: &[Cell],
    (targets, digits): (&[Cell], &[Digit]),
    reason: impl FnOnce() -> String,
) -> Option<Step> {
    let eliminations: Vec<Elimination> = targets
        .iter()
        .flat_map(|&cell| digits.iter().map(move |&digit| Elimination { cell, digit }))
        .filter(|gone| notes.allows(gone.cell, gone.digit))
        .collect();
    if eliminations.is_empty() {
        return None;
    }
    let gone = listed(eliminations.iter().map(|e| e.digit).collect::<BTreeSet<_>>());
    let from = listed(eliminations.iter().map(|e| e.cell).collect::<BTreeSet<_>>());
    let because = format!("{}, so rule out {gone} in {from}.", reason());
    Some(Step { technique, because, cells: cells.to_vec(), eliminations })
}

/// `a, b and c`.
fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let names: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn outside(unit: Unit, cells: &[Cell]) -> Vec<Cell> {
    unit.cells().into_iter().filter(|cell| !cells.contains(cell)).collect()
}

/// Each choice of `size` keys whose options come to just `size` in all, with those options.
fn closed_sets<K: Copy, V: Copy + Ord>(
    keys: impl IntoIterator<Item = K>,
    size: usize,
    options: impl Fn(K) -> Vec<V>,
) -> Vec<(Vec<K>, Vec<V>)> {
    let with_options = keys.into_iter().map(|key| (key, options(key)));
    let few: Vec<_> =
        with_options.filter(|(_, options)| (2..=size).contains(&options.len())).collect();
    let choices = (0_u32..1 << few.len()).filter(|choice| choice.count_ones() as usize == size);
    choices
        .filter_map(|choice| {
            let chosen = (0..few.len()).filter(|index| choice >> index & 1 == 1).map(|i| &few[i]);
            let union: BTreeSet<V> = chosen.clone().flat_map(|(_, all)| all.clone()).collect();
            let keys = chosen.map(|(key, _)| *key).collect();
            (union.len() == size).then(|| (keys, union.into_iter().collect()))
        })
        .collect()
}

fn locked_candidates(notes: &Notes) -> Vec<Step> {
    let mut steps = Vec::new();
    for (unit, digit) in Unit::all().flat_map(|unit| Digit::all().map(move |d| (unit, d))) {
        let places = notes.places(unit, digit);
        let Some(first) = places.first() else { continue };
        for shared in first.units() {
            if shared != unit && places.iter().all(|&cell| shared.contains(cell)) {
                let reason = || format!("In {unit}, {digit} can only go in {shared}");
                let removal = (&outside(shared, &places)[..], &[digit][..]);
                steps.extend(step(notes, Technique::LockedCandidates, &places, removal, reason));
            }
        }
    }
    steps
}

fn naked_sets(notes: &Notes, size: usize, technique: Technique) -> Vec<Step> {
    let mut steps = Vec::new();
    for unit in Unit::all() {
        for (cells, digits) in closed_sets(unit.cells(), size, |cell| notes.digits(cell)) {
            let reason = || {
                format!("In {unit}, {} must hold {} between them", listed(&cells), listed(&digits))
            };
            steps.extend(step(notes, technique, &cells, (&outside(unit, &cells), &digits), reason));
        }
    }
    steps
}

fn hidden_sets(notes: &Notes, size: usize, technique: Technique) -> Vec<Step> {
    let mut steps = Vec::new();
    for unit in Unit::all() {
        for (digits, cells) in closed_sets(Digit::all(), size, |digit| notes.places(unit, digit)) {
            let reason =
                || format!("In {unit}, {} fit only in {}", listed(&digits), listed(&cells));
            let others: Vec<Digit> = Digit::all().filter(|d| !digits.contains(d)).collect();
            steps.extend(step(notes, technique, &cells, (&cells, &others), reason));
        }
    }
    steps
}

fn fish(notes: &Notes, size: usize, technique: Technique) -> Vec<Step> {
    let mut steps = Vec::new();
    for (along, across) in [(UnitKind::Row, UnitKind::Column), (UnitKind::Column, UnitKind::Row)] {
        for digit in Digit::all() {
            let crossed = |line| {
                let places = notes.places(line, digit).into_iter();
                places.map(|cell| Unit::holding(cell, across).number()).collect()
            };
            for (lines, numbers) in closed_sets(Unit::of_kind(along), size, crossed) {
                let covers = Unit::of_kind(across).filter(|line| numbers.contains(&line.number()));
                let cells: Vec<Cell> = lines.iter().flat_map(|&l| notes.places(l, digit)).collect();
                let targets: Vec<Cell> = covers.clone().flat_map(|l| outside(l, &cells)).collect();
                let reason =
                    || format!("In {}, {digit} can only go in {}", listed(&lines), listed(covers));
                steps.extend(step(notes, technique, &cells, (&targets, &[digit]), reason));
            }
        }
    }
    steps
}

fn xy_wings(notes: &Notes) -> Vec<Step> {
    let pairs: Vec<(Cell, [Digit; 2])> =
        Cell::all().filter_map(|cell| Some((cell, notes.digits(cell).try_into().ok()?))).collect();
    let mut steps = Vec::new();
    for &(pivot, [x, y]) in &pairs {
        // The cells that the pivot, by taking this digit, would force to their other one.
        let forced_by = |taken: Digit| {
            let wings =
                pairs.iter().filter(move |(cell, pair)| pivot.sees(*cell) && pair.contains(&taken));
            wings.map(move |&(cell, [a, b])| (cell, if a == taken { b } else { a }))
        };
        for (left, z) in forced_by(x).filter(|&(_, z)| z != y) {
            for (right, _) in forced_by(y).filter(|&(_, other)| other == z) {
                let targets: Vec<Cell> =
                    Cell::all().filter(|c| c.sees(left) && c.sees(right)).collect();
                let reason =
                    || format!("{pivot} is {x} or {y}, which makes {left} or {right} a {z}");
                let cells = [pivot, left, right];
                steps.extend(step(notes, Technique::XyWing, &cells, (&targets, &[z]), reason));
            }
        }
    }
    steps
}
