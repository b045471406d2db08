//! Draws readings on the picture, through the lattice that they were read through.

mod canvas;
mod glyph;

use image::{Rgb, RgbImage, Rgba};

use crate::present::{Annotation, Highlight, annotations};
use crate::scanner::{Scan, ScannedGrid};
use canvas::{Canvas, Size};

const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);
const FAULT: Rgb<u8> = Rgb([230, 20, 30]);
const DOUBT: Rgb<u8> = Rgb([255, 150, 0]);
const HINT: Rgb<u8> = Rgb([0, 160, 70]);
const REASON: Rgb<u8> = Rgb([0, 170, 210]);
/// What was read must be visible when the grid is not solved, even with no colour chosen.
const UNSOLVED_READING: Rgba<u8> = Rgba([150, 0, 160, 255]);

/// Draws answers on a picture.
///
/// The solution fills the empty cells. Conflicts and mistakes are framed in red, and doubtful
/// and corrected cells in orange. A hint's cell is green and the cells behind it light blue.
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
        scan.puzzles().for_each(|grid| self.draw_grid(image, grid));
    }

    fn draw_grid(&self, image: &mut RgbImage, grid: &ScannedGrid) {
        let mut canvas = Canvas { image, lattice: &grid.placement().0 };
        let annotations = annotations(&grid.reading);
        if !annotations.is_solved {
            canvas.outline(DOUBT);
        }
        for annotation @ &Annotation { cell, answer, highlight, .. } in &annotations.cells {
            if let Some(highlight) = highlight {
                canvas.frame(cell, frame_colour(highlight));
            }
            let needs_checking = !annotations.is_solved || highlight == Some(Highlight::Corrected);
            let colour = self.recognized_color.or(needs_checking.then_some(UNSOLVED_READING));
            if let Some((digit, colour)) = annotation.read().zip(colour) {
                canvas.digit(cell, digit, Size::TopLeft, colour);
            }
            if let Some((digit, colour)) = answer.zip(self.solution_color) {
                let is_occupied = annotation.read().is_some() || grid.is_inked(cell);
                let size = if is_occupied { Size::BottomRight } else { Size::Full };
                canvas.digit(cell, digit, size, colour);
            }
        }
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
