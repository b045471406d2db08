//! Time spent on each stage, and pictures of what it saw.

use std::time::{Duration, Instant};

use image::{DynamicImage, GrayImage, Luma, Rgb};
use imageproc::drawing::draw_line_segment_mut;

use crate::locate::Lattice;
use crate::recognize::{SIDE, Sheet, straighten};

#[derive(Clone, Copy)]
pub enum Stage {
    Locate,
    Recognize,
    Decode,
}

#[derive(Default)]
pub struct Trace {
    /// By [`Stage`].
    pub times: [Duration; 3],
    /// Named pictures. They are drawn only if this starts as `Some`.
    pub pictures: Option<Vec<(&'static str, DynamicImage)>>,
}

impl Trace {
    pub fn time<T>(&mut self, stage: Stage, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = work();
        self.times[stage as usize] += start.elapsed();
        outcome
    }

    pub fn ink(&mut self, ink: Option<&GrayImage>) {
        if let (Some(pictures), Some(ink)) = (&mut self.pictures, ink) {
            pictures.push(("threshold", ink.clone().into()));
        }
    }

    pub fn rejected(&mut self, grey: &GrayImage, lattice: &Lattice) {
        if let Some(pictures) = &mut self.pictures {
            pictures.push(("rejected", with_lattice(grey, lattice)));
        }
    }

    pub fn sheet(&mut self, grey: &GrayImage, sheet: &Sheet) {
        let Some(pictures) = &mut self.pictures else { return };
        let side = SIDE as u32;
        let cells = GrayImage::from_fn(9 * side, 9 * side, |x, y| {
            let crop = &sheet.crops()[(y / side * 9 + x / side) as usize];
            Luma([crop[((y % side) as usize, (x % side) as usize)] as u8])
        });
        pictures.push(("lattice", with_lattice(grey, &sheet.lattice)));
        pictures.push(("straightened", straighten(grey, &sheet.lattice, 48).into()));
        pictures.push(("cells", cells.into()));
    }
}

fn with_lattice(grey: &GrayImage, lattice: &Lattice) -> DynamicImage {
    let mut canvas = DynamicImage::from(grey.clone()).into_rgb8();
    for (line, step) in (0..10).flat_map(|line| (0..9).map(move |step| (line, step))) {
        let edges = [
            (lattice.crossing(line, step), lattice.crossing(line, step + 1)),
            (lattice.crossing(step, line), lattice.crossing(step + 1, line)),
        ];
        for (from, to) in edges {
            draw_line_segment_mut(&mut canvas, (from.x, from.y), (to.x, to.y), Rgb([255, 0, 80]));
        }
    }
    canvas.into()
}
