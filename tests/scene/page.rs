//! Flat pages: grids, digits and filler text.

use std::sync::LazyLock;

use ab_glyph::{Font, FontVec, PxScale};
use fastrand::Rng;
use image::{Rgb, RgbImage};
use itertools::iproduct;
use sudolens::puzzle::{Cell, Grid};

#[derive(Clone, Copy)]
pub enum Face {
    Sans,
    SansBold,
    Serif,
    Wide,
    Hand,
}

impl Face {
    pub const PRINTED: [Self; 4] = [Self::Sans, Self::SansBold, Self::Serif, Self::Wide];

    fn font(self) -> &'static FontVec {
        static FONTS: LazyLock<[FontVec; 5]> = LazyLock::new(|| {
            [
                "freefont/FreeSans",
                "freefont/FreeSansBold",
                "freefont/FreeSerif",
                "dejavu/DejaVuSans",
                "fifthhorseman/dkg",
            ]
            .map(|name| {
                let bytes = std::fs::read(format!("/usr/share/fonts/truetype/{name}.ttf"));
                FontVec::try_from_vec(bytes.expect("a font that `make test` installs")).unwrap()
            })
        });
        &FONTS[self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Border {
    Thick,
    Thin,
    Heavy,
    Doubled,
    Absent,
}

/// One grid on a page.
#[derive(Clone)]
pub struct Print {
    pub givens: Grid,
    pub entries: Grid,
    pub corner: (f32, f32),
    pub pitch: f32,
    /// Cells along a side, and along a box's side.
    pub cells: (usize, usize),
    pub face: Face,
    pub entry_face: Face,
    /// Of the printed digits, in cells.
    pub height: f32,
    pub ink: [u8; 3],
    pub pen: [u8; 3],
    pub lines: [u8; 3],
    /// How strong the thin lines are, from 0 to 1.
    pub thin: f32,
    pub is_dotted: bool,
    pub border: Border,
    /// For every other box.
    pub shade: Option<[u8; 3]>,
    pub pencil_marks: Vec<Cell>,
}

impl Print {
    /// In the middle of a square page.
    pub fn of(givens: Grid) -> Self {
        Self {
            givens,
            entries: Grid::EMPTY,
            corner: (180.0, 180.0),
            pitch: 60.0,
            cells: (9, 3),
            face: Face::Sans,
            entry_face: Face::Hand,
            height: 0.55,
            ink: [30, 30, 34],
            pen: [30, 50, 150],
            lines: [35, 35, 40],
            thin: 0.8,
            is_dotted: false,
            border: Border::Thick,
            shade: None,
            pencil_marks: Vec::new(),
        }
    }

    pub fn middle_of(&self, cell: Cell) -> (f32, f32) {
        self.at(f32::from(cell.column()) - 0.5, f32::from(cell.row()) - 0.5)
    }

    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (self.corner.0 + x * self.pitch, self.corner.1 + y * self.pitch)
    }
}

#[derive(Clone)]
pub struct Page(pub RgbImage);

impl Page {
    pub const SIDE: u32 = 900;

    pub fn blank(paper: [u8; 3]) -> Self {
        Self(RgbImage::from_pixel(Self::SIDE, Self::SIDE, Rgb(paper)))
    }

    /// Newsprint, with text all round the grids.
    pub fn newspaper(prints: &[Print]) -> Self {
        let mut page =
            Self::newsprint(prints.iter().map(|it| (it.corner, it.pitch * it.cells.0 as f32)));
        prints.iter().for_each(|print| page.print(print));
        page
    }

    /// The same, with room left for squares of these corners and sides.
    pub fn newsprint(squares: impl IntoIterator<Item = ((f32, f32), f32)>) -> Self {
        const NEWSPRINT: [u8; 3] = [232, 228, 218];
        static TEXT: LazyLock<Page> = LazyLock::new(|| {
            let (mut page, mut rng) = (Page::blank(NEWSPRINT), Rng::with_seed(7));
            for (line, column) in (2..39).flat_map(|line| (4..78).map(move |column| (line, column)))
            {
                let letter = char::from(b"etaonsrhdcu  "[rng.usize(..13)]);
                page.write(
                    letter,
                    Face::Serif,
                    (column as f32 * 11.0, line as f32 * 22.0),
                    14.0,
                    [70, 68, 66],
                );
            }
            page
        });
        let mut page = TEXT.clone();
        for ((left, top), side) in squares {
            let clearing = RgbImage::from_pixel(side as u32 + 40, side as u32 + 40, Rgb(NEWSPRINT));
            image::imageops::replace(&mut page.0, &clearing, left as i64 - 20, top as i64 - 20);
        }
        page
    }

