//! A newspaper's page with a puzzle of any layout, and a photo of it.

use fastrand::Rng;
use image::RgbImage;
use sudolens::puzzle::{Grid, Samurai, Symbols};

use super::press::Press;
use super::style::pick;
use super::{Camera, Page, Style, Variant, Variety, between, samurai};

/// The most that a cell and a puzzle take of a page, in its pixels.
const MAX_PITCH: f32 = 72.0;
const MAX_SIDE: f32 = 820.0;

/// What is printed besides a layout, and is no rule that we know.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    Thermometers,
    /// Between cells whose digits are consecutive.
    Dots,
    /// A killer's cages are printed as a KenKen's, with products or sums and no boxes.
    KenKen,
    /// Every other region is shaded.
    Decoration,
    /// A row and a column are, as in an app.
    Highlight,
}

#[derive(Clone)]
pub struct Sheet {
    /// One puzzle, or the five grids of a samurai.
    pub grids: Vec<Variant>,
    /// By hand, in the first grid.
    pub entries: Option<Grid>,
    pub style: Style,
    pub extra: Option<Extra>,
}

impl Sheet {
    /// In numbers and in the default style.
    pub fn plain(variety: Variety, seed: u64) -> Self {
        let is_samurai = variety == Variety::Samurai;
        let grids = if is_samurai { samurai(seed).into() } else { vec![variety.puzzle(seed)] };
        Self { grids, entries: None, style: Style::default(), extra: None }
    }

    /// The seed also chooses the style, and the symbols of boxes of an unusual size.
    pub fn random(variety: Variety, seed: u64) -> Self {
        const LETTERS: &str = "ABCDEFGHIJKLMNOP";
        let (rng, side) = (&mut Rng::with_seed(seed ^ 0x5717e), variety.size().side());
        let sheet = Self { style: Style::random(rng), ..Self::plain(variety, seed) };
        let characters = match variety {
            Variety::Boxes(12 | 16) | Variety::UprightBoxes(12) => {
                pick(rng, ["", "", "0123456789ABCDEF", "123456789ABCDEFG", LETTERS])
            }
            Variety::Boxes(..9) | Variety::UprightBoxes(_) => pick(rng, ["", "", "", "", LETTERS]),
            _ => "",
        };
        match characters.get(..side) {
            Some(characters) => sheet.with_symbols(characters),
            None => sheet,
        }
    }

    pub fn with_symbols(mut self, characters: &str) -> Self {
        let layout = &mut self.grids[0].layout;
        *layout = layout.clone().with_symbols(Symbols::new(characters).unwrap()).unwrap();
        self
    }

    /// With correct entries in every `step`th empty cell.
    pub fn played(self, step: usize) -> Self {
        let Variant { givens, solution, .. } = self.grids[0];
        let chosen = givens.cells().filter(|&cell| givens[cell].is_none()).step_by(step);
        let empty = Grid::empty(givens.size());
        let entries = chosen.fold(empty, |grid, cell| grid.with(cell, solution[cell]));
        Self { entries: Some(entries), ..self }
    }

    /// Cells along a side of the whole puzzle.
    fn side(&self) -> f32 {
        (Samurai::OFFSETS[self.grids.len() - 1].0 + self.grids[0].layout.size().side()) as f32
    }

    /// A cell's side on the page.
    pub fn pitch(&self) -> f32 {
        MAX_PITCH.min(MAX_SIDE / self.side())
    }

    /// Where one of the grids begins on the page.
    pub fn corner(&self, grid: usize) -> (f32, f32) {
        let (rows, columns) = Samurai::OFFSETS[grid];
        let at =
            |cells| Page::SIDE as f32 / 2.0 + (cells as f32 - self.side() / 2.0) * self.pitch();
        (at(columns), at(rows))
    }

    pub fn page(&self) -> Page {
        let mut page = Page::newsprint([(self.corner(0), self.side() * self.pitch())]);
        for (place, variant) in self.grids.iter().enumerate() {
            let (corner, pitch) = (self.corner(place), self.pitch());
            let mut press = Press { page: &mut page, corner, pitch, style: self.style, variant };
            press.print(self.extra);
            self.entries.iter().filter(|_| place == 0).for_each(|entries| press.play(entries));
        }
        page
    }

    /// A hand-held camera that sees the whole puzzle, with cells of this many pixels.
    pub fn camera(&self, pitch: f32, seed: u64) -> Camera {
        let rng = &mut Rng::with_seed(seed ^ 0xca3e7a);
        let side = (pitch * (1.25 * self.side() + 1.5)) as u32;
        Camera {
            size: (side, side),
            zoom: pitch / self.pitch(),
            degrees: between(rng, -7.0, 7.0),
            tilt: between(rng, -0.12, 0.12),
            bend: between(rng, 0.0, 10.0),
            blur: between(rng, 0.5, 0.9),
            noise: between(rng, 1.5, 4.5),
            exposure: between(rng, 0.7, 1.0),
            shadow: between(rng, 0.0, 0.35),
            seed,
            ..Camera::default()
        }
    }

    pub fn photo(&self, pitch: f32, seed: u64) -> RgbImage {
        self.camera(pitch, seed).shoot(&self.page())
    }
}
