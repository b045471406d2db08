//! The way from a position to the solution, as a good player would take it.

use super::logic::chains::{self, LONGEST, MIXED, MIXED_GROUPED, ONE_DIGIT, ONE_DIGIT_GROUPED};
use super::logic::forcing::{self, Reach};
use super::logic::{Candidates, Finder, Notes, fish, singles, subsets, uniqueness, wings};
use super::{Candidate, Step, Technique, solve};
use crate::puzzle::{Cell, Digit, Grid, Unit, UnitKind};

/// What to try when there is no single, in the order of [`Technique`].
const PATTERNS: &[Finder] = &[
    |notes| subsets::locked(notes, Unit::all()).next(),
    |notes| subsets::naked(notes, 2),
    |notes| subsets::hidden(notes, 2).next(),
    |notes| subsets::naked(notes, 3),
    |notes| subsets::hidden(notes, 3).next(),
    |notes| fish::plain(notes, 2),
    |notes| fish::plain(notes, 3),
    |notes| wings::all(notes, 3).find(|wing| wing.technique == Technique::XyWing),
    |notes| chains::shortest(notes, ONE_DIGIT, 2),
    |notes| fish::finned(notes, 2),
    |notes| chains::shortest(notes, ONE_DIGIT_GROUPED, 2),
    |notes| wings::all(notes, 3).next(),
    |notes| chains::shortest(notes, MIXED, 3).filter(|chain| chain.technique == Technique::WWing),
    uniqueness::rectangle,
    |notes| subsets::naked(notes, 4),
    |notes| subsets::hidden(notes, 4).next(),
    |notes| fish::plain(notes, 4),
    uniqueness::grave,
    |notes| fish::finned(notes, 3),
    |notes| wings::all(notes, 4).next(),
    |notes| fish::finned(notes, 4),
    |notes| chains::shortest(notes, MIXED_GROUPED, LONGEST),
    |notes| wings::all(notes, 5).chain(wings::all(notes, 6)).next(),
    |notes| forcing::most_useful(notes, Reach::Chains),
    |notes| forcing::most_useful(notes, Reach::Net),
];

/// How many patterns may be applied in search of one digit. It bounds the time that a hint takes.
const MOST_PATTERNS: usize = 64;

/// A step, and what is needed to tell whether a later one rests on it.
pub struct Move {
    pub step: Step,
    /// Where a search for it would start.
    pub unit: Unit,
    /// The eliminations that it takes for granted.
    premises: Candidates,
    eliminations: Candidates,
}

/// A game being played out.
pub struct Path {
    solution: Grid,
    /// The wrong entries, last first.
    fixes: Vec<Move>,
    notes: Notes,
}

impl Path {
    /// `None` unless the givens have exactly one solution.
    pub fn new(givens: &Grid, entries: &Grid) -> Option<Self> {
        let solution = solve(givens).unique()?;
        let mut position = Grid::from_fn(|cell| givens[cell].or(entries[cell]));
        let mut fixes = Vec::new();
        for cell in Cell::all() {
            if let Some(wrong) = position[cell].filter(|&digit| solution[cell] != Some(digit)) {
                fixes.push(fix(&position, cell, wrong));
                position[cell] = None;
            }
        }
        fixes.reverse();
        Some(Self { solution, fixes, notes: Notes::new(&position) })
    }

    /// The moves up to and including the next that changes a cell. Empty at the end.
    pub fn advance(&mut self) -> Vec<Move> {
        if let Some(fix) = self.fixes.pop() {
            return vec![fix];
        }
        let notes = &mut self.notes;
        let mut moves = Vec::new();
        while !notes.empty_cells().is_empty() {
            if let Some(single) = singles::easiest(notes) {
                moves.push(Move {
                    premises: single.constraint.candidates() & notes.eliminated(),
                    ..Move::new(single.into_step(notes), single.constraint.unit())
                });
                notes.place(single.candidate);
                break;
            }
            let mut patterns = PATTERNS.iter().take_while(|_| moves.len() < MOST_PATTERNS);
            let Some(found) = patterns.find_map(|find| find(notes)) else {
                moves.extend(reveal(notes, &self.solution));
                break;
            };
            let (unit, eliminations) = (found.unit, found.eliminations);
            let premises = found.basis & notes.eliminated();
            moves.push(Move { step: found.into_step(notes), unit, premises, eliminations });
            notes.eliminate(eliminations);
        }
        moves
    }
}

/// Drops the patterns that were found on the way but that no change to a cell rests on.
pub fn needed(mut moves: Vec<Move>) -> Vec<Move> {
    let mut premises = Candidates::EMPTY;
    moves.reverse();
    moves.retain(|each| {
        let is_needed = each.step.cell.is_some() || each.eliminations.meets(&premises);
        if is_needed {
            premises = premises | each.premises;
        }
        is_needed
    });
    moves.reverse();
    moves
}

impl Move {
    fn new(step: Step, unit: Unit) -> Self {
        Self { step, unit, premises: Candidates::EMPTY, eliminations: Candidates::EMPTY }
    }

    fn in_cell(cell: Cell, digit: Option<Digit>, step: Step) -> Self {
        Self::new(Step { cell: Some(cell), digit, ..step }, Unit::holding(cell, UnitKind::Box))
    }
}

fn fix(position: &Grid, cell: Cell, wrong: Digit) -> Move {
    let clashes = position.filled().filter(|&(other, digit)| digit == wrong && cell.sees(other));
    let cells: Vec<Cell> = clashes.map(|(other, _)| other).collect();
    let because = if cells.is_empty() {
        format!("The {wrong} in {cell} is wrong: the puzzle cannot be finished with it.")
    } else {
        format!("The {wrong} in {cell} is wrong: it clashes with {}.", Cell::list(&cells))
    };
    Move::in_cell(cell, None, Step::new(Technique::Mistake, because, cells))
}

fn reveal(notes: &mut Notes, solution: &Grid) -> Option<Move> {
    let cell = notes.tightest_cell()?;
    let digit = solution[cell]?;
    notes.place(Candidate { cell, digit });
    let because = format!("No technique that sudolens teaches applies here; {cell} is {digit}.");
    Some(Move::in_cell(cell, Some(digit), Step::new(Technique::Reveal, because, Vec::new())))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::solve::{Difficulty, generate};

    /// A hint seldom needs a quad or a jellyfish, so every pattern is asked for at every impasse.
    #[test]
    fn every_pattern_is_found_and_none_rules_out_the_solution() {
        let mut seen = BTreeSet::new();
        for seed in 0..100 {
            let givens = generate(Difficulty::Expert, seed);
            let Path { solution, mut notes, .. } = Path::new(&givens, &Grid::EMPTY).unwrap();
            while !notes.empty_cells().is_empty() {
                if let Some(single) = singles::easiest(&notes) {
                    notes.place(single.candidate);
                    continue;
                }
                let found: Vec<_> = PATTERNS.iter().filter_map(|find| find(&notes)).collect();
                for each in &found {
                    let is_sound =
                        each.eliminations.iter().all(|c| solution[c.cell] != Some(c.digit));
                    assert!(is_sound && !each.eliminations.is_empty(), "{givens}: {}", each.reason);
                    seen.insert(each.technique);
                }
                notes.eliminate(found[0].eliminations);
            }
        }
        let patterns = Technique::ForcingNet as usize - Technique::LockedCandidates as usize;
        assert_eq!(seen.len(), patterns, "{seen:?}");
    }
}
