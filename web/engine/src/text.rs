//! Puzzles to and from text and links.

use base32::Alphabet;
use itertools::Itertools;
use miniz_oxide::{deflate, inflate};
use serde::Serialize;
use sudolens::puzzle::text::{self, Strays};
use sudolens::puzzle::{Grid, Layout, Rules, Samurai};

use crate::kept::Kept;
use crate::puzzle::{Puzzle, grouped};

/// Stands before a packed puzzle. It is packed so that no reader, nor an earlier version of the
/// app, finds 81 digits in the link and solves them by the classic rules.
const PACKED: &str = "#variant=";
const ALPHABET: Alphabet = Alphabet::Rfc4648Lower { padding: false };
const COMPRESSION_LEVEL: u8 = 9;
/// Several times a 16×16 killer with a cage for each cell.
const MAX_UNPACKED_BYTES: usize = 64 << 10;

#[derive(Serialize)]
pub struct Parsed {
    puzzle: Puzzle,
    has_more: bool,
}

/// The first puzzle of a text in any format and encoding. An error is a clause for the user.
pub fn parse(bytes: &[u8]) -> Result<Parsed, String> {
    let unpacked = match str::from_utf8(bytes).ok().and_then(|text| text.split_once(PACKED)) {
        Some((_, code)) => Some(unpack(code).ok_or("the link is cut short or altered")?),
        None => None,
    };
    let items = text::items(unpacked.as_deref().unwrap_or(bytes), Strays::Refuse);
    let items = items.with_rules(Rules::Auto).take(Samurai::OFFSETS.len() + 1).collect_vec();
    if let Some(Err(error)) = items.first().map(|first| &first.puzzle) {
        return Err(error.to_string());
    }
    let grids = items.iter().map_while(|item| Kept::from_text(item).ok()).collect();
    let first = grouped(grids, |grid: &Kept| &grid.layout).into_iter().next();
    let first = first.ok_or("no puzzle found")?;
    Ok(Parsed { has_more: items.len() > first.len(), puzzle: Puzzle(first) })
}

fn unpack(code: &str) -> Option<Vec<u8>> {
    let code = code.split(|character: char| !character.is_ascii_alphanumeric()).next()?;
    let packed = base32::decode(ALPHABET, code)?;
    inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).ok()
}

/// A puzzle's layout and givens, and nothing that would spoil it.
#[derive(Serialize)]
pub struct Shared {
    text: String,
    /// The end of a link. There is none if the puzzle may be other than it is kept.
    fragment: Option<String>,
}

impl Shared {
    pub fn new(puzzle: &Puzzle) -> serde_json::Result<Self> {
        let text: String = puzzle.0.iter().map(written).try_collect()?;
        let fragment = || match &puzzle.0[..] {
            // Messengers take a final full stop for the end of the sentence.
            [grid] if grid.layout == *Layout::classic() => {
                format!("#puzzle={}", grid.givens.to_string().replace('.', "0"))
            }
            _ => {
                let packed = deflate::compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL);
                PACKED.to_owned() + &base32::encode(ALPHABET, &packed)
            }
        };
        let is_whole = puzzle.0.iter().all(|grid| grid.vouched && !grid.has_unknown_rules);
        Ok(Self { fragment: is_whole.then(fragment), text })
    }
}

/// Rows, if they read back as the same grid, and otherwise a line of JSON.
fn written(Kept { layout, givens, .. }: &Kept) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Record<'a> {
        givens: String,
        #[serde(flatten)]
        layout: &'a Layout,
    }

    let line = layout.symbols().spell(givens);
    let side = layout.size().side();
    let rows: String = (0..side).map(|row| line[row * side..][..side].to_owned() + "\n").collect();
    if reads_as(&rows, layout, givens) {
        return Ok(rows);
    }
    Ok(serde_json::to_string(&Record { givens: line, layout })? + "\n")
}

fn reads_as(text: &str, layout: &Layout, givens: &Grid) -> bool {
    let is_same = |read: &Kept| read.layout == *layout && read.givens == *givens;
    parse(text.as_bytes()).is_ok_and(|read| !read.has_more && read.puzzle.0.iter().all(is_same))
}
