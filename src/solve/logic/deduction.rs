//! What a technique finds, and the words that all techniques share.

use std::fmt::Display;

use super::candidates::{Candidates, Constraint};
use super::notes::Notes;
use super::set::{Cells, Digits};
use crate::puzzle::{Digit, Unit};
use crate::solve::{Candidate, Elimination, Link, Step, Technique};

/// A pattern that rules candidates out.
#[derive(Clone)]
pub struct Deduction {
    pub technique: Technique,
    /// Where a search for it would start.
    pub unit: Unit,
    /// The start of a sentence that goes on "so rule out".
    pub reason: String,
    /// All candidates of the constraints that it rests on. The open ones form the pattern, and the
    /// others must be gone for the reasoning to hold.
    pub basis: Candidates,
    /// For a chain.
    pub links: Vec<Link>,
    pub eliminations: Candidates,
}

impl Deduction {
    pub fn into_step(self, notes: &Notes) -> Step {
        let pattern = self.basis & notes.open();
        let because = format!("{}, so rule out {}.", self.reason, by_digit(&self.eliminations));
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

fn by_cell(candidates: &Candidates) -> Vec<Candidate> {
    let mut list: Vec<Candidate> = candidates.iter().collect();
    list.sort_unstable();
    list
}

/// `3 and 5 in r1c1, and 7 in r1c1 and r1c2`.
fn by_digit(candidates: &Candidates) -> String {
    let mut left = Digits::ALL.filter(|digit| !candidates[digit].is_empty());
    let mut parts = Vec::new();
    while let Some(cells) = left.first().map(|digit| candidates[digit]) {
        let alike = left.filter(|digit| candidates[digit] == cells);
        parts.push(format!("{} in {}", and(alike.iter()), and(cells.iter())));
        left = left - alike;
    }
    parts.join(", and ")
}

/// `a, b and c`.
pub fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "and")
}

/// `a, b or c`.
pub fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "or")
}

fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let names: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}

/// Says that a constraint has only this left, in words that show which constraint.
pub fn forced(by: Constraint, digit: Digit, cells: Cells) -> String {
    match by {
        Constraint::Cell(cell) => format!("{cell} is {digit}"),
        Constraint::Unit(unit, _) => format!("{unit} has its {digit} in {}", or(cells.iter())),
    }
}
