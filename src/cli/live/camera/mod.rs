//! Finding a camera, and taking its newest frame.

mod capture;
mod device;
mod fault;
#[cfg(target_os = "linux")]
mod linux;
mod mode;
mod pace;
mod pixels;
mod portable;
mod stall;

use std::time::{Duration, Instant};

use image::RgbImage;
use nokhwa::utils::{ApiBackend, CameraIndex, CameraInfo};

use super::source::Source;
use crate::Picture;
use crate::cli::args::Format;
use crate::cli::escape::escape;
use crate::cli::failure::{Code, Failure, Outcome};
use crate::cli::terminal::Stdout;
use capture::Capture;
use fault::Fault;
use pace::Pace;
use stall::{POLL, Wait};

/// How long the user has to answer macOS's question.
const PERMISSION_WAIT: Duration = Duration::from_secs(120);

const NONE_FOUND: &str = "no camera found; plug one in, or use --video FILE";

fn failure(message: impl std::fmt::Display) -> Failure {
    Failure::new(Code::Camera, message)
}

/// macOS shows its cameras only after this. Elsewhere it answers at once.
fn ask_permission() -> Result<(), Failure> {
    let (answer, answered) = std::sync::mpsc::channel();
    nokhwa::nokhwa_initialize(move |is_granted| answer.send(is_granted).unwrap_or_default());
    match answered.recv_timeout(PERMISSION_WAIT) {
        Ok(true) => Ok(()),
        _ => Err(failure(Fault::Forbidden)),
    }
}

fn devices() -> Result<Vec<CameraInfo>, Failure> {
    let devices = nokhwa::query(ApiBackend::Auto);
    portable::leave_thread();
    let mut devices =
        devices.map_err(|error| failure(format!("cannot list the cameras: {error}")))?;
    devices.sort_by_key(|device| device.index().as_index().unwrap_or(u32::MAX));
    Ok(devices)
}

pub fn list() -> Result<Outcome, Failure> {
    ask_permission()?;
    let mut lines = String::new();
    for device in devices()? {
        let state = match capture::open(device.index()) {
            Ok(camera) => camera.mode().to_string(),
            Err(Fault::NotACamera) => continue,
            Err(fault) => fault.to_string(),
        };
        lines +=
            &format!("{}\t{}\t{}\n", device.index(), escape(&device.human_name()), escape(&state));
    }
    if lines.is_empty() {
        return Err(failure(NONE_FOUND));
    }
    Stdout::new(Format::Line, &[])?.print(&lines).map(|()| Outcome::Answered)
}

/// A number, a device such as `/dev/video2`, or a link to one such as those in `/dev/v4l/by-id`.
fn index_of(wanted: &str) -> Option<u32> {
    let target = std::fs::canonicalize(wanted).ok().filter(|_| wanted.contains('/'));
    let name =
        target.as_ref().and_then(|target| target.file_name()?.to_str()?.strip_prefix("video"));
    name.unwrap_or(wanted.trim_start_matches("/dev/video")).parse().ok()
}

/// The camera with this index, or else the first with this in its name that delivers a frame.
pub fn open(wanted: Option<&str>) -> Result<Box<dyn Source>, Failure> {
    ask_permission()?;
    if let Some(index) = wanted.and_then(index_of) {
        let index = CameraIndex::Index(index);
        return Ok(Box::new(Camera::start(&index).map_err(|fault| fault.of(&index))?));
    }
    let name = wanted.unwrap_or_default().to_lowercase();
    let mut first_failure = None;
    for device in
        devices()?.iter().filter(|device| device.human_name().to_lowercase().contains(&name))
    {
        match Camera::start(device.index()) {
            Ok(camera) => return Ok(Box::new(camera)),
            Err(Fault::NotACamera) => {}
            Err(fault) => first_failure = first_failure.or(Some(fault.of(device.index()))),
        }
    }
    Err(first_failure.unwrap_or_else(|| match wanted {
        Some(wanted) => failure(format!("no camera is named {wanted:?}; see --list-cameras")),
        None => failure(NONE_FOUND),
    }))
}

impl Fault {
    fn of(&self, index: &CameraIndex) -> Failure {
        failure(format!("camera {index}: {self}"))
    }
}

struct Camera {
    index: CameraIndex,
    capture: Capture,
    first: Option<RgbImage>,
    pace: Pace,
    periods: usize,
}

impl Camera {
    fn start(index: &CameraIndex) -> Result<Self, Fault> {
        let (index, capture) = (index.clone(), Capture::start(index.clone()));
        let mut camera = Self { index, capture, first: None, pace: Pace::default(), periods: 0 };
        camera.first = camera.wait()?;
        Ok(camera)
    }

    /// Skips frames that do not decode. `None` on Ctrl-C.
    fn wait(&mut self) -> Result<Option<RgbImage>, Fault> {
        let (mut wait, mut fault) = (Wait::default(), Fault::Stalled);
        while !wait.has_stalled() {
            let start = Instant::now();
            let newest = self.capture.take(POLL);
            if super::source::is_interrupted() {
                return Ok(None);
            }
            if let Some(frame) = newest.transpose()? {
                if let Some(image) = frame.buffer.decode() {
                    self.periods = self.pace.periods(frame.arrival, self.capture.rate());
                    return Ok(Some(image));
                }
                fault = Fault::Garbled;
            }
            wait.add_poll(start.elapsed());
        }
        Err(fault)
    }
}

impl Source for Camera {
    fn next_frame(&mut self) -> Result<Option<Picture>, Failure> {
        let frame = self.first.take().map_or_else(|| self.wait(), |first| Ok(Some(first)));
        Ok(frame.map_err(|fault| fault.of(&self.index))?.map(Picture::from))
    }

    fn name(&self) -> String {
        format!("camera {}", self.index)
    }

    fn rate(&self) -> (usize, usize) {
        (self.capture.rate().max(1) as usize, 1)
    }

    fn periods(&self) -> usize {
        self.periods
    }
}
