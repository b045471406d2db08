//! What any file of text needs before it can be parsed: its encoding, and a table's delimiter.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Bytes as valid UTF-8: by their byte-order mark, which is dropped, or else as lossy UTF-8.
///
/// ```
/// let decoded = sudolens::puzzle::text::decode(&b"\xff\xfe5\03\0"[..]);
/// assert_eq!(std::io::read_to_string(decoded)?, "53");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decode<R: Read>(input: R) -> impl Read {
    decoder(input)
}

pub(super) const BUFFER_BYTES: usize = 1 << 16;

pub(super) type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

pub(super) fn decoder<R: Read>(input: R) -> Decoder<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(input, vec![0; BUFFER_BYTES])
        .expect("the buffer holds a character")
}

/// What parts the fields in these lines of a table: the commonest of comma, semicolon and tab
/// outside quotes. Bars also frame grids, so they count only if there is none of those.
pub fn delimiter(lines: &str) -> Option<u8> {
    let count = |&mark: &u8| {
        let unquoted = lines.split('"').step_by(2);
        unquoted.map(|part| memchr::memchr_iter(mark, part.as_bytes()).count()).sum::<usize>()
    };
    let commonest = b"\t;,".iter().copied().max_by_key(count);
    commonest.into_iter().chain(*b"|").find(|mark| count(mark) > 0)
}
