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
    pub(super) fn malformed(line: usize, column: usize, cause: impl Into<String>) -> Self {
        Self { kind: TextErrorKind::Malformed, line, column, cause: cause.into() }
    }

    pub(super) fn of_kind(kind: TextErrorKind, line: usize, cause: impl Into<String>) -> Self {
        Self { kind, line, column: 1, cause: cause.into() }
    }

    pub(super) fn no_puzzle() -> Self {
        let cause = "no puzzle found; expected 81 cells on a line, nine rows of nine, JSON or XML";
        Self::of_kind(TextErrorKind::NoPuzzle, 1, cause)
    }

    pub(super) fn too_long(line: usize, what: &str, limit: usize) -> Self {
        let cause = format!("the {what} is over {} MiB; put one puzzle on each line", limit >> 20);
        Self::of_kind(TextErrorKind::TooLarge, line, cause)
    }

    pub(super) fn too_deep(line: usize) -> Self {
        let cause = format!("nested more than {} levels deep", super::MAX_DEPTH);
        Self::of_kind(TextErrorKind::TooLarge, line, cause)
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
