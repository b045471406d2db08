//! The catalog as pages to print: the puzzles, and then their answers. Lengths are in points.

use itertools::Itertools;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::figure::{FONT, Figure};
use crate::catalog::Listing;
use crate::present::layout_name;
use crate::puzzle::{Grid, Layout, Puzzle, PuzzleGrid, Rule, Samurai};

/// A4. The margins leave the grids whole on US Letter too.
const PAGE: (f32, f32) = (595.0, 842.0);
const TOP_MARGIN: f32 = 62.0;
const HEIGHT_IN_USE: f32 = 744.0;
const WIDTH_IN_USE: f32 = 540.0;

/// How figures share a page.
#[derive(PartialEq)]
struct Arrangement {
    columns: usize,
    rows: usize,
    /// Of one figure.
    side: f32,
}

const PUZZLES: Arrangement = Arrangement { columns: 2, rows: 3, side: 216.0 };
const ANSWERS: Arrangement = Arrangement { columns: 3, rows: 4, side: 153.0 };
const LARGE_PUZZLES: Arrangement = Arrangement { columns: 1, rows: 2, side: 340.0 };
const SAMURAI: Arrangement = Arrangement { columns: 1, rows: 1, side: 504.0 };

pub fn bytes(solved: &[&Listing]) -> Vec<u8> {
    // The five grids of a samurai are one figure.
    let all_givens = |puzzle: &Listing| {
        puzzle.layout().samurai().map(|samurai| samurai.all_givens(&puzzle.givens()))
    };
    let place = |puzzle: &Listing| puzzle.layout().samurai().map(Samurai::place);
    let whole = solved.chunk_by(|a, b| place(a) < place(b) && all_givens(a) == all_givens(b));
    let numbered = (1..).zip(whole.map(|parts| parts[0]));
    let puzzles = numbered.clone().map(|(number, puzzle)| {
        let layout = puzzle.layout();
        let remark = match puzzle.rating {
            Some(rating) => format!(" ({})", rating.difficulty),
            None if layout.is_classic() => String::new(),
            None if layout.has(Rule::Samurai) => format!(" ({})", Rule::Samurai),
            None => format!(" ({})", layout_name(layout).replace('×', "x")),
        };
        let grids = all_givens(puzzle).map_or(vec![puzzle.givens()], Vec::from);
        let figure = Figure { title: format!("Puzzle {number}{remark}"), layout, grids };
        let arrangement = match figure.side() {
            ..=9 => &PUZZLES,
            10..=16 => &LARGE_PUZZLES,
            _ => &SAMURAI,
        };
        (arrangement, figure)
    });
    let answers = numbered.filter_map(|(number, puzzle)| {
        let grids = match all_givens(puzzle) {
            Some(givens) => samurai_solutions(&givens)?,
            None => vec![puzzle.solution()?],
        };
        let figure = Figure { title: format!("Answer {number}"), layout: puzzle.layout(), grids };
        Some((if figure.side() <= 9 { &ANSWERS } else { &PUZZLES }, figure))
    });

    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, font] = [(); 3].map(|()| next.bump());
    let mut pages = Vec::new();
    for content in paged(puzzles).chain(paged(answers)) {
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

/// The catalog need not list all five grids, so they are solved again.
fn samurai_solutions(givens: &[Grid; 5]) -> Option<Vec<Grid>> {
    let grids = givens.map(|givens| PuzzleGrid::new(Layout::classic().clone(), givens));
    Puzzle::samurai(grids).ok()?.readings().iter().map(|reading| reading.solution).collect()
}

/// A page ends when it is full, or the next figure is arranged otherwise.
fn paged<'a>(
    figures: impl Iterator<Item = (&'static Arrangement, Figure<'a>)>,
) -> impl Iterator<Item = Content> {
    figures.peekable().batching(|figures| {
        let arrangement = figures.peek()?.0;
        let alike = figures.peeking_take_while(|(other, _)| *other == arrangement);
        let mut content = Content::new();
        for (index, (_, figure)) in alike.take(arrangement.columns * arrangement.rows).enumerate() {
            arrangement.draw(&mut content, index, &figure);
        }
        Some(content)
    })
}

impl Arrangement {
    fn draw(&self, content: &mut Content, index: usize, figure: &Figure) {
        let slot = (WIDTH_IN_USE / self.columns as f32, HEIGHT_IN_USE / self.rows as f32);
        let (column, row) = ((index % self.columns) as f32, (index / self.columns) as f32);
        let x = (PAGE.0 - WIDTH_IN_USE + slot.0 - self.side) / 2.0 + column * slot.0;
        let (y, cell) = (PAGE.1 - TOP_MARGIN - row * slot.1, self.side / figure.side() as f32);
        content.begin_text().set_font(FONT, 10.0).next_line(x, y + 7.0);
        content.show(Str(figure.title.as_bytes())).end_text();
        content.save_state().transform([cell, 0.0, 0.0, -cell, x, y]);
        figure.draw(content);
        content.restore_state();
    }
}
