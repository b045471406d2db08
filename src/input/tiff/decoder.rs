//! The tiff crate's decoder, with our limits and errors.

use tiff::TiffError;
use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::view::View;
use crate::input::{InputError, MAX_PIXELS};

pub type Decoder<'a> = tiff::decoder::Decoder<View<'a>>;

pub fn fault(error: TiffError) -> InputError {
    match error {
        TiffError::UnsupportedError(cause) => unsupported(cause),
        TiffError::LimitsExceeded => InputError::TooLarge("the TIFF needs too much memory".into()),
        other => InputError::corrupt(other),
    }
}

pub fn unsupported(what: impl std::fmt::Display) -> InputError {
    InputError::Unsupported(format!("this kind of TIFF cannot be read ({what}); convert it to PNG"))
}

pub fn open(view: View<'_>) -> Result<Decoder<'_>, InputError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = usize::try_from(MAX_PIXELS * 8).unwrap_or(usize::MAX);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    Ok(Decoder::new(view).map_err(fault)?.with_limits(limits))
}

pub fn number(decoder: &mut Decoder, tag: Tag) -> Option<u32> {
    decoder.find_tag_unsigned(tag).ok().flatten()
}
