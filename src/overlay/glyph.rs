//! The digits' shapes, as distances from their strokes, which stay sharp at any size and angle.
//!
//! A digit is one unit high, centred on the origin, with y downwards.

use std::sync::LazyLock;

use crate::locate::Point;
use crate::puzzle::Digit;

pub const HALF_STROKE: f32 = 0.072;
/// Half the size of the box that holds any digit with its stroke and rim.
pub const EXTENT: Point = Point::new(0.49, 0.66);
/// Distances are tabulated on a square this many samples wide, reaching this far each way.
const SAMPLES: usize = 48;
const REACH: f32 = 0.7;

pub struct Field(Vec<f32>);

pub fn field(digit: Digit) -> &'static Field {
    static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(|| Digit::all().map(Field::of).collect());
    &FIELDS[digit.index()]
}

impl Field {
    fn of(digit: Digit) -> Self {
        let strokes = strokes(digit);
        let coordinate = |sample: usize| (sample as f32 / (SAMPLES - 1) as f32 * 2.0 - 1.0) * REACH;
        let nearest = |index: usize| {
            let at = Point::new(coordinate(index % SAMPLES), coordinate(index / SAMPLES));
            let segments = strokes.iter().flat_map(|stroke| stroke.windows(2));
            segments.map(|ends| distance(at, ends[0], ends[1])).fold(f32::MAX, f32::min)
        };
        Self((0..SAMPLES * SAMPLES).map(nearest).collect())
    }

    pub fn distance(&self, at: Point) -> f32 {
        let last = (SAMPLES - 1) as f32;
        let [x, y] = [at.x, at.y]
            .map(|value| ((value + REACH) * (last / (2.0 * REACH))).clamp(0.0, last - 0.001));
        let (column, row) = (x as u16, y as u16);
        let across = |row: u16| {
            let pair = &self.0[usize::from(row) * SAMPLES + usize::from(column)..][..2];
            pair[0] + (pair[1] - pair[0]) * (x - f32::from(column))
        };
        across(row) + (across(row + 1) - across(row)) * (y - f32::from(row))
    }
}

/// From a point to a segment.
pub fn distance(at: Point, from: Point, to: Point) -> f32 {
    let (along, offset) = (to - from, at - from);
    let share = (offset.x * along.x + offset.y * along.y) / along.squared().max(1e-9);
    (offset - along * share.clamp(0.0, 1.0)).length()
}

/// Part of an ellipse, between two angles in degrees clockwise from the right.
fn arc((x, y): (f32, f32), (wide, high): (f32, f32), from: f32, to: f32) -> Vec<Point> {
    let angles = (0..=20).map(|step| (from + (to - from) * step as f32 / 20.0).to_radians());
    angles.map(|angle| Point::new(x + wide * angle.cos(), y + high * angle.sin())).collect()
}

fn line(points: &[(f32, f32)]) -> Vec<Point> {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

fn strokes(digit: Digit) -> Vec<Vec<Point>> {
    let six = || {
        let spine = [arc((0.05, 0.0), (0.35, 0.5), -55.0, -180.0), line(&[(-0.3, 0.19)])].concat();
        vec![spine, arc((0.0, 0.19), (0.3, 0.31), 0.0, 360.0)]
    };
    match digit.get() {
        1 => vec![line(&[(-0.2, -0.3), (0.07, -0.5), (0.07, 0.5)])],
        2 => vec![
            [arc((0.0, -0.24), (0.28, 0.26), -170.0, 35.0), line(&[(-0.29, 0.5), (0.3, 0.5)])]
                .concat(),
        ],
        3 => vec![
            arc((-0.02, -0.265), (0.27, 0.235), -155.0, 95.0),
            arc((-0.02, 0.235), (0.3, 0.265), -95.0, 158.0),
        ],
        4 => vec![line(&[(0.15, 0.5), (0.15, -0.5), (-0.33, 0.22), (0.33, 0.22)])],
        5 => vec![
            [line(&[(0.25, -0.5), (-0.19, -0.5)]), arc((-0.02, 0.18), (0.31, 0.32), -135.0, 152.0)]
                .concat(),
        ],
        6 => six(),
        7 => vec![line(&[(-0.3, -0.5), (0.3, -0.5), (-0.1, 0.5)])],
        8 => vec![
            arc((0.0, -0.27), (0.25, 0.23), 0.0, 360.0),
            arc((0.0, 0.23), (0.3, 0.27), 0.0, 360.0),
        ],
        _ => six()
            .into_iter()
            .map(|stroke| stroke.into_iter().map(|point| point * -1.0).collect())
            .collect(),
    }
}
