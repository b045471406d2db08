//! Draws readings on the picture, through the lattice that they were read through.

mod canvas;
mod caption;
mod colour;
mod glyph;
mod pencil;

use image::{Pixel, Rgb, RgbImage, Rgba};

use crate::present::{Annotation, Annotations, Highlight, annotations};
use crate::scanner::{Scan, ScannedGrid};
use canvas::{Canvas, Size};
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
/// and corrected cells in orange. A hint's cell is green and the cells behind it light blue,
/// with its candidates, links and words. A finished puzzle gets a green tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// For the solution's digits. Blue by default.
    pub solution_color: Option<Rgba<u8>>,
    /// For the digits that were read, drawn small in the corners of their cells. By default
    /// they are drawn only if the grid is not solved.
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
        let grids: Vec<_> = scan.puzzles().map(|grid| (grid, annotations(&grid.reading))).collect();
        grids.iter().for_each(|(grid, annotations)| self.draw_grid(image, grid, annotations));
        if grids.iter().any(|(_, annotations)| !annotations.caption.is_empty()) {
            draw_captions(image, &grids);
        }
    }

    fn draw_grid(&self, image: &mut RgbImage, grid: &ScannedGrid, annotations: &Annotations) {
        let mut canvas = Canvas { image, lattice: &grid.placement().0 };
        if !annotations.is_solved {
            canvas.outline(DOUBT);
        }
        for &Annotation { cell, highlight, .. } in &annotations.cells {
            if let Some(highlight) = highlight {
                canvas.frame(cell, frame_colour(highlight));
            }
        }
        annotations.links.iter().for_each(|link| canvas.link(link, LINK));
        let candidates =
            annotations.candidates.iter().map(|c| (c.cell, c.digit, Look::Plain, CANDIDATE));
        let struck =
            annotations.eliminations.iter().map(|e| (e.cell, e.digit, Look::Struck, FAULT));
        let marks = candidates.chain(struck);
        marks
            .clone()
            .for_each(|(cell, digit, look, colour)| canvas.pencil_mark(cell, digit, look, colour));

        for annotation @ &Annotation { cell, answer, highlight, .. } in &annotations.cells {
            let needs_checking = !annotations.is_solved || highlight == Some(Highlight::Corrected);
            let colour = self.recognized_color.or(needs_checking.then_some(UNSOLVED_READING));
            if let Some((digit, colour)) = annotation.read().zip(colour) {
                canvas.digit(cell, digit, Size::TopLeft, colour);
            }
            let Some((digit, colour)) = answer.zip(self.solution_color) else { continue };
            if marks.clone().any(|(marked, ..)| marked == cell) {
                canvas.pencil_mark(cell, digit, Look::Large, colour.to_rgb());
            } else {
                let is_occupied = annotation.read().is_some() || grid.is_inked(cell);
                let size = if is_occupied { Size::BottomRight } else { Size::Full };
                canvas.digit(cell, digit, size, colour);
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
    for (grid, Annotations { caption, .. }) in grids.iter().filter(|(_, a)| !a.caption.is_empty()) {
        let beside = (Area::around(grid.placement().corners()), grid.placement().cell_side());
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
