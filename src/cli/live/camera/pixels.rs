//! A camera's buffer as RGB. nokhwa's own decoders ignore padding at the ends of rows.

use ::yuv::YuvRange;
use image::{ImageFormat, RgbImage};

use crate::cli::live::yuv::{self, Layout};

/// Drivers may round a buffer up to whole pages of memory.
const PAGE: usize = 4096;

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Encoding {
    Mjpeg,
    Yuyv,
    Nv12,
    Uyvy,
    Yu12,
    Rgb,
    Bgr,
    Grey,
}

pub struct Buffer {
    pub bytes: Vec<u8>,
    pub size: (u32, u32),
    pub encoding: Encoding,
    /// nokhwa does not pass it on.
    pub stride: Option<usize>,
}

impl Buffer {
    /// `None` if the frame is corrupt.
    pub fn decode(&self) -> Option<RgbImage> {
        let (width, height) = (self.size.0 as usize, self.size.1 as usize);
        let stride = |row_bytes, rows| {
            self.stride
                .or_else(|| stride(self.bytes.len(), row_bytes, rows))
                .filter(|&own| own >= row_bytes.max(1))
        };
        let from_yuv = |layout, stride: Option<usize>, range| {
            yuv::to_rgb(&self.bytes, layout, self.size, stride? as u32, range)
        };
        let (packed, planar) =
            (stride(2 * width, height), stride(width, height + height.div_ceil(2)));
        match self.encoding {
            Encoding::Mjpeg => {
                let load = || image::load_from_memory_with_format(&self.bytes, ImageFormat::Jpeg);
                Some(std::panic::catch_unwind(load).ok()?.ok()?.into_rgb8())
            }
            Encoding::Yuyv if packed.is_some() => from_yuv(Layout::Yuyv, packed, YuvRange::Limited),
            // macOS calls its 4:2:0 frames YUYV, which would be larger.
            Encoding::Yuyv | Encoding::Nv12 => from_yuv(Layout::Nv12, planar, YuvRange::Limited),
            Encoding::Uyvy => from_yuv(Layout::Uyvy, packed, YuvRange::Limited),
            Encoding::Yu12 => from_yuv(Layout::Planar420, planar, YuvRange::Limited),
            Encoding::Grey => from_yuv(Layout::Grey, stride(width, height), YuvRange::Full),
            Encoding::Rgb | Encoding::Bgr => {
                let rows = self.bytes.chunks_exact(stride(3 * width, height)?).take(height);
                let bytes = rows.flat_map(|row| &row[..3 * width]).copied().collect();
                let mut image = RgbImage::from_raw(self.size.0, self.size.1, bytes)?;
                if self.encoding == Encoding::Bgr {
                    image.pixels_mut().for_each(|pixel| pixel.0.reverse());
                }
                Some(image)
            }
        }
    }
}

/// Worked out from the buffer's length.
fn stride(length: usize, row_bytes: usize, rows: usize) -> Option<usize> {
    let widest = length.checked_div(rows).filter(|&widest| widest >= row_bytes)?;
    let fills_buffer = |stride: &usize| (stride * rows).next_multiple_of(PAGE) == length;
    let rounded_up = (row_bytes..=widest)
        .filter(fills_buffer)
        .max_by_key(|&stride| (stride == row_bytes, stride.trailing_zeros()));
    Some(rounded_up.unwrap_or(widest))
}
