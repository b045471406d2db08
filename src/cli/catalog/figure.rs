//! One puzzle or answer, drawn in PDF. Lengths are in cells from its top left, with y downwards.

use itertools::Itertools;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Str};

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
const CAGE_INSET: f32 = 0.1;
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
            self.shade(content);
            self.lines(content);
            self.layout.cages().iter().for_each(|it| cage(content, it));
            self.digits(
                content,
                &Grid::of_size(grid.size(), |cell| grid[cell].filter(|_| !is_drawn(cell))),
            );
            content.restore_state();
        }
    }

    /// The diagonals and windows, which come after the rows, columns and regions.
    fn shade(&self, content: &mut Content) {
        if self.layout.has(Rule::Diagonal) || self.layout.has(Rule::Windoku) {
            let units = self.layout.units().into_iter().skip(3 * self.layout.size().side());
            for (x, y) in units.flat_map(|(_, cells)| cells).map(corner).collect_vec() {
                content.set_fill_gray(SHADE).rect(x, y, 1.0, 1.0).fill_nonzero();
            }
            content.set_fill_gray(0.0);
        }
    }

    fn lines(&self, content: &mut Content) {
        let (size, last) = (self.layout.size(), self.layout.size().side() as u8);
        let region =
            |(row, column)| size.cell(row, column).map(|cell| self.layout.regions().of(cell));
        content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for (line, is_across) in (0..=last).cartesian_product([true, false]) {
            let place = |line: u8, step: u8| if is_across { (line, step) } else { (step, line) };
            let is_border = |&step: &u8| region(place(line, step)) != region(place(line + 1, step));
            for (is_border, run) in &(1..=last).chunk_by(is_border) {
                let Some((first, last)) = run.minmax().into_option() else { continue };
                let ((y0, x0), (y1, x1)) = (place(line, first - 1), place(line, last));
                content.set_line_width(if is_border { THICK_LINE } else { THIN_LINE });
                content.move_to(x0.into(), y0.into()).line_to(x1.into(), y1.into()).stroke();
            }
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

/// A dashed line just inside its border, and its sum in a gap at the top left.
fn cage(content: &mut Content, Cage { sum, cells, .. }: &Cage) {
    let places =
        cells.iter().map(|cell| (i16::from(cell.column()), i16::from(cell.row()))).collect_vec();
    content.save_state().set_line_cap(LineCapStyle::ButtCap).set_line_width(THIN_LINE);
    content.set_dash_pattern([CAGE_DASH; 2], 0.0);
    for (&(x, y), (out_x, out_y)) in
        places.iter().cartesian_product([(0, -1), (1, 0), (0, 1), (-1, 0)])
    {
        let holds = |right: i16, down: i16| places.contains(&(x + right, y + down));
        let end = |(along_x, along_y): (i16, i16)| {
            let reach = match (holds(along_x, along_y), holds(along_x + out_x, along_y + out_y)) {
                (false, _) => 0.5 - CAGE_INSET,
                (true, false) => 0.5,
                (true, true) => 0.5 + CAGE_INSET,
            };
            let axis = |at: i16, out: i16, along: i16| {
                f32::from(at) - 0.5 + f32::from(out) * (0.5 - CAGE_INSET) + f32::from(along) * reach
            };
            (axis(x, out_x, along_x), axis(y, out_y, along_y))
        };
        if !holds(out_x, out_y) {
            let (from, to) = (end((out_y, out_x)), end((-out_y, -out_x)));
            content.move_to(from.0, from.1).line_to(to.0, to.1);
        }
    }
    content.stroke();
    let (sum, (x, y), margin) = (sum.to_string(), corner(cells[0]), THIN_LINE);
    let (left, top, height) = (x + THICK_LINE, y + THICK_LINE, SUM_EM * CAPITAL_HEIGHT);
    content
        .set_fill_gray(1.0)
        .rect(left, top, SUM_EM * width(&sum) + 2.0 * margin, height + 3.0 * margin)
        .fill_nonzero();
    content.set_fill_gray(0.0).begin_text().set_font(FONT, SUM_EM);
    write(content, &sum, left, top + margin + height);
    content.end_text().restore_state();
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
