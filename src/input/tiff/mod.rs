//! TIFF, with several pages and in the sample layouts that scanners write.

mod fax;
mod samples;

use std::io::Cursor;
use std::sync::Arc;

use image::metadata::Orientation;
use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::document::Pages;
use super::{InputError, MAX_PIXELS, Picture};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

pub struct Tiff {
    bytes: Arc<Vec<u8>>,
    /// Each page's place among the file's images, some of which may be thumbnails.
    images: Vec<usize>,
}

fn fault(error: TiffError) -> InputError {
    match error {
        TiffError::UnsupportedError(cause) => unsupported(cause),
        TiffError::LimitsExceeded => InputError::TooLarge("the TIFF needs too much memory".into()),
        other => InputError::corrupt(other),
    }
}

fn unsupported(what: impl std::fmt::Display) -> InputError {
    InputError::Unsupported(format!("this kind of TIFF cannot be read ({what}); convert it to PNG"))
}

fn open(bytes: &[u8]) -> Result<Decoder<'_>, InputError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = usize::try_from(MAX_PIXELS * 8).unwrap_or(usize::MAX);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    Ok(Decoder::new(Cursor::new(bytes)).map_err(fault)?.with_limits(limits))
}

fn number(decoder: &mut Decoder, tag: Tag) -> Option<u32> {
    decoder.find_tag_unsigned(tag).ok().flatten()
}

impl Tiff {
    /// Stops counting just past `max_pages`.
    pub fn new(bytes: Arc<Vec<u8>>, max_pages: usize) -> Result<Self, InputError> {
        let (mut decoder, mut images) = (open(&bytes)?, vec![0]);
        for image in 1.. {
            if !decoder.more_images() || images.len() > max_pages {
                break;
            }
            // A page that cannot be read still counts, so that it is reported.
            let is_readable = decoder.next_image().is_ok();
            if !is_readable || number(&mut decoder, Tag::NewSubfileType).unwrap_or(0) & 1 == 0 {
                images.push(image);
            }
            if !is_readable {
                break;
            }
        }
        Ok(Self { bytes, images })
    }

    fn page(&self, index: usize) -> Result<Decoder<'_>, InputError> {
        let mut decoder = open(&self.bytes)?;
        decoder.seek_to_image(self.images[index]).map_err(fault)?;
        Ok(decoder)
    }
}

impl Pages for Tiff {
    fn count(&self) -> Option<usize> {
        Some(self.images.len()).filter(|&count| count > 1)
    }

    fn dimensions(&self, index: usize) -> Result<(u32, u32), InputError> {
        self.page(index)?.dimensions().map_err(fault)
    }

    fn decode(&self, index: usize) -> Result<Picture, InputError> {
        let mut decoder = self.page(index)?;
        let picture = match fax::decode(&mut decoder, &self.bytes)? {
            Some(grey) => Picture::from(grey),
            None => samples::decode(&mut decoder, &self.bytes)?.into(),
        };
        let orientation = number(&mut decoder, Tag::Orientation)
            .and_then(|tag| Orientation::from_exif(tag as u8));
        Ok(picture.oriented(orientation.unwrap_or(Orientation::NoTransforms)))
    }
}