    pub fn print(&mut self, print: &Print) {
        let (count, per_box) = print.cells;
        for (row, column) in (0..count).flat_map(|row| (0..count).map(move |column| (row, column)))
        {
            if let Some(shade) = print.shade.filter(|_| (row / per_box + column / per_box) % 2 == 0)
            {
                let (x, y) = (column as f32, row as f32);
                self.fill(print.at(x, y), print.at(x + 1.0, y + 1.0), shade, 1.0);
            }
            let (x, y) = print.at(column as f32 + 0.5, row as f32 + 0.5);
            let cell = Cell::new(row as u8 % 9 + 1, column as u8 % 9 + 1).unwrap();
            self.cell(print, cell, (x, y));
        }
        self.rule(print);
    }

    /// A grid's contents, without its lines.
    pub fn digits(&mut self, print: &Print) {
        Cell::all().for_each(|cell| self.cell(print, cell, print.middle_of(cell)));
    }

    fn cell(&mut self, print: &Print, cell: Cell, (x, y): (f32, f32)) {
        let (figure, pitch) = (|value: u8| char::from(b'0' + value), print.pitch);
        let mut rng = Rng::with_seed(Grid::EMPTY.size().index(cell) as u64);
        let is_by_hand = matches!(print.entry_face, Face::Hand);
        let mut waver =
            |reach: f32| if is_by_hand { (rng.f32() - 0.5) * reach * pitch } else { 0.0 };
        if let Some(digit) = print.givens[cell] {
            self.write(figure(digit.get()), print.face, (x, y), print.height * pitch, print.ink);
        } else if let Some(digit) = print.entries[cell] {
            let (at, height) =
                ((x + waver(0.16), y + waver(0.14)), print.height * pitch + waver(0.3).abs());
            self.write(figure(digit.get()), print.entry_face, at, height, print.pen);
        } else if print.pencil_marks.contains(&cell) {
            for (value, shift) in [(2, -0.28), (5, -0.06), (8, 0.16)] {
                self.write(
                    figure(value),
                    print.entry_face,
                    (x + shift * pitch, y - 0.28 * pitch),
                    0.22 * pitch,
                    print.pen,
                );
            }
        }
    }

    fn rule(&mut self, print: &Print) {
        let (count, per_box) = print.cells;
        for line in 0..=count {
            let outward = if line == 0 { -1.0 } else { 1.0 };
            // Each stroke's shift from the line, half-width and strength.
            let strokes: &[(f32, f32, f32)] = match (line % count, print.border) {
                (0, Border::Absent) => &[],
                (0, Border::Heavy) => &[(0.07, 0.12, 1.0)],
                (0, Border::Doubled) => &[(0.0, 0.02, 1.0), (0.14, 0.02, 1.0)],
                (0, Border::Thin) => &[(0.0, 0.012, 0.4)],
                _ if line % per_box == 0 => &[(0.0, 0.035, 1.0)],
                _ => &[(0.0, 0.014, print.thin)],
            };
            let is_dotted = print.is_dotted && line % per_box != 0;
            let (pieces, length) = if is_dotted { (count * 7, 0.07) } else { (1, count as f32) };
            for (&(shift, half, strength), piece) in
                strokes.iter().flat_map(|stroke| (0..pieces).map(move |piece| (stroke, piece)))
            {
                let (middle, start) =
                    (line as f32 + shift * outward, piece as f32 / 7.0 - half - shift);
                let end = piece as f32 / 7.0 + length + half + shift;
                self.fill(
                    print.at(start, middle - half),
                    print.at(end, middle + half),
                    print.lines,
                    strength,
                );
                self.fill(
                    print.at(middle - half, start),
                    print.at(middle + half, end),
                    print.lines,
                    strength,
                );
            }
        }
    }

