//! The thread that owns the camera.
//!
//! nokhwa's camera cannot be sent between threads, blocks for ever when it stalls, and hands a
//! slow reader stale frames. So one thread does nothing but read it, keeping only the newest.

use std::mem::ManuallyDrop;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use nokhwa::utils::CameraIndex;

use super::device::Device;
use super::fault::Fault;
use super::pixels::Buffer;
use super::portable;

/// Reads that may fail in a row before the camera is given up on.
const RETRIES: usize = 3;

/// Opens a camera in its best mode.
pub fn open(index: &CameraIndex) -> Result<Box<dyn Device>, Fault> {
    match portable::open(index) {
        #[cfg(target_os = "linux")]
        Err(_) => super::linux::open(index.as_index()?),
        opened => opened,
    }
}

pub struct Frame {
    pub buffer: Buffer,
    pub arrival: Instant,
}

#[derive(Default)]
struct Slot {
    newest: Option<Frame>,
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
    pub fn take(&self, patience: Duration) -> Option<Result<Frame, Fault>> {
        let is_idle = |slot: &mut Slot| slot.newest.is_none() && slot.fault.is_none();
        let waited = self.0.changed.wait_timeout_while(self.0.lock(), patience, is_idle);
        let (mut slot, _) = waited.unwrap_or_else(PoisonError::into_inner);
        slot.newest.take().map(Ok).or_else(|| slot.fault.clone().map(Err))
    }

    /// Known once there has been a frame.
    pub fn rate(&self) -> u32 {
        self.0.lock().rate
    }
}

/// Runs until there is a fault, or nobody is left to take frames.
fn stream(index: &CameraIndex, shared: &Arc<Shared>) -> Result<(), Fault> {
    // After an I/O error its destructor panics twice and aborts, so the system closes it instead.
    let mut camera = ManuallyDrop::new(open(index)?);
    shared.lock().rate = camera.mode().plausible_rate();
    camera.start()?;
    while Arc::strong_count(shared) > 1 {
        let first_try = camera.frame();
        let buffer = first_try
            .or_else(|error| (0..RETRIES).find_map(|_| camera.frame().ok()).ok_or(error))?;
        shared.lock().newest = Some(Frame { buffer, arrival: Instant::now() });
        shared.changed.notify_one();
    }
    Ok(())
}
