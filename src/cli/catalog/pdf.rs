//! The catalog as pages to print: the puzzles, and then their answers. Lengths are in points.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::listing::Listing;
use crate::puzzle::Grid;

/// A4. The margins leave the grids whole on US Letter too.
const PAGE: (f32, f32) = (595.0, 842.0);
const TOP_MARGIN: f32 = 62.0;
const HEIGHT_IN_USE: f32 = 744.0;
const WIDTH_IN_USE: f32 = 540.0;

const FONT: Name = Name(b"F1");
/// Helvetica's measures, in ems.
const DIGIT_WIDTH: f32 = 0.556;
const SPACE_WIDTH: f32 = 0.278;
const DIGIT_HEIGHT: f32 = 0.703;

struct Layout {
    columns: usize,
    rows: usize,
    cell_side: f32,
}

const PUZZLES: Layout = Layout { columns: 2, rows: 3, cell_side: 24.0 };
const ANSWERS: Layout = Layout { columns: 3, rows: 4, cell_side: 17.0 };

pub fn bytes(listings: &[&Listing]) -> Vec<u8> {
    let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
    for (number, listing) in (1..).zip(listings) {
        let difficulty = listing.difficulty.map(|word| format!(" ({word})")).unwrap_or_default();
        puzzles.push((format!("Puzzle {number}{difficulty}"), listing.givens));
        answers.extend(listing.solution.map(|solution| (format!("Answer {number}"), solution)));
    }

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, font] = [(); 3].map(|()| next.bump());
    let mut pages = Vec::new();
    for content in PUZZLES.pages(&puzzles).chain(ANSWERS.pages(&answers)) {
        let (page, stream) = (next.bump(), next.bump());
        pdf.stream(stream, &content.finish());
        let mut writer = pdf.page(page);
        writer.parent(tree).media_box(Rect::new(0.0, 0.0, PAGE.0, PAGE.1)).contents(stream);
        writer.resources().fonts().pair(FONT, font);
        pages.push(page);
    }
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.catalog(catalog).pages(tree);
    pdf.finish()
}

impl Layout {
    fn pages(&self, grids: &[(String, Grid)]) -> impl Iterator<Item = Content> {
        let slot = (WIDTH_IN_USE / self.columns as f32, HEIGHT_IN_USE / self.rows as f32);
        let left = (PAGE.0 - WIDTH_IN_USE + slot.0 - 9.0 * self.cell_side) / 2.0;
        grids.chunks(self.columns * self.rows).map(move |grids| {
            let mut content = Content::new();
            for (index, (title, grid)) in grids.iter().enumerate() {
                let (column, row) = ((index % self.columns) as f32, (index / self.columns) as f32);
                let (x, y) = (left + column * slot.0, PAGE.1 - TOP_MARGIN - row * slot.1);
                content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]);
                self.draw(&mut content, title, grid);
                content.restore_state();
            }
            content
        })
    }

    /// With the grid's top left corner at the origin.
    fn draw(&self, content: &mut Content, title: &str, grid: &Grid) {
        let (cell, side) = (self.cell_side, 9.0 * self.cell_side);
        content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        for (step, width) in [(1, 0.5), (3, cell / 14.0)] {
            content.set_line_width(width);
            for at in (0..=9_u8).step_by(step).map(|line| f32::from(line) * cell) {
                content.move_to(at, 0.0).line_to(at, -side).move_to(0.0, -at).line_to(side, -at);
            }
            content.stroke();
        }
        content.begin_text().set_font(FONT, 10.0).next_line(0.0, 7.0);
        content.show(Str(title.as_bytes())).end_text();

        // Spacing makes a digit and a space each one cell wide, so that a row is one string.
        let em = 0.7 * cell;
        content.begin_text().set_font(FONT, em).set_char_spacing(cell - DIGIT_WIDTH * em);
        content.set_word_spacing((DIGIT_WIDTH - SPACE_WIDTH) * em);
        content.next_line((cell - DIGIT_WIDTH * em) / 2.0, (cell - DIGIT_HEIGHT * em) / 2.0);
        for row in grid.to_string().replace('.', " ").as_bytes().chunks(9) {
            content.next_line(0.0, -cell).show(Str(row));
        }
        content.end_text();
    }
}
