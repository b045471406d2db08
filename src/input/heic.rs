//! HEIC, as iPhones write it.

use std::sync::Arc;

use heic_rs::hevc::ChromaFormat;
use heic_rs::{DecodeOptions, PixelLayout};
use image::{DynamicImage, RgbImage, RgbaImage};

use super::pages::Pages;
use super::{InputError, MAX_PIXELS, Picture};

pub struct Heic(pub Arc<Vec<u8>>);

fn error(cause: heic_rs::Error) -> InputError {
    match cause {
        heic_rs::Error::Unsupported(_) => {
            InputError::Unsupported(format!("{cause}; convert it to JPEG"))
        }
        _ => InputError::corrupt(cause),
    }
}

impl Pages for Heic {
    fn dimensions(&self, _: usize) -> Result<(u32, u32), InputError> {
        let info = heic_rs::probe(&self.0).map_err(error)?;
        Ok((info.width, info.height))
    }

    fn bytes_per_pixel(&self, _: usize) -> Result<u64, InputError> {
        // Four planes of 16 bits, and RGBA.
        Ok(12)
    }

    fn decode(&self, _: usize) -> Result<Picture, InputError> {
        let info = heic_rs::probe(&self.0).map_err(error)?;
        // The decoder is young, and takes some coding tools that phones do not use for damage.
        let is_unusual = info.chroma != ChromaFormat::Yuv420 || info.bit_depth != 8;
        let error = |cause| match cause {
            heic_rs::Error::Malformed(_) | heic_rs::Error::Truncated("an HEVC bitstream")
                if is_unusual =>
            {
                InputError::Unsupported(
                    "this HEIC is not in 8-bit 4:2:0, and cannot be decoded; convert it to JPEG"
                        .into(),
                )
            }
            _ => error(cause),
        };
        let has_alpha = info.has_alpha;
        let layout = if has_alpha { PixelLayout::Rgba8 } else { PixelLayout::Rgb8 };
        let options = DecodeOptions::default()
            .with_layout(layout)
            .with_alpha(has_alpha)
            .with_max_pixels(Some(MAX_PIXELS));
        let heic_rs::Image { width, height, data, .. } =
            heic_rs::decode(&self.0, &options).map_err(error)?;
        let image = if has_alpha {
            RgbaImage::from_raw(width, height, data).map(DynamicImage::from)
        } else {
            RgbImage::from_raw(width, height, data).map(DynamicImage::from)
        };
        image.map(Picture::from).ok_or_else(|| InputError::corrupt("too few pixels"))
    }
}
