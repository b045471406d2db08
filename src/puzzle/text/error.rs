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

    pub(super) fn too_long(line: usize) -> Self {
        let limit = super::MAX_BYTES >> 20;
        let cause =
            format!("the line or document is over {limit} MiB; put one puzzle on each line");
        Self::of_kind(TextErrorKind::TooLarge, line, cause)
    }

    pub(super) fn too_deep(line: usize) -> Self {
        let cause = format!("nested more than {} levels deep", super::MAX_DEPTH);
        Self::of_kind(TextErrorKind::TooLarge, line, cause)
    }
}

/// `8 cells where a row has nine`.
pub(super) fn miscounted(count: usize, noun: &str, norm: &str) -> String {
    format!("{count} {noun}{} where {norm}", if count == 1 { "" } else { "s" })
}
