//! Alternating inference chains, and the names of their special cases.
//!
//! Strong and weak links alternate, with a strong one at each end. If the first node is false the
//! last is then true, so whatever both exclude is ruled out.

use std::cmp::Reverse;

use super::candidates::Candidates;
use super::constraint::Constraint;
use super::deduction::{Deduction, forced};
use super::geometry::Geometry;
use super::graph::{self, Claim, Scope, Vertex};
use super::notes::Notes;
use super::set::Width;
use super::words::or;
use crate::puzzle::UnitKind;
use crate::solve::{Link, Technique};

pub const ONE_DIGIT: Scope = Scope { mixed: false, grouped: false };
pub const ONE_DIGIT_GROUPED: Scope = Scope { mixed: false, grouped: true };
pub const MIXED: Scope = Scope { mixed: true, grouped: false };
pub const MIXED_GROUPED: Scope = Scope { mixed: true, grouped: true };

/// No player follows more strong links than this.
pub const LONGEST: usize = 12;

/// If `from` is false, the constraint makes `to` true.
#[derive(Clone, Copy)]
struct Strong<W> {
    from: Claim<W>,
    to: Claim<W>,
    by: Constraint,
}

struct Chain<W: Width> {
    links: Vec<Strong<W>>,
    eliminations: Candidates<W>,
}

/// The shortest chain of at most `longest` strong links. Among equals, the one with the easiest
/// name, and then the one that rules out most.
pub fn shortest<W: Width>(
    notes: &Notes<W>,
    scope: Scope,
    mut longest: usize,
) -> Option<Deduction<W>> {
    let graph = graph::build(notes, scope);
    let mut search = Search::new(&graph);
    let mut chains = Vec::new();
    for start in 0..graph.len() {
        chains.extend(search.from(start, longest));
        longest = chains.last().map_or(longest, |chain: &Chain<W>| chain.links.len());
    }
    let rank =
        |chain: &Chain<W>| (chain.links.len(), chain.name(), Reverse(chain.eliminations.len()));
    chains.into_iter().min_by_key(rank)?.explained(notes.geometry)
}

/// A breadth-first search from the supposition that one vertex is false.
struct Search<'a, W: Width> {
    graph: &'a [Vertex<W>],
    /// For a vertex found false, the true one that excludes it. The start stands for itself.
    false_by: Vec<Option<usize>>,
    /// For a vertex found true, the false one that forces it.
    true_by: Vec<Option<(usize, Constraint)>>,
    queue: Vec<(usize, usize)>,
}

impl<'a, W: Width> Search<'a, W> {
    fn new(graph: &'a [Vertex<W>]) -> Self {
        let count = graph.len();
        Self { graph, false_by: vec![None; count], true_by: vec![None; count], queue: Vec::new() }
    }

    /// The shortest chains that start here.
    fn from(&mut self, start: usize, mut longest: usize) -> Vec<Chain<W>> {
        let graph = self.graph;
        self.false_by.fill(None);
        self.true_by.fill(None);
        self.false_by[start] = Some(start);
        self.queue.clear();
        self.queue.push((start, 1));
        let (mut chains, mut next) = (Vec::new(), 0);
        while let Some(&(off, length)) = self.queue.get(next).filter(|(_, n)| *n <= longest) {
            next += 1;
            for &(on, by) in &graph[off].strong {
                if self.true_by[on].is_some() {
                    continue;
                }
                self.true_by[on] = Some((off, by));
                if length > 1 && graph[start].excludes.meets(&graph[on].excludes) {
                    chains.push(self.chain(start, on));
                    longest = length;
                }
                for &excluded in graph[on].weak.iter().take_while(|_| length < longest) {
                    if self.false_by[excluded].is_none() {
                        self.false_by[excluded] = Some(on);
                        self.queue.push((excluded, length + 1));
                    }
                }
            }
        }
        chains
    }

    fn chain(&self, start: usize, end: usize) -> Chain<W> {
        let (mut links, mut last) = (Vec::new(), Some(end));
        while let Some((on, (off, by))) = last.and_then(|on| Some((on, self.true_by[on]?))) {
            links.push(Strong { from: self.graph[off].claim, to: self.graph[on].claim, by });
            last = self.false_by[off].filter(|_| off != start);
        }
        links.reverse();
        Chain { links, eliminations: self.graph[start].excludes & self.graph[end].excludes }
    }
}

impl<W: Width> Chain<W> {
    fn claims(&self) -> impl Iterator<Item = Claim<W>> {
        self.links.iter().flat_map(|link| [link.from, link.to])
    }

    fn name(&self) -> Technique {
        use UnitKind::{Box, Column, Row};
        let kind = |link: &Strong<W>| match link.by {
            Constraint::Cell(_) => None,
            Constraint::Unit(unit, _) if unit.kind().is_line() => Some(unit.kind()),
            Constraint::Unit(..) => Some(Box),
        };
        let kinds: Vec<Option<UnitKind>> = self.links.iter().map(kind).collect();
        let digits: Vec<_> = self.claims().map(|claim| claim.digit).collect();
        let is_one_digit = digits.iter().all(|&digit| digit == digits[0]);
        let is_grouped = |link: &Strong<W>| (link.from.cells | link.to.cells).len() > 2;
        let has_grouped_box = self.links.iter().any(|l| kind(l) == Some(Box) && is_grouped(l));
        match (&kinds[..], &digits[..]) {
            ([Some(one), Some(other)], _) if is_one_digit => match (one, other) {
                (Row, Column) | (Column, Row) => Technique::TwoStringKite,
                (Row, Row) | (Column, Column) if self.links.iter().any(is_grouped) => {
                    Technique::FinnedXWing
                }
                (Row, Row) | (Column, Column) => Technique::Skyscraper,
                _ if has_grouped_box => Technique::EmptyRectangle,
                _ => Technique::TurbotFish,
            },
            _ if is_one_digit => Technique::XChain,
            ([None, Some(_), None], [first, .., last]) if first == last => Technique::WWing,
            _ if kinds.iter().all(Option::is_none) => Technique::XyChain,
            _ => Technique::AlternatingChain,
        }
    }

    fn explained(self, geometry: &Geometry<W>) -> Option<Deduction<W>> {
        let (first, last) = (self.links.first()?, self.links.last()?.to);
        let holds = |Claim { digit, cells }| {
            format!("{} is in {}", geometry.symbol(digit), or(cells.iter()))
        };
        let consequences: Vec<String> = self
            .links
            .iter()
            .map(|link| forced(geometry, link.by, link.to.digit, link.to.cells))
            .collect();
        let Claim { digit, cells } = first.from;
        let either = if digit == last.digit {
            format!("Either way {}", holds(Claim { digit, cells: cells | last.cells }))
        } else {
            format!("Either {} or {}", holds(first.from), holds(last))
        };
        let claims: Vec<Claim<W>> = self.claims().collect();
        let link = |(index, ends): (usize, &[Claim<W>])| Link {
            from: ends[0].into(),
            to: ends[1].into(),
            strong: index % 2 == 0,
        };
        Some(Deduction {
            technique: self.name(),
            unit: first.by.unit(geometry),
            reason: format!(
                "If {} is not in {}, then {}. {either}",
                geometry.symbol(digit),
                or(cells.iter()),
                consequences.join(", then ")
            ),
            basis: self.links.iter().map(|link| link.by.candidates(geometry)).collect(),
            links: claims.windows(2).enumerate().map(link).collect(),
            eliminations: self.eliminations,
        })
    }
}
