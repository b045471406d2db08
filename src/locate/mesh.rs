//! Grows a mesh of crossings outwards from a seed, for as long as the lines go on.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Point;
use super::bend::{Bend, Surface};
use super::homography::Homography;
use super::index::{Index, IndexMap, neighbours, position};
use super::probe::Probe;

/// The faintest line that counts: about two grey values on white paper.
pub const MIN_CONTRAST: f32 = 0.009;
/// A line must also reach this share of the contrast of the mesh's thin lines.
const MIN_SHARE_OF_THIN: f32 = 0.3;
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
    /// Cells along a side of the grid that is sought.
    pub size: i32,
    /// The middle of the seed, in cells.
    pub origin: Point,
    /// Crossings looked at so far, as a measure of work.
    pub probed: usize,
    /// Crossings that were taken with no doubt.
    certain: usize,
    nodes: IndexMap<Node>,
    flat: Homography,
    edge_contrasts: Vec<f32>,
}

impl<'a> Mesh<'a> {
    /// A mesh of known crossings, whose columns and rows are from 0 to `size`.
    pub fn of(probe: Probe<'a>, size: i32, crossings: &[(Index, Point)]) -> Option<Self> {
        let span = crossings.iter().map(|&((column, row), _)| column.max(row)).max()?;
        // Room to cross a grid from any of its cells, and to see its lines run on.
        let mut nodes = IndexMap::new(-size - 1, span + size + 1);
        for &(index, at) in crossings {
            nodes.insert(index, Node { at, ..Node::default() });
        }
        let mut mesh = Self {
            probe,
            surface: Surface::NearlyFlat,
            size,
            origin: position((span, span)) * 0.5,
            probed: 0,
            certain: crossings.len(),
            flat: homography(&nodes)?,
            nodes,
            edge_contrasts: Vec::new(),
        };
        mesh.measure_bends();
        Some(mesh)
    }

    pub fn on(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Takes the corners as those of `span` × `span` cells. `None` if no lines join them.
    pub fn from_seed(probe: Probe<'a>, size: i32, corners: &[Point; 4], span: i32) -> Option<Self> {
        let indices = [(0, 0), (span, 0), (span, span), (0, span)];
        let mut crossings = [0, 1, 2, 3].map(|corner| (indices[corner], corners[corner]));
        // An outline runs along one side of its lines, so settle on their middles first.
        for _ in 0..2 {
            let flat = Homography::fit(&crossings.map(|(index, at)| (position(index), at)))?;
            for (index, at) in &mut crossings {
                let axes = flat.axes(position(*index));
                *at = probe.crossing(*at, axes, 2.0 * GROWING_SLACK, MIN_CONTRAST).0;
            }
        }
        let mut mesh = Self::of(probe, size, &crossings)?;
        let sides = [
            ((0, 0), (1, 0)),
            ((0, 0), (0, 1)),
            ((span, span), (span - 1, span)),
            ((span, span), (span, span - 1)),
        ];
        let contrasts = sides.iter().filter_map(|&(from, to)| mesh.start_of_edge(from, to, 1.0));
        mesh.edge_contrasts = contrasts.filter(|&contrast| contrast >= MIN_CONTRAST).collect();
        (mesh.edge_contrasts.len() >= 3).then_some(mesh)
    }

    /// Takes the crossings that leave no doubt first, so that a pen stroke which looks like a
    /// line is surrounded by certain crossings before it is judged.
    pub fn grow(&mut self) {
        let mut newest = self.crossings().map(|(index, _)| index).collect_vec();
        let (mut doubtful, mut outliers) = (BTreeMap::new(), 0);
        while !newest.is_empty()
            && (outliers < MAX_OUTLIERS || 3 * outliers < self.nodes.entries().len())
        {
            let around = newest.into_iter().flat_map(neighbours);
            let frontier = around.filter(|&index| self.nodes.is_vacant(index)).sorted().dedup();
            let (floor, mut taken) = (self.faintest_line(), Vec::new());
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
            for (index, Candidate { node, contrast, is_outlier, .. }) in taken {
                outliers += usize::from(is_outlier);
                self.nodes.insert(index, node);
                self.edge_contrasts.push(contrast);
            }
            self.flat = homography(&self.nodes).unwrap_or(self.flat);
            self.measure_bends();
        }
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

    /// The contrast of the thin lines, which outnumber the thick.
    pub fn thin_contrast(&self) -> f32 {
        let mut contrasts = self.edge_contrasts.clone();
        let quartile = contrasts.len() / 4;
        if contrasts.is_empty() {
            0.0
        } else {
            *contrasts.select_nth_unstable_by(quartile, f32::total_cmp).1
        }
    }

    pub fn faintest_line(&self) -> f32 {
        MIN_CONTRAST.max(MIN_SHARE_OF_THIN * self.thin_contrast())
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
        columns.min(rows) > self.size / 2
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
