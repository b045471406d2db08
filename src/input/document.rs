use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::format::{self, Format};
use super::guard::guarded;
use super::pages::Pages;
use super::{InputError, MAX_FILE_BYTES, Picture, jpeg, memory, raster};

const MAX_PAGES: usize = 10_000;

/// An image file or a PDF, whose pages are decoded when asked for.
///
/// The format is told from the content. TIFF, HEIC and PDF need the `documents` feature.
pub struct Document(Box<dyn Pages>);

impl Document {
    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, is in no known format, or is past a limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        Self::read(file, length)
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// As for [`Document::open`].
    pub fn from_reader(reader: impl Read) -> Result<Self, InputError> {
        Self::read(reader, 0)
    }

    fn read(reader: impl Read, expected_length: u64) -> Result<Self, InputError> {
        let too_large =
            || InputError::TooLarge(format!("the file is over {} GiB", MAX_FILE_BYTES >> 30));
        if expected_length > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let (mut reader, mut bytes) = (reader.take(MAX_FILE_BYTES + 1), Vec::new());
        if reader.by_ref().take(1024).read_to_end(&mut bytes)? == 0 {
            return Err(InputError::Empty);
        }
        let format = format::identify(&bytes);
        if matches!(format, None | Some(Format::Foreign(_) | Format::Video)) {
            return Err(format::refusal(format));
        }
        let rest = (expected_length as usize).saturating_sub(bytes.len());
        bytes.try_reserve_exact(rest).map_err(|_| memory::refusal(expected_length))?;
        reader.read_to_end(&mut bytes)?;
        if reader.limit() == 0 {
            return Err(too_large());
        }
        let bytes = Arc::new(bytes);
        let pages: Box<dyn Pages> = guarded(|| match format {
            Some(Format::Jpeg) => Ok(Box::new(jpeg::Jpeg(bytes)) as Box<dyn Pages>),
            Some(Format::Raster(format)) => Ok(Box::new(raster::Raster { bytes, format })),
            #[cfg(feature = "documents")]
            Some(Format::Tiff) => Ok(Box::new(super::tiff::Tiff::new(bytes, MAX_PAGES)?)),
            #[cfg(feature = "documents")]
            Some(Format::Heic) => Ok(Box::new(super::heic::Heic(bytes))),
            #[cfg(feature = "documents")]
            Some(Format::Pdf) => Ok(Box::new(super::pdf::Pdf::new(bytes)?)),
            other => Err(format::refusal(other)),
        })?;
        if pages.count() > Some(MAX_PAGES) {
            return Err(InputError::TooLarge(format!("over {MAX_PAGES} pages; split the file")));
        }
        Ok(Self(pages))
    }

    /// The number of pages of a PDF or a multi-page TIFF; `None` for a single picture.
    pub fn pages(&self) -> Option<usize> {
        self.0.count()
    }

    /// Decodes a page, counted from 1. A single picture is page 1.
    ///
    /// # Errors
    /// If there is no such page, or it is damaged, or past the limit on pixels or the free memory.
    pub fn picture(&self, page: usize) -> Result<Picture, InputError> {
        let pixels = self.pixels(page)?;
        guarded(|| {
            let bytes_per_pixel = self.0.bytes_per_pixel(page - 1)?.max(memory::TO_SCAN);
            let _promise = memory::promise(pixels * bytes_per_pixel)?;
            self.0.decode(page - 1)
        })
    }

    /// What a PDF's page holds that its picture lacks and that could be a puzzle, with what to do.
    /// Ask when no grid was found on the picture.
    pub fn omission(&self, page: usize) -> Option<InputError> {
        self.omission_from(page, &[])
    }

    /// The same once grids were looked for: what the picture lacks of those with these
    /// [corners](crate::ScannedGrid::corners), such as a form's entries.
    pub fn omission_from(&self, page: usize, grids: &[[[f32; 2]; 4]]) -> Option<InputError> {
        self.pixels(page).and_then(|_| guarded(|| Ok(self.0.omission(page - 1, grids)))).ok()?
    }

    /// For each of a page's grids, by its [corners](crate::ScannedGrid::corners), the words printed
    /// just above or below it. They come from a PDF's text, which may be an invisible layer of OCR.
    pub fn captions(&self, page: usize, grids: &[[[f32; 2]; 4]]) -> Vec<Option<String>> {
        let found =
            self.pixels(page).and_then(|_| guarded(|| Ok(self.0.captions(page - 1, grids))));
        found.ok().flatten().unwrap_or_else(|| vec![None; grids.len()])
    }

    /// How many pixels a page will have, without decoding it.
    ///
    /// # Errors
    /// As for [`Document::picture`].
    pub fn pixels(&self, page: usize) -> Result<u64, InputError> {
        if !(1..=self.pages().unwrap_or(1)).contains(&page) {
            return Err(InputError::Unsupported(format!("there is no page {page}")));
        }
        super::checked_pixels(guarded(|| self.0.dimensions(page - 1))?)
    }
}

impl Picture {
    /// Reads an image file, or a document of one page. For more, see [`Document`].
    ///
    /// # Errors
    /// If the file cannot be read or decoded, is past a limit, or has several pages.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::only_page(&Document::open(path)?)
    }

    /// The same from the bytes of such a file.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Self::only_page(&Document::read(bytes, bytes.len() as u64)?)
    }

    fn only_page(document: &Document) -> Result<Self, InputError> {
        match document.pages() {
            Some(pages @ 2..) => Err(InputError::SeveralPages(pages)),
            _ => document.picture(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Crashing;

    impl Pages for Crashing {
        fn dimensions(&self, _: usize) -> Result<(u32, u32), InputError> {
            Ok((100, 100))
        }

        fn decode(&self, _: usize) -> Result<Picture, InputError> {
            panic!("a bug in a decoder")
        }
    }

    #[test]
    fn a_decoder_that_panics_gives_an_error() {
        assert!(matches!(Document(Box::new(Crashing)).picture(1), Err(InputError::Corrupt(_))));
    }
}
