//! Pictures and frames to scans, and scans to pictures.

use std::sync::{LazyLock, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use sudolens::image::codecs::png::PngEncoder;
use sudolens::image::{DynamicImage, ExtendedColorType, ImageEncoder, RgbImage};
use sudolens::present::{Record, Settings};
use sudolens::puzzle::Rules;
use sudolens::{ModelError, Overlay, Picture, ScannedGrid};

use crate::errors::{detached, internal, json, of_input, of_scan, usage};
use crate::puzzles::reveal_named;
use crate::source::Source;

/// The model is prepared once, for all scanners.
static SCANNER: LazyLock<Result<sudolens::Scanner, ModelError>> =
    LazyLock::new(sudolens::Scanner::new);

/// The library's scanner, and how its records are finished.
#[pyclass(frozen, module = "sudolens._core")]
pub struct Scanner {
    scanner: sudolens::Scanner,
    recorder: Recorder,
}

#[derive(Clone)]
struct Recorder {
    rules: Rules,
    settings: Settings,
}

impl Recorder {
    fn finish(&self, record: Record, scan: sudolens::Scan, picture: &Picture) -> Scan {
        let mut record = record.with_scan(&scan, picture.dimensions());
        record.read_as = self.rules.clone();
        record.finish(self.settings.clone());
        Scan { scan, record }
    }
}

#[pymethods]
impl Scanner {
    #[new]
    fn new(py: Python<'_>, rules: &str, reveal: &str, rate: bool, correct: bool) -> PyResult<Self> {
        let rules: Rules = rules.parse().map_err(usage)?;
        let mut settings = Settings::default();
        (settings.reveal, settings.rate) = (reveal_named(reveal)?, rate);
        settings.no_correct = !correct;
        let scanner = detached(py, || SCANNER.as_ref().cloned().map_err(internal))?;
        let scanner = scanner.with_rules(rules.clone()).with_correction(correct);
        Ok(Self { scanner, recorder: Recorder { rules, settings } })
    }

    fn scan(
        &self,
        py: Python<'_>,
        source: &Source,
        name: &str,
        page: Option<usize>,
        corners: Option<[[f32; 2]; 4]>,
    ) -> PyResult<Scan> {
        detached(py, || {
            let (picture, mut scan) = (source.picture(page)?, sudolens::Scan::default());
            match corners {
                Some(at) => {
                    scan.grids.push(self.scanner.scan_within(&picture, at).map_err(of_scan)?);
                }
                None => scan = self.scanner.scan(&picture).map_err(of_scan)?,
            }
            let corners: Vec<_> = scan.grids.iter().map(ScannedGrid::corners).collect();
            let mut scan = self.recorder.finish(Record::new(name, page), scan, &picture);
            if let Some(document) = source.document() {
                let page = page.unwrap_or(1);
                document.omission_from(page, &corners).map_or(Ok(()), |it| Err(of_input(it)))?;
                let mut captions = document.captions(page, &corners);
                for grid in &mut scan.record.grids {
                    grid.caption = captions.get_mut(grid.number - 1).and_then(Option::take);
                }
            }
            Ok(scan)
        })
    }

    /// The record of a picture that could not be read.
    fn failure(
        &self,
        name: &str,
        page: Option<usize>,
        code: &str,
        message: &str,
    ) -> PyResult<String> {
        let mut record = Record::new(name, page).with_error(code, message);
        record.read_as = self.recorder.rules.clone();
        json(&record)
    }
}

/// The library's tracker, and the frames that it has seen.
#[pyclass(frozen, module = "sudolens._core")]
pub struct Tracker {
    state: Mutex<(sudolens::Tracker, usize)>,
    recorder: Recorder,
}

#[pymethods]
impl Tracker {
    #[new]
    fn new(scanner: &Scanner) -> Self {
        let tracker = sudolens::Tracker::new(scanner.scanner.clone());
        Self { state: Mutex::new((tracker, 0)), recorder: scanner.recorder.clone() }
    }

    fn update(&self, py: Python<'_>, source: &Source, name: &str) -> PyResult<Scan> {
        detached(py, || {
            let picture = source.picture(None)?;
            let (tracker, frames) = &mut *self.state.lock().map_err(internal)?;
            let scan = tracker.update(&picture).map_err(of_scan)?;
            *frames += 1;
            let mut record = Record::new(name, None);
            record.frame = Some(*frames);
            Ok(self.recorder.finish(record, scan, &picture))
        })
    }
}

/// All that was read, and the record of what is shown. It holds no pixels.
#[pyclass(frozen, module = "sudolens._core")]
pub struct Scan {
    pub scan: sudolens::Scan,
    pub record: Record,
}

#[pymethods]
impl Scan {
    fn record(&self) -> PyResult<String> {
        json(&self.record)
    }

    /// The pixels of the grid of this number, flat and upright.
    fn straighten<'py>(
        &self,
        py: Python<'py>,
        source: &Source,
        number: usize,
        pixels_per_cell: u32,
        colour: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let pixels = detached(py, || {
            let picture = source.picture(self.record.page)?;
            let placement = self.scan.grids[number - 1].placement();
            let flat = DynamicImage::from(placement.straighten(&picture, pixels_per_cell));
            Ok(if colour { flat.into_bytes() } else { flat.into_luma8().into_raw() })
        })?;
        Ok(PyBytes::new(py, &pixels))
    }

    /// The RGB pixels of the picture with the answer drawn on it, and their width.
    fn overlay<'py>(
        &self,
        py: Python<'py>,
        source: &Source,
    ) -> PyResult<(Bound<'py, PyByteArray>, u32)> {
        let image = detached(py, || self.drawn(source))?;
        Ok((PyByteArray::new(py, &image), image.width()))
    }

    /// The same as a PNG file, reduced to fit a square.
    fn preview<'py>(
        &self,
        py: Python<'py>,
        source: &Source,
        side: u32,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let file = detached(py, || {
            let (mut image, mut file) = (DynamicImage::from(self.drawn(source)?), Vec::new());
            if image.width().max(image.height()) > side {
                image = image.thumbnail(side, side);
            }
            PngEncoder::new(&mut file)
                .write_image(
                    image.as_bytes(),
                    image.width(),
                    image.height(),
                    ExtendedColorType::Rgb8,
                )
                .map_err(internal)?;
            Ok(file)
        })?;
        Ok(PyBytes::new(py, &file))
    }
}

impl Scan {
    fn drawn(&self, source: &Source) -> PyResult<RgbImage> {
        let mut image = source.picture(self.record.page)?.into_rgb();
        let shown = self.scan.clone().reveal(self.record.reveal());
        match self.record.frame {
            Some(_) => Overlay::default().draw_on_frame(&mut image, &shown),
            None => Overlay::default().draw(&mut image, &shown),
        }
        Ok(image)
    }
}
