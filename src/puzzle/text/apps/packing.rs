//! The compression in links. A short code can unpack to far more than any puzzle, so each stops.

use miniz_oxide::inflate::{self, TINFLStatus};

/// Several times a 16×16 puzzle with every kind of clue drawn on it.
pub const MAX_UNPACKED: usize = 256 << 10;
const BASE_64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub enum Fault {
    Damaged,
    TooLarge,
}

/// sudoku.coach's code, after its `SCv`.
pub fn zlib(code: &str) -> Result<String, Fault> {
    let alphabet = base32::Alphabet::Rfc4648HexLower { padding: false };
    let packed = code.strip_prefix("7_32_").and_then(|code| base32::decode(alphabet, code));
    match inflate::decompress_to_vec_zlib_with_limit(&packed.ok_or(Fault::Damaged)?, MAX_UNPACKED) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| Fault::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Fault::TooLarge),
        Err(_) => Err(Fault::Damaged),
    }
}

pub fn lz_string(code: &str) -> Result<String, Fault> {
    let code = code.replace('-', "/");
    if unpacked_length(&code).ok_or(Fault::Damaged)? > MAX_UNPACKED {
        return Err(Fault::TooLarge);
    }
    let units = lz_str::decompress_from_base64(&code).ok_or(Fault::Damaged)?;
    Ok(String::from_utf16_lossy(&units))
}

/// The library takes no limit, so this walks the code first, keeping only each phrase's length.
fn unpacked_length(code: &str) -> Option<usize> {
    let sextets = code.chars().filter_map(|own| BASE_64.find(own));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut number =
        |width: u32| (0..width).map(|bit| Some(bits.next()? << bit)).sum::<Option<usize>>();
    // The first three numbers are no phrases: they announce a new character, or the end.
    let (mut lengths, mut previous, mut total) = (vec![0; 3], None, 0);
    loop {
        let length = match number(lengths.len().ilog2() + 1)? {
            2 => return Some(total),
            wide @ (0 | 1) => {
                number(8 << wide)?;
                lengths.push(1);
                1
            }
            phrase if phrase == lengths.len() => previous? + 1,
            phrase => *lengths.get(phrase)?,
        };
        lengths.extend(previous.map(|previous| previous + 1));
        (previous, total) = (Some(length), total + length);
    }
}
