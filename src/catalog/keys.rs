//! Finds each puzzle's printed answer key, by its number or by what it holds, and not by where it
//! stands.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

use itertools::Itertools;

use super::digits::Digits;
use super::listing::{AnswerKey, Listing};
use super::order::in_order;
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
    /// The same, where the key was not read for sure.
    pub doubtful: Vec<Cell>,
    pub is_in_order: bool,
}

/// Puzzles and keys, by their places in the lists.
#[derive(Default)]
struct Book {
    puzzles: Vec<usize>,
    keys: Vec<usize>,
}

struct Matching<'a> {
    puzzles: &'a [Listing],
    keys: &'a [AnswerKey],
    assigned: Vec<Option<usize>>,
    is_taken: Vec<bool>,
    /// The sources in which each solution has a puzzle.
    solved: HashMap<&'a Digits, HashSet<&'a str>>,
}

/// One for each puzzle. No key is given to two, and a file's own puzzles have the first claim.
pub fn assign(puzzles: &[Listing], keys: &[AnswerKey]) -> Vec<Option<Match>> {
    let (assigned, is_taken) = (vec![None; puzzles.len()], vec![false; keys.len()]);
    let mut matching = Matching { puzzles, keys, assigned, is_taken, solved: HashMap::new() };
    let mut books: HashMap<&str, Book> = HashMap::new();
    for (index, key) in keys.iter().enumerate() {
        books.entry(&key.place.source).or_default().keys.push(index);
    }
    for (index, puzzle) in puzzles.iter().enumerate().filter(|_| !keys.is_empty()) {
        let source = &*puzzle.place.source;
        if let Some(book) = books.get_mut(source) {
            book.puzzles.push(index);
        }
        if let Some(solution) = &puzzle.solution {
            matching.solved.entry(solution).or_default().insert(source);
        }
    }
    for book in books.values() {
        matching.by_number(book);
        matching.by_content(book);
    }
    let all = matching.all_by_claim();
    matching.by_content(&all);
    matching.by_number(&all);
    matching.described()
}

fn known(puzzle: &Listing) -> &Digits {
    puzzle.solution.as_ref().unwrap_or(&puzzle.givens)
}

/// The first number of a caption, such as `101` or `3-12`, unless it is a size such as `9×9`.
fn number(caption: Option<&str>) -> Option<&str> {
    let is_size = |word: &&str| {
        let sides = word.split_once(['x', 'X', '×']);
        sides.is_some_and(|(side, other)| !side.is_empty() && side == other)
    };
    let numbers =
        caption?.split_whitespace().map(|it| it.trim_matches(|it: char| !it.is_ascii_digit()));
    let number = numbers.filter(|word| !word.is_empty()).find(|word| !is_size(word))?;
    Some(number.trim_start_matches('0'))
}

/// The numbers that only one of these has, each with its owner.
fn by_unique_number<'a>(
    owners: &[usize],
    caption: impl Fn(usize) -> Option<&'a str>,
) -> HashMap<&'a str, usize> {
    let numbered = owners.iter().filter_map(|&owner| Some((number(caption(owner))?, owner)));
    let groups = numbered.into_group_map().into_iter();
    groups.filter(|(_, owners)| owners.len() == 1).map(|(it, owners)| (it, owners[0])).collect()
}

