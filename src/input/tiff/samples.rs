//! A page's samples, of any depth and arrangement, as an image.

use image::{DynamicImage, GrayImage, ImageBuffer, RgbImage};
use tiff::ColorType;
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::decoder::{Decoder, fault, number, open, unsupported};
use crate::input::InputError;

const PALETTE: u32 = 3;
const JPEG: u32 = 7;

pub fn decode(decoder: &mut Decoder) -> Result<DynamicImage, InputError> {
    if number(decoder, Tag::PhotometricInterpretation) == Some(PALETTE) {
        return with_palette(decoder);
    }
    let (width, height) = decoder.dimensions().map_err(fault)?;
    let colour = decoder.colortype().map_err(fault)?;
    let bytes = eight_bits(decoder, colour)?;
    let converted = |pixels: &mut dyn Iterator<Item = [u8; 3]>| {
        RgbImage::from_raw(width, height, pixels.flatten().collect())
    };
    let image = match (colour, colour.num_samples()) {
        (ColorType::Gray(_), _) => {
            GrayImage::from_raw(width, height, bytes).map(DynamicImage::ImageLuma8)
        }
        (ColorType::GrayA(_) | ColorType::Multiband { .. }, 2) => {
            ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageLumaA8)
        }
        (ColorType::RGB(_), _) => {
            RgbImage::from_raw(width, height, bytes).map(DynamicImage::ImageRgb8)
        }
        (ColorType::RGBA(_), _) => {
            ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgba8)
        }
        (ColorType::CMYK(_), _) => {
            converted(&mut bytes.as_chunks().0.iter().map(from_cmyk)).map(Into::into)
        }
        (ColorType::YCbCr(_), _) => {
            converted(&mut bytes.as_chunks().0.iter().map(from_ycbcr)).map(Into::into)
        }
        _ => return Err(unsupported(format!("{colour:?}"))),
    };
    image.ok_or_else(|| InputError::corrupt("too few pixels"))
}

/// Interleaved samples from 0 to 255.
fn eight_bits(decoder: &mut Decoder, colour: ColorType) -> Result<Vec<u8>, InputError> {
    let width = decoder.dimensions().map_err(fault)?.0 as usize;
    let mut samples = DecodingResult::U8(Vec::new());
    // The tiff crate ignores the fill order, which holds for every compression but JPEG.
    decoder.inner().is_reversed = number(decoder, Tag::FillOrder) == Some(2)
        && number(decoder, Tag::Compression) != Some(JPEG);
    let read = decoder.read_image_to_buffer(&mut samples);
    decoder.inner().is_reversed = false;
    let planes = read.map_err(fault)?.planes;
    let bytes: Vec<u8> = match (samples, usize::from(colour.bit_depth())) {
        (DecodingResult::U8(bytes), 8) => bytes,
        (DecodingResult::U16(words), 16) => words.iter().map(|word| (word >> 8) as u8).collect(),
        (DecodingResult::U8(bytes), depth @ (1 | 2 | 4)) if colour.num_samples() == 1 => {
            let most = (1_u8 << depth) - 1;
            let sample = |row: &[u8], x: usize| {
                (row[x * depth / 8] >> (8 - depth - x * depth % 8) & most) * (255 / most)
            };
            let rows = bytes.chunks_exact((width * depth).div_ceil(8));
            rows.flat_map(|row| (0..width).map(move |x| sample(row, x))).collect()
        }
        _ => return Err(unsupported(format!("{colour:?}"))),
    };
    if planes <= 1 {
        return Ok(bytes);
    }
    let pixels = bytes.len() / planes;
    Ok((0..pixels * planes).map(|index| bytes[index % planes * pixels + index / planes]).collect())
}

/// The tiff crate refuses palettes, so it is shown a view of the file that calls the page grey.
fn with_palette(decoder: &mut Decoder) -> Result<DynamicImage, InputError> {
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap).map_err(fault)?;
    let file = decoder.inner().file();
    let (entry, grey): (&[u8], _) = if file.starts_with(b"II") {
        (b"\x06\x01\x03\0\x01\0\0\0\x03\0", 8)
    } else {
        (b"\x01\x06\0\x03\0\0\0\x01\0\x03", 9)
    };
    let directory = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
    let found = file.get(directory..).and_then(|rest| memchr::memmem::find(rest, entry));
    let place = directory + found.ok_or_else(|| unsupported("a palette"))? + grey;

    let mut as_grey = open(decoder.inner().clone().patched(place as u64, &[1]))?;
    let (width, height) = as_grey.dimensions().map_err(fault)?;
    let colour = as_grey.colortype().map_err(fault)?;
    let size = palette.len() / 3;
    let look_up = |level: u8| {
        let index = usize::from(level) * size.saturating_sub(1) / 255;
        [0, 1, 2]
            .map(|channel| palette.get(channel * size + index).map_or(0, |word| (word >> 8) as u8))
    };
    let pixels = eight_bits(&mut as_grey, colour)?.into_iter().flat_map(look_up).collect();
    RgbImage::from_raw(width, height, pixels)
        .map(Into::into)
        .ok_or_else(|| InputError::corrupt("too few pixels"))
}

fn from_cmyk(&[cyan, magenta, yellow, black]: &[u8; 4]) -> [u8; 3] {
    [cyan, magenta, yellow].map(|ink| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8)
}

fn from_ycbcr(&[luma, blue, red]: &[u8; 3]) -> [u8; 3] {
    let (luma, blue, red) = (f32::from(luma), f32::from(blue) - 128.0, f32::from(red) - 128.0);
    [luma + 1.402 * red, luma - 0.344 * blue - 0.714 * red, luma + 1.772 * blue]
        .map(|level| level as u8)
}
