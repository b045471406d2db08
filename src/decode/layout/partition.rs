//! Groups cells across the edges that look open, as far as a rule on groups allows.

use std::collections::HashSet;

use itertools::Itertools;

use super::candidates::Candidates;
use crate::evidence::LogOdds;
use crate::puzzle::{Cell, Size};

/// No one edge or corner is surer than this, since a blot or a crease can spoil any.
const SUREST: LogOdds = 10.0;
/// What a partition's misread edges may cost, for each cell of the grid. With more, stray lines
/// could be bent into a proper partition.
const MAX_COST_PER_CELL: f32 = 0.4;
/// The partitions whose neighbours are tried.
const MAX_EXPANSIONS: usize = 24;

pub type Edge = [Cell; 2];
/// By cell, the place of the first cell of its group.
pub type Groups = Vec<usize>;

/// Best-first search over partitions. `group` gives the one, with its cost, in which some of the
/// `doubts` are read the other way, and `read` says what it means if it is allowed.
pub fn search<T: PartialEq>(
    size: Size,
    doubts: &[(Edge, LogOdds)],
    group: impl Fn(&[Edge]) -> (Groups, f32),
    read: impl Fn(&Groups) -> Option<T>,
) -> Candidates<T> {
    let limit = MAX_COST_PER_CELL * size.area() as f32;
    let (mut found, mut seen) = (Candidates::new([]), HashSet::new());
    let (mut open, mut wanted) = (Vec::new(), vec![Vec::new()]);
    for expansion in 0.. {
        for flipped in wanted {
            let (groups, cost) = group(&flipped);
            if seen.insert(groups.clone()) && found.is_within_reach(cost, limit) {
                read(&groups).into_iter().for_each(|value| found.add(value, cost));
                open.push((cost, flipped));
            }
        }
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        let next = open.pop().filter(|(cost, _)| found.is_within_reach(*cost, limit));
        let Some((cost, flipped)) = next else { break };
        if expansion == MAX_EXPANSIONS {
            found.cut_off(cost);
            break;
        }
        let further = doubts.iter().filter(|(edge, odds)| {
            !flipped.contains(edge) && found.is_within_reach(cost_of(*odds < 0.0, *odds), limit)
        });
        wanted = further.map(|(edge, _)| [&flipped[..], &[*edge]].concat()).collect();
    }
    found
}

/// What it costs to say that something is so, or is not.
pub fn cost_of(is_so: bool, odds: LogOdds) -> f32 {
    (if is_so { -odds } else { odds }).clamp(0.0, SUREST)
}

/// Each edge between two cells, with the log odds that it is a border.
pub struct Borders {
    size: Size,
    /// The most open first.
    pub edges: Vec<(Edge, LogOdds)>,
}

impl Borders {
    pub fn new(size: Size, odds: impl Fn(Edge) -> LogOdds) -> Self {
        let edges = size.edges().map(|edge| (edge, odds(edge)));
        Self { size, edges: edges.sorted_by(|a, b| a.1.total_cmp(&b.1)).collect() }
    }

    /// The cost of drawing borders just where `group` differs.
    pub fn cost<G: PartialEq>(&self, group: impl Fn(Cell) -> G) -> f32 {
        self.edges.iter().map(|&([a, b], odds)| cost_of(group(a) != group(b), odds)).sum()
    }

    /// Kruskal's algorithm, with some edges read the other way. Each cell starts as a group with a
    /// summary, and `join` gives that of two groups together if they may be joined across an edge
    /// that looks open, or does not.
    pub fn groups<S: Copy>(
        &self,
        flipped: &[Edge],
        summary: impl Fn(Cell) -> S,
        join: impl Fn(S, S, bool) -> Option<S>,
    ) -> Groups {
        let mut groups = (0..self.size.area()).collect_vec();
        let mut summaries = self.size.cells().map(summary).collect_vec();
        let root = |groups: &[usize], mut place: usize| {
            while groups[place] != place {
                place = groups[place];
            }
            place
        };
        let edges = self.edges.iter().map(|&(edge, odds)| {
            let (is_flipped, is_open) = (flipped.contains(&edge), odds < 0.0);
            // An edge that was opened comes first, and one that was closed comes last.
            (if is_flipped { 2 * u8::from(is_open) } else { 1 }, edge, is_open != is_flipped)
        });
        for (_, edge, is_open) in edges.sorted_by_key(|&(rank, ..)| rank) {
            let [a, b] = edge.map(|cell| root(&groups, self.size.index(cell)));
            if let Some(both) = join(summaries[a], summaries[b], is_open).filter(|_| a != b) {
                (groups[a.max(b)], summaries[a.min(b)]) = (a.min(b), both);
            }
        }
        (0..groups.len()).map(|place| root(&groups, place)).collect()
    }
}
