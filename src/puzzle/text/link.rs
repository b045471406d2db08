//! Share links, and the codes in which sites pack a puzzle. A link is never opened.

use serde_json::Value;

use super::lines::Passage;
use super::mark::Mark;
use super::{Item, Puzzle, one_line};

/// Several times the longest classic puzzle. lz-string can unpack to the square of its length.
const MAX_CODE_BYTES: usize = 16 << 10;
/// Anything shorter after a prefix is a word, or the name of a puzzle that the site holds.
const MIN_CODE_BYTES: usize = 17;
const BASE_62: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The members of a packed puzzle that add no rule.
const PLAIN_MEMBERS: &str = "size grid title author ruleset solution highlightConflicts \
                             gridSize givenDigits userDigits userCellCandidates";

type Unpack = fn(&str) -> Option<Result<Puzzle, String>>;

/// What stands before each kind of code.
const CODES: [(&str, Unpack); 11] = [
    ("?load=", f_puzzles),
    ("fpuzzles", f_puzzles),
    ("/fpuz", f_puzzles),
    ("SCv7_32_", sudoku_coach),
    ("S9B", sudoku_wiki),
    ("sudokuexchange.com/play/?s=", sudoku_exchange),
    ("SCv", |_| None),
    ("9B", |_| None),
    ("/scl", |_| None),
    ("/ctc", |_| None),
    ("puzzleid=", |_| None),
];

/// The puzzles in a line that is a code or holds a link.
pub fn find(line: &Passage) -> Option<Vec<Item>> {
    let is_code = |word: &str| word.starts_with("SCv") || word.starts_with("S9B");
    let is_link = |word: &str| {
        word.split_once('/').is_some_and(|(host, _)| {
            host.ends_with("http:")
                || host.ends_with("https:")
                || host.contains("sudoku")
                || host.contains("puzzles")
        })
    };
    let link = line.text.split_whitespace().find(|word| is_code(word) || is_link(word))?;
    let text = percent_encoding::percent_decode_str(&line.text).decode_utf8_lossy();
    let plain = one_line::find(&line.inner(&line.text, &*text));
    let is_read =
        |items: &Vec<Item>| items[0].puzzle.as_ref().is_ok_and(|puzzle| !puzzle.has_stray());
    let packed = CODES.iter().find_map(|(prefix, unpack)| {
        let code = text.split_once(prefix)?.1.split([' ', '\t', '&', '?', '#', ')', '"']).next()?;
        let is_packed = code.len() >= MIN_CODE_BYTES
            && code.contains(char::is_alphabetic)
            && code.contains(char::is_numeric);
        is_packed.then(|| {
            (code.len() <= MAX_CODE_BYTES).then(|| unpack(code.trim_end_matches(['.', ','])))?
        })
    });
    let Some(unpacked) = packed.filter(|_| !plain.as_ref().is_some_and(is_read)) else {
        return plain;
    };
    let unpacked = unpacked.unwrap_or_else(|| {
        Err("this link packs its puzzle in a way that cannot be read, or is cut short".into())
    });
    let advice = "open it, and copy the puzzle as 81 digits or scan a screenshot";
    Some(vec![unpacked.map_err(|cause| line.error(link, format!("{cause}; {advice}"))).into()])
}

/// Solving such a puzzle as a classic one could give a wrong answer.
fn unless_variant(json: &Value, puzzle: Option<Puzzle>) -> Option<Result<Puzzle, String>> {
    let is_set =
        |value: &Value| !["null", "false", "[]", "{}", "\"\""].contains(&&*value.to_string());
    let is_rule = |(name, value): &(&String, &Value)| {
        is_set(value) && !PLAIN_MEMBERS.split(' ').any(|plain| plain == *name)
    };
    match json.as_object()?.iter().find(is_rule) {
        Some((name, _)) => {
            Some(Err(format!("this link's puzzle has rules beyond the classic ones ({name:.20})")))
        }
        None => puzzle.map(Ok),
    }
}

/// JSON under lz-string, also for SudokuPad.
fn f_puzzles(code: &str) -> Option<Result<Puzzle, String>> {
    let mut json: Value =
        serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(code)?).ok()?)
            .ok()?;
    let cells: Vec<Value> =
        json.get("grid")?.as_array()?.iter().flat_map(Value::as_array).flatten().cloned().collect();
    json["regions"] = cells.iter().any(|cell| cell.get("region").is_some()).into();
    let marks = cells.iter().map(|cell| {
        let mark = Mark::of(&cell["value"].to_string());
        if cell["given"] == true { mark } else { mark.played() }
    });
    unless_variant(&json, Puzzle::checked(marks))
}

/// JSON under zlib, in base 32.
fn sudoku_coach(code: &str) -> Option<Result<Puzzle, String>> {
    let packed = base32::decode(base32::Alphabet::Rfc4648HexLower { padding: false }, code)?;
    let json: Value =
        serde_json::from_slice(&miniz_oxide::inflate::decompress_to_vec_zlib(&packed).ok()?)
            .ok()?;
    let grid = |name: &str| json[name].as_str()?.parse().ok();
    let mut puzzle = grid("givenDigits").map(Puzzle::from);
    puzzle
        .as_mut()
        .zip(grid("userDigits"))
        .into_iter()
        .for_each(|(puzzle, played)| puzzle.enter(&played));
    unless_variant(&json, puzzle)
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
    let cells = |own: char| {
        BASE_62.find(own).map(|value| format!("{}{}", value % 10, "0".repeat(value / 10)))
    };
    Puzzle::checked(code.chars().map(cells).collect::<Option<String>>()?.chars().map(Mark::of_char))
        .map(Ok)
}
