//! One puzzle or answer, drawn in PDF. Lengths are in cells from its top left, with y downwards.

use itertools::Itertools;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Str};

use crate::present::{CAGE_INSET, Segment, lines};
use crate::puzzle::{Cage, Cell, Grid, Layout, Rule, Samurai};

pub const FONT: Name = Name(b"F1");
/// Helvetica's measures, in ems.
const NUMERAL_WIDTH: f32 = 0.556;
const LETTER_WIDTHS: [f32; 26] = [
    0.667, 0.667, 0.722, 0.722, 0.667, 0.611, 0.778, 0.722, 0.278, 0.5, 0.667, 0.556, 0.833, 0.722,
    0.778, 0.667, 0.778, 0.722, 0.667, 0.611, 0.722, 0.667, 0.944, 0.667, 0.667, 0.611,
];
const CAPITAL_HEIGHT: f32 = 0.703;

const THIN_LINE: f32 = 0.025;
const THICK_LINE: f32 = 1.0 / 14.0;
const SHADE: f32 = 0.85;
const CAGE_DASH: f32 = 0.06;
/// Sizes of type: for a digit, one that must leave room for more, and a sum.
const DIGIT_EM: f32 = 0.7;
const NARROW_EM: f32 = 0.56;
const SUM_EM: f32 = 0.28;

/// One grid, or the five of a samurai.
pub struct Figure<'a> {
    pub title: String,
    pub layout: &'a Layout,
    pub grids: Vec<Grid>,
}

impl Figure<'_> {
    /// The cells along its side.
    pub fn side(&self) -> usize {
        self.layout.size().side() + Samurai::OFFSETS[self.grids.len() - 1].0
    }

    pub fn draw(&self, content: &mut Content) {
        for (place, (grid, (down, right))) in self.grids.iter().zip(Samurai::OFFSETS).enumerate() {
            let is_drawn =
                |cell| (0..place).any(|earlier| Samurai::translate(cell, place, earlier).is_some());
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, right as f32, down as f32]);
            self.lines(content);
            self.layout.cages().iter().for_each(|it| sum(content, it));
            self.digits(
                content,
                &Grid::of_size(grid.size(), |cell| grid[cell].filter(|_| !is_drawn(cell))),
            );
            content.restore_state();
        }
    }

    fn lines(&self, content: &mut Content) {
        let (size, lines) = (self.layout.size(), lines(self.layout));
        content.set_fill_gray(SHADE);
        for (x, y) in lines.shaded.iter().chain(&lines.on_diagonals).copied().map(corner) {
            content.rect(x, y, 1.0, 1.0).fill_nonzero();
        }
        content.set_fill_gray(0.0).set_line_cap(LineCapStyle::ProjectingSquareCap);
        let side = size.side() as f32;
        let between_cells = (1..size.side()).map(|line| line as f32);
        let thin = between_cells.flat_map(|at| [[[at, 0.0], [at, side]], [[0.0, at], [side, at]]]);
        stroke(content, &thin.collect_vec(), THIN_LINE);
        stroke(content, &joined(lines.borders), THICK_LINE);
        if !lines.cages.is_empty() {
            content.set_line_cap(LineCapStyle::ButtCap).set_dash_pattern([CAGE_DASH; 2], 0.0);
            stroke(content, &lines.cages, THIN_LINE);
        }
    }

    fn digits(&self, content: &mut Content, grid: &Grid) {
        let (symbols, is_killer) = (self.layout.symbols(), self.layout.has(Rule::Killer));
        let has_pairs = symbols.size().digits().any(|digit| symbols.name(digit).len() > 1);
        let em = if is_killer || has_pairs { NARROW_EM } else { DIGIT_EM };
        let middle = 0.5 + if is_killer { CAGE_INSET / 2.0 } else { 0.0 };
        content.begin_text().set_font(FONT, em);
        for (cell, digit) in grid.filled() {
            let (name, (x, y)) = (symbols.name(digit), corner(cell));
            write(
                content,
                &name,
                x + 0.5 - em * width(&name) / 2.0,
                y + middle + em * CAPITAL_HEIGHT / 2.0,
            );
        }
        content.end_text();
    }
}

/// With each straight run as one segment, since a viewer shows a bump where two ends overlap.
fn joined(mut borders: Vec<Segment>) -> Vec<Segment> {
    let line_and_start = |&[[x, y], [_, end]]: &Segment| match y == end {
        true => (0, y as u8, x as u8),
        false => (1, x as u8, y as u8),
    };
    borders.sort_by_key(line_and_start);
    let goes_on = |a: &Segment, b: &Segment| a[1] == b[0] && (0..2).any(|i| a[0][i] == b[1][i]);
    borders.chunk_by(goes_on).map(|run| [run[0][0], run[run.len() - 1][1]]).collect()
}

fn stroke(content: &mut Content, segments: &[Segment], width: f32) {
    content.set_line_width(width);
    for &[[x0, y0], [x1, y1]] in segments {
        content.move_to(x0, y0).line_to(x1, y1);
    }
    content.stroke();
}

/// In a gap of the cage's line, at the top left.
fn sum(content: &mut Content, Cage { sum, cells, .. }: &Cage) {
    let (sum, (x, y), margin) = (sum.to_string(), corner(cells[0]), THIN_LINE);
    let (left, top, height) = (x + THICK_LINE, y + THICK_LINE, SUM_EM * CAPITAL_HEIGHT);
    content
        .set_fill_gray(1.0)
        .rect(left, top, SUM_EM * width(&sum) + 2.0 * margin, height + 3.0 * margin)
        .fill_nonzero();
    content.set_fill_gray(0.0).begin_text().set_font(FONT, SUM_EM);
    write(content, &sum, left, top + margin + height);
    content.end_text();
}

fn corner(cell: Cell) -> (f32, f32) {
    (f32::from(cell.column() - 1), f32::from(cell.row() - 1))
}

/// Of numerals and capitals, in ems.
fn width(text: &str) -> f32 {
    let letter = |byte: u8| LETTER_WIDTHS.get(usize::from(byte.checked_sub(b'A')?)).copied();
    text.bytes().map(|byte| letter(byte).unwrap_or(NUMERAL_WIDTH)).sum()
}

/// From the left end of its baseline, which is rounded to keep the file short.
fn write(content: &mut Content, text: &str, x: f32, y: f32) {
    let [x, y] = [x, y].map(|value| (value * 100.0).round() / 100.0);
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(text.as_bytes()));
}
