//! Symbols' shapes, as distances from their strokes, which stay sharp at any size and angle.
//!
//! A symbol is one unit high, centred on the origin, with y downwards.

use std::sync::OnceLock;

use super::colour::mix;
use super::strokes;
use crate::locate::Point;

pub const HALF_STROKE: f32 = 0.072;
/// From one numeral of a number to the next.
const ADVANCE: f32 = 0.78;
/// A number of several numerals is drawn this much smaller, to fit where one would.
const NUMBER_SCALE: f32 = 0.82;
/// Distances are tabulated on a square this many samples wide, reaching this far each way.
const SAMPLES: usize = 48;
const REACH: f32 = 0.7;
const SAMPLES_TO_A_UNIT: f32 = (SAMPLES - 1) as f32 / (2.0 * REACH);
/// Video has no time for floats at every pixel. Places are in this many parts of a sample, and
/// distances in this many parts of a unit.
const PLACE_PARTS: i32 = 1 << 16;
const DISTANCE_PARTS: f32 = 4096.0;

/// Numerals or letters side by side, each with how far it lies right of their middle.
pub fn word(text: &str) -> impl Iterator<Item = (&'static Glyph, f32)> + Clone {
    let first = (1.0 - text.len() as f32) / 2.0 * ADVANCE;
    text.chars()
        .filter_map(Glyph::of)
        .zip((0_u8..).map(move |place| first + f32::from(place) * ADVANCE))
}

/// How high a word is drawn where a single numeral is one high.
pub fn scale(text: &str) -> f32 {
    if text.len() > 1 { NUMBER_SCALE } else { 1.0 }
}

/// How a symbol is drawn. Widths are in units, from the middle of a stroke.
#[derive(Clone, Copy)]
pub struct Pen {
    pub ink: Coat,
    /// It lies under the ink, and is no narrower.
    pub rim: Coat,
}

#[derive(Clone, Copy)]
pub struct Coat {
    pub colour: [u8; 3],
    pub opacity: f32,
    pub half_width: f32,
}

impl Coat {
    /// The distance from which it covers nothing of a pixel.
    fn edge(self, pixels_to_a_unit: f32) -> i32 {
        ((self.half_width + 0.5 / pixels_to_a_unit) * DISTANCE_PARTS) as i32
    }

    /// From a distance to how much of a pixel it covers, in 256ths.
    fn cover(self, pixels_to_a_unit: f32) -> impl Fn(i32) -> i32 {
        let edge = self.edge(pixels_to_a_unit);
        let ramp = (DISTANCE_PARTS / pixels_to_a_unit).max(1.0) as i32;
        let slope = (self.opacity * 65536.0 / ramp as f32).ceil() as i32;
        move |distance| (((edge - distance).max(0).min(ramp) * slope) >> 8).min(256)
    }
}

pub struct Glyph {
    distances: Box<[[i16; SAMPLES]; SAMPLES]>,
    pub half_width: f32,
}

impl Glyph {
    /// `None` unless it is a numeral or a letter.
    fn of(character: char) -> Option<&'static Self> {
        static GLYPHS: [OnceLock<Glyph>; 36] = [const { OnceLock::new() }; _];
        Some(GLYPHS[character.to_digit(36)? as usize].get_or_init(|| Self::tabulated(character)))
    }

    fn tabulated(character: char) -> Self {
        let strokes = strokes::of(character);
        let nearest = |row: usize, column: usize| {
            let [x, y] = [column, row].map(|sample| sample as f32 / SAMPLES_TO_A_UNIT - REACH);
            let segments = strokes.iter().flat_map(|stroke| stroke.windows(2));
            let distances = segments.map(|ends| distance(Point::new(x, y), ends[0], ends[1]));
            (distances.fold(f32::MAX, f32::min) * DISTANCE_PARTS) as i16
        };
        Self {
            distances: Box::new(std::array::from_fn(|row| {
                std::array::from_fn(|column| nearest(row, column))
            })),
            half_width: strokes.iter().flatten().map(|point| point.x.abs()).fold(0.0, f32::max),
        }
    }

    /// Draws on rows of pixels, each with the place of its first. `step` leads to the next pixel.
    pub fn draw<'a>(
        &self,
        rows: impl Iterator<Item = (&'a mut [[u8; 3]], Point)>,
        step: Point,
        Pen { ink, rim }: Pen,
    ) {
        let fixed = |at: Point| {
            [at.x, at.y].map(|value| (value * SAMPLES_TO_A_UNIT * PLACE_PARTS as f32) as i32)
        };
        let (pixels_to_a_unit, [right, down]) = (step.length().recip(), fixed(step));
        let (inked, rimmed) = (ink.cover(pixels_to_a_unit), rim.cover(pixels_to_a_unit));
        let edge = rim.edge(pixels_to_a_unit);
        for (row, first) in rows {
            let [mut x, mut y] = fixed(first + Point::new(REACH, REACH));
            for pixel in row {
                let distance = self.distance(x, y);
                if distance < edge {
                    mix(pixel, rim.colour, rimmed(distance));
                    mix(pixel, ink.colour, inked(distance));
                }
                (x, y) = (x.wrapping_add(right), y.wrapping_add(down));
            }
        }
    }

    fn distance(&self, x: i32, y: i32) -> i32 {
        let [column, row] = [x, y].map(|place| (place as u32 / PLACE_PARTS as u32) as usize);
        if column >= SAMPLES - 1 || row >= SAMPLES - 1 {
            return i16::MAX.into();
        }
        let between = |from: i32, to: i32, place: i32| {
            from + (((to - from) * (place & (PLACE_PARTS - 1))) >> PLACE_PARTS.ilog2())
        };
        let across = |row: &[i16; SAMPLES]| between(row[column].into(), row[column + 1].into(), x);
        between(across(&self.distances[row]), across(&self.distances[row + 1]), y)
    }
}

/// From a point to a segment.
pub fn distance(at: Point, from: Point, to: Point) -> f32 {
    let (along, offset) = (to - from, at - from);
    let share = (offset.x * along.x + offset.y * along.y) / along.squared().max(1e-9);
    (offset - along * share.clamp(0.0, 1.0)).length()
}
