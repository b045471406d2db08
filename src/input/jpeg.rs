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

impl Jpeg {
    fn decoder(&self, output: ColorSpace) -> Result<Decoder<'_>, InputError> {
        let open = |is_strict| {
            let options = DecoderOptions::default()
                .set_strict_mode(is_strict)
                .set_max_width(u16::MAX.into())
                .set_max_height(u16::MAX.into())
                .jpeg_set_out_colorspace(output);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&self.0[..]), options);
            decoder.decode_headers().map(|()| decoder).map_err(InputError::corrupt)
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
        let bytes = self.decoder(output)?.decode().map_err(InputError::corrupt)?;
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

    fn decode(&self, _: usize) -> Result<Picture, InputError> {
        let headers = self.decoder(ColorSpace::RGB)?;
        let orientation = headers.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
        let picture =
            if matches!(headers.input_colorspace(), Some(ColorSpace::YCbCr | ColorSpace::Luma)) {
                let file = self.clone();
                Picture::with_colour_on_demand(
                    self.pixels(ColorSpace::Luma)?,
                    Box::new(move || file.colour()),
                )
            } else {
                self.colour()?.into()
            };
        Ok(picture.oriented(orientation.unwrap_or(Orientation::NoTransforms)))
    }
}
