//! Draws readings on the picture, through the lattice that they were read through.

mod canvas;
mod glyph;

use image::{Rgb, RgbImage, Rgba};

use crate::decode::Status;
use crate::puzzle::Cell;
use crate::scanner::{Scan, ScannedGrid};
use crate::solve::HintKind;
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
        for grid in scan.puzzles() {
            let mut canvas = Canvas { image, lattice: &grid.placement().0 };
            Self::frames(&mut canvas, grid);
            self.digits(&mut canvas, grid);
        }
    }

    fn frames(canvas: &mut Canvas, ScannedGrid { reading, .. }: &ScannedGrid) {
        if reading.status != Status::Solved {
            canvas.outline(DOUBT);
        }
        let mut colours = [None; 81];
        let mut mark = |cells: &[Cell], colour| {
            cells.iter().for_each(|cell| colours[cell.index()] = Some(colour))
        };
        mark(&reading.doubtful, DOUBT);
        reading.corrected.iter().for_each(|correction| mark(&[correction.cell], DOUBT));
        if let Some(hint) = &reading.hint {
            hint.steps.iter().for_each(|step| mark(&step.cells, REASON));
            mark(&hint.cells, REASON);
            mark(&[hint.cell], if hint.kind == HintKind::Fix { FAULT } else { HINT });
        }
        reading.conflicts.iter().for_each(|conflict| mark(&conflict.cells, FAULT));
        mark(&reading.mistakes, FAULT);
        for (cell, colour) in Cell::all().zip(colours) {
            colour.into_iter().for_each(|colour| canvas.frame(cell, colour));
        }
    }

    fn digits(&self, canvas: &mut Canvas, ScannedGrid { reading, evidence, .. }: &ScannedGrid) {
        let unsolved = (reading.status != Status::Solved).then_some(UNSOLVED_READING);
        for cell in Cell::all() {
            let read = reading.givens[cell].or(reading.entries[cell]);
            let is_corrected = reading.corrected.iter().any(|correction| correction.cell == cell);
            let colour =
                self.recognized_color.or(unsolved).or(is_corrected.then_some(UNSOLVED_READING));
            if let (Some(digit), Some(colour)) = (read, colour) {
                canvas.digit(cell, digit, Size::TopLeft, colour);
            }
            let hinted =
                reading.hint.as_ref().filter(|hint| hint.cell == cell).and_then(|hint| hint.digit);
            let answer = reading.solution.and_then(|solution| solution[cell]).or(hinted);
            if let (Some(digit), Some(colour)) =
                (answer.filter(|&digit| read != Some(digit)), self.solution_color)
            {
                let is_occupied = read.is_some() || evidence.scores[cell.index()].has_digit() > 0.5;
                canvas.digit(
                    cell,
                    digit,
                    if is_occupied { Size::BottomRight } else { Size::Full },
                    colour,
                );
            }
        }
    }
}
