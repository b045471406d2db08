//! What is shown around the picture: a status bar and the stages.

use image::{Rgb, RgbImage, imageops};

use crate::Overlay;
use crate::cli::trace::Trace;

/// Room for three lines of advice, and one for the keys.
pub const BAR_HEIGHT: u32 = 84;
const MARGIN: u32 = 8;
const BACKGROUND: Rgb<u8> = Rgb([24, 26, 30]);

pub fn status_bar(width: u32, message: &str, keys: &str) -> RgbImage {
    let mut bar = RgbImage::from_pixel(width, BAR_HEIGHT, BACKGROUND);
    let room = width.saturating_sub(2 * MARGIN);
    imageops::replace(&mut bar, &Overlay::caption(message, room), MARGIN.into(), 2);
    let keys = Overlay::caption(keys, room);
    let top = BAR_HEIGHT.saturating_sub(keys.height());
    imageops::replace(&mut bar, &keys, MARGIN.into(), top.into());
    bar
}

/// The picture with a column of stages at its right. Its size depends on the picture's alone.
pub fn beside_stages(picture: &RgbImage, trace: &Trace) -> RgbImage {
    let side = (picture.height() / 3).max(1);
    let mut wide = RgbImage::from_pixel(picture.width() + side, picture.height(), BACKGROUND);
    imageops::replace(&mut wide, picture, 0, 0);
    for (slot, name) in (0..).zip(["lattice", "straightened", "cells"]) {
        let (left, top) = (picture.width(), slot * side);
        if let Some((_, stage)) = trace.pictures.iter().find(|(stage, _)| *stage == name) {
            imageops::replace(
                &mut wide,
                &stage.thumbnail(side, side).into_rgb8(),
                left.into(),
                top.into(),
            );
        }
        imageops::replace(&mut wide, &Overlay::caption(name, side), left.into(), top.into());
    }
    wide
}
