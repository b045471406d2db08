//! The way from a position to the solution, as a good player would take it.

use itertools::Itertools;

use super::logic::words::{SAMURAI_GRIDS, or};
use super::logic::{
    Candidates, Cells, Deduction, Finder, Geometry, Narrow, Notes, Wide, Width, cages, samurai,
    singles,
};
use super::{Candidate, Notation, Position, Step, Technique, patterns, slips, undetermined_in};
use crate::puzzle::{Cell, Digit, Grid, Layout, Unit};

/// How many patterns may be applied in search of one digit. It bounds the time that a hint takes.
/// Sums are not counted: they are quick, and a killer puzzle starts with dozens.
const MOST_PATTERNS: usize = 64;

/// How far to go.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The first step that changes a cell, or with full marks the first that changes those.
    NextChange,
    Solution,
}

/// The steps that are needed to reach the goal, each with the unit where a search for it would
/// start. `None` unless the givens are found to have exactly one solution.
pub fn walk(position: &Position, goal: Goal) -> Option<Vec<(Step, Unit)>> {
    let layout = position.layout;
    if layout == Layout::classic() {
        walk_in(Geometry::classic(), position, goal)
    } else if layout.size().side() <= Narrow::SIDE {
        walk_in(&Geometry::<Narrow>::new(layout), position, goal)
    } else {
        walk_in(&Geometry::<Wide>::new(layout), position, goal)
    }
}

fn walk_in<W: Width>(
    geometry: &Geometry<W>,
    position: &Position,
    goal: Goal,
) -> Option<Vec<(Step, Unit)>> {
    let mut path = Path::new(geometry, position)?;
    let stages = std::iter::repeat_with(|| path.advance()).take_while(|moves| !moves.is_empty());
    let count = match goal {
        Goal::NextChange => 1,
        Goal::Solution => usize::MAX,
    };
    let moves = needed(stages.take(count).flatten().collect());
    let (assumed, mut shown): (Vec<_>, Vec<_>) =
        moves.into_iter().partition(|each| !each.assumes.is_empty());
    if let Some(last) = shown.last_mut() {
        let cells: Cells<W> = assumed.iter().flat_map(|each| each.assumes.iter()).collect();
        last.step.because.extend(cells.iter().map(|cell| path.assumption(cell)));
    }
    Some(shown.into_iter().map(|each| (each.step, each.unit)).collect())
}

/// A step, and what is needed to tell whether a later one rests on it.
struct Move<W: Width> {
    step: Step,
    unit: Unit,
    /// The eliminations that it takes for granted.
    premises: Candidates<W>,
    eliminations: Candidates<W>,
    /// If it only changes cells where the player's work cannot be seen, those. Then it is no step to
    /// show, since they may have made it.
    assumes: Cells<W>,
}

/// A game being played out.
struct Path<'a, W: Width> {
    solution: Grid,
    /// What must be put right first, last first.
    slips: Vec<Move<W>>,
    notes: Notes<'a, W>,
    /// If the player's marks are full, the cells in which they are known.
    marked: Option<Cells<W>>,
    /// The empty cells that are hard to read, and so never the target.
    illegible: Cells<W>,
    /// The candidates that went when digits were assumed in those.
    assumed: Candidates<W>,
}

impl<'a, W: Width> Path<'a, W> {
    fn new(geometry: &'a Geometry<W>, position: &Position) -> Option<Self> {
        let (solution, mut filled) = (position.solution()?, position.filled()?);
        let mut slips = Vec::new();
        for cell in filled.cells() {
            if let Some(wrong) = filled[cell].filter(|&digit| solution[cell] != Some(digit)) {
                let step = slips::wrong_entry(geometry, &filled, cell, wrong);
                slips.push(Move::new(step, geometry.region_of(cell)));
                filled[cell] = None;
            }
        }
        slips.reverse();
        let notes = Notes::new(geometry, &filled);
        let illegible = notes.empty_cells().filter(|cell| position.is_doubtful(cell));
        let mut path =
            Self { solution, slips, notes, marked: None, illegible, assumed: Candidates::EMPTY };
        let check = position.check_marks(&solution).filter(|_| path.slips.is_empty());
        if let Some(check) = check.filter(|check| check.notation == Notation::Full) {
            path.adopt_marks(position, &check.mistakes);
        }
        Some(path)
    }

    /// Goes on from full marks, unless some are `lost` or stale.
    fn adopt_marks(&mut self, position: &Position, lost: &[Cell]) {
        let (geometry, empty) = (self.notes.geometry, self.notes.empty_cells());
        self.illegible = empty.filter(|cell| !position.is_legible(cell));
        let marks_of = |cell| position.marks_of(cell).map(move |digit| Candidate { cell, digit });
        let legible = (empty - self.illegible).iter();
        let marks: Candidates<W> = legible.flat_map(marks_of).map(Candidates::from).collect();
        let lost = lost.iter().find_map(|&cell| {
            Some((slips::lost_mark(geometry, cell, self.solution[cell]?), geometry.region_of(cell)))
        });
        match lost.or_else(|| slips::stale_marks(&self.notes, marks)) {
            Some((step, unit)) => self.slips.push(Move::new(step, unit)),
            None => self.notes.eliminate(Candidates::in_cells(marks.cells()) - marks),
        }
        self.marked = Some(marks.cells());
    }

