//! Errors with stable codes, and exit statuses.

use std::fmt::Display;
use std::io;
use std::path::Path;

use serde::{Serialize, Serializer};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Model,
    Solver,
    Camera,
    Usage,
    ClosedPipe,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotFound => "not_found",
            Self::Unreadable => "unreadable",
            Self::EmptyFile => "empty_file",
            Self::UnsupportedFormat => "unsupported_format",
            Self::CorruptFile => "corrupt_file",
            Self::TooLarge => "too_large",
            Self::ParseError => "parse_error",
            Self::NoPuzzle => "no_puzzle",
            Self::WriteFailed => "write_failed",
            Self::Model => "bad_model",
            Self::Solver => "solver_failed",
            Self::Camera => "camera",
            Self::Usage => "usage",
            Self::ClosedPipe => "closed_pipe",
        }
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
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
            InputError::Unsupported(_) | InputError::SeveralPages(_) => Code::UnsupportedFormat,
            InputError::TooLarge(_) => Code::TooLarge,
            _ => Code::CorruptFile,
        };
        Self::new(code, error)
    }
}

impl From<TextError> for Failure {
    fn from(error: TextError) -> Self {
        let code = match error.kind {
            TextErrorKind::NoPuzzle => Code::NoPuzzle,
            TextErrorKind::TooLarge => Code::TooLarge,
            TextErrorKind::Io => return Self::new(Code::Unreadable, error.cause),
            _ => Code::ParseError,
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
            other => Self::usage(other),
        }
    }
}
