//! Forcing nets in a killer puzzle: suppose a candidate, and follow singles and sums to a
//! contradiction.

use itertools::Itertools;

use super::cages::{open_sums, unbalanced};
use super::candidates::Candidates;
use super::combinations::Combinations;
use super::constraint::Constraint;
use super::deduction::{Deduction, emptied, forced};
use super::notes::Notes;
use super::set::{Cells, Digits, Width};
use super::singles::{self, Single};
use super::sum::Sum;
use super::words::or;
use crate::puzzle::Cell;
use crate::solve::{Candidate, Technique};

/// A player supposes something of a cell only if it has no more candidates than this.
const MOST_CANDIDATES: usize = 4;
/// How often singles and sums are gone through, each time with what the last has shown.
const MOST_ROUNDS: usize = 4;

/// One thing that follows from the supposition.
enum Inference<'a, W> {
    Single(Single),
    /// A sum leaves a cell only these digits.
    Narrowed(&'a Sum<W>, Cell, Digits),
    Emptied(Constraint),
}

struct Trial<'a, W: Width> {
    notes: Notes<'a, W>,
    /// Each inference, and what it rules out.
    log: Vec<(Inference<'a, W>, Candidates<W>)>,
}

/// The contradiction with the shortest proof.
pub fn shortest<W: Width>(notes: &Notes<W>) -> Option<Deduction<W>> {
    let geometry = notes.geometry;
    let kinds = [Technique::CageSum, Technique::InniesAndOuties].into_iter();
    let sums = kinds.flat_map(|kind| open_sums(notes, kind));
    let sums = sums.unique_by(|sum| sum.equation.terms()).collect_vec();
    let few = notes.empty_cells().filter(|cell| notes.digits(cell).len() <= MOST_CANDIDATES);
    let suppositions = (Candidates::in_cells(few) & notes.open()).iter().collect_vec();
    let proofs = suppositions
        .into_iter()
        .take_while(|_| !sums.is_empty())
        .filter_map(|supposed| Some((supposed, Trial::refute(notes, &sums, supposed)?)));
    let (supposed @ Candidate { cell, digit }, proof) =
        proofs.min_by_key(|(_, proof)| proof.len())?;
    let consequences = proof.iter().map(|each| each.in_words(notes)).join(", then ");
    Some(Deduction {
        technique: Technique::ForcingNet,
        unit: geometry.region_of(cell),
        reason: format!("If {cell} is {}, then {consequences}", geometry.symbol(digit)),
        basis: proof.iter().map(|each| each.basis(notes)).collect(),
        links: Vec::new(),
        eliminations: supposed.into(),
    })
}

impl<'a, W: Width> Trial<'a, W> {
    /// The inferences that lead from the supposition to a contradiction.
    fn refute(
        notes: &Notes<'a, W>,
        sums: &[&'a Sum<W>],
        supposed: Candidate,
    ) -> Option<Vec<Inference<'a, W>>> {
        let mut trial = Self { notes: notes.clone(), log: Vec::new() };
        let mut examined = notes.open();
        trial.notes.place(supposed);
        for _ in 0..MOST_ROUNDS {
            let changed = (examined - trial.notes.open()).cells();
            examined = trial.notes.open();
            for sum in sums.iter().filter(|sum| !(sum.equation.cells() & changed).is_empty()) {
                if let Some(last) = trial.narrow(sum) {
                    return Some(trial.proof(last));
                }
            }
            for single in singles::all(&trial.notes).collect_vec() {
                trial.place(single);
            }
            if let Some(constraint) = trial.emptied(notes) {
                return Some(trial.proof(Inference::Emptied(constraint)));
            }
        }
        None
    }

    /// Applies a sum to its cells, and returns the contradiction if it leaves one nothing.
    fn narrow(&mut self, sum: &'a Sum<W>) -> Option<Inference<'a, W>> {
        let rest = sum.rest(self.notes.grid());
        if rest.cells().is_empty() {
            let cell = sum.equation.cells().first().filter(|_| rest.total != 0)?;
            return Some(Inference::Narrowed(sum, cell, Digits::EMPTY));
        }
        let gone = match Combinations::of(&self.notes, sum) {
            Some(combinations) => combinations.unused(&self.notes),
            None => unbalanced(&self.notes, rest),
        };
        self.notes.eliminate(gone);
        for cell in gone.cells().iter() {
            let narrowed = Inference::Narrowed(sum, cell, self.notes.digits(cell));
            if self.notes.digits(cell).is_empty() {
                return Some(narrowed);
            }
            self.log.push((narrowed, gone & Candidates::in_cells(Cells::of(cell))));
        }
        None
    }

    /// An earlier single may have taken its candidate.
    fn place(&mut self, single: Single) {
        let before = self.notes.open();
        if before.meets(&single.candidate.into()) {
            self.notes.place(single.candidate);
            self.log.push((Inference::Single(single), before - self.notes.open()));
        }
    }

    /// A cell that has lost its last digit since `start`, or a unit its last place for one.
    fn emptied(&self, start: &Notes<W>) -> Option<Constraint> {
        let (notes, grid) = (&self.notes, self.notes.grid());
        let cell = (start.empty_cells() - notes.empty_cells()).iter().find(|&c| grid[c].is_none());
        cell.map(Constraint::Cell).or_else(|| {
            let units = notes.geometry.units();
            let mut pairs = units.cartesian_product(notes.geometry.digits.iter());
            let (unit, digit) = pairs.find(|&(unit, digit)| {
                let before = start.places(unit, digit);
                let is_gone = !before.is_empty() && notes.places(unit, digit).is_empty();
                is_gone && before.iter().all(|cell| grid[cell] != Some(digit))
            })?;
            Some(Constraint::Unit(unit, digit))
        })
    }

    /// The part of the log that the `last` inference rests on, and that.
    fn proof(self, last: Inference<'a, W>) -> Vec<Inference<'a, W>> {
        let mut basis = last.basis(&self.notes);
        let mut proof = vec![last];
        for (inference, gone) in self.log.into_iter().rev() {
            if gone.meets(&basis) {
                basis = basis | inference.basis(&self.notes);
                proof.push(inference);
            }
        }
        proof.reverse();
        proof
    }
}

impl<W: Width> Inference<'_, W> {
    fn basis(&self, notes: &Notes<W>) -> Candidates<W> {
        match *self {
            Self::Single(Single { constraint, .. }) | Self::Emptied(constraint) => {
                constraint.candidates(notes.geometry)
            }
            Self::Narrowed(sum, ..) => Candidates::in_cells(sum.equation.cells()),
        }
    }

    fn in_words(&self, notes: &Notes<W>) -> String {
        let geometry = notes.geometry;
        match *self {
            Self::Single(Single { candidate: Candidate { cell, digit }, constraint }) => {
                forced(geometry, constraint, digit, Cells::of(cell))
            }
            Self::Narrowed(sum, _, digits) if digits.is_empty() => {
                format!("{} cannot be made", sum.name(notes.grid()))
            }
            Self::Narrowed(sum, cell, digits) => {
                let (name, digits) = (sum.name(notes.grid()), or(geometry.symbols(digits)));
                format!("{name} leaves {digits} for {cell}")
            }
            Self::Emptied(constraint) => emptied(geometry, constraint),
        }
    }
}
