//! A hint's candidates, as discs in the places of pencil marks, and the links between them.

use image::Rgb;

use super::canvas::{Canvas, corner};
use super::colour::{WHITE, blend, contrasting};
use super::glyph::{self, Coat, Pen};
use crate::locate::Point;
use crate::puzzle::{Cell, Digit, Layout};
use crate::solve::{Link, Node};

/// These are in cells.
const ROOM: f32 = 0.9;
const ROOM_BELOW_SUM: f32 = 0.64;
const RIM: f32 = 0.02;
const HALF_LINE: f32 = 0.022;
const HALF_STRIKE: f32 = 0.014;
const DASH: f32 = 0.09;
/// At full strength, the strike would turn a 4 into an A.
const STRIKE_OPACITY: f32 = 0.45;
/// A link bows by this share of its length, up to `MOST_BOW` cells, to pass the marks in line.
const BOW: f32 = 0.2;
const MOST_BOW: f32 = 0.45;
/// A disc's radius, as a share of the way to the next.
const RADIUS: f32 = 0.533;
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
    pub fn pencil_mark(
        &mut self,
        layout: &Layout,
        (cell, digit): (Cell, Digit),
        look: Look,
        Rgb(colour): Rgb<u8>,
    ) {
        let (centre, spacing) = slot(layout, cell, digit);
        let radius = spacing * RADIUS * if look == Look::Large { EMPHASIS } else { 1.0 };
        // A struck mark is hollow too, so that it differs in more than colour at any size.
        let (ground, ink) =
            if look == Look::Struck { (WHITE, colour) } else { (colour, contrasting(colour)) };
        let slash = Point::new(radius, -radius) * 0.7;
        self.paint(centre, Point::new(1.0, 1.0) * (radius + RIM), |pixel, at, scale| {
            let cover = |beyond: f32| (0.5 - beyond * scale).clamp(0.0, 1.0);
            let beyond = at.length() - radius;
            blend(pixel, ink, cover(beyond - RIM));
            blend(pixel, ground, cover(beyond));
            if look == Look::Struck {
                let strike = glyph::distance(at, slash, slash * -1.0) - HALF_STRIKE;
                blend(pixel, ink, STRIKE_OPACITY * cover(strike));
            }
            0.0
        });
        let name = layout.symbols().name(digit);
        let ink = Coat { colour: ink, opacity: 1.0, half_width: glyph::HALF_STROKE * 1.2 };
        let pen = Pen { ink, rim: Coat { opacity: 0.0, ..ink } };
        self.word(&name, centre, radius * DIGIT_HEIGHT * glyph::scale(&name), pen);
    }

    /// A strong link is solid and a weak one dashed. The cells of a node are joined by a bar.
    pub fn link(&mut self, layout: &Layout, link: &Link, Rgb(colour): Rgb<u8>) {
        let slots = |node: &Node| {
            node.cells.iter().map(|&c| slot(layout, c, node.digit).0).collect::<Vec<_>>()
        };
        let (starts, ends) = (slots(&link.from), slots(&link.to));
        let pairs = starts.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
        let nearest = pairs.min_by(|a, b| (a.1 - a.0).squared().total_cmp(&(b.1 - b.0).squared()));
        let Some((from, to)) = nearest else { return };
        let bow = BOW.min(MOST_BOW / (to - from).length());
        let dashes = pieces(from, to, bow, self.middle()).step_by(if link.strong { 1 } else { 2 });
        self.strokes(&dashes.collect::<Vec<_>>(), HALF_LINE, colour);
        for group in starts.windows(2).chain(ends.windows(2)) {
            self.strokes(
                &pieces(group[0], group[1], 0.0, self.middle()).collect::<Vec<_>>(),
                2.5 * HALF_LINE,
                colour,
            );
        }
    }

    /// Short segments, with a white rim that keeps them visible on any ground.
    pub fn strokes(&mut self, segments: &[[Point; 2]], half_width: f32, colour: [u8; 3]) {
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

/// Where a digit is pencilled in a cell, row by row from the top left, and how far off the next is.
fn slot(layout: &Layout, cell: Cell, digit: Digit) -> (Point, f32) {
    let side = layout.size().side();
    let columns = (side - 1).isqrt() + 1;
    let has_sum = layout.cage_of(cell).is_some_and(|cage| cage.cells[0] == cell);
    let room = if has_sum { ROOM_BELOW_SUM } else { ROOM };
    // Marks larger than those of a classic grid would pass for answers.
    let spacing = room / columns.max(3) as f32;
    let from_middle = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
    let column = from_middle(digit.index() % columns, columns);
    let row = from_middle(digit.index() / columns, side.div_ceil(columns));
    let middle = Point::new(0.5, 0.5 + (ROOM - room) / 2.0);
    (corner(cell) + middle + Point::new(column, row) * spacing, spacing)
}

/// A parabola in pieces a dash long. It bows towards the grid's middle, so as to stay on the grid.
fn pieces(from: Point, to: Point, bow: f32, middle: Point) -> impl Iterator<Item = [Point; 2]> {
    let along = to - from;
    let inwards = along.cross(middle - from).signum();
    let aside = Point::new(-along.y, along.x) * (4.0 * bow * inwards);
    let count = (along.length() / DASH).ceil();
    let at = move |step: u16| {
        let share = f32::from(step) / count;
        from + along * share + aside * (share * (1.0 - share))
    };
    (0..count as u16).map(move |step| [at(step), at(step + 1)])
}
