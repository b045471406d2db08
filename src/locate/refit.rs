//! Fits a grid again from a lattice of it, with no search for seeds.

use itertools::{Itertools, iproduct};

use super::bend::Surface;
use super::homography::Homography;
use super::index::position;
use super::mesh::Mesh;
use super::probe::Filter::{Denoised, Plain, Wide};
use super::probe::Polarity::{Dark, Light, Mixed};
use super::probe::{Lines, Probe};
use super::refine::Fit;
use super::size::Sought;
use super::strength::CLEAR_CONTRAST;
use super::{Lattice, Point, Pyramid, Turn, fit, refine};

/// A fit with no crossing this far from another's, in cells, would be read the same.
const MIN_DIFFERENCE: f32 = 0.12;
/// The share of crossings that a flat page is fitted to: those that agree with it best.
const FLAT_INLIERS: f32 = 0.6;
/// Bold box lines put a crossing no further than this from such a page, in cells.
const STRAY: f32 = 0.07;
/// Rounds of choosing them.
const FLAT_ROUNDS: usize = 3;
/// How far a crossing may well be from where that page has it, in cells.
const FLAT_SLACK: f32 = 0.03;

/// Finds a grid again near where it was, numbered as before.
pub fn follow(pyramid: &Pyramid, previous: &Lattice) -> Option<Lattice> {
    let unmirrored = unmirrored(previous);
    let found = ways_to_look(pyramid, previous.pitch())
        .flat_map(|lines| seeds(Probe::new(pyramid, previous.pitch(), lines), &unmirrored))
        .find_map(|mut mesh| fit::lattice(&mut mesh, &[]));
    Some(found?.lattice.aligned_with(&previous.corners()))
}

/// Other plausible fits of a grid, numbered alike, for when its reading does not solve. Each is
/// worked out when asked for, and a grid whose lines leave no doubt has none.
pub fn refits<'a>(pyramid: &'a Pyramid, lattice: &'a Lattice) -> impl Iterator<Item = Lattice> {
    let contrast = |polarity| {
        let probe = Probe::new(pyramid, lattice.pitch(), Lines(polarity, Plain));
        fit::edge_contrasts(lattice, probe).flatten().sum::<f32>()
    };
    let polarity = if contrast(Light) > contrast(Dark) { Light } else { Dark };
    // The wide filter would put thin lines slightly elsewhere, for nothing.
    let probes = ways_to_look(pyramid, lattice.pitch())
        .filter(move |lines| lines.0 == polarity && lines.1 != Wide)
        .map(|lines| Probe::new(pyramid, lattice.pitch(), lines));
    let ways = [Refit::Flat, Refit::Regrown(Surface::NearlyFlat), Refit::Regrown(Surface::Wavy)];
    let (unmirrored, mut earlier) = (unmirrored(lattice), vec![lattice.clone()]);
    iproduct!(probes, ways).filter_map(move |(probe, way)| {
        let fit = seeds(probe, &unmirrored).find_map(|seed| way.fit(seed, &unmirrored))?;
        let fit = fit.lattice.aligned_with(&lattice.corners());
        let is_new = fit.overlaps(lattice) && earlier.iter().all(|old| differ(old, &fit));
        earlier.push(fit.clone());
        is_new.then_some(fit)
    })
}

/// For a lattice on a screen, whose cells are all alike: the even one that most of its crossings
/// imply, if others stray from that, as they may along a border that is not drawn.
pub fn flattened(lattice: &Lattice) -> Option<Lattice> {
    let size = lattice.size();
    let at = |(row, column)| lattice.crossing(row, column);
    let (inner, half) = (iproduct!(1..size, 1..size), size / 2);
    let step = |down: usize, right: usize| {
        let starts = iproduct!(1..size - down, 1..size - right);
        median(starts.map(|(row, column)| at((row + down, column + right)) - at((row, column))))
            * (half as f32).recip()
    };
    let (across, down) = (step(0, half), step(half, 0));
    let offset = |(row, column)| across * column as f32 + down * row as f32;
    let origin = median(inner.clone().map(|place| at(place) - offset(place)));
    let flat = Lattice::from_fn(size, |row, column| origin + offset((row, column)));
    let strays = |place| (origin + offset(place) - at(place)).length() > STRAY * flat.pitch();
    let is_even = 4 * inner.filter(|&place| strays(place)).count() < (size - 1).pow(2);
    (is_even && iproduct!(0..=size, 0..=size).any(strays)).then_some(flat)
}

