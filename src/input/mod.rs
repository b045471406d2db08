//! Files to pictures: formats, EXIF, limits and pages.

mod document;
mod error;
mod format;
mod guard;
#[cfg(feature = "documents")]
mod heic;
mod jpeg;
mod memory;
mod pages;
#[cfg(feature = "documents")]
mod pdf;
mod picture;
mod raster;
#[cfg(feature = "documents")]
mod tiff;

pub use document::Document;
pub use error::InputError;
pub use format::{has_picture_content, has_picture_name};
pub use guard::is_decoding;
pub use picture::{Chroma, Picture};

/// Well above a 200-megapixel photo, or a broadsheet page at 600 dpi (about 125 megapixels).
const MAX_PIXELS: u64 = 300_000_000;
const MAX_FILE_BYTES: u64 = 2 << 30;

/// The pixel count, if it is within the limit. Called before anything is allocated.
fn checked_pixels((width, height): (u32, u32)) -> Result<u64, InputError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(InputError::Corrupt("the picture has no pixels".into())),
        pixels @ ..=MAX_PIXELS => Ok(pixels),
        _ => Err(InputError::TooLarge(format!(
            "{width}×{height} is over {} megapixels",
            MAX_PIXELS / 1_000_000
        ))),
    }
}
