//! Grows a mesh of crossings outwards from a seed, for as long as the lines go on.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Point;
use super::bend::{Bend, Surface};
use super::homography::Homography;
use super::index::{Index, IndexMap, neighbours, position};
use super::probe::Probe;
use super::size::{LARGEST, Sought};
use super::strength::{MIN_CONTRAST, Strength};

/// A line may be followed past this many crossings that do not show, which reaches from box to
/// box where the thin lines are lost.
const MAX_UNSEEN_IN_A_ROW: u8 = 2;
/// How far a crossing may well be from its prediction, in cells.
pub const GROWING_SLACK: f32 = 0.12;
/// A crossing further than this from its prediction, in cells, is an outlier.
const MAX_RESIDUAL: f32 = 0.09;
const MAX_RESIDUAL_IF_WAVY: f32 = 0.15;
/// In text or noise, crossings turn up anywhere. Growth stops at this many outliers, if they are
/// a third of the mesh.
const MAX_OUTLIERS: usize = 12;
/// A mesh is regular if this share of the crossings within its bounds were certain.
const REGULAR: f32 = 0.9;

#[derive(Clone, Copy, Default)]
struct Node {
    at: Point,
    /// From where the flat-page model puts it.
    bend: Point,
    /// Steps from the last crossing at which both lines showed.
    unseen: u8,
    /// The contrast of the edge to each neighbour that was in the mesh before it.
    edges: [Option<f32>; 4],
}

/// A crossing that could join the mesh.
struct Candidate {
    node: Node,
    /// Of the line that leads to it.
    contrast: f32,
    is_outlier: bool,
    /// Both its lines show, near where they should, and join it to every neighbour.
    is_certain: bool,
}

#[derive(Clone)]
pub struct Mesh<'a> {
    pub probe: Probe<'a>,
    pub surface: Surface,
    pub sought: Sought,
    pub strength: Strength,
    /// The columns and rows of the seed.
    pub span: Index,
    /// Crossings looked at so far, as a measure of work.
    pub probed: usize,
    /// Crossings that were taken with no doubt.
    certain: usize,
    nodes: IndexMap<Node>,
    flat: Homography,
}

impl<'a> Mesh<'a> {
    /// A mesh of known crossings, whose columns and rows count from 0.
    pub fn of(probe: Probe<'a>, sought: Sought, crossings: &[(Index, Point)]) -> Option<Self> {
        let indices = crossings.iter().map(|&(index, _)| index);
        let span = indices.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let mut nodes = IndexMap::new(-LARGEST - 1, span.0.max(span.1) + LARGEST + 1);
        for &(index, at) in crossings {
            nodes.insert(index, Node { at, ..Node::default() });
        }
        let mut mesh = Self {
            probe,
            surface: Surface::NearlyFlat,
            sought,
            strength: Strength::default(),
            span,
            probed: 0,
            certain: crossings.len(),
            flat: homography(&nodes)?,
            nodes,
        };
        mesh.measure_bends();
        Some(mesh)
    }