fn median(points: impl Iterator<Item = Point>) -> Point {
    let (xs, ys): (Vec<_>, Vec<_>) = points.map(|point| (point.x, point.y)).unzip();
    let middle = |mut all: Vec<f32>| {
        all.sort_by(f32::total_cmp);
        all[all.len() / 2]
    };
    Point::new(middle(xs), middle(ys))
}

/// Whether most edges of a lattice's cells show, to some way of looking for lines.
pub fn shows_cells(pyramid: &Pyramid, lattice: &Lattice) -> bool {
    ways_to_look(pyramid, lattice.pitch()).any(|lines| {
        let edges = fit::edge_contrasts(lattice, Probe::new(pyramid, lattice.pitch(), lines));
        edges.flatten().map(|edge| if edge >= CLEAR_CONTRAST { 1 } else { -1 }).sum::<i32>() > 0
    })
}

#[derive(Clone, Copy)]
enum Refit {
    /// Lines are looked for only where a flat page has them, so pen strokes cannot lead it astray.
    Flat,
    /// Grown from the middle, which may give it other rows where a border is in doubt.
    Regrown(Surface),
}

impl Refit {
    fn fit(self, seed: Mesh, lattice: &Lattice) -> Option<Fit> {
        match self {
            Self::Flat => {
                let (flat, floor) = (flat_page(lattice)?, seed.strength.floor());
                let size = lattice.size() as i32;
                let found = iproduct!(0..=size, 0..=size).map(|index| {
                    let (at, axes) = (flat.apply(position(index)), flat.axes(position(index)));
                    (index, seed.probe.crossing(at, axes, FLAT_SLACK, floor).0)
                });
                refine::crossings(&seed, size, found.collect())
            }
            Self::Regrown(surface) => fit::grow(&mut seed.on(surface), &[]),
        }
    }
}

/// The flat page that most of the crossings agree with, by least trimmed squares.
fn flat_page(lattice: &Lattice) -> Option<Homography> {
    let places = iproduct!(0..=lattice.size() as i32, 0..=lattice.size() as i32);
    let places = places.map(|(row, column)| position((column, row)));
    let mut pairs = places.zip(lattice.points().iter().copied()).collect_vec();
    (0..FLAT_ROUNDS).try_fold(Homography::fit(&pairs)?, |flat, _| {
        let residual = |&(place, at): &(Point, Point)| (flat.apply(place) - at).squared();
        pairs.sort_by(|a, b| residual(a).total_cmp(&residual(b)));
        Homography::fit(&pairs[..(FLAT_INLIERS * pairs.len() as f32) as usize])
    })
}

fn differ(a: &Lattice, b: &Lattice) -> bool {
    let limit = MIN_DIFFERENCE * a.pitch();
    a.points().iter().zip(b.points()).any(|(&a, &b)| (a - b).length() > limit)
}

fn unmirrored(lattice: &Lattice) -> Lattice {
    lattice.undo(if lattice.is_mirrored() { Turn::MIRROR } else { Turn::NONE })
}

/// Each way of looking for lines, in the order that a search tries them.
fn ways_to_look(pyramid: &Pyramid, pitch: f32) -> impl Iterator<Item = Lines> {
    let ways = [
        Lines(Dark, Plain),
        Lines(Light, Plain),
        Lines(Light, Wide),
        Lines(Dark, Wide),
        Lines(Mixed, Plain),
        Lines(Dark, Denoised),
        Lines(Light, Denoised),
    ];
    let is_noisy = move || pyramid.is_noisy(pyramid.level_for(pitch));
    ways.into_iter().filter(move |lines| lines.1 != Denoised || is_noisy())
}

/// Seeds of a box's size in the middle of a lattice. The grid may lie any part of a cell from it,
/// and a seed settles from a quarter away.
fn seeds<'a>(probe: Probe<'a>, lattice: &Lattice) -> impl Iterator<Item = Mesh<'a>> {
    let (size, span) = (lattice.size() as i32, lattice.size().isqrt() as i32);
    let first = ((size - span) / 2) as f32;
    [(0.0, 0.0), (0.5, 0.0), (0.0, 0.5), (0.5, 0.5)].into_iter().filter_map(move |(x, y)| {
        let corner = |index| lattice.at(Point::new(first + x, first + y) + position(index));
        Mesh::from_seed(
            probe,
            Sought::Only(size),
            &[(0, 0), (span, 0), (span, span), (0, span)].map(corner),
            (span, span),
        )
    })
}
