//! A hint's candidates, as discs in the places of pencil marks, and the links between them.

use image::Rgb;

use super::canvas::{Canvas, corner};
use super::colour::{WHITE, blend, contrasting};
use super::glyph;
use crate::locate::Point;
use crate::puzzle::{Cell, Digit};
use crate::solve::{Link, Node};

/// These are in cells.
const SPACING: f32 = 0.3;
const RADIUS: f32 = 0.16;
const RIM: f32 = 0.02;
const HALF_LINE: f32 = 0.022;
const HALF_STRIKE: f32 = 0.014;
const DASH: f32 = 0.09;
/// At full strength, the strike would turn a 4 into an A.
const STRIKE_OPACITY: f32 = 0.45;
/// A link bows by this share of its length, up to `MOST_BOW` cells, to pass the marks in line.
const BOW: f32 = 0.2;
const MOST_BOW: f32 = 0.45;
/// A digit's height, in radii of its disc.
const DIGIT_HEIGHT: f32 = 1.25;
/// A hint's own digit is drawn this much larger than the marks round it.
const EMPHASIS: f32 = 1.45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    Struck,
    Large,
}

impl Canvas<'_> {
    pub fn pencil_mark(&mut self, cell: Cell, digit: Digit, look: Look, Rgb(colour): Rgb<u8>) {
        let radius = if look == Look::Large { RADIUS * EMPHASIS } else { RADIUS };
        // A struck mark is hollow too, so that it differs in more than colour at any size.
        let (ground, ink) =
            if look == Look::Struck { (WHITE, colour) } else { (colour, contrasting(colour)) };
        let (field, height) = (glyph::field(digit), radius * DIGIT_HEIGHT);
        let slash = Point::new(radius, -radius) * 0.7;
        self.paint(slot(cell, digit), Point::new(1.0, 1.0) * (radius + RIM), |pixel, at, scale| {
            let cover = |beyond: f32| (0.5 - beyond * scale).clamp(0.0, 1.0);
            let beyond = at.length() - radius;
            blend(pixel, ink, cover(beyond - RIM));
            blend(pixel, ground, cover(beyond));
            let stroke = (field.distance(at * height.recip()) - glyph::HALF_STROKE * 1.2) * height;
            blend(pixel, ink, cover(stroke));
            if look == Look::Struck {
                let strike = glyph::distance(at, slash, slash * -1.0) - HALF_STRIKE;
                blend(pixel, ink, STRIKE_OPACITY * cover(strike));
            }
            0.0
        });
    }

    /// A strong link is solid and a weak one dashed. The cells of a node are joined by a bar.
    pub fn link(&mut self, link: &Link, Rgb(colour): Rgb<u8>) {
        let slots =
            |node: &Node| node.cells.iter().map(|&c| slot(c, node.digit)).collect::<Vec<_>>();
        let (starts, ends) = (slots(&link.from), slots(&link.to));
        let pairs = starts.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
        let nearest = pairs.min_by(|a, b| (a.1 - a.0).squared().total_cmp(&(b.1 - b.0).squared()));
        let Some((from, to)) = nearest else { return };
        let bow = BOW.min(MOST_BOW / (to - from).length());
        let dashes = pieces(from, to, bow).step_by(if link.strong { 1 } else { 2 });
        self.strokes(&dashes.collect::<Vec<_>>(), HALF_LINE, colour);
        for group in starts.windows(2).chain(ends.windows(2)) {
            self.strokes(
                &pieces(group[0], group[1], 0.0).collect::<Vec<_>>(),
                2.5 * HALF_LINE,
                colour,
            );
        }
    }

    /// Short segments, with a white rim that keeps them visible on any ground.
    fn strokes(&mut self, segments: &[[Point; 2]], half_width: f32, colour: [u8; 3]) {
        for (reach, colour) in [(half_width + RIM, WHITE), (half_width, colour)] {
            for &[from, to] in segments {
                let half = (to - from) * 0.5;
                let extent = Point::new(half.x.abs() + reach, half.y.abs() + reach);
                self.paint(from + half, extent, |pixel, at, scale| {
                    let beyond = glyph::distance(at, half * -1.0, half) - reach;
                    blend(pixel, colour, (0.5 - beyond * scale).clamp(0.0, 1.0));
                    0.0
                });
            }
        }
    }
}

/// Where a digit is pencilled in a cell: 1 at the top left, and 9 at the bottom right.
fn slot(cell: Cell, digit: Digit) -> Point {
    let (column, row) = ((digit.index() % 3) as f32, (digit.index() / 3) as f32);
    corner(cell) + Point::new(0.5, 0.5) + Point::new(column - 1.0, row - 1.0) * SPACING
}

/// A parabola in pieces a dash long. It bows towards the grid's middle, so as to stay on the grid.
fn pieces(from: Point, to: Point, bow: f32) -> impl Iterator<Item = [Point; 2]> {
    let along = to - from;
    let inwards = along.cross(Point::new(4.5, 4.5) - from).signum();
    let aside = Point::new(-along.y, along.x) * (4.0 * bow * inwards);
    let count = (along.length() / DASH).ceil();
    let at = move |step: u16| {
        let share = f32::from(step) / count;
        from + along * share + aside * (share * (1.0 - share))
    };
    (0..count as u16).map(move |step| [at(step), at(step + 1)])
}
