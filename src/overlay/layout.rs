//! The regions and cages that were read, to be compared with those under them.

use image::{Pixel, Rgba};

use super::canvas::{Canvas, corner};
use crate::locate::Point;
use crate::puzzle::{Layout, Rule};

/// These are in cells.
const HALF_REGION_LINE: f32 = 0.025;
const HALF_CAGE_LINE: f32 = 0.014;
const HALF_CAGE_DASH: f32 = 0.2;

impl Canvas<'_> {
    /// A jigsaw's borders are lines, and a cage's are a dash on each side of a cell.
    pub fn borders(&mut self, layout: &Layout, colour: Rgba<u8>) {
        let (mut lines, mut dashes) = (Vec::new(), Vec::new());
        let (regions, is_jigsaw) = (layout.regions(), layout.has(Rule::Jigsaw));
        for [first, second] in layout.size().edges() {
            let middle = corner(first).towards(corner(second), 0.5) + Point::new(0.5, 0.5);
            let step = corner(second) - corner(first);
            let along = Point::new(step.y, step.x);
            let segment = |half: f32| [middle - along * half, middle + along * half];
            if is_jigsaw && regions.of(first) != regions.of(second) {
                lines.push(segment(0.5));
            }
            if layout.cage_of(first) != layout.cage_of(second) {
                dashes.push(segment(HALF_CAGE_DASH));
            }
        }
        self.strokes(&lines, HALF_REGION_LINE, colour.to_rgb().0);
        self.strokes(&dashes, HALF_CAGE_LINE, colour.to_rgb().0);
    }
}
