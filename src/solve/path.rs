//! The way from a position to the solution, as a good player would take it.

use super::logic::words::SAMURAI_GRIDS;
use super::logic::{
    Candidates, Finder, Geometry, Narrow, Notes, Wide, Width, cages, samurai, singles,
};
use super::{Candidate, Step, Technique, patterns, solve_in, undetermined_in};
use crate::puzzle::{Cell, Digit, Grid, Layout, Unit};

/// How many patterns may be applied in search of one digit. It bounds the time that a hint takes.
/// Sums are not counted: they are quick, and a killer puzzle starts with dozens.
const MOST_PATTERNS: usize = 64;

/// How far to go.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The first step that changes a cell.
    NextCell,
    Solution,
}

/// The steps that are needed to reach the goal, each with the unit where a search for it would
/// start. `None` unless the givens are found to have exactly one solution.
pub fn walk(
    layout: &Layout,
    givens: &Grid,
    entries: &Grid,
    goal: Goal,
) -> Option<Vec<(Step, Unit)>> {
    let solution = solve_in(layout, givens).ok()?.unique()?;
    let mut position = *givens;
    for (cell, entry) in entries.filled() {
        let entry = layout.size().digit(entry.get()).filter(|_| entries.size() == layout.size())?;
        position[cell].get_or_insert(entry);
    }
    Some(if layout == Layout::classic() {
        Path::new(Geometry::classic(), position, solution).walk(goal)
    } else if layout.size().side() <= Narrow::SIDE {
        Path::new(&Geometry::<Narrow>::new(layout), position, solution).walk(goal)
    } else {
        Path::new(&Geometry::<Wide>::new(layout), position, solution).walk(goal)
    })
}

/// A step, and what is needed to tell whether a later one rests on it.
struct Move<W: Width> {
    step: Step,
    unit: Unit,
    /// The eliminations that it takes for granted.
    premises: Candidates<W>,
    eliminations: Candidates<W>,
}

/// A game being played out.
struct Path<'a, W: Width> {
    solution: Grid,
    /// The wrong entries, last first.
    fixes: Vec<Move<W>>,
    notes: Notes<'a, W>,
}

impl<'a, W: Width> Path<'a, W> {
    fn new(geometry: &'a Geometry<W>, mut position: Grid, solution: Grid) -> Self {
        let mut fixes = Vec::new();
        for cell in position.cells() {
            if let Some(wrong) = position[cell].filter(|&digit| solution[cell] != Some(digit)) {
                fixes.push(fix(geometry, &position, cell, wrong));
                position[cell] = None;
            }
        }
        fixes.reverse();
        Self { solution, fixes, notes: Notes::new(geometry, &position) }
    }

    fn walk(mut self, goal: Goal) -> Vec<(Step, Unit)> {
        let stages =
            std::iter::repeat_with(|| self.advance()).take_while(|moves| !moves.is_empty());
        let count = match goal {
            Goal::NextCell => 1,
            Goal::Solution => usize::MAX,
        };
        needed(stages.take(count).flatten().collect())
    }

    /// The moves up to and including the next that changes a cell. Empty at the end.
    fn advance(&mut self) -> Vec<Move<W>> {
        if let Some(fix) = self.fixes.pop() {
            return vec![fix];
        }
        let (mut moves, mut counted) = (Vec::new(), 0);
        let last = loop {
            let notes = &mut self.notes;
            if notes.empty_cells().is_empty() {
                return moves;
            }
            if let Some(placement) = placement(notes) {
                break Some(placement);
            }
            let find = |finders: &[Finder<W>]| {
                finders.iter().take_while(|_| counted < MOST_PATTERNS).find_map(|find| find(notes))
            };
            let mut found = find(patterns::basic());
            if found.is_none() {
                if let Some(placement) = from_other_grid(notes, &self.solution) {
                    break Some(placement);
                }
                found = find(patterns::advanced());
            }
            let Some(found) = found else { break reveal(notes, &self.solution) };
            counted += usize::from(!matches!(
                found.technique,
                Technique::CageSum | Technique::InniesAndOuties
            ));
            let (unit, eliminations) = (found.unit, found.eliminations);
            let premises = found.basis & notes.eliminated();
            moves.push(Move { step: found.into_step(notes), unit, premises, eliminations });
            notes.eliminate(eliminations);
        };
        if let Some((cell, digit)) =
            last.as_ref().and_then(|last| last.step.cell.zip(last.step.digit))
        {
            self.notes.place(Candidate { cell, digit });
        }
        moves.extend(last);
        moves
    }
}

