//! Outlines that could be a cell, a box or a grid.

use std::f32::consts::SQRT_2;
use std::ops::Range;

use image::{GrayImage, Luma};
use imageproc::contours::{BorderType, Contour, find_contours};
use imageproc::drawing::draw_polygon_mut;
use imageproc::geometry::contour_area;
use imageproc::point::Point as Pixel;
use itertools::Itertools;

use super::geometry::side_of;
use super::size::CLASSIC;
use super::threshold::{Threshold, is_noise};
use super::{Lattice, Point, Pyramid};

/// The smallest outline, in pixels of its level, that can be told from a letter's loop.
const MIN_SIDE: f32 = 5.5;
/// Seen from a steep angle, a cell is up to this many times as long as it is wide.
const MAX_ELONGATION: f32 = 2.4;
/// Its diagonals' middles lie at most half this many sides apart.
const MAX_SKEW: f32 = 0.45;
/// An outline's area over that of its corners. A digit that touches a line bites into a hole, and
/// a tile may be nearly round.
const FILL: Range<f32> = 0.7..1.55;
const MAX_SQUARE_FILL: f32 = 1.15;
/// Blur rounds corners by about this many pixels, so a small hole bulges beyond them.
const ROUNDING: f32 = 2.0;
/// Perspective alone elongates a cell, so that counts for less than its other errors.
const ELONGATION_WEIGHT: f32 = 0.3;
/// The tiles of one grid differ in size by up to this share.
const TILE_SPREAD: f32 = 0.12;
/// A tile spans about this share of its cell.
const TILE_SHARE: f32 = 0.85;

pub struct Seed {
    /// Clockwise, in pixels of the full picture.
    pub corners: [Point; 4],
    /// Of a square with its area.
    pub side: f32,
    /// A hole in the ink, as against the outside of a shape.
    pub is_hole: bool,
    /// The outline's area over that of its corners.
    fill: f32,
    /// It bulges further beyond its corners than a cell does, though a tile may.
    is_rounded: bool,
    /// How far the outline is from a parallelogram, relative to its size.
    error: f32,
}

impl Seed {
    pub fn centre(&self) -> Point {
        self.corners[0].towards(self.corners[2], 0.5)
    }
}

/// A thresholded picture and the seeds in it.
pub struct Outlines {
    pub ink: GrayImage,
    /// The best-formed first.
    pub seeds: Vec<Seed>,
    /// Likewise, if holes are taken for tiles with gaps between them.
    pub tiles: Vec<Seed>,
}

impl Outlines {
    /// Outside the `known` grids.
    pub fn trace(pyramid: &Pyramid, threshold: Threshold, known: &[Lattice]) -> Self {
        let (mut ink, scale) = (threshold.apply(pyramid), (1 << threshold.level) as f32);
        let is_noise = is_noise(&ink);
        for lattice in known {
            erase(&mut ink, lattice, scale);
        }
        let contours = if is_noise { Vec::new() } else { find_contours::<i32>(&ink) };
        let quads = contours.iter().filter_map(|contour| seed(contour, scale));
        let quads = quads.sorted_by(|a, b| a.error.total_cmp(&b.error)).collect_vec();
        let tiles = tiles(&quads);
        Self { ink, seeds: quads.into_iter().filter(|quad| !quad.is_rounded).collect(), tiles }
    }
}

/// The cells around those holes that have enough of their own size to fill a quarter of a grid.
fn tiles(quads: &[Seed]) -> Vec<Seed> {
    let holes = quads.iter().filter(|quad| quad.is_hole);
    let sides = holes.clone().map(|hole| hole.side).sorted_by(f32::total_cmp).collect_vec();
    let is_one_of_many = |hole: &&Seed| {
        let [first, end] = [1.0 - TILE_SPREAD, 1.0 + TILE_SPREAD]
            .map(|ratio| sides.partition_point(|&side| side < ratio * hole.side));
        4 * (end - first) >= CLASSIC.pow(2) as usize
    };
    let cell = |tile: &Seed| {
        let ratio = tile.fill.sqrt() / TILE_SHARE;
        let corners = tile.corners.map(|corner| tile.centre().towards(corner, ratio));
        Seed { corners, side: tile.side * ratio, ..*tile }
    };
    holes.filter(is_one_of_many).map(cell).collect()
}

/// Clears a grid's inner cells, whose outlines would take long to trace for nothing.
fn erase(ink: &mut GrayImage, lattice: &Lattice, scale: f32) {
    let last = lattice.size() as f32 - 0.5;
    let corners = [(0.5, 0.5), (last, 0.5), (last, last), (0.5, last)].map(|place| {
        let Point { x, y } = lattice.at(place.into()) * scale.recip();
        Pixel::new(x as i32 + 1, y as i32 + 1)
    });
    // imageproc panics on a polygon that ends where it starts.
    if corners[0] != corners[3] {
        draw_polygon_mut(ink, &corners, Luma([0]));
    }
}

/// `contour` is in a framed picture that is `scale` times smaller than the full one.
fn seed(contour: &Contour<i32>, scale: f32) -> Option<Seed> {
    let is_hole = contour.border_type == BorderType::Hole;
    let min_side = if is_hole { MIN_SIDE } else { CLASSIC as f32 * MIN_SIDE };
    // A diamond has the fewest pixels round it.
    if (contour.points.len() as f32) < 2.0 * SQRT_2 * min_side {
        return None;
    }
    let centre_of = |pixel: &Pixel<i32>| Point::new(pixel.x as f32 - 0.5, pixel.y as f32 - 0.5);
    let farthest_from = |origin: Point| {
        farthest(contour.points.iter().map(centre_of), |point| (point - origin).squared())
    };
    let third = farthest_from(farthest_from(centre_of(contour.points.first()?)));
    let first = farthest_from(third);
    let [second, fourth] = [third - first, first - third].map(|diagonal| {
        farthest(contour.points.iter().map(centre_of), |point| (point - first).cross(diagonal))
    });
    let corners = [first, second, third, fourth];

    let side = side_of(&corners);
    let elongation = ((second - first) + (third - fourth)).length()
        / ((fourth - first) + (third - second)).length();
    let skew = ((first + third) - (second + fourth)).length() / side;
    let fill = contour_area(&contour.points) as f32 / (side * side);
    let is_square = side >= min_side
        && (MAX_ELONGATION.recip()..MAX_ELONGATION).contains(&elongation)
        && skew < MAX_SKEW
        && FILL.contains(&fill);
    let error =
        skew + (fill - 1.0).abs() + ELONGATION_WEIGHT * elongation.ln().abs() + ROUNDING / side;
    let is_rounded = fill >= MAX_SQUARE_FILL + ROUNDING / side;
    is_square.then(|| Seed {
        corners: corners.map(|corner| corner * scale),
        side: side * scale,
        is_hole,
        fill,
        is_rounded,
        error,
    })
}

fn farthest(points: impl Iterator<Item = Point>, measure: impl Fn(Point) -> f32) -> Point {
    let better = |best: (f32, Point), next: (f32, Point)| if next.0 > best.0 { next } else { best };
    points.map(|point| (measure(point), point)).fold((f32::MIN, Point::default()), better).1
}
