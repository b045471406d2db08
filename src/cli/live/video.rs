//! Frames from a video file.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::RgbImage;
use y4m::Colorspace;

use super::Source;
use super::ffmpeg::Ffmpeg;
use super::yuv::{self, Samples};
use crate::cli::failure::{Code, Failure};
use crate::cli::{escape, files};
use crate::input::guarded;

/// Room for an 8K frame at full chroma and depth.
const MAX_FRAME_BYTES: usize = 256 << 20;

/// Notes whether anything was read, since y4m reports a torn frame as a clean end.
struct Watched(Box<dyn Read>, Rc<Cell<bool>>);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.set(self.1.get() || count > 0))
    }
}

struct Video {
    path: PathBuf,
    decoder: y4m::Decoder<Watched>,
    has_read: Rc<Cell<bool>>,
    ffmpeg: Option<Ffmpeg>,
}

pub fn open(path: &Path) -> Result<Box<dyn Source>, Failure> {
    let fault = |code, cause: &str| Failure::new(code, cause).about(path);
    let unreadable = |error| Failure::of_reading(path, error);
    let file: Box<dyn Read> = if files::is_stdin(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let mut file = BufReader::new(file);
    let (stream, mut ffmpeg): (Box<dyn Read>, _) = match file.fill_buf().map_err(unreadable)? {
        [] => return Err(fault(Code::EmptyFile, "the file is empty")),
        head if head.starts_with(b"YUV4MPEG2") || files::is_stdin(path) => (Box::new(file), None),
        _ => {
            let mut ffmpeg =
                Ffmpeg::decoding(path).map_err(|cause| fault(Code::UnsupportedFormat, &cause))?;
            let frames = ffmpeg
                .child
                .stdout
                .take()
                .ok_or_else(|| fault(Code::Unreadable, "ffmpeg gave no output"))?;
            (Box::new(BufReader::new(frames)), Some(ffmpeg))
        }
    };
    let has_read = Rc::new(Cell::new(false));
    let (watched, limits) =
        (Watched(stream, Rc::clone(&has_read)), y4m::Limits { bytes: MAX_FRAME_BYTES });
    match guarded(|| Ok(y4m::Decoder::new_with_limits(watched, limits)))? {
        Ok(decoder) => Ok(Box::new(Video { path: path.to_owned(), decoder, has_read, ffmpeg })),
        Err(y4m::Error::OutOfMemory) => {
            Err(fault(Code::TooLarge, "its frames are over 256 MiB each"))
        }
        Err(_) => {
            let cause = ffmpeg.as_mut().and_then(|ffmpeg| ffmpeg.finish().err());
            Err(fault(
                Code::CorruptFile,
                &format!(
                    "not a readable video: {}",
                    cause.as_deref().unwrap_or("its Y4M header is wrong")
                ),
            ))
        }
    }
}

impl Source for Video {
    fn next_frame(&mut self) -> Result<Option<RgbImage>, Failure> {
        let damaged = |cause: &str| {
            Failure::new(Code::CorruptFile, format!("the video is damaged or cut short: {cause}"))
                .about(&self.path)
        };
        let (width, height) = (self.decoder.get_width(), self.decoder.get_height());
        let (colours, depth) = (self.decoder.get_colorspace(), self.decoder.get_bit_depth());
        let is_full_range =
            memchr::memmem::find(self.decoder.get_raw_params(), b"XCOLORRANGE=FULL").is_some();
        self.has_read.set(false);
        let frame = match self.decoder.read_frame() {
            Ok(frame) => frame,
            Err(_) if super::is_interrupted() => return Ok(None),
            Err(y4m::Error::EOF) if !self.has_read.get() => {
                return self
                    .ffmpeg
                    .as_mut()
                    .map_or(Ok(()), Ffmpeg::finish)
                    .map(|()| None)
                    .map_err(|cause| damaged(&cause));
            }
            Err(_) => return Err(damaged("a frame is incomplete")),
        };
        let narrowed = [frame.get_y_plane(), frame.get_u_plane(), frame.get_v_plane()].map(
            |plane| match depth {
                8 => std::borrow::Cow::Borrowed(plane),
                _ => plane
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&pair| (u16::from_le_bytes(pair) >> (depth - 8)) as u8)
                    .collect(),
            },
        );
        let chroma_shift = match colours {
            Colorspace::C444 | Colorspace::C444p10 | Colorspace::C444p12 => (0, 0),
            Colorspace::C422 | Colorspace::C422p10 | Colorspace::C422p12 => (1, 0),
            _ => (1, 1),
        };
        let planes = [(0, (0, 0)), (1, chroma_shift), (2, chroma_shift)].map(|(index, shift)| {
            match &*narrowed[index] {
                [] => Samples::NEUTRAL,
                bytes => Samples { bytes, step: 1, stride: width.div_ceil(1 << shift.0), shift },
            }
        });
        let image = yuv::to_rgb((width as u32, height as u32), planes, is_full_range);
        image.map(Some).ok_or_else(|| damaged("a frame has no pixels"))
    }

    fn name(&self) -> String {
        escape::name_of(&self.path)
    }

    fn rate(&self) -> (usize, usize) {
        let y4m::Ratio { num, den } = self.decoder.get_framerate();
        if num == 0 || den == 0 { (30, 1) } else { (num, den) }
    }
}
