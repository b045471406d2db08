//! The pictures that an [`Observer`] is offered.

use image::{DynamicImage, GrayImage, Luma, Rgb};
use imageproc::drawing::draw_line_segment_mut;

use super::Observer;
use crate::locate::Lattice;
use crate::recognize::{SIDE, Sheet, straighten};

pub fn threshold(observer: &mut dyn Observer, ink: Option<&GrayImage>) {
    if let Some(ink) = ink {
        observer.picture("threshold", &|| ink.clone().into());
    }
}

pub fn rejected(observer: &mut dyn Observer, grey: &GrayImage, lattice: &Lattice) {
    observer.picture("rejected", &|| with_lattice(grey, lattice));
}

pub fn accepted(observer: &mut dyn Observer, grey: &GrayImage, sheet: &Sheet) {
    let side = SIDE as u32;
    let cells = || {
        GrayImage::from_fn(9 * side, 9 * side, |x, y| {
            let crop = &sheet.crops()[(y / side * 9 + x / side) as usize];
            Luma([crop[((y % side) as usize, (x % side) as usize)] as u8])
        })
    };
    observer.picture("lattice", &|| with_lattice(grey, &sheet.lattice));
    observer.picture("straightened", &|| straighten(grey, &sheet.lattice, 48).into());
    observer.picture("cells", &|| cells().into());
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
