use std::sync::OnceLock;

use image::buffer::ConvertBuffer;
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Pixel, RgbImage, Rgba, RgbaImage};

use super::guard::guarded;
use super::{InputError, checked_pixels};

type Colouriser = Box<dyn Fn() -> Option<RgbImage> + Send + Sync>;

/// A JPEG's colour, as the file stores it.
pub struct Chroma {
    /// The differences of blue and of red from grey.
    pub planes: [GrayImage; 2],
    /// The pixels to each sample, across and down.
    pub subsampling: [usize; 2],
}

/// An image that is ready to scan.
///
/// Reading seldom needs all of it in colour, so a JPEG is decoded to RGB when that is first asked
/// for, and its EXIF rotation is applied to coordinates rather than to pixels.
pub struct Picture {
    grey: GrayImage,
    chroma: Option<Chroma>,
    colour: OnceLock<RgbImage>,
    colouriser: Option<Colouriser>,
    orientation: Orientation,
}

impl Picture {
    /// Copies pixels of red, green, blue and alpha bytes, whose rows begin `stride` bytes apart.
    ///
    /// # Errors
    /// If there are no pixels or too many, or the bytes are too few for the size and the stride.
    pub fn from_rgba(
        bytes: &[u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, InputError> {
        Ok(DynamicImage::from(packed::<Rgba<u8>>(bytes, width, height, stride)?).into())
    }

    /// Copies grey levels, such as a video frame's Y plane, whose rows begin `stride` bytes apart.
    ///
    /// # Errors
    /// As for [`from_rgba`](Self::from_rgba).
    pub fn from_luma(
        bytes: &[u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, InputError> {
        Ok(packed::<Luma<u8>>(bytes, width, height, stride)?.into())
    }

    /// From grey levels, with a way to get the same picture in colour. That is called only if it
    /// is needed, as for most frames of a video it is not.
    #[must_use]
    pub fn with_lazy_colour(
        grey: GrayImage,
        colour: impl Fn() -> Option<RgbImage> + Send + Sync + 'static,
    ) -> Self {
        Self { colouriser: Some(Box::new(colour)), ..grey.into() }
    }

    /// The width and height after EXIF rotation.
    pub fn dimensions(&self) -> (u32, u32) {
        let (width, height) = self.grey.dimensions();
        if self.axes().0 { (height, width) } else { (width, height) }
    }

    /// The picture in colour after EXIF rotation, to draw an [`Overlay`](crate::Overlay) on.
    pub fn into_rgb(mut self) -> RgbImage {
        let mut image = DynamicImage::from(self.colour.take().unwrap_or_else(|| self.colourise()));
        image.apply_orientation(self.orientation);
        image.into_rgb8()
    }

    pub(super) fn with_chroma(self, chroma: Option<Chroma>) -> Self {
        Self { chroma, ..self }
    }

    pub(super) fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// As stored, before EXIF rotation.
    pub(crate) fn grey(&self) -> &GrayImage {
        &self.grey
    }

    /// As stored, before EXIF rotation.
    pub(crate) fn colour(&self) -> &RgbImage {
        self.colour.get_or_init(|| self.colourise())
    }

    /// As stored, before EXIF rotation.
    pub(crate) fn chroma(&self) -> Option<&Chroma> {
        self.chroma.as_ref()
    }

    fn colourise(&self) -> RgbImage {
        let decoded = self.colouriser.as_ref().and_then(|colour| guarded(|| Ok(colour())).ok()?);
        let decoded = decoded.filter(|colour| colour.dimensions() == self.grey.dimensions());
        decoded.unwrap_or_else(|| self.grey.convert())
    }

    /// Where a stored position lies after EXIF rotation.
    pub(crate) fn displayed(&self, x: f32, y: f32) -> (f32, f32) {
        let ((is_transposed, flips_x, flips_y), (width, height)) = (self.axes(), self.dimensions());
        let (x, y) = if is_transposed { (y, x) } else { (x, y) };
        (if flips_x { width as f32 - x } else { x }, if flips_y { height as f32 - y } else { y })
    }

    /// The inverse of `displayed`.
    pub(crate) fn stored(&self, x: f32, y: f32) -> (f32, f32) {
        let ((is_transposed, flips_x, flips_y), (width, height)) = (self.axes(), self.dimensions());
        let (x, y) = (
            if flips_x { width as f32 - x } else { x },
            if flips_y { height as f32 - y } else { y },
        );
        if is_transposed { (y, x) } else { (x, y) }
    }

    /// The orientation as a transposition, then flips of x and y.
    fn axes(&self) -> (bool, bool, bool) {
        let tag = self.orientation.to_exif();
        (tag >= 5, matches!(tag, 2 | 3 | 6 | 7), matches!(tag, 3 | 4 | 7 | 8))
    }
}

/// The rows without their padding, which the last may lack.
fn packed<P: Pixel<Subpixel = u8>>(
    bytes: &[u8],
    width: u32,
    height: u32,
    stride: usize,
) -> Result<ImageBuffer<P, Vec<u8>>, InputError> {
    checked_pixels((width, height))?;
    let row_length = width as usize * usize::from(P::CHANNEL_COUNT);
    let rows = bytes.chunks(stride.max(1)).take(height as usize);
    let rows: Option<Vec<&[u8]>> = rows.map(|row| row.get(..row_length)).collect();
    rows.and_then(|rows| ImageBuffer::from_raw(width, height, rows.concat())).ok_or_else(|| {
        let length = bytes.len();
        InputError::Corrupt(format!(
            "{length} bytes with a stride of {stride} do not hold {width}×{height} pixels"
        ))
    })
}

impl From<GrayImage> for Picture {
    fn from(grey: GrayImage) -> Self {
        Self {
            grey,
            chroma: None,
            colour: OnceLock::new(),
            colouriser: None,
            orientation: Orientation::NoTransforms,
        }
    }
}

impl From<RgbImage> for Picture {
    fn from(colour: RgbImage) -> Self {
        let mut grey = GrayImage::new(colour.width(), colour.height());
        for (grey, &pixel) in grey.iter_mut().zip(colour.as_chunks::<3>().0) {
            *grey = luma(pixel.map(u32::from));
        }
        Self { colour: colour.into(), ..grey.into() }
    }
}

/// Transparency is laid on white, or on black if white would hide much of the picture.
impl From<DynamicImage> for Picture {
    fn from(image: DynamicImage) -> Self {
        if !image.color().has_alpha() {
            return if image.color().has_color() {
                image.into_rgb8().into()
            } else {
                image.into_luma8().into()
            };
        }
        let mut image = image.into_rgba8();
        if words(&image).fold(u32::MAX, |common, word| common & word) >> 24 != 255 {
            let is_light = 2 * detail(&image, BLACK) > 3 * detail(&image, WHITE);
            let background = if is_light { BLACK } else { WHITE };
            for pixel in image.as_chunks_mut().0 {
                let flat = laid_on(background, *pixel);
                pixel[..3].copy_from_slice(&flat);
            }
        }
        let mut grey = GrayImage::new(image.width(), image.height());
        for (grey, word) in grey.iter_mut().zip(words(&image)) {
            *grey = luma([word & 255, word >> 8 & 255, word >> 16 & 255]);
        }
        Self::with_lazy_colour(grey, move || Some(image.convert()))
    }
}

/// With JPEG's weights, so that every format gives the same grey.
fn luma([red, green, blue]: [u32; 3]) -> u8 {
    ((77 * red + 150 * green + 29 * blue + 128) >> 8) as u8
}

/// Each pixel with its red in the lowest byte. Loops over these vectorise well.
fn words(image: &RgbaImage) -> impl Iterator<Item = u32> {
    image.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel))
}

const BLACK: u8 = 0;
const WHITE: u8 = 255;

fn laid_on(background: u8, [red, green, blue, alpha]: [u8; 4]) -> [u8; 3] {
    let behind = u16::from(background) * u16::from(255 - alpha);
    [red, green, blue].map(|value| ((u16::from(value) * u16::from(alpha) + behind) / 255) as u8)
}

/// The sum of the differences between neighbouring pixels, on a background.
fn detail(image: &RgbaImage, background: u8) -> u64 {
    /// One pair in this many is enough to judge a whole picture by.
    const SAMPLING: usize = 13;
    let brightness = |pixel| laid_on(background, pixel).map(u64::from).iter().sum::<u64>();
    let pairs = image.as_chunks().0.windows(2).step_by(SAMPLING);
    pairs.map(|pair| brightness(pair[0]).abs_diff(brightness(pair[1]))).sum()
}
