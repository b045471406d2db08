//! Any platform's camera, through nokhwa.

#[cfg(test)]
mod tests;

use itertools::Itertools;
use nokhwa::utils::{CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType};
use nokhwa::{Camera, NokhwaError};

use super::device::Device;
use super::fault::Fault;
use super::mode::{IDEAL_RATE, IDEAL_SIZE, Mode};
use super::pixels::{Buffer, Encoding};

const FORMATS: [FrameFormat; 5] = [
    FrameFormat::MJPEG,
    FrameFormat::YUYV,
    FrameFormat::NV12,
    FrameFormat::GRAY,
    FrameFormat::RAWRGB,
];
const ENCODINGS: [Encoding; 5] =
    [Encoding::Mjpeg, Encoding::Yuyv, Encoding::Nv12, Encoding::Grey, Encoding::Rgb];
/// Tried on a camera that lists nothing, as nokhwa has it of any whose modes share one encoding on
/// macOS.
const COMMON_SIZES: [(u32, u32); 3] = [IDEAL_SIZE, (1920, 1080), (640, 480)];

/// The part of nokhwa's camera through which a mode is chosen.
trait Modes {
    fn listed(&mut self) -> Result<Vec<CameraFormat>, NokhwaError>;

    /// Its rate is not to be trusted: on Windows it is always 1.
    fn current(&self) -> CameraFormat;

    fn set(&mut self, format: CameraFormat) -> Result<(), NokhwaError>;
}

impl Modes for Camera {
    fn listed(&mut self) -> Result<Vec<CameraFormat>, NokhwaError> {
        self.compatible_camera_formats()
    }

    fn current(&self) -> CameraFormat {
        self.camera_format()
    }

    fn set(&mut self, format: CameraFormat) -> Result<(), NokhwaError> {
        self.set_camera_requset(request(RequestedFormatType::Exact(format))).map(drop)
    }
}

fn request(choice: RequestedFormatType) -> RequestedFormat<'static> {
    RequestedFormat::with_formats(choice, &FORMATS)
}

fn mode(format: CameraFormat) -> Option<Mode> {
    let encoding = ENCODINGS[FORMATS.iter().position(|&known| known == format.format())?];
    Some(Mode { size: (format.width(), format.height()), encoding, rate: format.frame_rate() })
}

/// nokhwa opens a camera only in some mode, and its own choices are often at 1 or 2 fps. So the
/// camera is opened in any, and then set to the best.
fn in_best_mode<C: Modes>(
    open: impl Fn(RequestedFormat<'static>) -> Result<C, NokhwaError>,
) -> Result<(C, Mode), Fault> {
    // macOS lists both ends of a range of rates, the lower first, and accepts only the upper.
    let mut camera = match open(request(RequestedFormatType::None)).map_err(Fault::from) {
        Err(Fault::Other(_)) => open(request(RequestedFormatType::AbsoluteHighestFrameRate))?,
        opened => opened?,
    };
    let (mut formats, opened) = (camera.listed()?, camera.current());
    if formats.is_empty() {
        let common =
            |(width, height)| CameraFormat::new_from(width, height, opened.format(), IDEAL_RATE);
        formats.extend(COMMON_SIZES.map(common));
    }
    let best_first = formats.into_iter().filter_map(|format| Some((format, mode(format)?)));
    let mut best_first = best_first.sorted_by_key(|(_, mode)| mode.rank());
    // Some listed modes cannot be set. If none can, the one that it opened in stays.
    let chosen = best_first.find_map(|(format, mode)| camera.set(format).ok().map(|()| mode));
    let unreadable = || Fault::Unreadable(opened.format().to_string());
    Ok((camera, chosen.or_else(|| mode(opened)).ok_or_else(unreadable)?))
}

pub fn open(index: &CameraIndex) -> Result<Box<dyn Device>, Fault> {
    let opened = in_best_mode(|request| Camera::new(index.clone(), request));
    let (camera, mode) = opened.inspect_err(|_| leave_thread())?;
    Ok(Box::new(Portable { camera, mode }))
}

/// On Windows nokhwa prepares COM only for the first thread that calls it, until that is undone.
pub fn leave_thread() {
    #[cfg(windows)]
    let _ = nokhwa_bindings_windows::wmf::de_initialize_mf();
}

struct Portable {
    camera: Camera,
    mode: Mode,
}

impl Device for Portable {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn start(&mut self) -> Result<(), Fault> {
        Ok(self.camera.open_stream()?)
    }

    fn frame(&mut self) -> Result<Buffer, Fault> {
        let frame = self.camera.frame()?;
        // On macOS the encoding is the system's choice, whichever was asked for.
        let actual = CameraFormat::new(frame.resolution(), frame.source_frame_format(), 0);
        let Mode { size, encoding, .. } = mode(actual).unwrap_or(self.mode);
        Ok(Buffer { bytes: frame.buffer().to_vec(), size, encoding, stride: None })
    }
}
