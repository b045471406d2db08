//! PDF pages, scanned or vector, rendered by hayro.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::{self, LoadPdfError};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::document::Pages;
use super::{InputError, Picture};

/// 200 dpi gives 20 pixels to the 2.5 mm cells of a small answer key.
const PIXELS_PER_POINT: f32 = 200.0 / 72.0;
/// Bounds on a page's longer side, for scanners that declare any size they like.
const SIDE_IN_PIXELS: (f32, f32) = (1000.0, 5000.0);

pub struct Pdf(hayro_syntax::Pdf);

impl Pdf {
    pub fn new(bytes: Arc<Vec<u8>>) -> Result<Self, InputError> {
        // hayro would render what is left of a file that was cut short, without a word.
        let last = |text: &[u8]| memchr::memmem::rfind(&bytes, text);
        if last(b"%%EOF") <= last(b" obj") {
            return Err(InputError::corrupt("the PDF's end marker is missing"));
        }
        match hayro_syntax::Pdf::new(bytes) {
            Ok(pdf) if pdf.pages().is_empty() => Err(InputError::corrupt("the PDF has no pages")),
            Ok(pdf) => Ok(Self(pdf)),
            Err(LoadPdfError::Invalid) => Err(InputError::corrupt("not a valid PDF")),
            Err(LoadPdfError::Decryption(_)) => Err(InputError::Unsupported(
                "the PDF is encrypted; save a copy without the password".into(),
            )),
        }
    }

    fn scale(&self, index: usize) -> f32 {
        let (width, height) = self.0.pages()[index].render_dimensions();
        let longer = width.max(height);
        (longer * PIXELS_PER_POINT).clamp(SIDE_IN_PIXELS.0, SIDE_IN_PIXELS.1) / longer
    }
}

impl Pages for Pdf {
    fn count(&self) -> Option<usize> {
        Some(self.0.pages().len())
    }

    fn dimensions(&self, index: usize) -> Result<(u32, u32), InputError> {
        let ((width, height), scale) =
            (self.0.pages()[index].render_dimensions(), self.scale(index));
        Ok(((width * scale) as u32, (height * scale) as u32))
    }

    fn decode(&self, index: usize) -> Result<Picture, InputError> {
        let lost_image = Arc::new(AtomicBool::new(false));
        let witness = Arc::clone(&lost_image);
        let warning_sink = Arc::new(move |warning| {
            witness.fetch_or(
                matches!(warning, InterpreterWarning::ImageDecodeFailure),
                Ordering::Relaxed,
            );
        });
        let scale = self.scale(index);
        let page = hayro::render(
            &self.0.pages()[index],
            &RenderCache::new(),
            &InterpreterSettings { warning_sink, ..Default::default() },
            &RenderSettings::default(),
            &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
        );
        if lost_image.load(Ordering::Relaxed) {
            return Err(InputError::corrupt("an image on this page could not be decoded"));
        }
        let mut colour = RgbImage::new(page.width().into(), page.height().into());
        for (opaque, pixel) in colour.as_chunks_mut().0.iter_mut().zip(page.data()) {
            *opaque = [pixel.r, pixel.g, pixel.b];
        }
        Ok(colour.into())
    }
}