    pub fn fill(&mut self, from: (f32, f32), to: (f32, f32), colour: [u8; 3], strength: f32) {
        let overlap = |at: u32, low: f32, high: f32| {
            (high.min(at as f32 + 1.0) - low.max(at as f32)).max(0.0)
        };
        for y in from.1 as u32..=to.1 as u32 {
            for x in from.0 as u32..=to.0 as u32 {
                self.blend(
                    x,
                    y,
                    colour,
                    strength * overlap(x, from.0, to.0) * overlap(y, from.1, to.1),
                );
            }
        }
    }

    /// With round ends.
    pub fn line(
        &mut self,
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
        colour: [u8; 3],
        strength: f32,
    ) {
        let reach = |a: f32, b: f32| (a.min(b) - width) as u32..=(a.max(b) + width) as u32;
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        for (y, x) in iproduct!(reach(from.1, to.1), reach(from.0, to.0)) {
            let (dx, dy) = (x as f32 + 0.5 - from.0, y as f32 + 0.5 - from.1);
            let along = (dx * right + dy * down) / (right * right + down * down).max(f32::EPSILON);
            let along = along.clamp(0.0, 1.0);
            let depth = (width + 1.0) / 2.0 - (dx - along * right).hypot(dy - along * down);
            self.blend(x, y, colour, strength * depth.clamp(0.0, width.min(1.0)));
        }
    }

    /// An app's tile: a square with rounded corners.
    pub fn tile(&mut self, middle: (f32, f32), side: f32, radius: f32, colour: [u8; 3]) {
        let reach = |middle: f32| (middle - side) as u32..=(middle + side) as u32;
        let past =
            |at: u32, middle: f32| ((at as f32 - middle).abs() - side / 2.0 + radius).max(0.0);
        for (x, y) in reach(middle.0).flat_map(|x| reach(middle.1).map(move |y| (x, y))) {
            let depth = radius - past(x, middle.0).hypot(past(y, middle.1));
            self.blend(x, y, colour, depth.clamp(0.0, 1.0));
        }
    }

    /// A thumb, or a blot.
    pub fn cover(&mut self, (middle_x, middle_y): (f32, f32), radius: f32, colour: [u8; 3]) {
        for y in (middle_y - radius) as u32..=(middle_y + radius) as u32 {
            for x in (middle_x - radius) as u32..=(middle_x + radius) as u32 {
                let depth = radius - (x as f32 - middle_x).hypot(y as f32 - middle_y);
                self.blend(x, y, colour, (depth / 4.0).clamp(0.0, 1.0));
            }
        }
    }

    /// Centred on `at`, at the size that makes an 8 this high.
    pub fn write(
        &mut self,
        character: char,
        face: Face,
        at: (f32, f32),
        height: f32,
        ink: [u8; 3],
    ) {
        let font = face.font();
        let outline = |character, scale: f32| {
            font.outline_glyph(font.glyph_id(character).with_scale(PxScale::from(scale)))
        };
        let scale = 200.0 * height / outline('8', 200.0).unwrap().px_bounds().height();
        let (Some(glyph), Some(eight)) = (outline(character, scale), outline('8', scale)) else {
            return;
        };
        let bounds = glyph.px_bounds();
        let (left, top) = (
            at.0 - bounds.width() / 2.0,
            at.1 - height / 2.0 + bounds.min.y - eight.px_bounds().min.y,
        );
        glyph.draw(|x, y, cover| {
            self.blend(left.round() as u32 + x, top.round() as u32 + y, ink, cover.min(1.0))
        });
    }

    fn blend(&mut self, x: u32, y: u32, colour: [u8; 3], share: f32) {
        for (level, target) in self
            .0
            .get_pixel_mut_checked(x, y)
            .into_iter()
            .flat_map(|pixel| pixel.0.iter_mut().zip(colour))
        {
            *level =
                (f32::from(*level) + (f32::from(target) - f32::from(*level)) * share + 0.5) as u8;
        }
    }
}
