//! The regions and cages that were read, to be compared with those under them.

use image::{Pixel, Rgba};

use super::canvas::Canvas;
use crate::locate::Point;
use crate::present::{Annotations, Segment};
use crate::puzzle::Rule;

/// These are in cells.
const HALF_REGION_LINE: f32 = 0.025;
const HALF_CAGE_LINE: f32 = 0.01;

impl Canvas<'_> {
    /// A jigsaw's borders and the cages' outlines. Boxes are not read, so they are not drawn.
    pub fn borders(&mut self, Annotations { layout, lines, .. }: &Annotations, colour: Rgba<u8>) {
        let mut draw = |segments: &[Segment], half_width| {
            let ends = segments.iter().map(|ends| ends.map(|[x, y]| Point::new(x, y)));
            self.strokes(&ends.collect::<Vec<_>>(), half_width, colour.to_rgb().0);
        };
        if layout.has(Rule::Jigsaw) {
            draw(&lines.borders, HALF_REGION_LINE);
        }
        draw(&lines.cages, HALF_CAGE_LINE);
    }
}
