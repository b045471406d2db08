//! Anti-aliased marks in a grid's own perspective. Only the pixels near a mark are touched.

use image::{Rgb, RgbImage, Rgba};

use super::colour::{BLACK, WHITE, blend, brightness, contrasting};
use super::glyph;
use crate::locate::{Lattice, Point};
use crate::puzzle::{Cell, Digit};

/// The width of a frame, in cells.
const FRAME: f32 = 0.06;
/// The width of the black line outside a frame and the white one inside it. On any ground, even
/// one of the frame's own colour, one of them shows.
const KEYLINE: f32 = 0.025;
/// The tick for a finished puzzle: its corners and half its width, in cells from the grid's middle.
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

#[derive(Clone, Copy)]
pub enum Size {
    Full,
    TopLeft,
    BottomRight,
}

pub struct Canvas<'a> {
    pub image: &'a mut RgbImage,
    pub lattice: &'a Lattice,
}

impl Canvas<'_> {
    pub fn digit(
        &mut self,
        cell: Cell,
        digit: Digit,
        size: Size,
        Rgba([red, green, blue, alpha]): Rgba<u8>,
    ) {
        let (centre, height) = match size {
            Size::Full => (Point::new(0.5, 0.5), 0.52),
            Size::TopLeft => (Point::new(0.19, 0.23), 0.27),
            Size::BottomRight => (Point::new(0.79, 0.74), 0.3),
        };
        let (ink, middle) =
            (brightness([red, green, blue]), self.lattice.at(corner(cell) + centre));
        let paper = self
            .image
            .get_pixel_checked(middle.x as u32, middle.y as u32)
            .map_or(255, |pixel| brightness(pixel.0));
        let (rim_width, rim_opacity) =
            if ink.abs_diff(paper) < POOR_CONTRAST { BOLD_RIM } else { SLIGHT_RIM };
        let (rim, opacity) = (contrasting([red, green, blue]), f32::from(alpha) / 255.0);
        let (field, per_height) = (glyph::field(digit), f32::recip(height));
        self.paint(corner(cell) + centre, glyph::EXTENT * height, |pixel, at, scale| {
            let (distance, pixels) = (field.distance(at * per_height), scale * height);
            let cover = |reach: f32| ((reach - distance) * pixels + 0.5).clamp(0.0, 1.0) * opacity;
            let (outer, inner) = (cover(glyph::HALF_STROKE + rim_width), cover(glyph::HALF_STROKE));
            if inner >= 1.0 {
                *pixel = [red, green, blue];
            } else if outer > 0.0 {
                blend(pixel, rim, rim_opacity * outer);
                blend(pixel, [red, green, blue], inner);
            }
            (distance - glyph::HALF_STROKE - rim_width) * height
        });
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

    pub fn tick(&mut self, Rgb(colour): Rgb<u8>) {
        let reach = HALF_TICK + 2.0 * KEYLINE;
        let extent = Point::new(TICK[2].x + reach, TICK[1].y + reach);
        self.paint(Point::new(4.5, 4.5), extent, |pixel, at, scale| {
            let [left, foot, right] = TICK;
            let distance = glyph::distance(at, left, foot).min(glyph::distance(at, foot, right));
            let cover = |width: f32| ((width - distance) * scale + 0.5).clamp(0.0, 1.0);
            blend(pixel, WHITE, cover(reach) - cover(HALF_TICK));
            blend(pixel, colour, cover(HALF_TICK) * TICK_OPACITY);
            distance - reach
        });
    }

    pub fn outline(&mut self, Rgb(colour): Rgb<u8>) {
        for (along, side) in
            (0..9).flat_map(|step| [0.0, 9.0].map(|side| (step as f32 + 0.5, side)))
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
    /// and the pixels to a cell. Within a cell, perspective is as good as affine. `shade` returns
    /// how far off the mark is, in cells, so that the bare paper on the way can be skipped.
    pub fn paint(
        &mut self,
        centre: Point,
        half: Point,
        shade: impl Fn(&mut [u8; 3], Point, f32) -> f32,
    ) {
        let origin = self.lattice.at(centre);
        let axis =
            |step: Point| (self.lattice.at(centre + step) - self.lattice.at(centre - step)) * 5.0;
        let (right, down) = (axis(Point::new(0.1, 0.0)), axis(Point::new(0.0, 0.1)));
        let area = right.cross(down);
        let span = |middle: f32, a: f32, b: f32, limit: u32| {
            let reach = a.abs() * half.x + b.abs() * half.y + 1.0;
            (middle - reach) as u32..((middle + reach) as u32 + 1).min(limit)
        };
        let (scale, inverse) = (area.abs().sqrt(), area.recip());
        let step = Point::new(down.y, -right.y) * inverse;
        let (columns, pixels_per_cell) =
            (span(origin.x, right.x, down.x, self.image.width()), step.length().recip());
        for y in span(origin.y, right.y, down.y, self.image.height()) {
            let offset = Point::new(columns.start as f32 + 0.5, y as f32 + 0.5) - origin;
            let first = Point::new(offset.cross(down), right.cross(offset)) * inverse;
            let mut x = columns.start;
            while x < columns.end {
                let at = first + step * (x - columns.start) as f32;
                let clear =
                    shade(&mut self.image.get_pixel_mut(x, y).0, at, scale) * pixels_per_cell;
                // A branch, so that one pixel's work need not finish before the next begins.
                if clear > MIN_SKIP {
                    x = x.saturating_add(clear as u32 - 1);
                }
                x = x.saturating_add(1);
            }
        }
    }
}

pub fn corner(cell: Cell) -> Point {
    Point::new(f32::from(cell.column() - 1), f32::from(cell.row() - 1))
}
