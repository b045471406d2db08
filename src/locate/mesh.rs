//! Grows a mesh of crossings outwards from a seed, for as long as the lines go on.

use std::collections::{BTreeMap, BTreeSet};

use super::Point;
use super::bend::{Bend, Paper, REACH};
use super::homography::Homography;
use super::probe::Probe;

/// A crossing's column and row, counted from the seed's first corner.
pub type Index = (i32, i32);

/// The faintest line that counts: about two grey levels on white paper.
pub const MIN_CONTRAST: f32 = 0.009;
/// A line must also reach this share of the contrast of the mesh's thin lines.
const MIN_SHARE_OF_THIN: f32 = 0.3;
/// Growth stops this many cells from the seed: enough to cross a grid and see it run on.
const RADIUS: i32 = 10;
/// A line may be followed past this many crossings that do not show, which reaches from box to
/// box where the thin lines are lost.
const MAX_UNSEEN_IN_A_ROW: u8 = 2;
/// How far a crossing may well be from its prediction, in cells.
const GROWING_SLACK: f32 = 0.12;
/// A crossing this near its prediction, in cells, is taken without waiting for its neighbours.
const SOUND_STRAY: f32 = 0.09;
const SOUND_STRAY_IF_WAVY: f32 = 0.15;

/// In text or noise, crossings turn up anywhere. Growth stops once this many have, if they are
/// a third of the mesh.
const MAX_STRAYS: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    at: Point,
    /// From where the flat-page model puts it.
    bend: Point,
    /// Steps from the last crossing at which both lines showed.
    unseen: u8,
}

struct Reached {
    node: Node,
    /// Of the line that leads to it.
    contrast: f32,
    /// To each neighbour that is in the mesh.
    edges: Vec<(Index, Option<f32>)>,
    is_close: bool,
    /// Both its lines show, near where they should, and join it to every neighbour.
    is_sound: bool,
}

#[derive(Clone)]
pub struct Mesh<'a> {
    pub probe: Probe<'a>,
    pub paper: Paper,
    nodes: BTreeMap<Index, Node>,
    flat: Homography,
    edge_contrasts: Vec<f32>,
    /// Edges that were measured while growing, by their ends in order.
    measured: BTreeMap<(Index, Index), Option<f32>>,
    /// Crossings looked at so far, as a measure of work.
    pub probed: usize,
}

pub fn position((column, row): Index) -> Point {
    Point::new(column as f32, row as f32)
}

fn neighbours((column, row): Index) -> [Index; 4] {
    [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]
}

impl<'a> Mesh<'a> {
    /// A mesh of crossings that are already known.
    pub fn of(probe: Probe<'a>, crossings: &[(Index, Point)]) -> Option<Self> {
        let node =
            |&(index, at): &(Index, Point)| (index, Node { at, bend: Point::default(), unseen: 0 });
        let nodes = crossings.iter().map(node).collect();
        let flat = fit(&nodes)?;
        let mut mesh = Self {
            probe,
            paper: Paper::NearlyFlat,
            nodes,
            flat,
            edge_contrasts: Vec::new(),
            measured: BTreeMap::new(),
            probed: 0,
        };
        mesh.refit();
        Some(mesh)
    }

