//! Fax compression. The tiff crate has only Group 4, and only in one bit order.

use hayro_ccitt::{DecodeSettings, DecoderContext, EncodingMode};
use image::GrayImage;
use tiff::tags::Tag;

use super::decoder::{Decoder, fault, number};
use crate::input::InputError;

const MODIFIED_HUFFMAN: u32 = 2;
const GROUP_3: u32 = 3;
const GROUP_4: u32 = 4;
const T4_OPTIONS: Tag = Tag::Unknown(292);

struct Rows {
    pixels: Vec<u8>,
    width: usize,
    /// The level of the colour that each row starts with.
    paper: u8,
}

impl hayro_ccitt::Decoder for Rows {
    fn push_row(&mut self, changes: &[u32]) {
        let (start, mut level) = (self.pixels.len(), self.paper);
        for end in changes.iter().map(|&change| change as usize).chain([self.width]) {
            self.pixels.resize(self.pixels.len().max(start + end.min(self.width)), level);
            level = !level;
        }
    }
}

/// `None` if the page is not a fax in strips.
pub fn decode(decoder: &mut Decoder, file: &[u8]) -> Result<Option<GrayImage>, InputError> {
    let compression = number(decoder, Tag::Compression).unwrap_or(1);
    let encoding = match compression {
        GROUP_3 if number(decoder, T4_OPTIONS).unwrap_or(0) & 1 == 1 => EncodingMode::Group3_2D,
        MODIFIED_HUFFMAN | GROUP_3 => EncodingMode::Group3_1D,
        GROUP_4 => EncodingMode::Group4,
        _ => return Ok(None),
    };
    let Ok(offsets) = decoder.get_tag_u64_vec(Tag::StripOffsets) else { return Ok(None) };
    let lengths = decoder.get_tag_u64_vec(Tag::StripByteCounts).map_err(fault)?;
    let (width, height) = decoder.dimensions().map_err(fault)?;
    let rows_per_strip = number(decoder, Tag::RowsPerStrip).unwrap_or(height);
    let is_reversed = number(decoder, Tag::FillOrder) == Some(2);
    let paper = if number(decoder, Tag::PhotometricInterpretation) == Some(1) { 0 } else { 255 };

    let cut_short = || InputError::corrupt("the fax data ends early");
    let mut rows = Rows { pixels: Vec::new(), width: width as usize, paper };
    for (&offset, &length) in offsets.iter().zip(&lengths) {
        let strip = file
            .get(offset as usize..)
            .and_then(|rest| rest.get(..length as usize))
            .ok_or_else(cut_short)?;
        let bits: Vec<u8> = strip
            .iter()
            .map(|byte| if is_reversed { byte.reverse_bits() } else { *byte })
            .collect();
        let settings = DecodeSettings {
            columns: width,
            rows: rows_per_strip
                .min(height.saturating_sub((rows.pixels.len() / rows.width) as u32)),
            end_of_block: false,
            end_of_line: compression == GROUP_3,
            rows_are_byte_aligned: compression == MODIFIED_HUFFMAN,
            encoding,
            strict: true,
        };
        if settings.rows > 0 {
            hayro_ccitt::decode(&bits, &mut rows, &mut DecoderContext::new(settings))
                .map_err(InputError::corrupt)?;
        }
    }
    GrayImage::from_raw(width, height, rows.pixels).ok_or_else(cut_short).map(Some)
}
