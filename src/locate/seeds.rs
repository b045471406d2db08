//! Outlines that could be a cell, a box or a grid.

use image::GrayImage;
use imageproc::contours::{BorderType, Contour, find_contours};
use imageproc::geometry::contour_area;

use super::Point;
use super::geometry::side_of;

/// The smallest outline, in pixels of its level, that can be told from a letter's loop.
pub const MIN_SIDE: f32 = 5.5;
/// Seen from a steep angle, a cell is up to this many times as long as it is wide.
const MAX_ELONGATION: f32 = 2.4;

pub struct Seed {
    /// Clockwise, in pixels of the full picture.
    pub corners: [Point; 4],
    /// A hole in the ink, as against the outside of a shape.
    pub is_hole: bool,
    /// How far the outline is from a parallelogram, relative to its size.
    flaw: f32,
}

impl Seed {
    pub fn centre(&self) -> Point {
        self.corners[0].towards(self.corners[2], 0.5)
    }
}

/// The best-formed first. `ink` has a frame of one pixel and is `scale` times smaller than the
/// full picture.
pub fn find(ink: &GrayImage, scale: f32) -> Vec<Seed> {
    let contours = find_contours::<i32>(ink);
    let mut seeds: Vec<Seed> = contours.iter().filter_map(|contour| seed(contour, scale)).collect();
    seeds.sort_by(|a, b| a.flaw.total_cmp(&b.flaw));
    seeds
}

fn seed(contour: &Contour<i32>, scale: f32) -> Option<Seed> {
    let is_hole = contour.border_type == BorderType::Hole;
    let min_side = if is_hole { MIN_SIDE } else { 9.0 * MIN_SIDE };
    if (contour.points.len() as f32) < 2.8 * min_side {
        return None;
    }
    let centre_of = |pixel: &imageproc::point::Point<i32>| {
        Point::new(pixel.x as f32 - 0.5, pixel.y as f32 - 0.5)
    };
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
    // Blur rounds a small hole's corners, so it bulges beyond them; a digit that touches a line
    // bites into it.
    let fill = contour_area(&contour.points) as f32 / (side * side);
    let is_square = side >= min_side
        && (MAX_ELONGATION.recip()..MAX_ELONGATION).contains(&elongation)
        && skew < 0.45
        && (0.7..1.15 + 2.0 / side).contains(&fill);
    let flaw = skew + (fill - 1.0).abs() + 0.3 * elongation.ln().abs() + 2.0 / side;
    is_square.then(|| Seed { corners: corners.map(|corner| corner * scale), is_hole, flaw })
}

fn farthest(points: impl Iterator<Item = Point>, measure: impl Fn(Point) -> f32) -> Point {
    let better = |best: (f32, Point), next: (f32, Point)| if next.0 > best.0 { next } else { best };
    points.map(|point| (measure(point), point)).fold((f32::MIN, Point::default()), better).1
}
