//! The catalog as pages to print: the puzzles, and then their answers. Lengths are in points.

use std::io::{self, Write};

use itertools::Itertools;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use pdf_writer::{Chunk, Content, Filter, Name, Rect, Ref, Str};

use super::figure::{FONT, Figure};
use crate::catalog::Listing;
use crate::cli::describe::or_blank;
use crate::present::layout_name;
use crate::puzzle::{Grid, Layout, Puzzle, PuzzleGrid, Rule, Samurai};

/// A4. The margins leave the grids whole on US Letter too.
const PAGE: (f32, f32) = (595.0, 842.0);
const TOP_MARGIN: f32 = 62.0;
const HEIGHT_IN_USE: f32 = 744.0;
const WIDTH_IN_USE: f32 = 540.0;
const TITLE_EM: f32 = 10.0;
/// The usual width of a character in it.
const TITLE_CHARACTER: f32 = 4.8;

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

/// Only one page is in memory at a time.
pub fn write(file: &mut dyn Write, solved: &[&Listing]) -> io::Result<()> {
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
        let caption = or_blank(puzzle.caption.as_ref().map(|caption| format!(": {caption}")));
        let figure = Figure { title: format!("Puzzle {number}{remark}{caption}"), layout, grids };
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

    let (mut pdf, mut pages) = (Objects::new(file)?, Vec::new());
    let font = pdf.add(|chunk, id| {
        let mut font = chunk.type1_font(id);
        font.base_font(Name(b"Helvetica")).encoding_predefined(Name(b"WinAnsiEncoding"));
    })?;
    let tree = pdf.reserve();
    for content in paged(puzzles).chain(paged(answers)) {
        let packed = compress_to_vec_zlib(&content.finish(), CompressionLevel::BestSpeed as u8);
        let stream = pdf.add(|chunk, id| {
            chunk.stream(id, &packed).filter(Filter::FlateDecode);
        })?;
        pages.push(pdf.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, PAGE.0, PAGE.1)).contents(stream);
            page.resources().fonts().pair(FONT, font);
        })?);
    }
    pdf.write(tree, |chunk, id| {
        chunk.pages(id).count(pages.len() as i32).kids(pages);
    })?;
    let root = pdf.add(|chunk, id| {
        chunk.indirect(id).dict().pair(Name(b"Type"), Name(b"Catalog")).pair(Name(b"Pages"), tree);
    })?;
    pdf.finish(root)
}

/// Writes a file an object at a time, which the library can do only in memory.
struct Objects<'a> {
    file: &'a mut dyn Write,
    length: usize,
    /// By number, from 1.
    offsets: Vec<usize>,
}

impl<'a> Objects<'a> {
    fn new(file: &'a mut dyn Write) -> io::Result<Self> {
        const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
        file.write_all(HEADER)?;
        Ok(Self { file, length: HEADER.len(), offsets: Vec::new() })
    }

    fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    fn add(&mut self, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve();
        self.write(id, object).map(|()| id)
    }

    fn write(&mut self, id: Ref, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        object(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.length += chunk.len();
        self.file.write_all(chunk.as_bytes())
    }

    fn finish(self, root: Ref) -> io::Result<()> {
        let (Self { file, length, offsets }, root) = (self, root.get());
        let count = offsets.len() + 1;
        writeln!(file, "xref\n0 {count}\n0000000000 65535 f ")?;
        offsets.iter().try_for_each(|offset| writeln!(file, "{offset:010} 00000 n "))?;
        writeln!(file, "trailer\n<</Size {count}/Root {root} 0 R>>\nstartxref\n{length}\n%%EOF")
    }
}

/// As much of a text as fits, with `?` for a character that the font lacks.
fn in_font(text: &str, most: usize) -> Vec<u8> {
    let byte = |character: char| match *encoding_rs::WINDOWS_1252.encode(&character.to_string()).0 {
        [byte] => byte,
        _ => b'?',
    };
    let is_cut = text.chars().count() > most;
    text.chars().take(most - usize::from(is_cut)).chain(is_cut.then_some('…')).map(byte).collect()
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
        let title = in_font(&figure.title, (self.side / TITLE_CHARACTER) as usize);
        content.begin_text().set_font(FONT, TITLE_EM).next_line(x, y + 7.0);
        content.show(Str(&title)).end_text();
        content.save_state().transform([cell, 0.0, 0.0, -cell, x, y]);
        figure.draw(content);
        content.restore_state();
    }
}
