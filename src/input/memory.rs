//! Asks for a picture's memory before its decoder does, since a decoder that is refused aborts.

use std::sync::atomic::{AtomicU64, Ordering};

use super::InputError;

/// Bytes a pixel that scanning and drawing need: grey levels and their reductions, and colour
/// before and after rotation.
pub const TO_SCAN: u64 = 8;

/// What the decoders now at work may yet take.
static PROMISED: AtomicU64 = AtomicU64::new(0);

/// Held while decoding.
pub struct Promise(u64);

/// Nothing is written to the memory, so this costs next to nothing.
pub fn promise(bytes: u64) -> Result<Promise, InputError> {
    let (promise, others) = (Promise(bytes), PROMISED.fetch_add(bytes, Ordering::Relaxed));
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(usize::try_from(others + bytes).unwrap_or(usize::MAX));
    std::hint::black_box(&trial);
    granted.map(|()| promise).map_err(|_| refusal(bytes))
}

pub fn refusal(bytes: u64) -> InputError {
    InputError::TooLarge(format!("it needs {} MiB, which is more memory than is free", bytes >> 20))
}

impl Drop for Promise {
    fn drop(&mut self) {
        PROMISED.fetch_sub(self.0, Ordering::Relaxed);
    }
}
