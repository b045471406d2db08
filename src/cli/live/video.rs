//! Frames from a video file.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ::yuv::YuvRange;
use y4m::Colorspace;

use super::ffmpeg::Ffmpeg;
use super::source::Source;
use super::yuv::{self, Layout};
use crate::Picture;
use crate::cli::failure::{Code, Failure};
use crate::cli::{escape, files, terminal};

/// Room for an 8K frame at full chroma and depth.
const MAX_FRAME_BYTES: usize = 256 << 20;
/// The y4m crate takes no longer one.
const MAX_HEADER_BYTES: u64 = 1024;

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
    is_pipe: bool,
}

pub fn open(path: &Path) -> Result<Box<dyn Source>, Failure> {
    let fault = |code, cause: &str| Failure::new(code, cause).about(path);
    let unreadable = |error| Failure::of_reading(path, error);
    let file: Box<dyn Read + Send> = if files::is_stdin(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    };
    let (mut file, mut header) = (BufReader::new(file), Vec::new());
    if file.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut header).map_err(unreadable)? == 0
    {
        return Err(fault(Code::EmptyFile, "the file is empty"));
    }
    let is_readable = matches!(decoder(&header[..]), Ok(_) | Err(y4m::Error::OutOfMemory));
    let is_pipe = files::is_stdin(path) || !path.is_file();
    let whole = Cursor::new(header).chain(file);
    let (stream, mut ffmpeg): (Box<dyn Read>, _) = if is_readable {
        (Box::new(whole), None)
    } else {
        let started =
            if is_pipe { Ffmpeg::decoding_stream(whole) } else { Ffmpeg::decoding_file(path) };
        let mut ffmpeg = started.map_err(|cause| fault(Code::UnsupportedFormat, &cause))?;
        let frames = ffmpeg.child.stdout.take();
        let frames = frames.ok_or_else(|| fault(Code::Unreadable, "ffmpeg gave no output"))?;
        (Box::new(BufReader::new(frames)), Some(ffmpeg))
    };
    let has_read = Rc::new(Cell::new(false));
    match decoder(Watched(stream, Rc::clone(&has_read))) {
        Ok(decoder) => {
            Ok(Box::new(Video { path: path.to_owned(), decoder, has_read, ffmpeg, is_pipe }))
        }
        Err(y4m::Error::OutOfMemory) => {
            Err(fault(Code::TooLarge, "its frames are over 256 MiB each"))
        }
        Err(_) => {
            let cause = ffmpeg.as_mut().and_then(|ffmpeg| ffmpeg.finish().unwrap_or_else(Some));
            let cause = cause.as_deref().unwrap_or("it has no frames");
            Err(fault(
                Code::CorruptFile,
                &format!("not a readable video: {cause}{}", advice(is_pipe)),
            ))
        }
    }
}

fn decoder<R: Read>(stream: R) -> Result<y4m::Decoder<R>, y4m::Error> {
    y4m::Decoder::new_with_limits(stream, y4m::Limits { bytes: MAX_FRAME_BYTES })
}

fn advice(is_pipe: bool) -> &'static str {
    if is_pipe {
        "; most MP4 and MOV files cannot be read from a pipe, so give the file's name"
    } else {
        ""
    }
}

impl Video {
    fn damaged(&self, cause: &str) -> Failure {
        Failure::new(Code::CorruptFile, format!("the video is damaged or cut short: {cause}"))
            .about(&self.path)
    }

    /// Frames that ffmpeg skipped or patched up, as it must where a stream was joined midway, cost
    /// only a warning.
    fn end(&mut self) -> Result<(), Failure> {
        let complaint = self.ffmpeg.as_mut().map_or(Ok(None), Ffmpeg::finish);
        let advice = advice(self.is_pipe);
        if let Some(complaint) = complaint.map_err(|cause| self.damaged(&(cause + advice)))? {
            terminal::warn(&format!("{}: some frames were not whole; {complaint}", self.name()));
        }
        Ok(())
    }
}

impl Source for Video {
    fn next_frame(&mut self) -> Result<Option<Picture>, Failure> {
        let (width, height) = (self.decoder.get_width(), self.decoder.get_height());
        let depth = self.decoder.get_bit_depth();
        let layout = match self.decoder.get_colorspace() {
            Colorspace::Cmono | Colorspace::Cmono12 => Layout::Grey,
            Colorspace::C444 | Colorspace::C444p10 | Colorspace::C444p12 => Layout::Planar444,
            Colorspace::C422 | Colorspace::C422p10 | Colorspace::C422p12 => Layout::Planar422,
            _ => Layout::Planar420,
        };
        let range = match memchr::memmem::find(self.decoder.get_raw_params(), b"XCOLORRANGE=FULL") {
            Some(_) => YuvRange::Full,
            None => YuvRange::Limited,
        };
        self.has_read.set(false);
        let mut samples = match self.decoder.read_frame() {
            Ok(frame) => [frame.get_y_plane(), frame.get_u_plane(), frame.get_v_plane()].concat(),
            Err(_) if super::source::is_interrupted() => return Ok(None),
            Err(y4m::Error::EOF) if !self.has_read.get() => return self.end().map(|()| None),
            Err(_) => return Err(self.damaged("a frame is incomplete")),
        };
        if depth > 8 {
            let narrow = |&pair| (u16::from_le_bytes(pair) >> (depth - 8)) as u8;
            samples = samples.as_chunks().0.iter().map(narrow).collect();
        }
        let size = (width as u32, height as u32);
        let grey = yuv::to_grey(&samples, size, range);
        let grey = grey.ok_or_else(|| self.damaged("a frame has no pixels"))?;
        let colour = move || yuv::to_rgb(&samples, layout, size, size.0, range);
        Ok(Some(Picture::with_lazy_colour(grey, colour)))
    }

    fn name(&self) -> String {
        escape::name_of(&self.path)
    }

    fn rate(&self) -> (usize, usize) {
        let y4m::Ratio { num, den } = self.decoder.get_framerate();
        if num == 0 || den == 0 { (30, 1) } else { (num, den) }
    }
}
