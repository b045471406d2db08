//! Measures what streams unpack to without keeping it, since hayro unpacks them with no limit.

use std::borrow::Cow;
use std::io::{self, Write};

use flate2::bufread::DeflateDecoder;
use hayro::hayro_syntax::object::dict::keys::{
    CONTENTS, EMBEDDED_FILE, IMAGE, OBJ_STM, SUBTYPE, TYPE, XREF,
};
use hayro::hayro_syntax::object::{Array, Dict, FromBytes, Name, Object, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::reader::{Reader, ReaderExt};
use hayro::hayro_syntax::{Filter, Pdf};
use weezl::BitOrder;
use weezl::decode::Decoder;

use crate::input::error::TO_REPAIR;
use crate::input::{InputError, memory};

/// Many times the largest font, or the drawing of a street map.
const MAX_STREAM_BYTES: u64 = 256 << 20;
/// What a file's streams may unpack to beyond that, in times its length. Drawings reach about 10.
const MAX_RATIO: u64 = 32;
/// hayro unpacks into a buffer that doubles as it grows, and then copies that.
pub const COPIES: u64 = 3;

/// Checks the tables of objects, which hayro unpacks as it opens a file.
pub fn check_tables(file: &[u8]) -> Result<(), InputError> {
    let tables = dicts_after(file, b"obj").filter(|(_, dict, _)| is(dict, TYPE, &[XREF, OBJ_STM]));
    let streams = tables.filter_map(|(_, _, mut reader)| reader.read_without_context());
    let longest = longest(streams, file.len())?;
    memory::promise(longest * COPIES).map(drop)
}

/// Each dictionary that follows a keyword, with the keyword's place and a reader at its start.
pub fn dicts_after<'a>(
    file: &'a [u8],
    keyword: &'static [u8],
) -> impl Iterator<Item = (usize, Dict<'a>, Reader<'a>)> {
    memchr::memmem::find_iter(file, keyword).filter_map(move |at| {
        let mut reader = Reader::new_with(file, at + keyword.len());
        reader.skip_white_spaces_and_comments();
        Some((at, reader.clone().read_without_context()?, reader))
    })
}

/// The longest of a file's streams that a page may need, apart from its images.
pub fn longest_stream(pdf: &Pdf) -> Result<u64, InputError> {
    let is_counted = |stream: &Stream<'_>| {
        !is(stream.dict(), SUBTYPE, &[IMAGE]) && !is(stream.dict(), TYPE, &[EMBEDDED_FILE])
    };
    let streams = pdf.objects().into_iter().filter_map(Object::into_stream);
    longest(streams.filter(is_counted), pdf.data().as_ref().len())
}

/// The length of a page's drawing, whose parts hayro joins.
pub fn of_drawing(page: &Page<'_>) -> Result<u64, InputError> {
    let parts = page.raw().get::<Array<'_>>(CONTENTS);
    let parts = parts.iter().flat_map(Array::iter::<Object<'_>>).filter_map(Object::into_stream);
    let mut streams = parts.chain(page.raw().get(CONTENTS));
    streams.try_fold(0, |sum, stream| Ok(sum + length(&stream, MAX_STREAM_BYTES - sum)?))
}

/// The length of an image's data, of which this much is declared.
pub fn of_image(image: &Stream<'_>, declared: u64) -> Result<u64, InputError> {
    length(image, declared.max(MAX_STREAM_BYTES))
}

pub fn is(dict: &Dict<'_>, key: &[u8], names: &[&[u8]]) -> bool {
    dict.get::<Name<'_>>(key).is_some_and(|name| names.contains(&&*name))
}

fn longest<'a>(
    mut streams: impl Iterator<Item = Stream<'a>>,
    file_length: usize,
) -> Result<u64, InputError> {
    let mut left = MAX_STREAM_BYTES + MAX_RATIO * file_length as u64;
    streams.try_fold(0, |longest, stream| {
        let length = length(&stream, left.min(MAX_STREAM_BYTES))?;
        left -= length;
        Ok(length.max(longest))
    })
}

/// The most that any of a stream's filters gives. Those for pictures are left to the picture's size.
fn length(stream: &Stream<'_>, limit: u64) -> Result<u64, InputError> {
    let expands = |filter: &Filter| {
        matches!(filter, Filter::FlateDecode | Filter::LzwDecode | Filter::RunLengthDecode)
    };
    let (filters, mut longest) = (stream.filters(), 0);
    let Some(last) = filters.iter().rposition(expands) else { return Ok(0) };
    let mut data = stream.raw_data();
    for (place, &filter) in filters[..=last].iter().enumerate() {
        longest = counted(filter, &data, limit).max(longest);
        if longest > limit {
            let cause = "the PDF holds data that unpacks to far more than a page needs";
            return Err(InputError::TooLarge(format!("{cause}; {TO_REPAIR}")));
        }
        if place < last {
            let _promise = memory::promise(longest * COPIES)?;
            data = unpacked(filter, data);
        }
    }
    Ok(longest)
}

/// Stops soon after the limit. What comes before a fault counts, since hayro keeps it.
fn counted(filter: Filter, data: &[u8], limit: u64) -> u64 {
    let count = |unpack: &dyn Fn(&mut Counter) -> io::Result<()>| {
        let mut counter = Counter { bytes: 0, limit };
        unpack(&mut counter).ok();
        counter.bytes
    };
    let inflate = |data| count(&|to| io::copy(&mut DeflateDecoder::new(data), to).map(drop));
    let lzw = |new: fn(BitOrder, u8) -> Decoder| {
        count(&|to| new(BitOrder::Msb, 8).into_stream(to).decode_all(data).status)
    };
    match filter {
        // With zlib's header, or without.
        Filter::FlateDecode => inflate(data.get(2..).unwrap_or_default()).max(inflate(data)),
        // With codes that widen early, or late.
        Filter::LzwDecode => lzw(Decoder::with_tiff_size_switch).max(lzw(Decoder::new)),
        Filter::RunLengthDecode => run_lengths(data).sum(),
        _ => 0,
    }
}

fn run_lengths(mut data: &[u8]) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let (length, stored) = match usize::from(*data.first()?) {
            copied @ ..128 => (copied + 1, copied + 1),
            128 => return None,
            repeated => (257 - repeated, 1),
        };
        data = data.get(1 + stored..)?;
        Some(length as u64)
    })
}

/// The name of a filter for any kind of data.
pub fn name(filter: Filter) -> Option<&'static str> {
    Some(match filter {
        Filter::AsciiHexDecode => "AHx",
        Filter::Ascii85Decode => "A85",
        Filter::LzwDecode => "LZW",
        Filter::FlateDecode => "Fl",
        Filter::RunLengthDecode => "RL",
        _ => return None,
    })
}

/// What one filter hands to the next. hayro applies filters only to whole streams.
fn unpacked(filter: Filter, data: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    let Some(name) = name(filter) else { return data };
    let head = format!("<</Filter/{name}/Length {}>>stream\n", data.len());
    let object = [head.as_bytes(), &data, b"\nendstream"].concat();
    let stream = Stream::from_bytes(&object);
    stream.and_then(|it| it.decoded_data().ok()).unwrap_or_default().into_owned().into()
}

struct Counter {
    bytes: u64,
    limit: u64,
}

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        if self.bytes > self.limit {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
