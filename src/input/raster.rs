//! PNG, WebP, BMP and GIF.

use std::io::Cursor;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::pages::Pages;
use super::{InputError, MAX_PIXELS, Picture};

pub struct Raster {
    pub bytes: Arc<Vec<u8>>,
    pub format: ImageFormat,
}

impl Raster {
    fn decoder(&self) -> Result<impl ImageDecoder + '_, InputError> {
        let mut reader = ImageReader::with_format(Cursor::new(&self.bytes[..]), self.format);
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_PIXELS * 8);
        reader.limits(limits);
        Ok(reader.into_decoder()?)
    }

    /// The WebP decoder fills in what is missing without a word.
    fn is_cut_short(&self) -> bool {
        let declared =
            self.bytes.get(4..8).and_then(|size| size.try_into().ok()).map(u32::from_le_bytes);
        self.format == ImageFormat::WebP
            && declared.is_some_and(|size| self.bytes.len() < size as usize + 7)
    }
}

impl Pages for Raster {
    fn dimensions(&self, _: usize) -> Result<(u32, u32), InputError> {
        Ok(self.decoder()?.dimensions())
    }

    fn bytes_per_pixel(&self, _: usize) -> Result<u64, InputError> {
        // As stored, then with eight bits a sample, then laid on white.
        Ok(u64::from(self.decoder()?.color_type().bytes_per_pixel()) + 4 + 3)
    }

    fn decode(&self, _: usize) -> Result<Picture, InputError> {
        if self.is_cut_short() {
            return Err(InputError::corrupt("it is shorter than its header says"));
        }
        let mut decoder = self.decoder()?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Picture::from(DynamicImage::from_decoder(decoder)?).oriented(orientation))
    }
}
