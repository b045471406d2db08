//! The strong and weak links among the notes.
//!
//! Of two strongly linked nodes at least one is true, and of two weakly linked ones at most one.

use super::candidates::{Candidates, Constraint};
use super::notes::Notes;
use super::set::Cells;
use crate::puzzle::{Digit, Unit, UnitKind};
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
pub struct Claim {
    pub digit: Digit,
    pub cells: Cells,
}

impl From<Claim> for Node {
    fn from(Claim { digit, cells }: Claim) -> Self {
        Self { digit, cells: cells.iter().collect() }
    }
}

pub struct Vertex {
    pub claim: Claim,
    /// The open candidates that are false if the claim is true.
    pub excludes: Candidates,
    pub strong: Vec<(usize, Constraint)>,
    pub weak: Vec<usize>,
}

/// The claims that have a strong link. No other can be part of a chain.
pub fn build(notes: &Notes, scope: Scope) -> Vec<Vertex> {
    let mut graph = Vec::new();
    let pairs = if scope.mixed { notes.cells_with(2) } else { Cells::EMPTY };
    for cell in pairs.iter() {
        let claims = notes.digits(cell).iter().map(|digit| Claim { digit, cells: Cells::of(cell) });
        if let [one, other] = claims.collect::<Vec<_>>()[..] {
            join(&mut graph, notes, [one, other], Constraint::Cell(cell));
        }
    }
    for digit in Digit::all() {
        for unit in Unit::all() {
            for halves in halves(notes.places(unit, digit), unit, scope) {
                let claims = halves.map(|cells| Claim { digit, cells });
                join(&mut graph, notes, claims, Constraint::Unit(unit, digit));
            }
        }
    }
    let claims: Vec<Claim> = graph.iter().map(|vertex| vertex.claim).collect();
    for Vertex { claim, excludes, weak, .. } in &mut graph {
        let is_weak = |other: Claim| {
            (scope.mixed || other.digit == claim.digit)
                && other.cells.is_within(excludes[other.digit])
        };
        weak.extend((0..claims.len()).filter(|&index| is_weak(claims[index])));
    }
    graph
}

/// The ways to split a digit's places in a unit into two nodes.
fn halves(places: Cells, unit: Unit, scope: Scope) -> Vec<[Cells; 2]> {
    let split = |part: Cells| [places & part, places - part];
    match places.len() {
        2 => places.first().map(|cell| split(Cells::of(cell))).into_iter().collect(),
        3..=6 if scope.grouped => {
            let crosses =
                |other: &Unit| (other.kind() == UnitKind::Box) != (unit.kind() == UnitKind::Box);
            let crossing =
                places.union_of(|cell| cell.units().into_iter().filter(crosses).collect());
            let splits = crossing.iter().map(|other| split(Cells::in_unit(other)));
            splits.filter(|[_, rest]| rest.common_units().any(|other| crosses(&other))).collect()
        }
        _ => Vec::new(),
    }
}

fn join(graph: &mut Vec<Vertex>, notes: &Notes, claims: [Claim; 2], by: Constraint) {
    let [one, other] = claims.map(|claim| {
        graph.iter().rposition(|vertex| vertex.claim == claim).unwrap_or_else(|| {
            let excludes = Candidates::excluded_by(claim.digit, claim.cells) & notes.open();
            graph.push(Vertex { claim, excludes, strong: Vec::new(), weak: Vec::new() });
            graph.len() - 1
        })
    });
    if graph[one].strong.iter().all(|&(known, _)| known != other) {
        graph[one].strong.push((other, by));
        graph[other].strong.push((one, by));
    }
}
