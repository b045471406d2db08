//! Saves the annotated frames as a video.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use image::RgbImage;

use super::ffmpeg::Ffmpeg;
use super::yuv;
use crate::cli::failure::Failure;

pub struct Recorder<'a> {
    path: &'a Path,
    rate: (usize, usize),
    /// Started by the first frame, which sets the size.
    encoder: Option<y4m::Encoder<Box<dyn Write>>>,
    ffmpeg: Option<Ffmpeg>,
}

impl<'a> Recorder<'a> {
    pub fn new(path: &'a Path, rate: (usize, usize)) -> Self {
        Self { path, rate, encoder: None, ffmpeg: None }
    }

    /// Shows the frame for this many periods of the frame rate.
    pub fn write(&mut self, frame: &RgbImage, periods: usize) -> Result<(), Failure> {
        self.try_write(frame, periods).map_err(|cause| {
            // A broken pipe says less than ffmpeg does.
            self.close().err().unwrap_or_else(|| Failure::of_writing(self.path, cause))
        })
    }

    fn try_write(&mut self, frame: &RgbImage, periods: usize) -> Result<(), String> {
        let in_words = |error| match error {
            y4m::Error::IoError(error) => error.to_string(),
            _ => "the frames changed size".to_owned(),
        };
        let encoder = match self.encoder.take() {
            Some(encoder) => encoder,
            None => {
                let rate = y4m::Ratio::new(self.rate.0, self.rate.1);
                let header = y4m::encode(frame.width() as usize, frame.height() as usize, rate);
                header
                    .with_colorspace(y4m::Colorspace::C420jpeg)
                    .write_header(self.sink()?)
                    .map_err(in_words)?
            }
        };
        let encoder = self.encoder.insert(encoder);
        let planes = yuv::from_rgb(frame).map_err(|error| error.to_string())?;
        let planes =
            [&planes.y_plane, &planes.u_plane, &planes.v_plane].map(|plane| plane.borrow());
        let frame = y4m::Frame::new(planes, None);
        (0..periods).try_for_each(|_| encoder.write_frame(&frame)).map_err(in_words)
    }

    fn sink(&mut self) -> Result<Box<dyn Write>, String> {
        if self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("y4m")) {
            return Ok(Box::new(File::create(self.path).map_err(|error| error.to_string())?));
        }
        let ffmpeg = self.ffmpeg.insert(Ffmpeg::encoding(self.path)?);
        Ok(Box::new(ffmpeg.child.stdin.take().ok_or("ffmpeg takes no input")?))
    }

    fn close(&mut self) -> Result<(), Failure> {
        self.encoder = None;
        // A full disk is among the things that ffmpeg only complains of.
        let complaint =
            self.ffmpeg.take().and_then(|mut ffmpeg| ffmpeg.finish().unwrap_or_else(Some));
        complaint.map_or(Ok(()), |cause| Err(Failure::of_writing(self.path, cause)))
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.close()
    }
}
