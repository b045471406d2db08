use super::{MAX_BYTES, MAX_DEPTH};
use TextErrorKind::TooLarge;

pub type Result<T, E = TextError> = std::result::Result<T, E>;

/// Why text could not be read as a puzzle, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct TextError {
    /// The sort of fault.
    pub kind: TextErrorKind,
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// What is wrong, for a person.
    pub cause: String,
}

/// The sorts of [`TextError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextErrorKind {
    /// Something like a puzzle is there, but it is malformed or ambiguous.
    Malformed,
    /// The input holds nothing like a puzzle.
    NoPuzzle,
    /// A line or document is too long, or nested too deeply.
    TooLarge,
    /// Reading failed.
    Io,
}

impl TextError {
    pub(super) fn of_kind(kind: TextErrorKind, line: usize, cause: impl Into<String>) -> Self {
        Self { kind, line, column: 1, cause: cause.into() }
    }

    pub(super) fn no_puzzle() -> Self {
        let cause = "no puzzle found; expected 81 cells on a line, nine rows of nine, JSON, XML, \
                     or a link that holds the digits, since none is opened";
        Self::of_kind(TextErrorKind::NoPuzzle, 1, cause)
    }
}

/// `8 cells where a row has nine`.
pub(super) fn miscounted(count: usize, part: &str, whole: &str, norm: usize) -> String {
    let norm = if norm == 9 { "nine".into() } else { norm.to_string() };
    format!("{count} {part}{} where a {whole} has {norm}", if count == 1 { "" } else { "s" })
}

/// Unless a line or document is within a limit, says how it is past it.
pub(super) fn check(is_within: bool, line: usize, how: impl Fn() -> String) -> Result<()> {
    let cause = || format!("the line or document {}; put one puzzle on each line", how());
    if is_within { Ok(()) } else { Err(TextError::of_kind(TooLarge, line, cause())) }
}

pub(super) fn check_length(bytes: usize, line: usize) -> Result<()> {
    check(bytes <= MAX_BYTES, line, || format!("is over {} MiB", MAX_BYTES >> 20))
}

pub(super) fn too_deep(line: usize) -> TextError {
    TextError::of_kind(TooLarge, line, format!("nested more than {MAX_DEPTH} levels deep"))
}