    pub fn on(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Takes the corners as those of so many columns and rows. `None` if no lines join them.
    pub fn from_seed(
        probe: Probe<'a>,
        sought: Sought,
        corners: &[Point; 4],
        span: Index,
    ) -> Option<Self> {
        let indices = [(0, 0), (span.0, 0), span, (0, span.1)];
        let mut crossings = [0, 1, 2, 3].map(|corner| (indices[corner], corners[corner]));
        // An outline runs along one side of its lines, so settle on their middles first.
        for _ in 0..2 {
            let flat = Homography::fit(&crossings.map(|(index, at)| (position(index), at)))?;
            for (index, at) in &mut crossings {
                let axes = flat.axes(position(*index));
                *at = probe.crossing(*at, axes, 2.0 * GROWING_SLACK, MIN_CONTRAST).0;
            }
        }
        let mut mesh = Self::of(probe, sought, &crossings)?;
        let sides = [
            ((0, 0), (1, 0)),
            ((0, 0), (0, 1)),
            (span, (span.0 - 1, span.1)),
            (span, (span.0, span.1 - 1)),
        ];
        let contrasts = sides.iter().filter_map(|&(from, to)| mesh.start_of_edge(from, to, 1.0));
        let contrasts = contrasts.filter(|&contrast| contrast >= MIN_CONTRAST).collect_vec();
        if contrasts.len() < 3 {
            return None;
        }
        mesh.strength.follow(contrasts);
        // The sides of a box would set too high a floor for the thin lines in it.
        let inner = (1..span.0.min(span.1)).map(|line| (line, line));
        let edges = inner.flat_map(|from| neighbours(from).map(|to| mesh.edge(from, to)));
        let edges = edges.flatten().collect_vec();
        mesh.strength.admit_inner(&edges);
        Some(mesh)
    }

    /// Takes the crossings that leave no doubt first, so that a pen stroke which looks like a
    /// line is surrounded by certain crossings before it is judged.
    pub fn grow(&mut self) {
        let has_ended = self.spread();
        let edges = self.nodes.entries().iter().flat_map(|(_, node)| node.edges).flatten();
        if has_ended && self.strength.admit_overlooked(&edges.collect_vec()) {
            self.spread();
        }
    }

    /// Whether the lines came to an end, rather than the outliers becoming too many.
    fn spread(&mut self) -> bool {
        let mut newest = self.crossings().map(|(index, _)| index).collect_vec();
        let (mut doubtful, mut outliers) = (BTreeMap::new(), 0);
        while !newest.is_empty()
            && (outliers < MAX_OUTLIERS || 3 * outliers < self.nodes.entries().len())
        {
            let around = newest.into_iter().flat_map(neighbours);
            let [columns, rows] = self.room();
            let has_room = |index: &Index| columns.contains(&index.0) && rows.contains(&index.1);
            let frontier = around.filter(|index| has_room(index) && self.nodes.is_vacant(*index));
            let frontier = frontier.sorted().dedup();
            let (floor, mut taken) = (self.strength.floor(), Vec::new());
            for index in frontier {
                self.probed += 1;
                doubtful.remove(&index);
                match self.candidate(index, floor) {
                    Some(candidate) if candidate.is_certain => taken.push((index, candidate)),
                    Some(candidate) => _ = doubtful.insert(index, candidate),
                    None => {}
                }
            }
            self.certain += taken.len();
            if taken.is_empty() {
                taken.extend(std::mem::take(&mut doubtful));
            }
            newest = taken.iter().map(|&(index, _)| index).collect();
            self.strength.follow(taken.iter().map(|(_, candidate)| candidate.contrast));
            for (index, Candidate { node, is_outlier, .. }) in taken {
                outliers += usize::from(is_outlier);
                self.nodes.insert(index, node);
            }
            self.flat = homography(&self.nodes).unwrap_or(self.flat);
            self.measure_bends();
        }
        outliers < MAX_OUTLIERS
    }

    /// The columns and rows to grow into: enough to cross a grid from any of its cells, and to see
    /// its lines run on. A sound mesh that has outgrown the usual size may cross the largest.
    fn room(&self) -> [RangeInclusive<i32>; 2] {
        let (usual, (low, high)) = (self.sought.usual(), self.bounds());
        let is_large = (high.0 - low.0).min(high.1 - low.1) > usual + 1
            && 2 * self.certain > self.nodes.entries().len();
        let reach = if is_large && self.sought == Sought::Any { LARGEST + 2 } else { 0 };
        [(low.0, high.0, self.span.0), (low.1, high.1, self.span.1)].map(|(low, high, span)| {
            (-usual - 1).min(high - reach)..=(span + usual + 1).max(low + reach)
        })
    }

    /// The crossing at `index`, if a line leads to it from the mesh.
    fn candidate(&self, index: Index, floor: f32) -> Option<Candidate> {
        let expected = self.predict(index);
        let (at, shows) = self.snap(index, expected, GROWING_SLACK, floor);
        let axes = self.flat.axes(position(index));
        let (mut best, mut all_joined, mut edges) = (None::<(u8, f32)>, true, [None; 4]);
        for (from, edge) in neighbours(index).into_iter().zip(&mut edges) {
            let Some(parent) = self.nodes.get(from) else { continue };
            let unseen = if shows { 0 } else { parent.unseen + 1 };
            *edge = self.probe.edge(parent.at, at, axes[usize::from(from.1 == index.1)]);
            match *edge {
                Some(contrast) if contrast >= floor && unseen <= MAX_UNSEEN_IN_A_ROW => {
                    best = best.filter(|best| best.0 <= unseen).or(Some((unseen, contrast)));
                }
                _ => all_joined = false,
            }
        }
        let (unseen, contrast) = best?;
        let limit = if self.surface == Surface::Wavy { MAX_RESIDUAL_IF_WAVY } else { MAX_RESIDUAL };
        let is_outlier = (at - expected).length() > limit * self.pitch_at(index);
        let node = Node { at, bend: Point::default(), unseen, edges };
        Some(Candidate {
            node,
            contrast,
            is_outlier,
            is_certain: shows && all_joined && !is_outlier,
        })
    }

    /// Moves a crossing onto whichever of its lines show, and says whether both do.
    pub fn snap(&self, index: Index, expected: Point, slack: f32, floor: f32) -> (Point, bool) {
        self.probe.crossing(expected, self.axes(index, expected), slack, floor)
    }

    fn measure_bends(&mut self) {
        for (index, node) in self.nodes.entries_mut() {
            node.bend = node.at - self.flat.apply(position(index));
        }
    }

    /// Where a crossing should be, going by the flat model and by how its neighbours bend.
    pub fn predict(&self, index: Index) -> Point {
        self.flat.apply(position(index)) + self.bend_around(index).at_middle()
    }

    /// One cell's step across and one down, for the crossing `index` if it lies `at`.
    fn axes(&self, index: Index, at: Point) -> [Point; 2] {
        let [right, down] = self.flat.axes(position(index));
        if self.surface == Surface::NearlyFlat {
            return [right, down];
        }
        let slopes = self.bend_around(index).slopes(at - self.flat.apply(position(index)));
        [right + slopes[0], down + slopes[1]]
    }

    fn bend_around(&self, (column, row): Index) -> Bend {
        Bend::around(self.surface, |(right, down)| {
            self.nodes.get((column + right, row + down)).map(|node| (node.bend, node.unseen == 0))
        })
    }

    /// The side of the cells around a crossing.
    pub fn pitch_at(&self, index: Index) -> f32 {
        let [right, down] = self.flat.axes(position(index));
        right.cross(down).abs().sqrt()
    }

    /// Where a crossing was found, if it was.
    pub fn found(&self, index: Index) -> Option<Point> {
        self.nodes.get(index).map(|node| node.at)
    }

    /// Where a crossing was found, or else should be.
    pub fn at(&self, index: Index) -> Point {
        self.found(index).unwrap_or_else(|| self.predict(index))
    }

    /// The contrast of the edge between two neighbouring crossings, if it is in the picture.
    pub fn edge(&self, from: Index, to: Index) -> Option<f32> {
        let direction = neighbours(from).iter().position(|&neighbour| neighbour == to)?;
        let measured = |index, direction: usize| self.nodes.get(index)?.edges[direction];
        measured(from, direction)
            .or_else(|| measured(to, direction ^ 1))
            .or_else(|| self.start_of_edge(from, to, 1.0))
    }

    /// The same for the first `share` of the edge.
    pub fn start_of_edge(&self, from: Index, to: Index, share: f32) -> Option<f32> {
        let (start, across) =
            (self.at(from), self.flat.axes(position(from))[usize::from(from.1 == to.1)]);
        self.probe.edge(start, start.towards(self.at(to), share), across)
    }

    /// Every crossing that a line has led to.
    pub fn crossings(&self) -> impl Iterator<Item = (Index, Point)> + '_ {
        self.nodes.entries().iter().map(|&(index, node)| (index, node.at))
    }

