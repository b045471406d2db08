//! The pictures that an [`Observer`] is offered.

use image::{DynamicImage, GrayImage, Luma, Rgb};
use imageproc::drawing::draw_line_segment_mut;
use itertools::iproduct;

use super::Observer;
use crate::input::Picture;
use crate::locate::Lattice;
use crate::rectify::{FlatGrid, SIDE, straighten};

const STRAIGHTENED_PITCH: usize = 48;

pub fn threshold(observer: &mut dyn Observer, ink: Option<&GrayImage>) {
    if let Some(ink) = ink {
        observer.picture("threshold", &|| ink.clone().into());
    }
}

pub fn rejected(observer: &mut dyn Observer, grey: &GrayImage, lattice: &Lattice) {
    observer.picture("rejected", &|| with_lattice(grey, lattice));
}

pub fn accepted(observer: &mut dyn Observer, picture: &Picture, flat: &FlatGrid) {
    let lattice = flat.lattice();
    observer.picture("lattice", &|| with_lattice(picture.grey(), lattice));
    observer.picture("straightened", &|| {
        straighten(picture.colour(), lattice, STRAIGHTENED_PITCH).into()
    });
    observer.picture("cells", &|| side_by_side(flat).into());
}

fn side_by_side(flat: &FlatGrid) -> GrayImage {
    let crops = flat.crops();
    let side = (crops.nrows() * SIDE) as u32;
    GrayImage::from_fn(side, side, |x, y| {
        let (x, y) = (x as usize, y as usize);
        Luma([crops[(y / SIDE, x / SIDE)].map_or(0.0, |crop| crop[(0, y % SIDE, x % SIDE)]) as u8])
    })
}

fn with_lattice(grey: &GrayImage, lattice: &Lattice) -> DynamicImage {
    let mut canvas = DynamicImage::from(grey.clone()).into_rgb8();
    for (line, step) in iproduct!(0..=lattice.size(), 0..lattice.size()) {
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