impl Matching<'_> {
    /// Offers a key, which is taken if both are still free.
    fn pair(&mut self, puzzle: usize, key: usize) {
        if self.assigned[puzzle].is_none() && !self.is_taken[key] {
            (self.assigned[puzzle], self.is_taken[key]) = (Some(key), true);
        }
    }

    fn free(&self, book: &Book) -> Book {
        Book {
            puzzles: book
                .puzzles
                .iter()
                .copied()
                .filter(|&it| self.assigned[it].is_none())
                .collect(),
            keys: book.keys.iter().copied().filter(|&it| !self.is_taken[it]).collect(),
        }
    }

    /// The files whose puzzles most of the free keys solve come first, so that a book keeps its
    /// keys from a loose copy of one puzzle, even if they are in a file of their own.
    fn all_by_claim(&self) -> Book {
        let free = self.keys.iter().zip(&self.is_taken).filter(|(_, is_taken)| !**is_taken);
        let claims =
            free.filter_map(|(key, _)| self.solved.get(&key.digits)).flatten().copied().counts();
        let mut puzzles = (0..self.puzzles.len()).collect_vec();
        puzzles.sort_by_cached_key(|&it| Reverse(claims.get(&*self.puzzles[it].place.source)));
        Book { puzzles, keys: (0..self.keys.len()).collect() }
    }

    fn by_number(&mut self, book: &Book) {
        let (puzzles, keys) = (self.puzzles, self.keys);
        let numbered = by_unique_number(&book.keys, |key| keys[key].caption.as_deref());
        for (number, index) in by_unique_number(&book.puzzles, |it| puzzles[it].caption.as_deref())
        {
            let Some(&key) = numbered.get(number) else { continue };
            let (puzzle, digits) = (&puzzles[index], &keys[key].digits);
            // A newspaper prints yesterday's key under today's date.
            let is_another_files =
                self.solved.get(digits).is_some_and(|it| !it.contains(&*puzzle.place.source));
            if !is_another_files && digits.grid().size() == puzzle.layout().size() {
                self.pair(index, key);
            }
        }
    }

    fn by_content(&mut self, book: &Book) {
        let (free, puzzles, keys) = (self.free(book), self.puzzles, self.keys);
        let mut by_digits: HashMap<&Digits, VecDeque<usize>> = HashMap::new();
        for &key in &free.keys {
            by_digits.entry(&keys[key].digits).or_default().push_back(key);
        }
        for &index in &free.puzzles {
            let same = puzzles[index].solution.as_ref().and_then(|it| by_digits.get_mut(it));
            if let Some(key) = same.and_then(VecDeque::pop_front) {
                self.pair(index, key);
            }
        }
        let mut left = self.free(&free);
        left.puzzles.sort_unstable();
        self.by_agreement(&left);
        self.keep_repeats_in_order(&free.puzzles);
    }

    /// The best agreements come first.
    fn by_agreement(&mut self, Book { puzzles, keys }: &Book) {
        let mut pairs = Vec::new();
        for (rank, &index) in puzzles.iter().enumerate() {
            let known = known(&self.puzzles[index]);
            let count = known.agreement(known).max(MIN_CLUES);
            let expected = rank * keys.len() / puzzles.len();
            let last_start = keys.len().saturating_sub(MAX_CANDIDATES);
            let start = expected.saturating_sub(MAX_CANDIDATES / 2).min(last_start);
            for &key in keys[start..].iter().take(MAX_CANDIDATES) {
                let agreeing = known.agreement(&self.keys[key].digits);
                let agreement = agreeing as f32 / count as f32;
                if agreement >= MIN_AGREEMENT && agreeing >= MIN_AGREEING {
                    pairs.push((agreement, index, key));
                }
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        pairs.into_iter().for_each(|(_, puzzle, key)| self.pair(puzzle, key));
    }

    /// A file's puzzles with one solution have an equal claim, so the first gets the first key.
    fn keep_repeats_in_order(&mut self, among: &[usize]) {
        let (puzzles, assigned) = (self.puzzles, &mut self.assigned);
        let with_key = among.iter().copied().filter(|&index| assigned[index].is_some());
        let alike = |&index: &usize| (&puzzles[index].place.source, known(&puzzles[index]));
        for repeats in with_key.into_group_map_by(alike).into_values() {
            let keys = repeats.iter().map(|&index| assigned[index]).sorted();
            repeats.iter().zip(keys).for_each(|(&index, key)| assigned[index] = key);
        }
    }

    /// Each book has an order of its own, and the keys that lie in other files have one together.
    fn described(&self) -> Vec<Option<Match>> {
        let pairs = self.assigned.iter().enumerate().filter_map(|(at, key)| Some((at, (*key)?)));
        let book = |&(puzzle, key): &(usize, usize)| {
            Some(&self.keys[key].place.source)
                .filter(|it| **it == self.puzzles[puzzle].place.source)
        };
        let mut matches = self.puzzles.iter().map(|_| None).collect_vec();
        for pairs in pairs.into_group_map_by(book).into_values() {
            let in_order = in_order(&pairs.iter().map(|pair| pair.1).collect_vec());
            for ((puzzle, key), is_in_order) in pairs.into_iter().zip(in_order) {
                matches[puzzle] = Some(self.compared(&self.puzzles[puzzle], key, is_in_order));
            }
        }
        matches
    }

    fn compared(&self, puzzle: &Listing, index: usize, is_in_order: bool) -> Match {
        let key = &self.keys[index];
        let (known, printed) = (known(puzzle).grid(), key.digits());
        let (doubtful, differences) = (known.differences(&printed))
            .filter(|&cell| known[cell].is_some())
            .partition(|cell| printed[*cell].is_none() || key.doubtful.contains(cell));
        // Under this puzzle's number may stand another's solution.
        let is_anothers = puzzle.solution.as_ref().is_some_and(|own| *own != key.digits)
            && self.solved.contains_key(&key.digits);
        Match { key: index, differences, doubtful, is_in_order: is_in_order && !is_anothers }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_captions_number_is_its_first_but_for_a_size() {
        let captions = ["Puzzle 101 - Level 3", "#007:", "6x6 No.12", "Puzzle 3-12", "Easy 9×9"];
        let numbers = [Some("101"), Some("7"), Some("12"), Some("3-12"), None];
        assert_eq!(captions.map(|caption| number(Some(caption))), numbers);
    }
}
