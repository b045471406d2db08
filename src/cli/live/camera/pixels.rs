//! A camera's buffer as RGB. nokhwa's own decoders ignore padding at the ends of rows.

use image::{ImageFormat, RgbImage};
use nokhwa::Buffer;
use nokhwa::utils::FrameFormat;

use crate::cli::live::yuv::{self, Samples};
use crate::input::guarded;

/// Drivers may round a buffer up to whole pages of memory.
const PAGE: usize = 4096;

/// `None` if the frame is corrupt.
pub fn decode(buffer: &Buffer) -> Option<RgbImage> {
    let (bytes, size) =
        (buffer.buffer(), (buffer.resolution().width(), buffer.resolution().height()));
    let (width, height) = (size.0 as usize, size.1 as usize);
    let samples = |from: usize, step, stride, shift| {
        Some(Samples { bytes: bytes.get(from..)?, step, stride, shift })
    };
    match buffer.source_frame_format() {
        FrameFormat::MJPEG => guarded(|| {
            Ok(image::load_from_memory_with_format(bytes, ImageFormat::Jpeg)?.into_rgb8())
        })
        .ok(),
        // macOS calls its 4:2:0 frames YUYV, which would be larger.
        FrameFormat::YUYV if bytes.len() >= 2 * width * height => {
            let stride = stride(bytes.len(), 2 * width, height)?;
            yuv::to_rgb(
                size,
                [
                    samples(0, 2, stride, (0, 0))?,
                    samples(1, 4, stride, (1, 0))?,
                    samples(3, 4, stride, (1, 0))?,
                ],
                false,
            )
        }
        FrameFormat::YUYV | FrameFormat::NV12 => {
            let stride = stride(bytes.len(), width, height + height.div_ceil(2))?;
            let chroma = |offset| samples(stride * height + offset, 2, stride, (1, 1));
            yuv::to_rgb(size, [samples(0, 1, stride, (0, 0))?, chroma(0)?, chroma(1)?], false)
        }
        FrameFormat::GRAY => {
            let luma = samples(0, 1, stride(bytes.len(), width, height)?, (0, 0))?;
            yuv::to_rgb(size, [luma, Samples::NEUTRAL, Samples::NEUTRAL], true)
        }
        _ => {
            let rows = bytes.chunks_exact(stride(bytes.len(), 3 * width, height)?).take(height);
            RgbImage::from_raw(
                size.0,
                size.1,
                rows.flat_map(|row| &row[..3 * width]).copied().collect(),
            )
        }
    }
}

/// nokhwa does not pass on the stride, so it is worked out from the buffer's length.
fn stride(length: usize, row_bytes: usize, rows: usize) -> Option<usize> {
    let widest = length.checked_div(rows).filter(|&widest| widest >= row_bytes && row_bytes > 0)?;
    let fills_buffer = |stride: &usize| (stride * rows).next_multiple_of(PAGE) == length;
    let rounded_up = (row_bytes..=widest)
        .filter(fills_buffer)
        .max_by_key(|&stride| (stride == row_bytes, stride.trailing_zeros()));
    Some(rounded_up.unwrap_or(widest))
}
