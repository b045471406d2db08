//! Why text could not be read, and where.

pub type Result<T, E = TextError> = std::result::Result<T, E>;

/// The longest line, JSON value, table or XML file. What goes line by line has no other limit.
pub const MAX_BYTES: usize = 32 << 20;
/// More classic puzzles than fit in that. Shorter records still take memory each.
pub const MAX_RECORDS: usize = 400_000;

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
    /// Two fields of a record hold different puzzles.
    TwoPuzzles,
    /// The input, or a record of it, holds nothing like a puzzle.
    NoPuzzle,
    /// A line, document or link is too long, or nested too deeply.
    TooLarge,
    /// Reading failed.
    Io,
}

/// Where something stands in the input.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: u32,
    /// In a field of several lines, which of them. Otherwise 0.
    pub inner_line: u32,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1, inner_line: 0 };

    pub fn below(self, lines: usize) -> Self {
        match self.inner_line {
            _ if lines == 0 => self,
            0 => Self { line: self.line + lines, column: 1, ..self },
            inner => Self { inner_line: inner + lines as u32, column: 1, ..self },
        }
    }

    pub fn error(self, cause: impl ToString) -> TextError {
        self.error_of(TextErrorKind::Malformed, cause)
    }

    pub fn error_of(self, kind: TextErrorKind, cause: impl ToString) -> TextError {
        let cause = match self.inner_line {
            0 => cause.to_string(),
            line => format!("in line {line} of the field, {}", cause.to_string()),
        };
        TextError { kind, line: self.line, column: self.column as usize, cause }
    }

    /// Fails if a line or document has more than the limit of something.
    pub fn limit(self, count: usize, limit: usize, unit: &str) -> Result<()> {
        let cause = || format!("the line or document has over {limit} {unit}; split it up");
        if count <= limit { Ok(()) } else { Err(self.error_of(TextErrorKind::TooLarge, cause())) }
    }
}

/// `8 cells where a row has nine`.
pub fn miscounted(count: usize, part: &str, whole: &str, norm: usize) -> String {
    let norm = if norm == 9 { "nine".into() } else { norm.to_string() };
    format!("{count} {part}{} where a {whole} has {norm}", if count == 1 { "" } else { "s" })
}
