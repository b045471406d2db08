//! A page's glyphs, in the order in which they are drawn, to words.

use hayro::hayro_interpret::font::{Glyph, PositionedGlyph};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::kurbo::{Affine, Point, Vec2};

/// A glyph's own units.
const EM: f64 = 1000.0;
/// The middle of a line of capitals lies this many ems above its baseline.
const HALF_HEIGHT: f64 = 0.35;
/// A step of more ems than this parts two words. Kerning is less, and the narrowest space more.
const MAX_KERN: f64 = 0.17;
/// Far more than a page can show legibly.
const MAX_GLYPHS: usize = 200_000;

#[derive(Clone)]
pub struct Word {
    pub text: String,
    /// The ends of its baseline.
    start: Point,
    end: Point,
    /// An em, upwards.
    up: Vec2,
}

impl Word {
    pub fn middle(&self) -> Point {
        self.start.midpoint(self.end) + self.up * HALF_HEIGHT
    }

    pub fn em(&self) -> f64 {
        self.up.length()
    }
}

#[derive(Default)]
pub struct Words {
    words: Vec<Word>,
    /// Whether no space has followed the last word.
    is_open: bool,
    glyphs: usize,
}

impl Words {
    pub fn add(&mut self, glyph: &PositionedGlyph<'_>, transform: Affine) {
        let text = match glyph.as_unicode() {
            Some(BfString::Char(character)) => character.into(),
            Some(BfString::String(text)) => text,
            None => String::new(),
        };
        self.glyphs += 1;
        if self.glyphs > MAX_GLYPHS || text.chars().all(|it| it.is_whitespace() || it.is_control())
        {
            self.is_open = false;
            return;
        }
        let advance = match &**glyph {
            Glyph::Outline(glyph) => glyph.advance_width(),
            Glyph::Type3(glyph) => glyph.advance_width(),
        };
        let at = |x, y| transform * glyph.transform() * Point::new(x, y);
        let (start, end) = (at(0.0, 0.0), at(advance.map_or(EM / 2.0, f64::from), 0.0));
        match self.words.last_mut().filter(|_| self.is_open) {
            Some(word) if word.end.distance(start) <= MAX_KERN * word.em() => {
                word.text += &text;
                word.end = end;
            }
            _ => self.words.push(Word { text, start, end, up: at(0.0, EM) - start }),
        }
        self.is_open = true;
    }

    pub fn placed(self, transform: Affine) -> Vec<Word> {
        let place = |word: Word| {
            let (start, top) = (transform * word.start, transform * (word.start + word.up));
            Word { start, end: transform * word.end, up: top - start, ..word }
        };
        self.words.into_iter().map(place).collect()
    }
}
