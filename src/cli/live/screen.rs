//! What is shown around the picture: a status bar and the stages.

use std::convert::Infallible;

use embedded_graphics::mono_font::ascii::{FONT_7X13, FONT_9X18_BOLD};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use image::{Rgb, RgbImage, imageops};

use crate::cli::trace::Trace;

pub const BAR_HEIGHT: u32 = 60;
const BACKGROUND: Rgb<u8> = Rgb([24, 26, 30]);

pub fn status_bar(width: u32, message: &str, keys: &str) -> RgbImage {
    let mut bar = RgbImage::from_pixel(width, BAR_HEIGHT, BACKGROUND);
    let lines = |font: &MonoFont| {
        textwrap::wrap(message, (width.saturating_sub(16) / font.character_size.width) as usize)
    };
    // Two lines of large type have the room of three of small.
    let font = if lines(&FONT_9X18_BOLD).len() <= 2 { &FONT_9X18_BOLD } else { &FONT_7X13 };
    write(&mut bar, &lines(font).join("\n"), (8, 4), font, Rgb888::WHITE);
    write(&mut bar, keys, (8, 44), &FONT_7X13, Rgb888::new(160, 168, 180));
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
        write(&mut wide, name, (left as i32 + 2, top as i32 + 2), &FONT_7X13, Rgb888::YELLOW);
    }
    wide
}

fn write(image: &mut RgbImage, text: &str, at: (i32, i32), font: &MonoFont, colour: Rgb888) {
    let mut style = MonoTextStyle::new(font, colour);
    style.background_color = Some(Rgb888::new(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2]));
    let Ok(_) = Text::with_baseline(text, at.into(), style, Baseline::Top).draw(&mut Target(image));
}

struct Target<'a>(&'a mut RgbImage);

impl OriginDimensions for Target<'_> {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Target<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            if let Some(pixel) = self.0.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                *pixel = Rgb([colour.r(), colour.g(), colour.b()]);
            }
        }
        Ok(())
    }
}
