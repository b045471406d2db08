//! Words and labels, upright on a dark plate.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::RgbImage;
use itertools::iproduct;

use super::colour::{WHITE, blend};
use crate::locate::Point;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans_condensed::regular()).expect("the font is built in")
});

pub const PLATE: [u8; 3] = [24, 26, 30];
/// Smaller type, in pixels, cannot be read.
const SMALLEST_TYPE: f32 = 14.0;
/// These are in heights of the type.
const LEADING: f32 = 1.15;
const PADDING: f32 = 0.6;
pub const LABEL_PADDING: f32 = 0.12;
const LONGEST_LINE: f32 = 45.0;

/// Paragraphs broken into lines. Its measures are in pixels.
pub struct Text {
    lines: Vec<String>,
    size: f32,
    padding: f32,
    pub width: f32,
    pub height: f32,
}

impl Text {
    /// In type of this size, and no wider than `room` unless a word is.
    pub fn new(paragraphs: &[String], size: f32, room: f32) -> Self {
        Self::padded(paragraphs, size, room, PADDING)
    }

    pub fn label(word: String, size: f32) -> Self {
        Self::padded(&[word], size, f32::MAX, LABEL_PADDING)
    }

    pub fn padded(paragraphs: &[String], size: f32, room: f32, padding: f32) -> Self {
        let size = size.max(SMALLEST_TYPE).round();
        let (font, room, padding) =
            (FONT.as_scaled(size), room.min(LONGEST_LINE * size), padding * size);
        let length =
            |text: &str| text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum::<f32>();
        let margins = 2.0 * padding;
        let mut lines: Vec<(String, f32)> = Vec::new();
        for (index, word) in paragraphs.iter().flat_map(|each| each.split(' ').enumerate()) {
            let (alone, spaced) = (length(word), length(" ") + length(word));
            match lines.last_mut() {
                Some((line, used)) if index > 0 && *used + spaced + margins <= room => {
                    line.extend([" ", word]);
                    *used += spaced;
                }
                _ => lines.push((word.to_owned(), alone)),
            }
        }
        let width = lines.iter().map(|&(_, used)| used).fold(0.0, f32::max) + margins;
        let height = lines.len() as f32 * LEADING * size + margins;
        let lines = lines.into_iter().map(|(line, _)| line).collect();
        Self { lines, size, padding, width, height }
    }

    /// With its top left at `corner`. What falls outside the picture is left out.
    pub fn paint(&self, image: &mut RgbImage, corner: Point) {
        let mut put = |x: i32, y: i32, colour, cover| {
            if let Some(pixel) = image.get_pixel_mut_checked(x as u32, y as u32) {
                blend(&mut pixel.0, colour, cover);
            }
        };
        let span = |from: f32, length: f32| from as i32..(from + length) as i32;
        for (y, x) in iproduct!(span(corner.y, self.height), span(corner.x, self.width)) {
            put(x, y, PLATE, 1.0);
        }
        let font = FONT.as_scaled(self.size);
        for (row, line) in self.lines.iter().enumerate() {
            let top = corner.y
                + self.padding
                + (row as f32 * LEADING + (LEADING - 1.0) / 2.0) * self.size;
            let mut pen = point(corner.x + self.padding, (top + font.ascent()).round());
            for id in line.chars().map(|c| font.glyph_id(c)) {
                if let Some(glyph) = font.outline_glyph(id.with_scale_and_position(self.size, pen))
                {
                    let first = glyph.px_bounds().min;
                    let (left, top) = (first.x as i32, first.y as i32);
                    glyph.draw(|x, y, cover| {
                        put(left + x as i32, top + y as i32, WHITE, cover.min(1.0))
                    });
                }
                pen.x += font.h_advance(id);
            }
        }
    }
}
