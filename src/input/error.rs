use std::io;

/// What to do about a PDF that cannot be drawn.
#[cfg(feature = "documents")]
pub const TO_REPAIR: &str =
    "open it in a PDF viewer and print it to a new PDF, or save the page as a picture";

/// A file could not be read as a picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The content is not in a format that can be read. The text says what to do.
    #[error("{0}")]
    Unsupported(String),
    /// The file is damaged or cut short.
    #[error("the file is damaged or cut short: {0}")]
    Corrupt(String),
    /// The file is past a limit on bytes, pixels or pages.
    #[error("too large: {0}")]
    TooLarge(String),
    /// One picture was asked for, and the file has this many pages.
    #[error("it has {0} pages, and one picture was expected; take its pages one by one")]
    SeveralPages(usize),
}

impl InputError {
    pub(super) fn corrupt(cause: impl std::fmt::Display) -> Self {
        let words: Vec<String> = cause.to_string().split_whitespace().map(str::to_owned).collect();
        Self::Corrupt(words.join(" ").trim_matches('"').to_owned())
    }
}

impl From<image::ImageError> for InputError {
    fn from(error: image::ImageError) -> Self {
        match error {
            image::ImageError::Limits(cause) => Self::TooLarge(cause.to_string()),
            image::ImageError::Unsupported(cause) => {
                Self::Unsupported(format!("{cause}; convert it to PNG or JPEG"))
            }
            other => Self::corrupt(other),
        }
    }
}
