//! Turns a decoder's panic into an error, so that it costs one picture and not the run.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::InputError;

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

pub fn guarded<T>(decode: impl FnOnce() -> Result<T, InputError>) -> Result<T, InputError> {
    let was_decoding = IS_DECODING.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    outcome.unwrap_or_else(|_| Err(InputError::corrupt("the decoder crashed on it")))
}

/// Whether a panic on this thread will be caught and reported as an error.
pub fn is_decoding() -> bool {
    IS_DECODING.get()
}
