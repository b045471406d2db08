//! Where pictures come from.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sudolens::image::RgbImage;
use sudolens::{Document, Picture};

use crate::errors::{detached, of_input, usage};

/// A file or an array, whose pages are decoded when asked for.
#[pyclass(frozen, module = "sudolens._core")]
pub struct Source(Content);

enum Content {
    Document(Document),
    Pixels(Pixels),
}

struct Pixels {
    data: PyBackedBytes,
    /// Height, width and channels.
    shape: (u32, u32, usize),
    bgr: bool,
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn from_path(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        detached(py, || Ok(Self(Content::Document(Document::open(path).map_err(of_input)?))))
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        detached(py, || Ok(Self(Content::Document(Document::from_reader(data).map_err(of_input)?))))
    }

    #[staticmethod]
    fn from_pixels(data: PyBackedBytes, shape: (u32, u32, usize), bgr: bool) -> Self {
        Self(Content::Pixels(Pixels { data, shape, bgr }))
    }

    /// The number of pages of a PDF or a multi-page TIFF.
    #[getter]
    fn pages(&self) -> Option<usize> {
        self.document().and_then(Document::pages)
    }
}

impl Source {
    pub fn document(&self) -> Option<&Document> {
        match &self.0 {
            Content::Document(document) => Some(document),
            Content::Pixels(_) => None,
        }
    }

    pub fn picture(&self, page: Option<usize>) -> PyResult<Picture> {
        match &self.0 {
            Content::Document(document) => document.picture(page.unwrap_or(1)).map_err(of_input),
            Content::Pixels(pixels) => pixels.picture(),
        }
    }
}

impl Pixels {
    fn picture(&self) -> PyResult<Picture> {
        let (height, width, channels) = self.shape;
        let stride = width as usize * channels;
        match channels {
            1 => Picture::from_luma(&self.data, width, height, stride).map_err(of_input),
            4 => Picture::from_rgba(&self.in_order::<4>(), width, height, stride).map_err(of_input),
            _ => RgbImage::from_raw(width, height, self.in_order::<3>())
                .map(Picture::from)
                .ok_or_else(|| usage("the pixels do not fill their shape")),
        }
    }

    /// With red first.
    fn in_order<const CHANNELS: usize>(&self) -> Vec<u8> {
        let mut data = self.data.to_vec();
        if self.bgr {
            for pixel in data.as_chunks_mut::<CHANNELS>().0 {
                (pixel[0], pixel[2]) = (pixel[2], pixel[0]);
            }
        }
        data
    }
}
