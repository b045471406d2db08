//! Anti-aliased marks in a grid's own perspective. Only the pixels near a mark are touched.

use image::{Rgb, RgbImage, Rgba};

use super::colour::{BLACK, WHITE, blend, brightness, contrasting};
use super::glyph::{self, Coat, HALF_STROKE, Pen};
use crate::locate::{Lattice, Point};
use crate::puzzle::{Cell, Size};

/// The width of a frame, in cells.
const FRAME: f32 = 0.06;
/// The width of the black line outside a frame and the white one inside it. On any ground, even
/// one of the frame's own colour, one of them shows.
const KEYLINE: f32 = 0.025;
const TINT_OPACITY: f32 = 0.3;
/// The tick for a finished puzzle: its corners and half its width, in cells of a classic grid from
/// its middle.
const TICK: [Point; 3] = [Point::new(-2.3, 0.2), Point::new(-0.8, 1.7), Point::new(2.3, -1.7)];
const HALF_TICK: f32 = 0.3;
const TICK_OPACITY: f32 = 0.55;
/// The rim round a digit: its width, in heights of the digit, and its opacity. The bold one keeps
/// a colour legible on paper that is within `POOR_CONTRAST` grey levels of it.
const SLIGHT_RIM: (f32, f32) = (0.03, 0.5);
const BOLD_RIM: (f32, f32) = (0.075, 1.0);
const POOR_CONTRAST: u32 = 75;
/// A shorter stretch of bare paper, in pixels, is quicker to visit than to skip.
const MIN_SKIP: f32 = 3.0;

/// Where in its cell something is written.
#[derive(Clone, Copy)]
pub enum Spot {
    Middle,
    /// Clear of a cage's sum.
    BelowSum,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

pub struct Canvas<'a> {
    pub image: &'a mut RgbImage,
    pub lattice: &'a Lattice,
}

