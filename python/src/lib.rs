//! `sudolens._core`: the library's calls, without Python's lock, and their records as JSON.
//!
//! The package in `python/sudolens` gives them their shape, and `_core.pyi` their types.

mod errors;
mod puzzles;
mod scanning;
mod source;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::puzzles::{board, check, compare, generate, solve};
    #[pymodule_export]
    use crate::scanning::{Scan, Scanner, Tracker};
    #[pymodule_export]
    use crate::source::Source;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Every panic becomes an exception, so none needs to be printed as well.
        std::panic::set_hook(Box::new(|_| {}));
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the `sudolens` command, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
        drop(std::panic::take_hook());
        crate::errors::detached(py, || Ok(sudolens::cli::run(arguments)))
    }
}
