//! JPEG, through the decoder that `image` uses: called directly, it can leave the colour
//! unconverted and notice a file that is cut short.

use std::sync::Arc;

use image::metadata::Orientation;
use image::{GrayImage, RgbImage};
use itertools::Itertools;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, PlaneInfo};

use super::pages::Pages;
use super::{Chroma, InputError, Picture};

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

    fn decoder(&self) -> Result<Decoder<'_>, InputError> {
        let open = |is_strict| {
            let options = DecoderOptions::default()
                .set_strict_mode(is_strict)
                .set_max_width(u16::MAX.into())
                .set_max_height(u16::MAX.into())
                .jpeg_set_out_colorspace(ColorSpace::RGB);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&self.0[..]), options);
            decoder.decode_headers().map(|()| decoder).map_err(|cause| self.fault(cause))
        };
        // Some cameras leave stray bytes between headers. Forgive that if the file is whole.
        open(true).or_else(|error| if self.has_its_end() { open(false) } else { Err(error) })
    }

    fn has_its_end(&self) -> bool {
        memchr::memmem::rfind(&self.0, END_OF_IMAGE) > memchr::memmem::rfind(&self.0, START_OF_SCAN)
    }

    fn colour(&self) -> Result<RgbImage, InputError> {
        let (width, height) = self.dimensions(0)?;
        let bytes = self.decoder()?.decode().map_err(|cause| self.fault(cause))?;
        RgbImage::from_raw(width, height, bytes)
            .ok_or_else(|| InputError::corrupt("too few pixels"))
    }

    /// Luma and any chroma, neither enlarged nor converted. `None` if the file holds other planes
    /// or they cannot be had so.
    fn planes(mut decoder: Decoder) -> Option<(GrayImage, Option<Chroma>)> {
        decoder
            .input_colorspace()
            .filter(|space| matches!(space, ColorSpace::YCbCr | ColorSpace::Luma))?;
        let size = decoder.dimensions()?;
        let mut raw = decoder.raw_output();
        let layout = &raw.layout()?[..raw.num_components()?];
        let image = |plane: &PlaneInfo| GrayImage::new(plane.width as u32, plane.height as u32);
        let mut images = layout.iter().map(image).collect_vec();
        let strides = layout.iter().map(|plane| plane.width).collect_vec();
        let mut buffers = images.iter_mut().map(|image| &mut **image).collect_vec();
        raw.decode_into_planes_strided(&mut buffers, &strides).ok()?;

        let factors =
            |plane: &PlaneInfo| [plane.horizontal_sampling_factor, plane.vertical_sampling_factor];
        let subsampling = match layout.iter().map(factors).collect_vec()[..] {
            [luma, [1, 1], [1, 1]] => Some(luma),
            _ => None,
        };
        let mut images = images.into_iter();
        let luma = images.next().filter(|_| (layout[0].width, layout[0].height) == size)?;
        let chroma = images.collect_array().zip(subsampling);
        Some((luma, chroma.map(|(planes, subsampling)| Chroma { planes, subsampling })))
    }
}

impl Pages for Jpeg {
    fn dimensions(&self, _: usize) -> Result<(u32, u32), InputError> {
        let info = self.decoder()?.info();
        Ok(info.map_or((0, 0), |info| (info.width.into(), info.height.into())))
    }

    fn bytes_per_pixel(&self, _: usize) -> Result<u64, InputError> {
        // A progressive file's coefficients are held in 16 bits, beside the planes and the RGB.
        let planes = self.decoder()?.raw_output().layout().unwrap_or_default();
        let samples = planes.map(|plane| plane.byte_size as u64);
        Ok((3 * samples.iter().sum::<u64>()).div_ceil(samples[0].max(1)) + 3)
    }

    fn decode(&self, _: usize) -> Result<Picture, InputError> {
        let headers = self.decoder()?;
        let orientation = headers.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
        let picture = match Self::planes(headers) {
            Some((grey, chroma)) => {
                let file = self.clone();
                Picture::with_lazy_colour(grey, move || file.colour().ok()).with_chroma(chroma)
            }
            None => self.colour()?.into(),
        };
        Ok(picture.oriented(orientation.unwrap_or(Orientation::NoTransforms)))
    }
}
