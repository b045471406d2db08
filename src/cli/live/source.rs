//! Where frames come from.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::Picture;
use crate::cli::failure::Failure;

pub static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

pub trait Source {
    /// `None` at the end, or on Ctrl-C.
    fn next_frame(&mut self) -> Result<Option<Picture>, Failure>;

    fn name(&self) -> String;

    /// Frames in so many seconds.
    fn rate(&self) -> (usize, usize);

    /// For how many periods of that rate the last frame stands, counting those dropped before it.
    fn periods(&self) -> usize {
        1
    }
}
