//! TIFF, with several pages and in the sample layouts that scanners write.

mod decoder;
mod fax;
mod samples;
mod view;

use std::collections::HashSet;
use std::sync::Arc;

use image::imageops::FilterType;
use image::metadata::Orientation;
use tiff::decoder::ifd::Value;
use tiff::tags::{IfdPointer, Tag};

use super::format::{self, Format};
use super::pages::Pages;
use super::{InputError, Picture};
use decoder::{Decoder, fault, number, open};
use view::View;

const DNG_VERSION: Tag = Tag::Unknown(50706);
/// How much longer than wide a pixel may be: a fax's are up to 2.1, and beyond 4 is a wrong tag.
const OBLONG: std::ops::RangeInclusive<f64> = 1.05..=4.2;
/// Resizing goes through four floats a pixel.
const BYTES_TO_STRETCH: u64 = 16;

pub struct Tiff {
    bytes: Arc<Vec<u8>>,
    /// Each page's directory.
    pages: Vec<IfdPointer>,
}

/// `None` if the pixels are square, or else the size at which they would be.
fn stretched(decoder: &mut Decoder) -> Option<(u32, u32)> {
    let (width, height) = decoder.dimensions().ok()?;
    let mut resolution = |tag| match decoder.get_tag(tag) {
        Ok(Value::Rational(dots, units)) => Some(f64::from(dots) / f64::from(units)),
        _ => None,
    };
    let ratio = resolution(Tag::XResolution)? / resolution(Tag::YResolution)?;
    let scaled = |side: u32, by: f64| (f64::from(side) * by.max(1.0)).round() as u32;
    OBLONG
        .contains(&ratio.max(ratio.recip()))
        .then(|| (scaled(width, ratio.recip()), scaled(height, ratio)))
}

impl Tiff {
    /// Passes over thumbnails, which may come first and have the page beneath them. Stops counting
    /// just past `max_pages`.
    pub fn new(bytes: Arc<Vec<u8>>, max_pages: usize) -> Result<Self, InputError> {
        let mut decoder = open(View::of(&bytes))?;
        if decoder.find_tag(DNG_VERSION).is_ok_and(|version| version.is_some()) {
            return Err(format::refusal(Some(Format::Foreign("camera raw"))));
        }
        let first = Vec::from_iter(decoder.ifd_pointer());
        let (mut pending, mut seen, mut pages) = (first.clone(), HashSet::new(), Vec::new());
        while let Some(pointer) = pending.pop().filter(|_| pages.len() <= max_pages) {
            if !seen.insert(pointer.0) {
                continue;
            }
            // A page that cannot be read still counts, so that it is reported.
            let Ok(directory) = decoder.read_directory(pointer) else {
                pages.push(pointer);
                continue;
            };
            pending.extend(directory.next());
            let mut tags = decoder.read_directory_tags(&directory);
            let mut number = |tag| tags.find_tag_unsigned::<u32>(tag).ok().flatten().unwrap_or(0);
            if number(Tag::NewSubfileType) & 1 == 1 || number(Tag::SubfileType) == 2 {
                pending.extend(
                    tags.get_tag(Tag::SubIfd).and_then(Value::into_ifd_vec).unwrap_or_default(),
                );
            } else {
                pages.push(pointer);
            }
        }
        let pages = if pages.is_empty() { first } else { pages };
        Ok(Self { bytes, pages })
    }

    fn page(&self, index: usize) -> Result<Decoder<'_>, InputError> {
        open(View::of(&self.bytes).starting_at(self.pages[index].0))
    }
}

impl Pages for Tiff {
    fn count(&self) -> Option<usize> {
        Some(self.pages.len()).filter(|&count| count > 1)
    }

    fn dimensions(&self, index: usize) -> Result<(u32, u32), InputError> {
        let mut decoder = self.page(index)?;
        stretched(&mut decoder).map_or_else(|| decoder.dimensions().map_err(fault), Ok)
    }

    fn bytes_per_pixel(&self, index: usize) -> Result<u64, InputError> {
        let mut decoder = self.page(index)?;
        // As stored, and then twice with eight bits a sample.
        let bytes = |colour: tiff::ColorType| {
            u64::from(colour.num_samples()) * (u64::from(colour.bit_depth()).div_ceil(8) + 2)
        };
        Ok(decoder.colortype().map_or(0, bytes)
            + stretched(&mut decoder).map_or(0, |_| BYTES_TO_STRETCH))
    }

    fn decode(&self, index: usize) -> Result<Picture, InputError> {
        let mut decoder = self.page(index)?;
        let mut image = match fax::decode(&mut decoder, &self.bytes)? {
            Some(grey) => grey.into(),
            None => samples::decode(&mut decoder)?,
        };
        if let Some((width, height)) = stretched(&mut decoder) {
            image = image.resize_exact(width, height, FilterType::Triangle);
        }
        let orientation = number(&mut decoder, Tag::Orientation)
            .and_then(|tag| Orientation::from_exif(tag as u8));
        Ok(Picture::from(image).oriented(orientation.unwrap_or(Orientation::NoTransforms)))
    }
}