    /// The crossings at which both lines showed.
    pub fn seen(&self) -> impl Iterator<Item = (Index, Point)> + '_ {
        seen(&self.nodes)
    }

    /// Whether it is larger than a box each way, and its lines have left no doubt: growing it again,
    /// from another of its cells or more freely, would add nothing.
    pub fn is_regular(&self) -> bool {
        let (low, high) = self.bounds();
        let (columns, rows) = (high.0 - low.0 + 1, high.1 - low.1 + 1);
        columns.min(rows) > self.sought.usual() / 2
            && self.certain as f32 >= REGULAR * (columns * rows) as f32
    }

    /// The lowest and the highest column and row reached.
    pub fn bounds(&self) -> (Index, Index) {
        self.crossings().fold(((0, 0), (0, 0)), |(low, high), ((column, row), _)| {
            ((low.0.min(column), low.1.min(row)), (high.0.max(column), high.1.max(row)))
        })
    }
}

fn seen(nodes: &IndexMap<Node>) -> impl Iterator<Item = (Index, Point)> + '_ {
    let seen = nodes.entries().iter().filter(|(_, node)| node.unseen == 0);
    seen.map(|&(index, node)| (index, node.at))
}

fn homography(nodes: &IndexMap<Node>) -> Option<Homography> {
    Homography::fit(&seen(nodes).map(|(index, at)| (position(index), at)).collect_vec())
}
