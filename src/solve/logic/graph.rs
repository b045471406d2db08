//! The strong and weak links among the notes.
//!
//! Of two strongly linked nodes at least one is true, and of two weakly linked ones at most one.

use super::candidates::Candidates;
use super::constraint::Constraint;
use super::notes::Notes;
use super::set::{Cells, Units, Width};
use crate::puzzle::{Digit, Unit};
use crate::solve::Node;

/// Which links to take.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Whether a chain may change digit within a cell.
    pub mixed: bool,
    /// Whether a node may be several cells, where a line crosses a box.
    pub grouped: bool,
}

/// The claim that a digit is in one of some cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Claim<W> {
    pub digit: Digit,
    pub cells: Cells<W>,
}

impl<W: Width> From<Claim<W>> for Node {
    fn from(Claim { digit, cells }: Claim<W>) -> Self {
        Self { digit, cells: cells.iter().collect() }
    }
}

pub struct Vertex<W: Width> {
    pub claim: Claim<W>,
    /// The open candidates that are false if the claim is true.
    pub excludes: Candidates<W>,
    pub strong: Vec<(usize, Constraint)>,
    pub weak: Vec<usize>,
}

/// The claims that have a strong link. No other can be part of a chain.
pub fn build<W: Width>(notes: &Notes<W>, scope: Scope) -> Vec<Vertex<W>> {
    let mut graph = Vec::new();
    let pairs = if scope.mixed { notes.cells_with(2) } else { Cells::EMPTY };
    for cell in pairs.iter() {
        let claims = notes.digits(cell).iter().map(|digit| Claim { digit, cells: Cells::of(cell) });
        if let [one, other] = claims.collect::<Vec<_>>()[..] {
            join(&mut graph, notes, [one, other], Constraint::Cell(cell));
        }
    }
    for digit in notes.geometry.digits.iter() {
        for unit in notes.geometry.units() {
            for halves in halves(notes, notes.places(unit, digit), unit, scope) {
                let claims = halves.map(|cells| Claim { digit, cells });
                join(&mut graph, notes, claims, Constraint::Unit(unit, digit));
            }
        }
    }
    let claims: Vec<Claim<W>> = graph.iter().map(|vertex| vertex.claim).collect();
    for Vertex { claim, excludes, weak, .. } in &mut graph {
        let is_weak = |other: Claim<W>| {
            (scope.mixed || other.digit == claim.digit)
                && other.cells.is_within(excludes[other.digit])
        };
        weak.extend((0..claims.len()).filter(|&index| is_weak(claims[index])));
    }
    graph
}

/// The ways to split a digit's places in a unit into two nodes.
fn halves<W: Width>(
    notes: &Notes<W>,
    places: Cells<W>,
    unit: Unit,
    scope: Scope,
) -> Vec<[Cells<W>; 2]> {
    let split = |part: Cells<W>| [places & part, places - part];
    match places.len() {
        2 => places.first().map(|cell| split(Cells::of(cell))).into_iter().collect(),
        3..=6 if scope.grouped => {
            let crosses = |other: &Unit| other.kind().is_line() != unit.kind().is_line();
            let crossing: Units = places.union_of(|cell| {
                notes.geometry.units_of(cell).iter().copied().filter(crosses).collect()
            });
            let splits = crossing.iter().map(|other| split(notes.geometry.cells_in(other)));
            splits
                .filter(|&[_, rest]| notes.geometry.common_units(rest).any(|other| crosses(&other)))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn join<W: Width>(
    graph: &mut Vec<Vertex<W>>,
    notes: &Notes<W>,
    claims: [Claim<W>; 2],
    by: Constraint,
) {
    let [one, other] = claims.map(|claim| {
        graph.iter().rposition(|vertex| vertex.claim == claim).unwrap_or_else(|| {
            let excludes = notes.geometry.excluded_by(claim.digit, claim.cells) & notes.open();
            graph.push(Vertex { claim, excludes, strong: Vec::new(), weak: Vec::new() });
            graph.len() - 1
        })
    });
    if graph[one].strong.iter().all(|&(known, _)| known != other) {
        graph[one].strong.push((other, by));
        graph[other].strong.push((one, by));
    }
}
