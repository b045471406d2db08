//! Between RGB and the luma and chroma that cameras and videos carry.

use image::{GrayImage, RgbImage};
use yuv::{
    YuvBiPlanarImage, YuvChromaSubsampling, YuvConversionMode, YuvError, YuvGrayImage,
    YuvPackedImage, YuvPlanarImage, YuvPlanarImageMut, YuvRange, YuvStandardMatrix,
};

const MATRIX: YuvStandardMatrix = YuvStandardMatrix::Bt601;

/// How a frame's samples are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(all(feature = "camera", target_os = "linux")), allow(dead_code))]
pub enum Layout {
    Yuyv,
    Uyvy,
    Nv12,
    Planar420,
    Planar422,
    Planar444,
    Grey,
}

/// `stride` is that of the first plane. `None` if the frame is short of bytes.
pub fn to_rgb(
    bytes: &[u8],
    layout: Layout,
    (width, height): (u32, u32),
    stride: u32,
    range: YuvRange,
) -> Option<RgbImage> {
    let (y_plane, chroma) = bytes.split_at_checked(stride as usize * height as usize)?;
    let y_stride = stride;
    let planar = |u_stride: u32, rows: u32| {
        let (u_plane, v_plane) = chroma.split_at_checked(u_stride as usize * rows as usize)?;
        let v_stride = u_stride;
        Some(YuvPlanarImage {
            y_plane,
            y_stride,
            u_plane,
            u_stride,
            v_plane,
            v_stride,
            width,
            height,
        })
    };
    let packed = YuvPackedImage { yuy: y_plane, yuy_stride: stride, width, height };
    let (mut image, half) = (RgbImage::new(width, height), stride.div_ceil(2));
    let (rgb, row) = (&mut *image, 3 * width);
    let converted = match layout {
        Layout::Yuyv => yuv::yuyv422_to_rgb(&packed, rgb, row, range, MATRIX),
        Layout::Uyvy => yuv::uyvy422_to_rgb(&packed, rgb, row, range, MATRIX),
        Layout::Nv12 => {
            let (uv_plane, uv_stride) = (chroma, stride);
            let planes = YuvBiPlanarImage { y_plane, y_stride, uv_plane, uv_stride, width, height };
            yuv::yuv_nv12_to_rgb(&planes, rgb, row, range, MATRIX, YuvConversionMode::default())
        }
        Layout::Planar420 => {
            yuv::yuv420_to_rgb(&planar(half, height.div_ceil(2))?, rgb, row, range, MATRIX)
        }
        Layout::Planar422 => yuv::yuv422_to_rgb(&planar(half, height)?, rgb, row, range, MATRIX),
        Layout::Planar444 => yuv::yuv444_to_rgb(&planar(stride, height)?, rgb, row, range, MATRIX),
        Layout::Grey => {
            let plane = YuvGrayImage { y_plane, y_stride, width, height };
            yuv::yuv400_to_rgb(&plane, rgb, row, range, MATRIX)
        }
    };
    converted.ok().map(|()| image)
}

/// The first of a frame's planes, which has no padding. `None` if it has no pixels.
pub fn to_grey(planes: &[u8], (width, height): (u32, u32), range: YuvRange) -> Option<GrayImage> {
    let luma = planes.get(..width as usize * height as usize).filter(|luma| !luma.is_empty())?;
    let stretched = |&level: &u8| ((u16::from(level.clamp(16, 235) - 16) * 149 + 64) >> 7) as u8;
    let levels = match range {
        YuvRange::Limited => luma.iter().map(stretched).collect(),
        YuvRange::Full => luma.to_vec(),
    };
    GrayImage::from_raw(width, height, levels)
}

/// Planes of 4:2:0, from 16 to 235.
pub fn from_rgb(image: &RgbImage) -> Result<YuvPlanarImageMut<'static, u8>, YuvError> {
    let (width, height) = image.dimensions();
    let mut planes = YuvPlanarImageMut::alloc(width, height, YuvChromaSubsampling::Yuv420);
    let mode = YuvConversionMode::default();
    yuv::rgb_to_yuv420(&mut planes, image, 3 * width, YuvRange::Limited, MATRIX, mode)?;
    Ok(planes)
}
