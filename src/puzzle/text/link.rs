//! Share links, and the codes in which sites pack a puzzle. A link is never opened.

use serde_json::Value;

use super::mark::is_cell;
use super::{Item, MAX_ITEMS, Mark, Passage, Puzzle, one_line, variant};
use crate::puzzle::Grid;

/// Twice a 16×16 killer with its solution. lz-string can unpack to the square of its length.
const MAX_CODE_BYTES: usize = 16 << 10;
/// Anything shorter after a prefix is a word, or the name of a puzzle that the site holds.
const MIN_CODE_BYTES: usize = 17;
const BASE_62: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The members of a packed puzzle that add no rule.
const PLAIN_MEMBERS: &str = "size grid title author ruleset solution highlightConflicts \
                             disabledlogic truecandidatesoptions gridSize givenDigits userDigits userCellCandidates";

type Unpack = fn(&str) -> Option<Result<Puzzle, String>>;

/// What stands before each kind of code.
const CODES: [(&str, Unpack); 6] = [
    ("?load=", f_puzzles),
    ("fpuzzles", f_puzzles),
    ("/fpuz", f_puzzles),
    ("SCv7_32_", sudoku_coach),
    ("S9B", sudoku_wiki),
    ("sudokuexchange.com/play/?s=", sudoku_exchange),
];
/// What stands before the codes that are only named.
const OTHER_CODES: [&str; 7] = ["SCv", "=X9B", "=J9B", "=K9B", "/scl", "/ctc", "puzzleid="];

/// The puzzles in a line that holds a link or a code.
pub fn find(line: &Passage) -> Option<Vec<Item>> {
    let has_link =
        ["://", "sudoku", "puzzles", "SCv", "S9B"].iter().any(|sign| line.text.contains(sign));
    let text = has_link.then(|| percent_encoding::percent_decode_str(&line.text))?;
    let line = line.from(0).replaced(text.decode_utf8_lossy());
    let plain = one_line::find(&line);
    let packed = line.text.split_whitespace().filter_map(|word| {
        let advice = "open it, and copy the puzzle as 81 digits or scan a screenshot";
        let error = |cause| line.part(word).error(format!("{cause}; {advice}"));
        Some(Item::of_any_kind(line.part(word), unpack(word)?.map_err(error)))
    });
    let mut items: Vec<Item> = packed.take(MAX_ITEMS + 1).collect();
    // A code may well look like a puzzle full of strays.
    let has_code = !items.is_empty();
    items.extend(plain.into_iter().flatten().filter(|item| !has_code || item.is_faultless()));
    Some(items).filter(|items| !items.is_empty())
}

/// `None` if the word holds no code.
fn unpack(word: &str) -> Option<Result<Puzzle, String>> {
    let after = |prefix: &str| {
        let code = word.split_once(prefix)?.1.split(['&', '?', '#', ')', '"']).next()?;
        let is_plain = (81..162).contains(&code.chars().take_while(|&own| is_cell(own)).count())
            && code.len() != 162;
        let is_code = code.len() >= MIN_CODE_BYTES && code.contains(char::is_numeric) && !is_plain;
        is_code.then(|| code.trim_end_matches(['.', ',']))
    };
    let unpacked = match CODES.iter().find_map(|(prefix, unpack)| Some((after(prefix)?, unpack))) {
        Some((code, unpack)) if code.len() <= MAX_CODE_BYTES => unpack(code),
        Some(_) => None,
        None => OTHER_CODES.into_iter().find_map(after).map(|_| None)?,
    };
    let unknown = "this link packs its puzzle in a way that cannot be read, or is cut short";
    Some(unpacked.unwrap_or_else(|| Err(unknown.into())))
}

/// Whether a member of a packed puzzle adds a rule.
pub fn is_rule(name: &str, value: &Value) -> bool {
    !["null", "false", "[]", "{}", "\"\""].contains(&&*value.to_string())
        && !PLAIN_MEMBERS.split(' ').any(|plain| plain == name)
}

/// JSON under lz-string, also for SudokuPad.
fn f_puzzles(code: &str) -> Option<Result<Puzzle, String>> {
    variant::f_puzzles::puzzle(&String::from_utf16(&lz_str::decompress_from_base64(code)?).ok()?)
}

/// JSON under zlib, in base 32.
fn sudoku_coach(code: &str) -> Option<Result<Puzzle, String>> {
    let packed = base32::decode(base32::Alphabet::Rfc4648HexLower { padding: false }, code)?;
    let json = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).ok()?;
    let json: Value = serde_json::from_slice(&json).ok()?;
    // Solving a variant as a classic puzzle could give a wrong answer.
    if let Some((name, _)) = json.as_object()?.iter().find(|(name, value)| is_rule(name, value)) {
        return Some(Err(format!("this link's puzzle has rules that are not read ({name:.20})")));
    }
    let grid = |name: &str| json[name].as_str()?.parse::<Grid>().ok();
    let mut puzzle = Puzzle::from(grid("givenDigits")?);
    puzzle.enter(&grid("userDigits").unwrap_or(Grid::EMPTY));
    Some(Ok(puzzle))
}

/// Two characters of base 36 a cell: 1 to 9 a given, 10 to 18 an entry, and then candidates.
fn sudoku_wiki(code: &str) -> Option<Result<Puzzle, String>> {
    let mark = |pair: &[u8]| match str::from_utf8(pair).map(|pair| u32::from_str_radix(pair, 36)) {
        Ok(Ok(given @ 1..=9)) => Mark::of(&given.to_string()),
        Ok(Ok(entry @ 10..=18)) => Mark::of(&(entry - 9).to_string()).played(),
        Ok(Ok(_)) => Mark::Blank,
        _ => Mark::Stray,
    };
    Puzzle::checked(code.as_bytes().chunks(2).map(mark)).filter(|_| code.len() == 162).map(Ok)
}

/// A character of base 62 is a digit, and in its tens the empty cells after that.
fn sudoku_exchange(code: &str) -> Option<Result<Puzzle, String>> {
    let cells = |own| BASE_62.find(own).map(|it| format!("{}{}", it % 10, "0".repeat(it / 10)));
    let digits: String = code.chars().map(cells).collect::<Option<_>>()?;
    digits.parse::<Grid>().ok().map(|givens| Ok(givens.into()))
}
