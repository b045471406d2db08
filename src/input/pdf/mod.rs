//! PDF pages, scanned or vector, rendered by hayro.

mod captions;
mod encrypted;
mod forms;
mod inflation;
mod survey;
mod words;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning, TransformExt};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{self, LoadPdfError};
use hayro::kurbo::Affine;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::error::TO_REPAIR;
use super::pages::{Corners, Pages};
use super::{InputError, Picture, memory};
use crate::puzzle::MIN_CLUES;
use captions::Square;
use survey::Survey;

/// 200 dpi gives 20 pixels to the 2.5 mm cells of a small answer key.
const PIXELS_PER_POINT: f32 = 200.0 / 72.0;
/// Bounds on a page's longer side, for scanners that declare any size they like.
const SIDE_IN_PIXELS: (f32, f32) = (1000.0, 5000.0);
/// An image that cannot be decoded costs the page if it covers more of it than a logo would: on A4,
/// a square of 35 mm.
const MAX_LOST_SHARE: f64 = 0.02;

pub struct Pdf {
    file: hayro_syntax::Pdf,
    /// Any page may need this many bytes for a font or a form.
    longest_stream: u64,
}

impl Pdf {
    pub fn new(bytes: Arc<Vec<u8>>) -> Result<Self, InputError> {
        // hayro would render what is left of a file that was cut short, without a word.
        let last = |text: &[u8]| memchr::memmem::rfind(&bytes, text);
        if last(b"%%EOF") <= last(b" obj") {
            return Err(InputError::corrupt("the PDF's end marker is missing"));
        }
        inflation::check_tables(&bytes)?;
        encrypted::check_tables(&bytes)?;
        match hayro_syntax::Pdf::new(bytes) {
            Ok(file) if file.pages().is_empty() => Err(InputError::corrupt("the PDF has no pages")),
            Ok(file) => Ok(Self { longest_stream: inflation::longest_stream(&file)?, file }),
            Err(LoadPdfError::Invalid) => Err(InputError::corrupt("not a valid PDF")),
            Err(LoadPdfError::Decryption(_)) => Err(InputError::Unsupported(
                "the PDF is encrypted; save a copy without the password".into(),
            )),
        }
    }

    fn scale(&self, index: usize) -> f32 {
        let (width, height) = self.file.pages()[index].render_dimensions();
        let longer = width.max(height);
        (longer * PIXELS_PER_POINT).clamp(SIDE_IN_PIXELS.0, SIDE_IN_PIXELS.1) / longer
    }

    /// From a page's own coordinates to those of its picture.
    fn to_pixels(&self, index: usize) -> Affine {
        let upright = self.file.pages()[index].initial_transform(true).to_kurbo();
        Affine::scale(self.scale(index).into()) * upright
    }

    /// A survey reads the page's drawing, so the memory for that is asked for first.
    fn survey(&self, page: &Page<'_>) -> Result<(Survey, memory::Promise), InputError> {
        let longest = inflation::of_drawing(page)?.max(self.longest_stream);
        let promise = memory::promise(longest * inflation::COPIES)?;
        Ok((Survey::of_headers(page), promise))
    }
}

fn lost_image(survey: &Survey) -> InputError {
    match survey.unsupported {
        Some(kind) => InputError::Unsupported(format!(
            "an image on this page is in {kind}, which cannot be read; {TO_REPAIR}"
        )),
        None => InputError::corrupt("an image on this page could not be decoded"),
    }
}

impl Pages for Pdf {
    fn count(&self) -> Option<usize> {
        Some(self.file.pages().len())
    }

    fn dimensions(&self, index: usize) -> Result<(u32, u32), InputError> {
        let ((width, height), scale) =
            (self.file.pages()[index].render_dimensions(), self.scale(index));
        Ok(((width * scale) as u32, (height * scale) as u32))
    }

    fn decode(&self, index: usize) -> Result<Picture, InputError> {
        let source = &self.file.pages()[index];
        let (survey, _for_drawing) = self.survey(source)?;
        let _for_images = memory::promise(survey.refusal.map_or(Ok(survey.image_bytes), Err)?)?;
        let has_lost_image = Arc::new(AtomicBool::new(false));
        let witness = Arc::clone(&has_lost_image);
        let warning_sink = Arc::new(move |warning| {
            witness.fetch_or(
                matches!(warning, InterpreterWarning::ImageDecodeFailure),
                Ordering::Relaxed,
            );
        });
        let scale = self.scale(index);
        let page = hayro::render(
            source,
            &RenderCache::new(),
            &InterpreterSettings { warning_sink, ..Default::default() },
            &RenderSettings::default(),
            &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
        );
        if has_lost_image.load(Ordering::Relaxed) {
            let (survey, (width, height)) =
                (Survey::trying_images(source), source.render_dimensions());
            if survey.lost_area > MAX_LOST_SHARE * f64::from(width * height) {
                return Err(lost_image(&survey));
            }
        }
        let mut colour = RgbImage::new(page.width().into(), page.height().into());
        for (opaque, pixel) in colour.as_chunks_mut().0.iter_mut().zip(page.data()) {
            *opaque = [pixel.r, pixel.g, pixel.b];
        }
        Ok(colour.into())
    }

    fn omission(&self, index: usize, grids: &[Corners]) -> Option<InputError> {
        let page = &self.file.pages()[index];
        let fields = forms::undrawn_fields(page);
        let lacks_fields = match grids {
            [] => fields.len() >= MIN_CLUES,
            _ => grids.iter().map(Square::new).any(|grid| {
                fields.iter().any(|&middle| grid.contains(self.to_pixels(index) * middle))
            }),
        };
        let cause = if lacks_fields {
            "this page's form fields are saved without their appearance"
        } else if grids.is_empty() && self.survey(page).ok()?.0.missing_digits >= MIN_CLUES {
            "this page's digits are in a font that the PDF does not include"
        } else {
            return None;
        };
        Some(InputError::Unsupported(format!("{cause}; {TO_REPAIR}")))
    }

    fn captions(&self, index: usize, grids: &[Corners]) -> Option<Vec<Option<String>>> {
        grids.first()?;
        let (survey, _promise) = self.survey(&self.file.pages()[index]).ok()?;
        Some(captions::captions(&survey.words.placed(self.to_pixels(index)), grids))
    }
}
