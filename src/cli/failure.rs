//! Errors with stable codes, and exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

use super::escape::name_of;
use crate::puzzle::text::{TextError, TextErrorKind};
use crate::solve::SolverError;
use crate::{InputError, ScanError};

/// The worst outcome of any input is the run's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    #[default]
    Answered,
    Unanswered,
    Failed,
}

impl Outcome {
    pub fn answered_if(is_answered: bool) -> Self {
        if is_answered { Self::Answered } else { Self::Unanswered }
    }
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        Self::from(outcome as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    NotFound,
    Unreadable,
    EmptyFile,
    UnsupportedFormat,
    CorruptFile,
    TooLarge,
    ParseError,
    NoPuzzle,
    WriteFailed,
    #[serde(rename = "bad_model")]
    Model,
    #[serde(rename = "solver_failed")]
    Solver,
    Camera,
    Usage,
    ClosedPipe,
}

#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub code: Code,
    pub message: String,
}

impl Failure {
    pub fn new(code: Code, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Code::Usage, message)
    }

    /// Puts the file's name before the message.
    pub fn about(self, path: &Path) -> Self {
        Self::new(self.code, format!("{}: {}", name_of(path), self.message))
    }

    pub fn of_reading(path: &Path, error: io::Error) -> Self {
        Self::from(error).about(path)
    }

    pub fn of_writing(path: &Path, cause: impl Display) -> Self {
        Self::new(Code::WriteFailed, format!("cannot write {}: {cause}", name_of(path)))
    }

    pub fn of_stdout(error: io::Error) -> Self {
        let code = if error.kind() == io::ErrorKind::BrokenPipe {
            Code::ClosedPipe
        } else {
            Code::WriteFailed
        };
        Self::new(code, format!("cannot write the results: {error}"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(Code::NotFound, "no such file"),
            _ => Self::new(Code::Unreadable, error),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        let code = match error {
            InputError::Io(error) => return error.into(),
            InputError::Empty => Code::EmptyFile,
            InputError::Unsupported(_) => Code::UnsupportedFormat,
            InputError::Corrupt(_) => Code::CorruptFile,
            InputError::TooLarge(_) => Code::TooLarge,
        };
        Self::new(code, error)
    }
}

impl From<TextError> for Failure {
    fn from(error: TextError) -> Self {
        let code = match error.kind {
            TextErrorKind::Malformed => Code::ParseError,
            TextErrorKind::NoPuzzle => Code::NoPuzzle,
            TextErrorKind::TooLarge => Code::TooLarge,
            TextErrorKind::Io => return Self::new(Code::Unreadable, error.cause),
        };
        Self::new(code, error)
    }
}

impl From<SolverError> for Failure {
    fn from(error: SolverError) -> Self {
        Self::new(Code::Solver, error)
    }
}

impl From<ScanError> for Failure {
    fn from(error: ScanError) -> Self {
        match error {
            ScanError::Model(error) => Self::new(Code::Model, error),
            ScanError::Solver(error) => error.into(),
            ScanError::Corners => Self::usage(error.to_string()),
        }
    }
}
