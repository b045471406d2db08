//! What a technique finds.

use super::candidates::Candidates;
use super::constraint::Constraint;
use super::geometry::Geometry;
use super::notes::Notes;
use super::set::{Cells, Width};
use super::words::{and, or};
use crate::puzzle::{Digit, Unit};
use crate::solve::{Candidate, Elimination, Link, Step, Technique};

/// A pattern that rules candidates out.
#[derive(Clone)]
pub struct Deduction<W: Width> {
    pub technique: Technique,
    /// Where a search for it would start.
    pub unit: Unit,
    /// The start of a sentence that goes on "so rule out".
    pub reason: String,
    /// All candidates of the constraints that it rests on. The open ones form the pattern, and the
    /// others must be gone for the reasoning to hold.
    pub basis: Candidates<W>,
    /// For a chain.
    pub links: Vec<Link>,
    pub eliminations: Candidates<W>,
}

impl<W: Width> Deduction<W> {
    pub fn into_step(self, notes: &Notes<W>) -> Step {
        let pattern = self.basis & notes.open();
        let because =
            format!("{}, so rule out {}.", self.reason, by_digit(notes, &self.eliminations));
        let gone = by_cell(&self.eliminations).into_iter();
        Step {
            eliminations: gone
                .map(|Candidate { cell, digit }| Elimination { cell, digit })
                .collect(),
            candidates: by_cell(&pattern),
            links: self.links,
            ..Step::new(self.technique, because, pattern.cells().iter().collect())
        }
    }
}

fn by_cell<W: Width>(candidates: &Candidates<W>) -> Vec<Candidate> {
    let mut list: Vec<Candidate> = candidates.iter().collect();
    list.sort_unstable();
    list
}

/// `3 and 5 in r1c1, and 7 in r1c1 and r1c2`.
fn by_digit<W: Width>(notes: &Notes<W>, candidates: &Candidates<W>) -> String {
    let mut left = notes.geometry.digits.filter(|digit| !candidates[digit].is_empty());
    let mut parts = Vec::new();
    while let Some(cells) = left.first().map(|digit| candidates[digit]) {
        let alike = left.filter(|digit| candidates[digit] == cells);
        parts.push(format!("{} in {}", and(notes.geometry.symbols(alike)), and(cells.iter())));
        left = left - alike;
    }
    parts.join(", and ")
}

/// Says that a constraint has only this left, in words that show which constraint.
pub fn forced<W: Width>(
    geometry: &Geometry<W>,
    by: Constraint,
    digit: Digit,
    cells: Cells<W>,
) -> String {
    let digit = geometry.symbol(digit);
    match by {
        Constraint::Cell(cell) => format!("{cell} is {digit}"),
        Constraint::Unit(unit, _) => {
            format!("{} has its {digit} in {}", geometry.name(unit), or(cells.iter()))
        }
    }
}

/// Says that a constraint has nothing left.
pub fn emptied<W: Width>(geometry: &Geometry<W>, constraint: Constraint) -> String {
    match constraint {
        Constraint::Cell(cell) => format!("{cell} has no digit left"),
        Constraint::Unit(unit, digit) => {
            format!("{} has no place for {}", geometry.name(unit), geometry.symbol(digit))
        }
    }
}