/// Drops the patterns that were found on the way but that no change to a cell rests on.
fn needed<W: Width>(mut moves: Vec<Move<W>>) -> Vec<(Step, Unit)> {
    let mut premises = Candidates::EMPTY;
    moves.reverse();
    moves.retain(|each| {
        let is_needed = each.step.cell.is_some() || each.eliminations.meets(&premises);
        if is_needed {
            premises = premises | each.premises;
        }
        is_needed
    });
    moves.into_iter().rev().map(|each| (each.step, each.unit)).collect()
}

impl<W: Width> Move<W> {
    fn new(step: Step, unit: Unit) -> Self {
        Self { step, unit, premises: Candidates::EMPTY, eliminations: Candidates::EMPTY }
    }

    fn in_cell(geometry: &Geometry<W>, cell: Cell, digit: Option<Digit>, step: Step) -> Self {
        Self::new(Step { cell: Some(cell), digit, ..step }, geometry.region_of(cell))
    }
}

/// A single, or else the last cell of a sum.
fn placement<W: Width>(notes: &Notes<W>) -> Option<Move<W>> {
    let Some(single) = singles::easiest(notes) else {
        return cages::last_cell(notes).map(|(step, unit)| Move::new(step, unit));
    };
    Some(Move {
        premises: single.constraint.candidates(notes.geometry) & notes.eliminated(),
        ..Move::new(single.into_step(notes), single.constraint.unit(notes.geometry))
    })
}

fn fix<W: Width>(geometry: &Geometry<W>, position: &Grid, cell: Cell, wrong: Digit) -> Move<W> {
    let cells =
        Vec::from_iter(geometry.peers(cell).iter().filter(|&peer| position[peer] == Some(wrong)));
    let wrong = geometry.symbol(wrong);
    let because = if cells.is_empty() {
        format!("The {wrong} in {cell} is wrong: the puzzle cannot be finished with it.")
    } else {
        format!("The {wrong} in {cell} is wrong: it clashes with {}.", Cell::list(&cells))
    };
    Move::in_cell(geometry, cell, None, Step::new(Technique::Mistake, because, cells))
}

/// A shared cell of a samurai that this grid alone leaves open. A player turns to the other grid
/// before trying anything hard.
fn from_other_grid<W: Width>(notes: &Notes<W>, solution: &Grid) -> Option<Move<W>> {
    let geometry = notes.geometry;
    let others = geometry.layout.samurai()?;
    let open = undetermined_in(&geometry.layout.without_samurai(), notes.grid()).into_iter();
    let shared = open.filter_map(|cell| Some((cell, samurai::sharer(others, cell)?)));
    let (cell, place) = shared.min_by_key(|&(cell, _)| notes.digits(cell).len())?;
    let because = format!(
        "This grid cannot be finished on its own. It shares {} with the {} grid, and the whole \
         samurai puts {} in {cell}.",
        geometry.name(geometry.region_of(cell)),
        SAMURAI_GRIDS[place],
        geometry.symbol(solution[cell]?)
    );
    let step = Step::new(Technique::OtherGrid, because, Vec::new());
    Some(Move::in_cell(geometry, cell, solution[cell], step))
}

fn reveal<W: Width>(notes: &Notes<W>, solution: &Grid) -> Option<Move<W>> {
    let cell = notes.tightest_cell()?;
    let digit = notes.geometry.symbol(solution[cell]?);
    let because = format!("No technique that sudolens teaches applies here; {cell} is {digit}.");
    let step = Step::new(Technique::Reveal, because, Vec::new());
    Some(Move::in_cell(notes.geometry, cell, solution[cell], step))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::solve::{Difficulty, generate, solve};

    /// A hint seldom needs a quad or a jellyfish, so every pattern is asked for at every impasse.
    #[test]
    fn every_pattern_is_found_and_none_rules_out_the_solution() {
        let mut seen = BTreeSet::new();
        for seed in 0..100 {
            let givens = generate(Difficulty::Expert, seed);
            let solution = solve(&givens).unique().unwrap();
            let mut notes = Notes::new(Geometry::classic(), &givens);
            while !notes.empty_cells().is_empty() {
                if let Some(single) = singles::easiest(&notes) {
                    notes.place(single.candidate);
                    continue;
                }
                let all = patterns::basic().iter().chain(patterns::advanced());
                let found: Vec<_> = all.filter_map(|find| find(&notes)).collect();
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
