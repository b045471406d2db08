//! Draws readings on the picture, through the lattice that they were read through.

mod canvas;
mod caption;
mod colour;
mod glyph;
mod layout;
mod pencil;
mod sheet;
mod strokes;

use image::{Pixel, Rgb, RgbImage, Rgba};

use crate::Kind;
use crate::locate::{Lattice, Point};
use crate::present::{Annotation, Annotations, Highlight, Panel, annotations_of_scan, panels};
use crate::puzzle::{Digit, Rule};
use crate::scanner::{Scan, ScannedGrid};
use canvas::{Canvas, Spot};
use caption::{LABEL_PADDING, PLATE, Text};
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
/// The pixels to a cell of a panel that is cut out. A few panels are as large as the grid in the
/// picture, within these bounds, and many are as small as can be read.
const PANEL_PITCH: (usize, usize) = (72, 144);
const CAPTION_SIZE: f32 = 16.0;
const FEW_PANELS: usize = 6;
/// It bounds the memory of a sheet, at about 150 MB for classic grids.
const MOST_PANELS: usize = 60;

/// Draws answers on a picture.
///
/// The solution fills the empty cells. Conflicts and mistakes are framed in red, and doubtful
/// and corrected cells in orange. Where that is about a sum, cage or region, the cell is tinted.
/// A hint's cell is green and the cells behind it light blue, with its candidates and links.
/// A finished puzzle gets a green tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlay {
    /// For the solution's digits. Blue by default.
    pub solution_color: Option<Rgba<u8>>,
    /// For the digits and sums that were read, drawn small in the corners of their cells, and for
    /// the borders of regions and cages. By default they are drawn only if the grid is not solved.
    pub recognized_color: Option<Rgba<u8>>,
}

impl Default for Overlay {
    fn default() -> Self {
        Self { solution_color: Some(BLUE), recognized_color: None }
    }
}

impl Overlay {
    /// Draws every grid of a scan on the picture that it came from.
    ///
    /// With a hint or a nudge, the picture grows to the right and downwards, for labels and words.
    /// If that has several steps, or its grid is small or turned, each step gets a panel of its own.
    pub fn draw(&self, image: &mut RgbImage, scan: &Scan) {
        let hinted = hinted(scan);
        if let [(_, grid, panels)] = &hinted[..]
            && let [panel] = &panels[..]
            && sheet::is_fit_to_draw_on(image, lattice(grid))
        {
            self.draw_grids(image, scan, &hinted);
            return sheet::explain(image, lattice(grid), &panel.annotations.caption, &key(panel));
        }
        let cut_out = self.cut_out(image, hinted, scan.puzzles().count() > 1);
        self.draw_grids(image, scan, &[]);
        sheet::append(image, &cut_out);
    }

    /// As [`draw`](Self::draw), for a frame of a video, which keeps its size. A hint shows its first
    /// step, with the words if there is room for them beside the only grid.
    pub fn draw_on_frame(&self, frame: &mut RgbImage, scan: &Scan) {
        let hinted = hinted(scan);
        self.draw_grids(frame, scan, &hinted);
        if let [(_, grid, panels)] = &hinted[..] {
            sheet::explain_within(frame, lattice(grid), &panels[0].annotations.caption);
        }
    }

    /// Words in white on a dark plate, in the type of a hint's and in lines that fit this width.
    pub fn caption(words: &str, width: u32) -> RgbImage {
        let text = Text::padded(&[words.into()], CAPTION_SIZE, width as f32, LABEL_PADDING);
        let mut plate = RgbImage::from_pixel(text.width as u32, text.height as u32, Rgb(PLATE));
        text.paint(&mut plate, Point::new(0.0, 0.0));
        plate
    }

    /// Those that are among `hinted` show their first panel.
    fn draw_grids(&self, image: &mut RgbImage, scan: &Scan, hinted: &[Hinted]) {
        let grids = scan.grids.iter().zip(annotations_of_scan(scan)).enumerate();
        for (place, (grid, annotations)) in
            grids.filter(|(_, (g, _))| g.reading.kind == Kind::Puzzle)
        {
            let canvas = Canvas { image, lattice: lattice(grid) };
            match hinted.iter().find(|(its, ..)| *its == place) {
                Some((.., panels)) => self.draw_panel(canvas, grid, &panels[0]),
                None => self.draw_panel(canvas, grid, &annotations.into()),
            }
        }
    }

    /// A picture for each panel, with its labels and words.
    fn cut_out(&self, image: &RgbImage, hinted: Vec<Hinted>, names_grids: bool) -> Vec<RgbImage> {
        let are_few = hinted.iter().map(|(.., panels)| panels.len()).sum::<usize>() <= FEW_PANELS;
        let most = (MOST_PANELS / hinted.len().max(1)).max(1);
        let mut pictures = Vec::new();
        for (place, grid, panels) in hinted.into_iter().filter(|_| !image.is_empty()) {
            let own = if are_few { lattice(grid).pitch() as usize } else { 0 };
            let (bare, lattice) =
                sheet::cut_out(image, lattice(grid), own.clamp(PANEL_PITCH.0, PANEL_PITCH.1));
            for (number, panel) in (1..=most).zip(&panels) {
                let mut picture = bare.clone();
                self.draw_panel(Canvas { image: &mut picture, lattice: &lattice }, grid, panel);
                let mut words = Vec::from_iter(names_grids.then(|| format!("Grid {}", place + 1)));
                words.extend_from_slice(&panel.annotations.caption);
                if number == most && panels.len() > most {
                    words.push("There is no room for the rest, which the text gives.".into());
                }
                sheet::explain(&mut picture, &lattice, &words, &key(panel));
                pictures.push(picture);
            }
        }
        pictures
    }

