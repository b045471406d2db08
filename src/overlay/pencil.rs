//! Pencil marks, a hint's candidates as discs in their places, and the links between them.

use image::Rgb;
use itertools::iproduct;

use super::canvas::{Canvas, corner};
use super::colour::{WHITE, blend, brightness, contrasting};
use super::glyph::{self, Coat, Pen};
use crate::locate::Point;
use crate::puzzle::{Cell, Digit, Layout, Rule};
use crate::solve::{Link, Node};

/// These are in cells.
const ROOM: f32 = 0.9;
const ROOM_BELOW_SUM: f32 = 0.64;
/// What is left of a cell's edge when its marks are cleared: its lines, or a cage's outline too.
const EDGE: f32 = 0.05;
const CAGED_EDGE: f32 = 0.14;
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
const EMPHASIS: f32 = 1.25;

/// Cleared marks still show faintly, so that a misread one can be noticed.
const CLEARING: f32 = 0.92;
const SMALL_MARK_OPACITY: f32 = 0.8;
const FADED_MARK_OPACITY: f32 = 0.3;
/// A cell's paper is the median of this many samples a side.
const PAPER_SAMPLES: u8 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Solid,
    Struck,
    Large,
}

impl Canvas<'_> {
    /// Covers a cell's marks with its own paper, and returns an ink that shows on that. Players put
    /// marks anywhere in a cell, so they are drawn again where the discs and links expect them.
    pub fn clear(&mut self, layout: &Layout, cell: Cell) -> [u8; 3] {
        let place = |sample: u8| f32::from(sample) / f32::from(PAPER_SAMPLES + 1);
        let samples = iproduct!(1..=PAPER_SAMPLES, 1..=PAPER_SAMPLES).filter_map(|(x, y)| {
            let at = self.lattice.at(corner(cell) + Point::new(place(x), place(y)));
            Some(self.image.get_pixel_checked(at.x as u32, at.y as u32)?.0)
        });
        let mut samples: Vec<[u8; 3]> = samples.collect();
        samples.sort_by_key(|&pixel| brightness(pixel));
        let paper = samples.get(samples.len() / 2).copied().unwrap_or(WHITE);

        let edge = if layout.has(Rule::Killer) { CAGED_EDGE } else { EDGE };
        let top = edge + ROOM - room(layout, cell);
        let half = Point::new(0.5 - edge, (1.0 - edge - top) / 2.0);
        self.paint(corner(cell) + Point::new(0.5, top + half.y), half, |pixel, at, scale| {
            let inset = (half.x - at.x.abs()).min(half.y - at.y.abs());
            blend(pixel, paper, CLEARING * (inset * scale + 0.5).clamp(0.0, 1.0));
            0.0
        });
        contrasting(paper)
    }

    /// A mark that takes no part in the step.
    pub fn small_mark(&mut self, layout: &Layout, (cell, digit): (Cell, Digit), colour: [u8; 3]) {
        let (centre, spacing) = slot(layout, cell, digit);
        let ink = Coat { colour, opacity: SMALL_MARK_OPACITY, half_width: glyph::HALF_STROKE };
        self.symbol(layout, digit, centre, spacing * RADIUS, ink);
    }

    /// A mark that an earlier step ruled out: faint, and struck through.
    pub fn faded_mark(&mut self, layout: &Layout, (cell, digit): (Cell, Digit), colour: [u8; 3]) {
        let (centre, spacing) = slot(layout, cell, digit);
        let (radius, opacity) = (spacing * RADIUS, FADED_MARK_OPACITY);
        let ink = Coat { colour, opacity, half_width: glyph::HALF_STROKE };
        self.symbol(layout, digit, centre, radius, ink);
        let slash = Point::new(radius, -radius) * 0.7;
        self.paint(centre, Point::new(radius, radius), |pixel, at, scale| {
            let beyond = glyph::distance(at, slash, slash * -1.0) - HALF_STRIKE;
            blend(pixel, colour, opacity * (0.5 - beyond * scale).clamp(0.0, 1.0));
            0.0
        });
    }

    /// As large as fits a disc of this radius.
    fn symbol(&mut self, layout: &Layout, digit: Digit, centre: Point, radius: f32, ink: Coat) {
        let name = layout.symbols().name(digit);
        let pen = Pen { ink, rim: Coat { opacity: 0.0, ..ink } };
        self.word(&name, centre, radius * DIGIT_HEIGHT * glyph::scale(&name), pen);
    }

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
        let ink = Coat { colour: ink, opacity: 1.0, half_width: glyph::HALF_STROKE * 1.2 };
        self.symbol(layout, digit, centre, radius, ink);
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
    let room = room(layout, cell);
    // Marks larger than those of a classic grid would pass for answers.
    let spacing = room / columns.max(3) as f32;
    let from_middle = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
    let column = from_middle(digit.index() % columns, columns);
    let row = from_middle(digit.index() / columns, side.div_ceil(columns));
    let middle = Point::new(0.5, 0.5 + (ROOM - room) / 2.0);
    (corner(cell) + middle + Point::new(column, row) * spacing, spacing)
}

/// The side of the square that a cell's marks take.
fn room(layout: &Layout, cell: Cell) -> f32 {
    let has_sum = layout.cage_of(cell).is_some_and(|cage| cage.cells[0] == cell);
    if has_sum { ROOM_BELOW_SUM } else { ROOM }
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