impl Canvas<'_> {
    /// The middle of the grid, in cells.
    pub fn middle(&self) -> Point {
        Point::new(0.5, 0.5) * self.lattice.size() as f32
    }

    pub fn write(&mut self, cell: Cell, text: &str, spot: Spot, colour: Rgba<u8>) {
        let Rgba([red, green, blue, alpha]) = colour;
        let ((x, y), height) = match spot {
            Spot::Middle => ((0.5, 0.5), 0.52),
            Spot::BelowSum => ((0.54, 0.6), 0.44),
            Spot::TopLeft => ((0.19, 0.23), 0.27),
            Spot::TopRight => ((0.81, 0.23), 0.27),
            Spot::BottomLeft => ((0.19, 0.78), 0.27),
            Spot::BottomRight => ((0.79, 0.74), 0.3),
        };
        let height = height * glyph::scale(text);
        let reaches = glyph::word(text).map(|(glyph, offset)| offset.abs() + glyph.half_width);
        let reach = (reaches.fold(0.0, f32::max) + HALF_STROKE + BOLD_RIM.0) * height;
        // A number in a corner must not reach into the next cell.
        let centre = Point::new(f32::max(x, reach).min(1.0 - reach), y);
        let (ink, middle) =
            (brightness([red, green, blue]), self.lattice.at(corner(cell) + centre));
        let paper = self
            .image
            .get_pixel_checked(middle.x as u32, middle.y as u32)
            .map_or(255, |pixel| brightness(pixel.0));
        let (rim_width, rim_opacity) =
            if ink.abs_diff(paper) < POOR_CONTRAST { BOLD_RIM } else { SLIGHT_RIM };
        let (colour, opacity) = ([red, green, blue], f32::from(alpha) / 255.0);
        let pen = Pen {
            ink: Coat { colour, opacity, half_width: HALF_STROKE },
            rim: Coat {
                colour: contrasting(colour),
                opacity: rim_opacity * opacity,
                half_width: HALF_STROKE + rim_width,
            },
        };
        self.word(text, corner(cell) + centre, height, pen);
    }

    /// Its centre and height are in cells.
    pub fn word(&mut self, text: &str, centre: Point, height: f32, pen: Pen) {
        for (glyph, offset) in glyph::word(text) {
            let half = Point::new(glyph.half_width + pen.rim.half_width, 0.5 + pen.rim.half_width);
            let (rows, step, _) =
                self.rows(centre + Point::new(offset * height, 0.0), half * height);
            glyph.draw(
                rows.map(|(row, first)| (row, first * height.recip())),
                step * height.recip(),
                pen,
            );
        }
    }

    pub fn frame(&mut self, cell: Cell, Rgb(colour): Rgb<u8>) {
        self.paint(
            corner(cell) + Point::new(0.5, 0.5),
            Point::new(0.5, 0.5),
            |pixel, at, scale| {
                let inset = 0.5 - at.x.abs().max(at.y.abs());
                let cover = |depth: f32| (depth * scale + 0.5).clamp(0.0, 1.0);
                let within = |width: f32| cover(inset) * cover(width - inset);
                blend(pixel, colour, 0.12 * cover(inset));
                blend(pixel, WHITE, within(FRAME + 2.0 * KEYLINE));
                blend(pixel, colour, within(FRAME + KEYLINE));
                blend(pixel, BLACK, 0.7 * within(KEYLINE));
                0.0
            },
        );
    }

    /// Unlike a frame, it leaves a cell's borders and its cage's outline to be seen.
    pub fn tint(&mut self, cell: Cell, Rgb(colour): Rgb<u8>) {
        self.paint(
            corner(cell) + Point::new(0.5, 0.5),
            Point::new(0.5, 0.5),
            |pixel, at, scale| {
                let inset = 0.5 - at.x.abs().max(at.y.abs());
                blend(pixel, colour, TINT_OPACITY * (inset * scale + 0.5).clamp(0.0, 1.0));
                0.0
            },
        );
    }

    pub fn tick(&mut self, Rgb(colour): Rgb<u8>) {
        let reach = HALF_TICK + 2.0 * KEYLINE;
        let extent = Point::new(TICK[2].x + reach, TICK[1].y + reach);
        let enlarged = self.lattice.size() as f32 / Size::CLASSIC.side() as f32;
        self.paint(self.middle(), extent * enlarged, |pixel, at, scale| {
            let (at, scale) = (at * enlarged.recip(), scale * enlarged);
            let [left, foot, right] = TICK;
            let distance = glyph::distance(at, left, foot).min(glyph::distance(at, foot, right));
            let cover = |width: f32| ((width - distance) * scale + 0.5).clamp(0.0, 1.0);
            blend(pixel, WHITE, cover(reach) - cover(HALF_TICK));
            blend(pixel, colour, cover(HALF_TICK) * TICK_OPACITY);
            (distance - reach) * enlarged
        });
    }

    pub fn outline(&mut self, Rgb(colour): Rgb<u8>) {
        let size = self.lattice.size();
        for (along, side) in
            (0..size).flat_map(|step| [0.0, size as f32].map(|side| (step as f32 + 0.5, side)))
        {
            let segments = [
                (Point::new(along, side), Point::new(0.5, FRAME)),
                (Point::new(side, along), Point::new(FRAME, 0.5)),
            ];
            for (centre, half) in segments {
                self.paint(centre, half, |pixel, at, scale| {
                    let depth = (half.x + FRAME / 2.0 - at.x.abs())
                        .min(half.y + FRAME / 2.0 - at.y.abs())
                        - FRAME / 2.0;
                    blend(pixel, colour, (depth * scale + 1.0).clamp(0.0, 1.0));
                    0.0
                });
            }
        }
    }

    /// Visits the pixels of a box given in cells, with each one's place from the box's centre
    /// and the pixels to a cell. `shade` returns how far off the mark is, in cells, so that the
    /// bare paper on the way can be skipped.
    pub fn paint(
        &mut self,
        centre: Point,
        half: Point,
        shade: impl Fn(&mut [u8; 3], Point, f32) -> f32,
    ) {
        let (rows, step, scale) = self.rows(centre, half);
        let pixels_per_cell = step.length().recip();
        for (row, first) in rows {
            let mut x = 0;
            while let Some(pixel) = row.get_mut(x) {
                let clear = shade(pixel, first + step * x as f32, scale) * pixels_per_cell;
                // A branch, so that one pixel's work need not finish before the next begins.
                if clear > MIN_SKIP {
                    x = x.saturating_add(clear as usize - 1);
                }
                x = x.saturating_add(1);
            }
        }
    }

    /// The rows of pixels that cover a box given in cells, each with its first one's place from the
    /// box's centre; the step to the next pixel; and the pixels to a cell. Within a cell,
    /// perspective is as good as affine.
    fn rows(
        &mut self,
        centre: Point,
        half: Point,
    ) -> (impl Iterator<Item = (&mut [[u8; 3]], Point)>, Point, f32) {
        let origin = self.lattice.at(centre);
        let axis =
            |step: Point| (self.lattice.at(centre + step) - self.lattice.at(centre - step)) * 5.0;
        let (right, down) = (axis(Point::new(0.1, 0.0)), axis(Point::new(0.0, 0.1)));
        let area = right.cross(down);
        let span = |middle: f32, a: f32, b: f32, limit: u32| {
            let reach = a.abs() * half.x + b.abs() * half.y + 1.0;
            let end = ((middle + reach) as usize).saturating_add(1).min(limit as usize);
            ((middle - reach) as usize).min(end)..end
        };
        let (width, height) = self.image.dimensions();
        let (columns, rows) =
            (span(origin.x, right.x, down.x, width), span(origin.y, right.y, down.y, height));
        let lines = self.image.as_chunks_mut().0.chunks_exact_mut(width.max(1) as usize);
        let inverse = area.recip();
        let rows = lines.skip(rows.start).zip(rows).map(move |(line, y)| {
            let offset = Point::new(columns.start as f32 + 0.5, y as f32 + 0.5) - origin;
            (
                &mut line[columns.clone()],
                Point::new(offset.cross(down), right.cross(offset)) * inverse,
            )
        });
        (rows, Point::new(down.y, -right.y) * inverse, area.abs().sqrt())
    }
}

pub fn corner(cell: Cell) -> Point {
    Point::new(f32::from(cell.column() - 1), f32::from(cell.row() - 1))
}