    /// The moves up to and including the next that the player is to make. Empty at the end.
    fn advance(&mut self) -> Vec<Move<W>> {
        if let Some(slip) = self.slips.pop() {
            return vec![slip];
        }
        let (mut moves, mut counted) = (Vec::new(), 0);
        while let Some(next) = self.next_move(counted < MOST_PATTERNS) {
            let is_placement = next.step.cell.is_some();
            let is_sum =
                matches!(next.step.technique, Technique::CageSum | Technique::InniesAndOuties);
            counted += usize::from(!is_placement && !is_sum);
            let is_last = next.assumes.is_empty() && (is_placement || self.marked.is_some());
            moves.push(next);
            if is_last {
                return moves;
            }
        }
        Vec::new()
    }

    /// Makes the easiest move. `None` once there is no legible cell to fill.
    fn next_move(&mut self, may_use_patterns: bool) -> Option<Move<W>> {
        let notes = &self.notes;
        let tightest = (notes.empty_cells() - self.illegible).iter();
        let tightest = tightest.min_by_key(|&cell| notes.digits(cell).len())?;
        if let Some(placement) = self.placement() {
            return self.place(placement);
        }
        let find = |finders: &[Finder<W>]| {
            finders.iter().take_while(|_| may_use_patterns).find_map(|find| find(notes))
        };
        if let Some(found) = find(patterns::basic()) {
            return Some(self.eliminate(found));
        }
        if let Some(placement) = from_other_grid(notes, &self.solution) {
            return self.place(placement);
        }
        match find(patterns::advanced()) {
            Some(found) => Some(self.eliminate(found)),
            None => self.place(reveal(notes.geometry, tightest, self.solution[tightest]?)),
        }
    }

    /// A single, or else the last cell of a sum, and if possible in a legible cell.
    fn placement(&self) -> Option<Move<W>> {
        let notes = &self.notes;
        let singles = singles::all(notes).map(|single| Move {
            premises: self.premises(single.constraint.candidates(notes.geometry)),
            ..Move::new(single.into_step(notes), single.constraint.unit(notes.geometry))
        });
        let sums = cages::last_cells(notes).map(|(step, unit)| Move {
            premises: Candidates::in_cells(step.cells.iter().copied().collect()) & self.assumed,
            ..Move::new(step, unit)
        });
        let is_legible = |cell| !self.illegible.contains(cell);
        singles.chain(sums).find_or_first(|each| each.step.cell.is_some_and(is_legible))
    }

    fn place(&mut self, mut placement: Move<W>) -> Option<Move<W>> {
        let (cell, digit) = placement.step.cell.zip(placement.step.digit)?;
        let before = self.notes.open();
        self.notes.place(Candidate { cell, digit });
        if self.illegible.contains(cell) {
            placement.eliminations = before - self.notes.open();
            placement.assumes = Cells::of(cell);
            self.assumed = self.assumed | placement.eliminations;
        }
        Some(placement)
    }

    /// With full marks, the step strikes out only marks that are there.
    fn eliminate(&mut self, mut found: Deduction<W>) -> Move<W> {
        let (unit, premises) = (found.unit, self.premises(found.basis));
        let (eliminations, mut assumes) = (found.eliminations, Cells::EMPTY);
        let seen = eliminations & Candidates::in_cells(self.marked.unwrap_or(eliminations.cells()));
        if seen.is_empty() {
            assumes = eliminations.cells();
        } else {
            found.eliminations = seen;
        }
        let step = found.into_step(&self.notes);
        self.notes.eliminate(eliminations);
        Move { step, unit, premises, eliminations, assumes }
    }

    fn premises(&self, basis: Candidates<W>) -> Candidates<W> {
        basis & (self.notes.eliminated() | self.assumed)
    }

    /// A sentence on what has been worked out for a cell where the player's work cannot be seen.
    fn assumption(&self, cell: Cell) -> String {
        let digits = self.notes.digits(cell).iter().chain(self.notes.grid()[cell]);
        let digits = or(digits.map(|digit| self.notes.geometry.symbol(digit)));
        let why = if self.illegible.contains(cell) { "is hard to read" } else { "has no marks" };
        format!(" This takes {cell}, which {why}, to be {digits}.")
    }
}

/// Drops the moves that were found on the way but that nothing for the player to do rests on.
fn needed<W: Width>(mut moves: Vec<Move<W>>) -> Vec<Move<W>> {
    let (mut premises, mut is_last) = (Candidates::EMPTY, true);
    moves.reverse();
    moves.retain(|each| {
        let changes_a_cell = each.step.cell.is_some() && each.assumes.is_empty();
        let is_needed =
            std::mem::take(&mut is_last) || changes_a_cell || each.eliminations.meets(&premises);
        if is_needed {
            premises = premises | each.premises;
        }
        is_needed
    });
    moves.reverse();
    moves
}

impl<W: Width> Move<W> {
    fn new(step: Step, unit: Unit) -> Self {
        let (premises, eliminations) = (Candidates::EMPTY, Candidates::EMPTY);
        Self { step, unit, premises, eliminations, assumes: Cells::EMPTY }
    }

    fn in_cell(geometry: &Geometry<W>, cell: Cell, digit: Option<Digit>, step: Step) -> Self {
        Self::new(Step { cell: Some(cell), digit, ..step }, geometry.region_of(cell))
    }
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

fn reveal<W: Width>(geometry: &Geometry<W>, cell: Cell, digit: Digit) -> Move<W> {
    let symbol = geometry.symbol(digit);
    let because = format!("No technique that sudolens teaches applies here; {cell} is {symbol}.");
    Move::in_cell(geometry, cell, Some(digit), Step::new(Technique::Reveal, because, Vec::new()))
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
                let single = singles::all(&notes).next();
                if let Some(single) = single {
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
        // Innies and outies lie between the two, and need cages.
        let patterns = Technique::ForcingNet as usize - Technique::LockedCandidates as usize;
        assert_eq!(seen.len(), patterns, "{seen:?}");
    }
}
