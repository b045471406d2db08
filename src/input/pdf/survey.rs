//! Goes through a page without drawing it, to learn its words, and what drawing would cost and
//! leave out.

use hayro::hayro_interpret::font::{Glyph, GlyphId, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, SoftMask, interpret_page,
};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::dict::keys::{COLUMNS, DECODE_PARMS, HEIGHT, MASK, SMASK, WIDTH};
use hayro::hayro_syntax::object::{Array, Dict, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Rect};

use super::inflation;
use super::words::Words;
use crate::input::jpeg::FrameHeader;
use crate::input::{InputError, checked_pixels};

/// hayro holds an image as stored, as RGB and as RGBA.
const BYTES_PER_IMAGE_PIXEL: u64 = 10;

#[derive(Default)]
pub struct Survey {
    /// The memory that the largest image or mask needs.
    pub image_bytes: u64,
    /// Why an image must not be decoded.
    pub refusal: Option<InputError>,
    /// Digits in a font that the file does not hold, for which the stand-in has no shape.
    pub missing_digits: usize,
    /// Square points of images that cannot be decoded, if that was tried.
    pub lost_area: f64,
    /// The kind of a lost image that is whole, but that nothing here decodes.
    pub unsupported: Option<&'static str>,
    pub words: Words,
    tries_images: bool,
    /// Images, patterns and masks, which a page may use over and over.
    entered: std::collections::HashSet<u128>,
}

impl Survey {
    pub fn of_headers(page: &Page<'_>) -> Self {
        Self::default().over(page)
    }

    pub fn trying_images(page: &Page<'_>) -> Self {
        Self { tries_images: true, ..Self::default() }.over(page)
    }

    fn over(mut self, page: &Page<'_>) -> Self {
        let (cache, settings) = (InterpreterCache::new(), InterpreterSettings::default());
        let crop = page.intersected_crop_box();
        let bounds = Rect::new(crop.x0, crop.y0, crop.x1, crop.y1);
        let mut context = Context::new(Affine::IDENTITY, bounds, &cache, page.xref(), settings);
        interpret_page(page, &mut context, &mut self);
        self
    }

    /// Holds an image to the limits that a picture is held to.
    fn measure(&mut self, image: &Stream<'_>, declared: Option<(u32, u32)>) {
        let bytes = || {
            let mut sizes = declared.into_iter().chain(coded_size(image, declared));
            let pixels = sizes.try_fold(0, |most, (width, height)| {
                checked_pixels((width.max(1), height.max(1))).map(|pixels| pixels.max(most))
            })?;
            let bytes = pixels * BYTES_PER_IMAGE_PIXEL;
            Ok(bytes.max(inflation::of_image(image, bytes)? * inflation::COPIES))
        };
        if self.refusal.is_none() {
            match bytes() {
                Ok(bytes) => self.image_bytes = self.image_bytes.max(bytes),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
    }

    fn enter_mask(&mut self, mask: Option<SoftMask<'_>>) {
        if let Some(mask) = mask.filter(|mask| self.entered.insert(mask.cache_key())) {
            mask.interpret(self);
        }
    }

    fn enter(&mut self, props: DrawProps<'_>) {
        self.enter_mask(props.soft_mask);
        if let Paint::Pattern(pattern) = &props.paint
            && let Pattern::Tiling(tiles) = &**pattern
            && self.entered.insert(pattern.cache_key())
        {
            tiles.interpret(self, Affine::IDENTITY, false);
        }
    }
}

impl<'a> Device<'a> for Survey {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.enter_mask(props.soft_mask);
        let stream = match &image {
            Image::Stencil(stencil) => stencil.stream(),
            Image::Raster(raster) => raster.stream(),
        };
        if self.entered.insert(image.cache_key()) {
            self.measure(stream, Some((image.width(), image.height())));
            for mask in
                [SMASK, MASK].into_iter().filter_map(|key| stream.dict().get::<Stream<'_>>(key))
            {
                self.measure(&mask, mask.dict().get(WIDTH).zip(mask.dict().get(HEIGHT)));
            }
        }
        if !self.tries_images {
            return;
        }
        let mut is_lost = true;
        match &image {
            Image::Stencil(stencil) => stencil.with_stencil(|_, _| is_lost = false, None),
            Image::Raster(raster) => raster.with_rgba(|_, _| is_lost = false, None),
        }
        if is_lost {
            let pixels = f64::from(image.width()) * f64::from(image.height());
            self.lost_area += props.transform.determinant().abs() * pixels;
            let kind = FrameHeader::of(&stream.raw_data()).and_then(|header| header.unsupported());
            self.unsupported = self.unsupported.or(kind);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        run.glyphs().iter().for_each(|glyph| self.words.add(glyph, props.transform));
        self.enter(props);
        // A layer of OCR has no shapes, and needs none.
        for glyph in run.glyphs().iter().filter(|_| !matches!(mode, DrawMode::Invisible)) {
            if let Glyph::Outline(glyph) = &**glyph
                && matches!(glyph.as_unicode(), Some(BfString::Char(own)) if own.is_numeric())
                && (glyph.glyph_id() == GlyphId::NOTDEF || glyph.outline().is_empty())
            {
                self.missing_digits += 1;
            }
        }
    }

    fn draw_path(&mut self, _: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.enter(props);
    }

    fn push_transparency_group(&mut self, _: f32, mask: Option<SoftMask<'a>>, _: BlendMode) {
        self.enter_mask(mask);
    }

    fn pop_transparency_group(&mut self) {}

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}
}

/// An image's own data may claim another size than its dictionary does.
fn coded_size(image: &Stream<'_>, declared: Option<(u32, u32)>) -> Option<(u32, u32)> {
    let data = image.raw_data();
    let number = |at: usize| Some(u32::from_be_bytes(*data.get(at..)?.first_chunk()?));
    match image.filters().last()? {
        Filter::CcittFaxDecode => {
            let listed = || image.dict().get::<Array<'_>>(DECODE_PARMS)?.iter::<Dict<'_>>().last();
            let parameters = image.dict().get::<Dict<'_>>(DECODE_PARMS).or_else(listed)?;
            parameters.get(COLUMNS).zip(declared.map(|(_, height)| height))
        }
        // The segment that describes the page comes first. A page of stripes has no height.
        Filter::Jbig2Decode if data.get(4) == Some(&48) => {
            number(11).zip(number(15).filter(|&height| height != u32::MAX))
        }
        // The marker of the size follows the one that opens the code stream.
        Filter::JpxDecode => {
            let start = memchr::memmem::find(&data, b"\xff\x4f\xff\x51")?;
            number(start + 8).zip(number(start + 12))
        }
        _ => FrameHeader::of(&data).map(|header| header.size),
    }
}
