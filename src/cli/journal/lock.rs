//! Keeps two runs from changing one file of records.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;

use crate::cli::failure::Failure;

/// Opens a file, or creates it, unless another run has.
pub fn open_alone(path: &Path) -> Result<File, Failure> {
    if path.exists() && !path.is_file() {
        return Err(Failure::of_writing(path, "--resume needs an ordinary file"));
    }
    let opened = open(File::options().create(true).truncate(false).read(true).write(true), path);
    opened.map_err(|error| match error {
        TryLockError::WouldBlock => Failure::of_writing(
            path,
            "another run is using it, such as a review that is still open",
        ),
        TryLockError::Error(error) => Failure::of_writing(path, error),
    })
}

/// A file system without locks is no obstacle.
#[cfg(not(windows))]
fn open(options: &mut OpenOptions, path: &Path) -> Result<File, TryLockError> {
    let file = options.open(path).map_err(TryLockError::Error)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(TryLockError::WouldBlock),
        _ => Ok(file),
    }
}

/// A lock on Windows would bar this process too from reading, so the file is shared with readers
/// alone.
#[cfg(windows)]
fn open(options: &mut OpenOptions, path: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    options.share_mode(FILE_SHARE_READ).open(path).map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}
