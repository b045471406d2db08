//! The library's errors and panics as exceptions.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use sudolens::{InputError, ScanError};

pyo3::import_exception!(sudolens._errors, Error);
pyo3::import_exception!(sudolens._errors, PictureError);

/// Works without Python's lock. PyO3's own exception for a panic would escape `except Exception`.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Err(internal(cause))
        })
    })
}

pub fn internal(cause: impl Display) -> PyErr {
    Error::new_err((format!("a fault in sudolens: {cause}"), "internal"))
}

pub fn usage(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn of_input(error: InputError) -> PyErr {
    let code = match error {
        InputError::Io(error) => return error.into(),
        InputError::Empty => "empty_file",
        InputError::Unsupported(_) | InputError::SeveralPages(_) => "unsupported_format",
        InputError::TooLarge(_) => "too_large",
        _ => "corrupt_file",
    };
    PictureError::new_err((error.to_string(), code))
}

pub fn of_scan(error: ScanError) -> PyErr {
    match error {
        ScanError::Corners => usage(error),
        _ => internal(error),
    }
}

pub fn json(record: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(record).map_err(internal)
}
