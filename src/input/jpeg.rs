//! JPEG, through the decoder that `image` uses: called directly, it can skip the colour and
//! notice a file that is cut short.

use std::sync::Arc;

use image::metadata::Orientation;
use image::{ImageBuffer, Pixel, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::document::Pages;
use super::{InputError, Picture};

const START_OF_SCAN: &[u8] = b"\xff\xda";
const END_OF_IMAGE: &[u8] = b"\xff\xd9";

#[derive(Clone)]
pub struct Jpeg(pub Arc<Vec<u8>>);

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

/// How a JPEG is coded. The decoder does not say so of a file that it refuses.
pub struct FrameHeader {
    marker: u8,
    bits: u8,
    #[cfg_attr(not(feature = "documents"), allow(dead_code))]
    pub size: (u32, u32),
}

impl FrameHeader {
    pub fn of(file: &[u8]) -> Option<Self> {
        let mut rest = file.strip_prefix(b"\xff\xd8")?;
        loop {
            let word = |high, low| u32::from(u16::from_be_bytes([high, low]));
            rest = match *rest {
                [0xff, 0xff, ..] => &rest[1..],
                [
                    0xff,
                    marker @ (0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf | 0xf7),
                    _,
                    _,
                    bits,
                    a,
                    b,
                    c,
                    d,
                    ..,
                ] => {
                    return Some(Self { marker, bits, size: (word(c, d), word(a, b)) });
                }
                [0xff, _, high, low, ..] => rest.get(2 + word(high, low) as usize..)?,
                _ => return None,
            };
        }
    }

    /// The name of its kind, unless it is one that the decoder reads in full.
    pub fn unsupported(&self) -> Option<&'static str> {
        match self.marker {
            0xc0..=0xc2 => (self.bits == 12).then_some("12-bit JPEG"),
            0xc9..=0xcf => Some("arithmetic-coded JPEG"),
            _ => Some("lossless or hierarchical JPEG"),
        }
    }
}

impl Jpeg {
    fn fault(&self, cause: impl std::fmt::Display) -> InputError {
        match FrameHeader::of(&self.0).and_then(|header| header.unsupported()) {
            Some(kind) => InputError::Unsupported(format!(
                "{kind} cannot be read; convert it to PNG or plain JPEG"
            )),
            None => InputError::corrupt(cause),
        }
    }

    fn decoder(&self, output: ColorSpace) -> Result<Decoder<'_>, InputError> {
        let open = |is_strict| {
            let options = DecoderOptions::default()
                .set_strict_mode(is_strict)
                .set_max_width(u16::MAX.into())
                .set_max_height(u16::MAX.into())
                .jpeg_set_out_colorspace(output);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&self.0[..]), options);
            decoder.decode_headers().map(|()| decoder).map_err(|cause| self.fault(cause))
        };
        // Some cameras leave stray bytes between headers. Forgive that if the file is whole.
        open(true).or_else(|error| if self.has_its_end() { open(false) } else { Err(error) })
    }

    fn has_its_end(&self) -> bool {
        memchr::memmem::rfind(&self.0, END_OF_IMAGE) > memchr::memmem::rfind(&self.0, START_OF_SCAN)
    }

    fn pixels<P: Pixel<Subpixel = u8>>(
        &self,
        output: ColorSpace,
    ) -> Result<ImageBuffer<P, Vec<u8>>, InputError> {
        let (width, height) = self.dimensions(0)?;
        let bytes = self.decoder(output)?.decode().map_err(|cause| self.fault(cause))?;
        ImageBuffer::from_raw(width, height, bytes)
            .ok_or_else(|| InputError::corrupt("too few pixels"))
    }

    fn colour(&self) -> Result<RgbImage, InputError> {
        self.pixels(ColorSpace::RGB)
    }
}

impl Pages for Jpeg {
    fn dimensions(&self, _: usize) -> Result<(u32, u32), InputError> {
        let info = self.decoder(ColorSpace::RGB)?.info();
        Ok(info.map_or((0, 0), |info| (info.width.into(), info.height.into())))
    }

    fn bytes_per_pixel(&self, _: usize) -> Result<u64, InputError> {
        // A progressive file's coefficients are all held, in 16 bits, beside the pixels.
        let info = self.decoder(ColorSpace::RGB)?.info();
        Ok(info.map_or(0, |info| 3 * u64::from(info.components)))
    }

    fn decode(&self, _: usize) -> Result<Picture, InputError> {
        let headers = self.decoder(ColorSpace::RGB)?;
        let orientation = headers.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
        let has_luma =
            matches!(headers.input_colorspace(), Some(ColorSpace::YCbCr | ColorSpace::Luma));
        // The decoder cannot skip the colour under every sampling, 4:4:0 among them.
        let picture = match has_luma.then(|| self.pixels(ColorSpace::Luma)) {
            Some(Ok(grey)) => {
                let file = self.clone();
                Picture::with_colour_on_demand(grey, Box::new(move || file.colour()))
            }
            _ => self.colour()?.into(),
        };
        Ok(picture.oriented(orientation.unwrap_or(Orientation::NoTransforms)))
    }
}
