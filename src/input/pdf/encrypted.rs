//! Measures the tables of objects of a file that is encrypted with an empty password.
//!
//! hayro decrypts only what belongs to an open file, and opening one unpacks its tables. So they
//! are copied, as ordinary streams, into an empty file that has the same keys.

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::dict::keys::{ENCRYPT, OBJ_STM, ROOT, TYPE};
use hayro::hayro_syntax::object::{Array, Dict, Stream, String as PdfString};
use hayro::hayro_syntax::reader::ReaderExt;
use itertools::Itertools;

use super::inflation::{self, dicts_after};
use crate::input::{InputError, memory};

/// Its numbers are past the most objects that a file may have.
const EMPTY_FILE: &str = "%PDF-1.7
9000001 0 obj\n<</Type/Catalog/Pages 9000002 0 R>>\nendobj
9000002 0 obj\n<</Type/Pages/Kids[9000003 0 R]/Count 1>>\nendobj
9000003 0 obj\n<</Type/Page/Parent 9000002 0 R/MediaBox[0 0 9 9]>>\nendobj\n";

pub fn check_tables(file: &[u8]) -> Result<(), InputError> {
    // If it cannot be opened, nor can the file itself.
    match copy_of_tables(file).and_then(|copy| Pdf::new(copy).ok()) {
        Some(copy) => {
            memory::promise(inflation::longest_stream(&copy)? * inflation::COPIES).map(drop)
        }
        None => Ok(()),
    }
}

fn copy_of_tables(file: &[u8]) -> Option<Vec<u8>> {
    memchr::memmem::find(file, b"/Encrypt")?;
    let trailers = dicts_after(file, b"trailer").chain(dicts_after(file, b"obj"));
    let trailers = trailers.filter(|(_, it, _)| it.contains_key(ENCRYPT) && it.contains_key(ROOT));
    let (_, trailer, _) = trailers.max_by_key(|(at, ..)| *at)?;
    let keys_at = trailer.get_ref(ENCRYPT).map(|it| (it.obj_number, it.gen_number));

    let (mut copy, mut keys) = (EMPTY_FILE.as_bytes().to_vec(), trailer.get::<Dict<'_>>(ENCRYPT));
    for (at, dict, mut reader) in dicts_after(file, b"obj") {
        let Some(id @ (number, generation)) = id_before(&file[..at]) else { continue };
        if Some(id) == keys_at {
            keys = Some(dict);
        } else if inflation::is(&dict, TYPE, &[OBJ_STM])
            && let Some(table) = reader.read_without_context::<Stream<'_>>()
        {
            let filters = table.filters().iter().filter_map(|&it| inflation::name(it)).join("/");
            let (data, length) = (table.raw_data(), table.raw_data().len());
            let head = format!("<</Filter[/{filters}]/Length {length}>>\nstream\n");
            copy.extend(format!("{number} {generation} obj\n{head}").bytes());
            copy.extend([&data[..], b"\nendstream\nendobj\n"].concat());
        }
    }
    let id = trailer.get::<Array<'_>>(b"ID").and_then(|id| id.iter::<PdfString<'_>>().next());
    let id = id.iter().flat_map(|id| id.iter()).map(|byte| format!("{byte:02x}")).join("");
    copy.extend(format!("trailer\n<</Root 9000001 0 R/ID[<{id}>]/Encrypt").bytes());
    copy.extend([keys?.data(), b">>\n%%EOF\n"].concat());
    Some(copy)
}

/// The number and generation with which some bytes end.
fn id_before(bytes: &[u8]) -> Option<(u32, i32)> {
    let tail = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(32)..]);
    let mut numbers = tail.rsplit(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let (generation, number) = numbers.next_tuple()?;
    number.parse().ok().zip(generation.parse().ok())
}
