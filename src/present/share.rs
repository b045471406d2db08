//! Puzzles to and from text and links.

use base32::Alphabet;
use miniz_oxide::{deflate, inflate};
use serde::Serialize;

use crate::puzzle::text::{self, Site, Strays, TextErrorKind};
use crate::puzzle::{Grid, Layout, Puzzle, Trust};

/// Stands before a packed puzzle. It is packed so that no reader, nor an earlier version of the
/// app, finds 81 digits in the link and solves them by the classic rules.
const PACKED: &str = "#variant=";
const NO_PUZZLE: &str = "it holds neither the rows of a grid nor a link with the digits in it";
const ALPHABET: Alphabet = Alphabet::Rfc4648Lower { padding: false };
const COMPRESSION_LEVEL: u8 = 9;
/// Several times a 16×16 killer with a cage for each cell.
const MAX_UNPACKED_BYTES: usize = 64 << 10;

/// The first puzzle of a text, for an app to open.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Parsed {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Whether others follow it.
    pub has_more: bool,
}

impl Parsed {
    /// From text in any format and encoding, or from a link of [`Shared`].
    ///
    /// # Errors
    /// A clause for the user, if the text does not begin with a puzzle.
    pub fn new(bytes: &[u8]) -> Result<Self, String> {
        let unpacked = match str::from_utf8(bytes).ok().and_then(|text| text.split_once(PACKED)) {
            Some((_, code)) => Some(unpack(code).ok_or("the link is cut short or altered")?),
            None => None,
        };
        let mut items = text::items(unpacked.as_deref().unwrap_or(bytes), Strays::Refuse);
        let first = items.next().ok_or(NO_PUZZLE)?;
        let puzzle = first.puzzle.map_err(|error| match error.kind {
            TextErrorKind::NoPuzzle => NO_PUZZLE.into(),
            _ => error.to_string(),
        })?;
        Ok(Self { has_more: items.nth(puzzle.grids().len() - 1).is_some(), puzzle })
    }
}

fn unpack(code: &str) -> Option<Vec<u8>> {
    let code = code.split(|character: char| !character.is_ascii_alphanumeric()).next()?;
    let packed = base32::decode(ALPHABET, code)?;
    inflate::decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).ok()
}

/// A puzzle's layout and givens, and nothing that would spoil it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Shared {
    /// Rows if they say it all, or else a line of JSON for each grid.
    pub text: String,
    /// The end of a link to the web app. There is none if the puzzle may be other than it says.
    pub fragment: Option<String>,
    /// Links to the other sites that can hold it.
    pub sites: Vec<SiteLink>,
}

/// A link that opens a puzzle on another site.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SiteLink {
    /// The site's.
    pub name: &'static str,
    /// The whole link.
    pub address: String,
}

const SITES: [(&str, Site); 3] = [
    ("SudokuPad", Site::SudokuPad),
    ("Sudoku Coach", Site::SudokuCoach),
    ("SudokuWiki", Site::SudokuWiki),
];

impl Shared {
    /// The forms of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let grids = puzzle.grids().iter().enumerate();
        let text: String =
            grids.map(|(at, grid)| written(&puzzle.layout(at), &grid.givens)).collect();
        let fragment = || match puzzle.grids() {
            // Messengers take a final full stop for the end of the sentence.
            [grid] if grid.layout == *Layout::classic() => {
                format!("#puzzle={}", grid.givens.to_string().replace('.', "0"))
            }
            _ => {
                let packed = deflate::compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL);
                PACKED.to_owned() + &base32::encode(ALPHABET, &packed)
            }
        };
        let is_whole = puzzle.trust == Trust::Vouched && puzzle.unchecked_rules.is_empty();
        let link = |(name, site)| Some(SiteLink { name, address: text::link(puzzle, site).ok()? });
        let sites = SITES.into_iter().filter_map(link).collect();
        Self { fragment: is_whole.then(fragment), text, sites }
    }
}

/// Rows, if they read back as the same grid, and otherwise a line of JSON.
fn written(layout: &Layout, givens: &Grid) -> String {
    #[derive(Serialize)]
    struct Record<'a> {
        givens: String,
        #[serde(flatten)]
        layout: &'a Layout,
    }

    let line = layout.symbols().spell(givens);
    let side = layout.size().side();
    let rows: String = (0..side).map(|row| line[row * side..][..side].to_owned() + "\n").collect();
    let puzzle = Puzzle::new(layout.clone(), *givens);
    if Parsed::new(rows.as_bytes()).is_ok_and(|read| !read.has_more && read.puzzle == puzzle) {
        return rows;
    }
    serde_json::to_string(&Record { givens: line, layout }).unwrap_or_default() + "\n"
}