    fn draw_panel(&self, mut canvas: Canvas, grid: &ScannedGrid, panel: &Panel) {
        let annotations = &panel.annotations;
        let (layout, is_killer) = (&annotations.layout, annotations.layout.has(Rule::Killer));
        let name = |digit: Digit| &annotations.symbols[digit.index()];
        let colour_of_read = |highlight| {
            let needs_checking = !annotations.is_solved || highlight == Some(Highlight::Corrected);
            self.recognized_color.or(needs_checking.then_some(UNSOLVED_READING))
        };
        if !annotations.is_solved {
            canvas.outline(DOUBT);
        }
        let inks: Vec<_> =
            panel.marks.cells().map(|cell| (cell, canvas.clear(layout, cell))).collect();
        for &Annotation { cell, highlight, layout_highlight, .. } in &annotations.cells {
            match highlight.map(frame_colour) {
                Some(colour) if highlight == layout_highlight => canvas.tint(cell, colour),
                Some(colour) => canvas.frame(cell, colour),
                None => {}
            }
        }
        if let Some(colour) = colour_of_read(None) {
            canvas.borders(annotations, colour);
        }
        for (cell, ink) in inks {
            panel.marks.of(cell).for_each(|digit| canvas.small_mark(layout, (cell, digit), ink));
            for gone in panel.earlier.iter().filter(|gone| gone.cell == cell) {
                canvas.faded_mark(layout, (cell, gone.digit), ink);
            }
        }
        annotations.links.iter().for_each(|link| canvas.link(layout, link, LINK));
        let candidates =
            annotations.candidates.iter().map(|c| (c.cell, c.digit, Look::Solid, CANDIDATE));
        let struck =
            annotations.eliminations.iter().map(|e| (e.cell, e.digit, Look::Struck, FAULT));
        candidates.chain(struck).for_each(|(cell, digit, look, colour)| {
            canvas.pencil_mark(layout, (cell, digit), look, colour)
        });

        for annotation @ &Annotation { cell, answer, highlight, .. } in &annotations.cells {
            if let Some((digit, colour)) = annotation.read().zip(colour_of_read(highlight)) {
                let spot = if is_killer { Spot::BottomLeft } else { Spot::TopLeft };
                canvas.write(cell, name(digit), spot, colour);
            }
            if let Some((sum, colour)) =
                annotation.sum.zip(colour_of_read(annotation.layout_highlight))
            {
                canvas.write(cell, &sum.to_string(), Spot::TopRight, colour);
            }
            let Some((digit, colour)) = answer.zip(self.solution_color) else { continue };
            if panel.marks.of(cell).next().is_some() {
                canvas.pencil_mark(layout, (cell, digit), Look::Large, colour.to_rgb());
            } else {
                let is_occupied = annotation.read().is_some() || grid.is_inked(cell);
                let spot = match (is_occupied, is_killer) {
                    (true, _) => Spot::BottomRight,
                    (false, true) => Spot::BelowSum,
                    (false, false) => Spot::Middle,
                };
                canvas.write(cell, name(digit), spot, colour);
            }
        }
        if annotations.is_finished {
            canvas.outline(HINT);
            canvas.tick(HINT);
        }
    }
}

/// A grid that has a hint or a nudge: its place in the scan, and its panels.
type Hinted<'a> = (usize, &'a ScannedGrid, Vec<Panel>);

fn hinted(scan: &Scan) -> Vec<Hinted<'_>> {
    let grids =
        scan.grids.iter().enumerate().map(|(place, grid)| (place, grid, panels(&grid.reading)));
    grids.filter(|(.., panels)| !panels.is_empty()).collect()
}

fn lattice(grid: &ScannedGrid) -> &Lattice {
    &grid.placement().0
}

/// What the marks of a panel mean, if it has any.
fn key(panel: &Panel) -> Vec<String> {
    let Annotations { cells, candidates, eliminations, links, .. } = &panel.annotations;
    let lacks = |colour| cells.iter().all(|cell| cell.highlight.map(frame_colour) != Some(colour));
    let sentences = [
        (candidates.is_empty(), "Blue: the pattern."),
        (eliminations.is_empty(), "Red: rule out."),
        (panel.earlier.is_empty(), "Faint and struck out: ruled out before."),
        (links.is_empty(), "Solid line: if not one end, then the other. Dashed line: not both."),
        (lacks(FAULT), "Red frame: a wrong entry or a lost mark."),
        (lacks(DOUBT), "Orange frame: hard to read."),
    ];
    let key: Vec<_> =
        sentences.iter().filter(|(is_unused, _)| !is_unused).map(|(_, words)| *words).collect();
    Vec::from_iter((!key.is_empty()).then(|| key.join(" ")))
}

fn frame_colour(highlight: Highlight) -> Rgb<u8> {
    match highlight {
        Highlight::Doubtful | Highlight::Corrected => DOUBT,
        Highlight::Reason => REASON,
        Highlight::Hint => HINT,
        Highlight::Conflict | Highlight::Mistake => FAULT,
    }
}
