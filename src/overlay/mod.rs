//! Draws readings on the picture, through the lattice that they were read through.

mod canvas;
mod caption;
mod colour;
mod glyph;
mod layout;
mod pencil;
mod strokes;

use image::{Pixel, Rgb, RgbImage, Rgba};

use crate::Kind;
use crate::present::{Annotation, Annotations, Highlight, annotations_of_scan};
use crate::puzzle::{Digit, Rule, Size};
use crate::scanner::{Scan, ScannedGrid};
use canvas::{Canvas, Spot};
use caption::{Area, Obstacle};
use pencil::Look;

const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);
const FAULT: Rgb<u8> = Rgb([230, 20, 30]);
const DOUBT: Rgb<u8> = Rgb([255, 150, 0]);
const HINT: Rgb<u8> = Rgb([0, 160, 70]);
const REASON: Rgb<u8> = Rgb([0, 170, 210]);
const CANDIDATE: Rgb<u8> = Rgb([0, 95, 150]);
const LINK: Rgb<u8> = Rgb([140, 30, 190]);
/// What was read must be visible when the grid is not solved, even with no colour chosen.
const UNSOLVED_READING: Rgba<u8> = Rgba([150, 0, 160, 255]);
/// For a caption to hide a highlighted cell, or another caption, is as bad as to hide this many
/// plain cells.
const COST_OF_HIGHLIGHT: f32 = 8.0;
const COST_OF_CAPTION: f32 = 100.0;

/// Draws answers on a picture.
///
/// The solution fills the empty cells. Conflicts and mistakes are framed in red, and doubtful
/// and corrected cells in orange. Where that is about a sum, cage or region, the cell is tinted.
/// A hint's cell is green and the cells behind it light blue,
/// with its candidates, links and words. A finished puzzle gets a green tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// For the solution's digits. Blue by default.
    pub solution_color: Option<Rgba<u8>>,
    /// For the digits and sums that were read, drawn small in the corners of their cells, and for
    /// the borders of regions and cages. By default they are drawn only if the grid is not solved.
    pub recognized_color: Option<Rgba<u8>>,
}

impl Default for Overlay {
    fn default() -> Self {
        Self { solution_color: Some(BLUE), recognized_color: None }
    }
}

impl Overlay {
    /// Draws every grid of a scan on the picture that it came from.
    pub fn draw(&self, image: &mut RgbImage, scan: &Scan) {
        let mut grids: Vec<_> = scan.grids.iter().zip(annotations_of_scan(scan)).collect();
        grids.retain(|(grid, _)| grid.reading.kind == Kind::Puzzle);
        grids.iter().for_each(|(grid, annotations)| self.draw_grid(image, grid, annotations));
        if grids.iter().any(|(_, annotations)| !annotations.caption.is_empty()) {
            draw_captions(image, &grids);
        }
    }

    fn draw_grid(&self, image: &mut RgbImage, grid: &ScannedGrid, annotations: &Annotations) {
        let mut canvas = Canvas { image, lattice: &grid.placement().0 };
        let (layout, is_killer) = (&annotations.layout, annotations.layout.has(Rule::Killer));
        let name = |digit: Digit| &annotations.symbols[digit.index()];
        let colour_of_read = |highlight| {
            let needs_checking = !annotations.is_solved || highlight == Some(Highlight::Corrected);
            self.recognized_color.or(needs_checking.then_some(UNSOLVED_READING))
        };
        if !annotations.is_solved {
            canvas.outline(DOUBT);
        }
        for &Annotation { cell, highlight, layout_highlight, .. } in &annotations.cells {
            match highlight.map(frame_colour) {
                Some(colour) if highlight == layout_highlight => canvas.tint(cell, colour),
                Some(colour) => canvas.frame(cell, colour),
                None => {}
            }
        }
        if let Some(colour) = colour_of_read(None) {
            canvas.borders(layout, colour);
        }
        annotations.links.iter().for_each(|link| canvas.link(layout, link, LINK));
        let candidates =
            annotations.candidates.iter().map(|c| (c.cell, c.digit, Look::Plain, CANDIDATE));
        let struck =
            annotations.eliminations.iter().map(|e| (e.cell, e.digit, Look::Struck, FAULT));
        let marks = candidates.chain(struck);
        marks.clone().for_each(|(cell, digit, look, colour)| {
            canvas.pencil_mark(layout, (cell, digit), look, colour)
        });

        for annotation @ &Annotation { cell, answer, highlight, .. } in &annotations.cells {
            if let Some((digit, colour)) = annotation.read().zip(colour_of_read(highlight)) {
                let spot = if is_killer { Spot::BottomLeft } else { Spot::TopLeft };
                canvas.write(cell, name(digit), spot, colour);
            }
            if let Some((sum, colour)) =
                annotation.sum.zip(colour_of_read(annotation.layout_highlight))
            {
                canvas.write(cell, &sum.to_string(), Spot::TopRight, colour);
            }
            let Some((digit, colour)) = answer.zip(self.solution_color) else { continue };
            if marks.clone().any(|(marked, ..)| marked == cell) {
                canvas.pencil_mark(layout, (cell, digit), Look::Large, colour.to_rgb());
            } else {
                let is_occupied = annotation.read().is_some() || grid.is_inked(cell);
                let spot = match (is_occupied, is_killer) {
                    (true, _) => Spot::BottomRight,
                    (false, true) => Spot::BelowSum,
                    (false, false) => Spot::Middle,
                };
                canvas.write(cell, name(digit), spot, colour);
            }
        }
        if annotations.is_finished {
            canvas.outline(HINT);
            canvas.tick(HINT);
        }
    }
}

fn draw_captions(image: &mut RgbImage, grids: &[(&ScannedGrid, Annotations)]) {
    let cells = grids.iter().flat_map(|(grid, annotations)| {
        annotations.cells.iter().map(|&Annotation { cell, highlight, .. }| {
            let is_used =
                highlight.is_some() || annotations.eliminations.iter().any(|e| e.cell == cell);
            let cost = if is_used { COST_OF_HIGHLIGHT } else { 1.0 };
            Obstacle { area: Area::around(grid.placement().outline(cell)), cost }
        })
    });
    let mut obstacles: Vec<Obstacle> = cells.collect();
    for (grid, Annotations { caption, size, .. }) in
        grids.iter().filter(|(_, a)| !a.caption.is_empty())
    {
        // The type goes by the whole grid, however many cells that has.
        let cell_side = grid.placement().cell_side() * *size as f32 / Size::CLASSIC.side() as f32;
        let beside = (Area::around(grid.placement().corners()), cell_side);
        let area = caption::draw(image, caption, beside, &obstacles);
        obstacles.extend(area.map(|area| Obstacle { area, cost: COST_OF_CAPTION }));
    }
}

fn frame_colour(highlight: Highlight) -> Rgb<u8> {
    match highlight {
        Highlight::Doubtful | Highlight::Corrected => DOUBT,
        Highlight::Reason => REASON,
        Highlight::Hint => HINT,
        Highlight::Conflict | Highlight::Mistake => FAULT,
    }
}
