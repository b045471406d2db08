//! Finds each puzzle's printed answer key, by what it holds and not by where it stands.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;

use super::digits::Digits;
use super::listing::{AnswerKey, Listing};
use crate::puzzle::{Cell, MIN_CLUES};

/// A faulty key is looked for among this many unclaimed ones, which keeps the time linear.
const MAX_CANDIDATES: usize = 2000;
/// A key with faults still agrees with this share of a puzzle's known digits. Another puzzle's key
/// agrees with a ninth, and with two thirds of 17 givens about once in a hundred million.
const MIN_AGREEMENT: f32 = 2.0 / 3.0;
/// Two right 4×4 grids may agree in twelve cells.
const MIN_AGREEING: usize = 13;

pub struct Match {
    /// Its place in the list of keys.
    pub key: usize,
    /// From the solution, or from the givens if there is none.
    pub differences: Vec<Cell>,
    pub is_in_order: bool,
}

/// One for each puzzle. No key is given to two.
pub fn assign(puzzles: &[Listing], keys: &[AnswerKey]) -> Vec<Option<Match>> {
    let mut by_digits: HashMap<&Digits, VecDeque<usize>> = HashMap::new();
    for (index, key) in keys.iter().enumerate() {
        by_digits.entry(&key.digits).or_default().push_back(index);
    }
    let exact = |puzzle: &Listing| by_digits.get_mut(puzzle.solution.as_ref()?)?.pop_front();
    let mut assigned: Vec<Option<usize>> = puzzles.iter().map(exact).collect();
    let mut unclaimed: Vec<usize> = by_digits.into_values().flatten().collect();
    unclaimed.sort_unstable();
    assign_nearest(puzzles, keys, &unclaimed, &mut assigned);
    keep_repeats_in_order(puzzles, &mut assigned);

    let sequence: Vec<usize> = assigned.iter().flatten().copied().collect();
    let mut in_order = in_order(&sequence).into_iter();
    let described = |(puzzle, key): (&Listing, Option<usize>)| {
        let (key, known) = (key?, known(puzzle).grid());
        let printed = keys[key].digits.grid();
        let differences = known.differences(&printed).filter(|&at| known[at].is_some());
        Some(Match { key, differences: differences.collect(), is_in_order: in_order.next()? })
    };
    puzzles.iter().zip(assigned).map(described).collect()
}

fn known(puzzle: &Listing) -> &Digits {
    puzzle.solution.as_ref().unwrap_or(&puzzle.givens)
}

/// Gives the puzzles that still have no key the unclaimed ones, the best agreements first.
fn assign_nearest(
    puzzles: &[Listing],
    keys: &[AnswerKey],
    unclaimed: &[usize],
    assigned: &mut [Option<usize>],
) {
    let candidates: Vec<_> = unclaimed.iter().map(|&key| (key, &keys[key].digits)).collect();
    let open: Vec<usize> = (0..puzzles.len()).filter(|&index| assigned[index].is_none()).collect();
    let mut pairs = Vec::new();
    for (rank, &index) in open.iter().enumerate() {
        let known = known(&puzzles[index]);
        let count = known.agreement(known).max(MIN_CLUES);
        let expected = rank * candidates.len() / open.len();
        let last_start = candidates.len().saturating_sub(MAX_CANDIDATES);
        let start = expected.saturating_sub(MAX_CANDIDATES / 2).min(last_start);
        for (key, other) in candidates[start..].iter().take(MAX_CANDIDATES) {
            let agreeing = known.agreement(other);
            let agreement = agreeing as f32 / count as f32;
            if agreement >= MIN_AGREEMENT && agreeing >= MIN_AGREEING {
                pairs.push((agreement, index, *key));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut is_taken = vec![false; keys.len()];
    for (_, index, key) in pairs {
        if assigned[index].is_none() && !is_taken[key] {
            (assigned[index], is_taken[key]) = (Some(key), true);
        }
    }
}

/// Puzzles with one solution have an equal claim to their keys, so the first gets the first.
fn keep_repeats_in_order(puzzles: &[Listing], assigned: &mut [Option<usize>]) {
    let with_key = (0..puzzles.len()).filter(|&index| assigned[index].is_some());
    for repeats in with_key.into_group_map_by(|&index| known(&puzzles[index])).into_values() {
        let keys = repeats.iter().map(|&index| assigned[index]).sorted();
        repeats.iter().zip(keys).for_each(|(&index, key)| assigned[index] = key);
    }
}

/// Whether each number is part of every longest rising subsequence. So one that has moved does
/// not put the blame on those that it passed, and of two that have changed places both are named.
fn in_order(sequence: &[usize]) -> Vec<bool> {
    let before = rising_lengths(sequence.iter().copied());
    let mut after = rising_lengths(sequence.iter().rev().map(|number| !number));
    after.reverse();
    let longest = before.iter().copied().max().unwrap_or(0);
    let is_on_one = |index: usize| before[index] + after[index] == longest;
    let mut rivals = vec![0; longest + 1];
    (0..sequence.len()).filter(|&index| is_on_one(index)).for_each(|at| rivals[before[at]] += 1);
    (0..sequence.len()).map(|index| is_on_one(index) && rivals[before[index]] == 1).collect()
}

/// For each number, the length of the longest rising subsequence that leads up to it.
fn rising_lengths(sequence: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut least_ends: Vec<usize> = Vec::new();
    let length = |number| {
        let length = least_ends.partition_point(|&end| end < number);
        match least_ends.get_mut(length) {
            Some(end) => *end = number,
            None => least_ends.push(number),
        }
        length
    };
    sequence.map(length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_keys_that_moved_are_out_of_order() {
        let moved = |sequence: &[usize]| -> Vec<usize> {
            let flagged = sequence.iter().zip(in_order(sequence));
            flagged.filter_map(|(&key, is_in_order)| (!is_in_order).then_some(key)).collect()
        };
        assert_eq!(moved(&[0, 2, 1, 3]), [2, 1]);
        assert_eq!(moved(&[4, 0, 1, 2, 3]), [4]);
        assert!(moved(&[0, 3, 7]).is_empty() && moved(&[]).is_empty());
    }
}
