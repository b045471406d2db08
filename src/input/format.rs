//! Tells formats apart by their content.

use image::ImageFormat;

use super::InputError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Jpeg,
    /// One that the `image` crate decodes.
    Raster(ImageFormat),
    Tiff,
    Heic,
    Pdf,
    /// A picture that cannot be read, by name.
    Foreign(&'static str),
    Video,
}

pub fn identify(bytes: &[u8]) -> Option<Format> {
    let at = |offset: usize, magic: &[u8]| {
        bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic))
    };
    let head = &bytes[..bytes.len().min(1024)];
    let mentions = |text: &[u8]| memchr::memmem::find(head, text).is_some();
    let has_brand = |brands: &[&[u8]]| {
        brands.iter().any(|brand| (8..40).step_by(4).any(|offset| at(offset, brand)))
    };
    Some(match head {
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        [0x89, b'P', b'N', b'G', ..] => Format::Raster(ImageFormat::Png),
        _ if at(0, b"GIF87a") || at(0, b"GIF89a") => Format::Raster(ImageFormat::Gif),
        _ if at(0, b"RIFF") && at(8, b"WEBP") => Format::Raster(ImageFormat::WebP),
        _ if at(0, b"BM") && at(15, b"\0\0\0") => Format::Raster(ImageFormat::Bmp),
        _ if at(0, b"II*\0") && at(8, b"CR") => Format::Foreign("camera raw"),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        _ if at(4, b"ftyp") && has_brand(&[b"avif", b"avis"]) => Format::Foreign("AVIF"),
        _ if at(4, b"ftyp") && has_brand(&[b"heic", b"heix", b"hevc", b"mif1"]) => Format::Heic,
        _ if at(4, b"ftyp")
            || at(0, b"YUV4MPEG2")
            || at(0, b"\x1a\x45\xdf\xa3")
            || at(8, b"AVI ") =>
        {
            Format::Video
        }
        _ if at(0, b"\xff\x0a") || at(4, b"JXL ") => Format::Foreign("JPEG XL"),
        _ if at(4, b"jP  ") || at(0, b"\xff\x4f\xff\x51") => Format::Foreign("JPEG 2000"),
        _ if at(0, b"8BPS") => Format::Foreign("Photoshop"),
        _ if at(0, b"AT&TFORM") => Format::Foreign("DjVu"),
        _ if at(0, b"qoif") => Format::Foreign("QOI"),
        [b'P', b'1'..=b'7', b'\n' | b'\r', ..] => Format::Foreign("Netpbm"),
        _ if head.trim_ascii_start().starts_with(b"%PDF-")
            || mentions(b"\n%PDF-")
            || at(3, b"%PDF-") =>
        {
            Format::Pdf
        }
        _ if mentions(b"<svg") && !mentions(b"<html") => Format::Foreign("SVG"),
        _ => return None,
    })
}

/// Says what a file that cannot be read is, and what to do.
pub fn refusal(format: Option<Format>) -> InputError {
    InputError::Unsupported(match format {
        Some(Format::Foreign(name)) => format!("{name} files cannot be read; convert it to PNG or JPEG"),
        Some(Format::Video) => "this is a video; use `sudolens live --video`".into(),
        Some(_) => "TIFF, HEIC and PDF need the crate's `documents` feature".into(),
        None => "not a JPEG, PNG, WebP, BMP, GIF, TIFF, HEIC or PDF; for a puzzle as text, use `sudolens solve`".into(),
    })
}

/// Whether a file's name ends as a picture's does, readable or not.
pub fn has_picture_name(path: &std::path::Path) -> bool {
    const EXTENSIONS: &str =
        "jpg jpeg jpe jfif png webp bmp gif tif tiff heic heif pdf avif jxl jp2 djvu";
    path.extension()
        .is_some_and(|own| EXTENSIONS.split(' ').any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether a file that begins with these bytes is a picture, readable or not.
pub fn has_picture_content(head: &[u8]) -> bool {
    identify(head).is_some_and(|format| format != Format::Video)
}