    pub fn on(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Takes the corners as those of `span` × `span` cells. `None` if no lines join them.
    pub fn plant(probe: Probe<'a>, corners: &[Point; 4], span: i32) -> Option<Self> {
        let indices = [(0, 0), (span, 0), (span, span), (0, span)];
        let mut crossings: Vec<_> = indices.into_iter().zip(*corners).collect();
        // An outline runs along one side of its lines, so settle on their middles first.
        for _ in 0..2 {
            let rough = Self::of(probe, &crossings)?;
            for (index, at) in &mut crossings {
                *at = rough.sight(*index, *at, 2.0 * GROWING_SLACK, MIN_CONTRAST).0;
            }
        }
        let mut mesh = Self::of(probe, &crossings)?;
        let sides = [
            ((0, 0), (1, 0)),
            ((0, 0), (0, 1)),
            ((span, span), (span - 1, span)),
            ((span, span), (span, span - 1)),
        ];
        let contrasts = sides.iter().filter_map(|&(from, to)| mesh.edge(from, to));
        mesh.edge_contrasts = contrasts.filter(|&contrast| contrast >= MIN_CONTRAST).collect();
        (mesh.edge_contrasts.len() >= 3).then_some(mesh)
    }

    /// Takes the crossings that leave no doubt first, so that a pen stroke which looks like a
    /// line is surrounded by sound crossings before it is judged.
    pub fn grow(&mut self) {
        let (low, high) = self.bounds();
        let allowed = low.0 - RADIUS..=high.0 + RADIUS;
        let mut newest: Vec<Index> = self.nodes.keys().copied().collect();
        let (mut doubtful, mut strays) = (BTreeMap::new(), 0);
        while !newest.is_empty() && (strays < MAX_STRAYS || 3 * strays < self.nodes.len()) {
            let frontier: BTreeSet<Index> = newest
                .iter()
                .flat_map(|&index| neighbours(index))
                .filter(|index| allowed.contains(&index.0) && allowed.contains(&index.1))
                .filter(|index| !self.nodes.contains_key(index))
                .collect();
            self.probed += frontier.len();
            let (floor, mut taken) = (self.faintest_line(), BTreeMap::new());
            for index in frontier {
                doubtful.remove(&index);
                if let Some(reached) = self.reach(index, floor) {
                    if reached.is_sound { &mut taken } else { &mut doubtful }
                        .insert(index, reached);
                }
            }
            if taken.is_empty() {
                taken = std::mem::take(&mut doubtful);
            }
            newest = taken.keys().copied().collect();
            for (index, Reached { node, contrast, edges, is_close, .. }) in taken {
                strays += usize::from(!is_close);
                self.measured.extend(
                    edges
                        .into_iter()
                        .map(|(from, edge)| ((from.min(index), from.max(index)), edge)),
                );
                self.nodes.insert(index, node);
                self.edge_contrasts.push(contrast);
            }
            self.refit();
        }
    }

    /// The crossing at `index`, if a line leads to it from the mesh.
    fn reach(&self, index: Index, floor: f32) -> Option<Reached> {
        let expected = self.predict(index);
        let (at, shows) = self.sight(index, expected, GROWING_SLACK, floor);
        let axes = self.flat.axes(position(index));
        let (mut best, mut all_joined, mut edges) = (None::<(u8, f32)>, true, Vec::new());
        for from in neighbours(index) {
            let Some(parent) = self.nodes.get(&from) else { continue };
            let unseen = if shows { 0 } else { parent.unseen + 1 };
            let edge = self.probe.edge(parent.at, at, axes[usize::from(from.1 == index.1)]);
            edges.push((from, edge));
            match edge {
                Some(contrast) if contrast >= floor && unseen <= MAX_UNSEEN_IN_A_ROW => {
                    best = best.filter(|best| best.0 <= unseen).or(Some((unseen, contrast)));
                }
                _ => all_joined = false,
            }
        }
        let (unseen, contrast) = best?;
        let stray = if self.paper == Paper::Wavy { SOUND_STRAY_IF_WAVY } else { SOUND_STRAY };
        let is_close = (at - expected).length() <= stray * self.pitch_at(index);
        let node = Node { at, bend: Point::default(), unseen };
        Some(Reached { node, contrast, edges, is_close, is_sound: shows && all_joined && is_close })
    }

    /// Moves a crossing onto whichever of its lines show, and says whether both do.
    pub fn sight(&self, index: Index, expected: Point, slack: f32, floor: f32) -> (Point, bool) {
        let [right, down] = self.axes(index, expected);
        let (mut at, mut shows) = (expected, true);
        for (along, across) in [(right, down), (down, right)] {
            let line = self.probe.line(at, along, across, slack);
            if line.contrast >= floor {
                at = at + across * line.offset;
            } else {
                shows = false;
            }
        }
        (at, shows)
    }

    fn refit(&mut self) {
        self.flat = fit(&self.nodes).unwrap_or(self.flat);
        for (&index, node) in &mut self.nodes {
            node.bend = node.at - self.flat.apply(position(index));
        }
    }

    /// Where a crossing should be, going by the flat model and by how its neighbours stray.
    pub fn predict(&self, index: Index) -> Point {
        self.flat.apply(position(index)) + self.bend_around(index).at_middle()
    }

    /// One cell's step across and one down, for the crossing `index` if it lies `at`.
    fn axes(&self, index: Index, at: Point) -> [Point; 2] {
        let [right, down] = self.flat.axes(position(index));
        if self.paper == Paper::NearlyFlat {
            return [right, down];
        }
        let slopes = self.bend_around(index).slopes(at - self.flat.apply(position(index)));
        [right + slopes[0], down + slopes[1]]
    }

    fn bend_around(&self, (column, row): Index) -> Bend {
        let mut bend = Bend::new(self.paper);
        let columns = (column - REACH, i32::MIN)..=(column + REACH, i32::MAX);
        for (&near, node) in self.nodes.range(columns) {
            bend.add((near.0 - column, near.1 - row), node.bend, node.unseen == 0);
        }
        bend
    }

    /// The side of the cells around a crossing.
    pub fn pitch_at(&self, index: Index) -> f32 {
        let [right, down] = self.flat.axes(position(index));
        right.cross(down).abs().sqrt()
    }

    /// Where a crossing was found, or else should be.
    pub fn at(&self, index: Index) -> Point {
        self.nodes.get(&index).map_or_else(|| self.predict(index), |node| node.at)
    }

    /// The contrast of the edge between two neighbouring crossings, if it is in the picture.
    pub fn edge(&self, from: Index, to: Index) -> Option<f32> {
        self.measured.get(&(from, to)).copied().unwrap_or_else(|| self.start_of_edge(from, to, 1.0))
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

    /// The crossings at which both lines showed.
    pub fn seen(&self) -> impl Iterator<Item = (Index, Point)> + '_ {
        self.nodes
            .iter()
            .filter(|(_, node)| node.unseen == 0)
            .map(|(&index, node)| (index, node.at))
    }

    /// The lowest and the highest column and row reached.
    pub fn bounds(&self) -> (Index, Index) {
        self.nodes.keys().fold(((0, 0), (0, 0)), |(low, high), &(column, row)| {
            ((low.0.min(column), low.1.min(row)), (high.0.max(column), high.1.max(row)))
        })
    }
}

fn fit(nodes: &BTreeMap<Index, Node>) -> Option<Homography> {
    let seen = nodes.iter().filter(|(_, node)| node.unseen == 0);
    Homography::fit(&seen.map(|(&index, node)| (position(index), node.at)).collect::<Vec<_>>())
}
