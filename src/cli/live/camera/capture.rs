//! The thread that owns the camera.
//!
//! nokhwa's camera cannot be sent between threads, blocks for ever when it stalls, and hands a
//! slow reader stale frames. So one thread does nothing but read it, keeping only the newest.

use std::mem::ManuallyDrop;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nokhwa::utils::{CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType};
use nokhwa::{Buffer, Camera, NokhwaError};

const DECODABLE: &[FrameFormat] = &[
    FrameFormat::MJPEG,
    FrameFormat::YUYV,
    FrameFormat::NV12,
    FrameFormat::GRAY,
    FrameFormat::RAWRGB,
];
/// Enough pixels for a puzzle at arm's length, and few enough to keep up with.
const IDEAL_PIXELS: f32 = 1280.0 * 720.0;
const IDEAL_RATE: u32 = 30;
const USABLE_RATE: std::ops::RangeInclusive<u32> = 15..=240;
/// Reads that may fail in a row before the camera is given up on.
const RETRIES: usize = 3;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("there is no such camera; see --list-cameras")]
    Absent,
    #[error("this device offers no video that can be read; see --list-cameras")]
    NotACamera,
    #[error("it is busy; close the other program that is using it")]
    Busy,
    #[error(
        "no permission to use the camera; on Linux join the video group, elsewhere allow it in the privacy settings"
    )]
    Forbidden,
    #[error("it was unplugged; plug it in and start again")]
    Unplugged,
    #[error("it stalled, with no frame for 5 seconds; unplug it and plug it in again")]
    Stalled,
    #[error("it sent only corrupt frames for 5 seconds; try another cable or port")]
    Garbled,
    #[error("{0}; unplug it and plug it in again, or choose another with --camera")]
    Other(String),
}

impl From<NokhwaError> for Fault {
    /// nokhwa keeps only the words of the system's error.
    fn from(error: NokhwaError) -> Self {
        let text = error.to_string();
        let is = |code: u8| text.contains(&format!("(os error {code})"));
        match error {
            _ if is(16) => Self::Busy,
            _ if is(13) || is(1) => Self::Forbidden,
            NokhwaError::OpenDeviceError(..) if is(2) || is(6) || is(19) => Self::Absent,
            _ if is(19) => Self::Unplugged,
            NokhwaError::GetPropertyError { .. } if is(22) || is(25) || text.contains("Fufill") => {
                Self::NotACamera
            }
            _ => Self::Other(text),
        }
    }
}

#[derive(Default)]
struct Slot {
    newest: Option<Buffer>,
    fault: Option<Fault>,
    rate: u32,
}

#[derive(Default)]
struct Shared {
    slot: Mutex<Slot>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Slot> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Capture(Arc<Shared>);

impl Capture {
    pub fn start(index: CameraIndex) -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = Arc::clone(&shared);
        std::thread::spawn(move || {
            let fault = stream(&index, &theirs).err();
            theirs.lock().fault = fault;
            theirs.changed.notify_one();
        });
        Self(shared)
    }

    /// The newest frame, or else the fault that ended them. `None` if neither comes in time.
    pub fn take(&self, patience: Duration) -> Option<Result<Buffer, Fault>> {
        let is_idle = |slot: &mut Slot| slot.newest.is_none() && slot.fault.is_none();
        let waited = self.0.changed.wait_timeout_while(self.0.lock(), patience, is_idle);
        let (mut slot, _) = waited.unwrap_or_else(PoisonError::into_inner);
        slot.newest.take().map(Ok).or_else(|| slot.fault.clone().map(Err))
    }

    pub fn rate(&self) -> usize {
        self.0.lock().rate.clamp(1, *USABLE_RATE.end()) as usize
    }
}

/// Runs until there is a fault, or nobody is left to take frames.
fn stream(index: &CameraIndex, shared: &Arc<Shared>) -> Result<(), Fault> {
    // After an I/O error its destructor panics twice and aborts, so the system closes it instead.
    let mut camera = ManuallyDrop::new(open(index)?);
    shared.lock().rate = camera.frame_rate();
    camera.open_stream()?;
    while Arc::strong_count(shared) > 1 {
        let first_try = camera.frame();
        let frame = first_try
            .or_else(|error| (0..RETRIES).find_map(|_| camera.frame().ok()).ok_or(error))?;
        shared.lock().newest = Some(frame);
        shared.changed.notify_one();
    }
    Ok(())
}

/// nokhwa's own choices are either the first format or the largest, both often at 1 or 2 fps.
fn open(index: &CameraIndex) -> Result<Camera, Fault> {
    let request = |choice| RequestedFormat::with_formats(choice, DECODABLE);
    let mut camera = Camera::new(index.clone(), request(RequestedFormatType::None))?;
    let mut formats = camera.compatible_camera_formats()?;
    formats.retain(|format| DECODABLE.contains(&format.format()));
    formats.sort_by_key(demerit);
    // Some listed formats cannot be set. If none can, the one it opened with stays.
    formats.into_iter().find(|&format| {
        camera.set_camera_requset(request(RequestedFormatType::Exact(format))).is_ok()
    });
    Ok(camera)
}

fn demerit(format: &CameraFormat) -> (bool, u32, u32, u32) {
    let misfit = (format.width() as f32 * format.height() as f32 / IDEAL_PIXELS).ln().abs();
    let rate = format.frame_rate();
    (
        !USABLE_RATE.contains(&rate),
        (misfit * 100.0) as u32,
        rate.abs_diff(IDEAL_RATE),
        format.format() as u32,
    )
}

/// The format that would be used.
pub fn describe(index: &CameraIndex) -> Result<String, Fault> {
    let format = open(index)?.camera_format();
    Ok(format!(
        "{}x{} {} at {} fps",
        format.width(),
        format.height(),
        format.format(),
        format.frame_rate()
    ))
}
