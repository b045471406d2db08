//! The links, codes and files of sudoku programs. A link is never opened.

mod codes;
mod documents;
mod packing;

pub use codes::play;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::dialect::Json;
use super::draft::{Draft, Fields};
use super::error::{MAX_RECORDS, Place, Result, TextError, TextErrorKind};
use super::lines::{Passage, pattern};
use super::one_line;

/// Twice a 16×16 killer with its solution.
const MAX_CODE_BYTES: usize = 16 << 10;
const ADVICE: &str = "open it there, and copy the puzzle as 81 digits or scan a screenshot";
/// Something of which a line must have, to be worth a closer look.
const SIGNS: [&str; 9] = [":", "sudoku", "Sudoku", "puz", "SCv", "9B", "scl", "scf", "bd="];

/// The puzzles in a line, if it holds a link or a code.
pub fn find(line: &Passage) -> Option<Vec<Draft>> {
    if !SIGNS.iter().any(|sign| line.text.contains(sign)) {
        return None;
    }
    if let Some(game) = codes::hodoku(&line.text, line.place) {
        return Some(vec![game.unwrap_or_else(Draft::failed)]);
    }
    let (mut found, mut has_code) = (Vec::new(), false);
    let words = line.text.split([' ', '\t', '"', '<', '>', '(', ')', '[', ']']);
    for word in words.filter(|word| word.len() > 12).take(MAX_RECORDS + 1) {
        let decoded =
            Passage::new(percent_decode_str(word).decode_utf8_lossy(), line.place_of(word));
        let coded = read(&decoded.text, decoded.place).map(|it| it.unwrap_or_else(Draft::failed));
        has_code |= coded.is_some() || word.contains('%');
        found.extend(coded.map_or_else(|| one_line::find(&decoded), |draft| vec![draft]));
    }
    // A link that only names its puzzle must not vanish from a list.
    let named = pattern!(
        r"(?x) ^\S*? (sudokupad\.\S+/ | sudoku\.coach/\w+/(s|play)/
        | (f-puzzles\.com | sudokuexchange\.com | sudokuwiki\.org) \S*\?) \S+$"
    );
    if found.is_empty() && named.is_match(line.text.trim()) {
        let cause = format!("this link names a puzzle that the site holds; {ADVICE}");
        return Some(vec![Draft::failed(line.place.error(cause))]);
    }
    Some(found).filter(|found| has_code && !found.is_empty())
}

/// `None` if the word holds no code.
fn read(word: &str, place: Place) -> Option<Result<Draft>> {
    let codes = pattern!(
        r"(?x) (?:^|[,;]) (?P<killer> \d x \d : [a-z]? : k? : [\d:]+ )
        | (?:^|[,;]) (?P<solo> \d+ (?: x\d+[a-z0-9]* | [xk]*j[a-z0-9]* ) [:\#] [a-z0-9_,]+ $ )
        | sudokuwiki\.org/ (?P<wiki> [^?]* \? .* bd= .* )
        | sudokuexchange\.com/ .* [?&]s= (?P<short> [0-9A-Za-z]{14,} ) (?: $ | [&\#,] | \.$ )
        | (?P<maker> sudokumaker\.app/ .* puzzle= )
        | (?: [?&]load= | (?:^|[/=,;]) fpuz(?:zles)? ) (?P<f> [\w+/=$-]{17,} )
        | (?:^|[/=,;]) (?: (?:scl|ctc) (?P<pad> [\w+/=$-]{60,} )
            | (?:classic|scf) (?P<classic> [0-9A-Z][0-9A-Za-z]{16,} | [0-9A-Za-z]{27,} ) \b [^-]* $
            | SCv (?P<coach> \d\w{17,} )
            | (?P<packed> [A-Z]9B [0-9a-z]{100,} ) )"
    );
    let found = codes.captures(&word[..word.floor_char_boundary(4 * MAX_CODE_BYTES)])?;
    let (kind, code) =
        codes.capture_names().flatten().find_map(|it| Some((it, found.name(it)?.as_str())))?;
    let too_large = || {
        let cause = format!(
            "this link is over {} KiB, or unpacks to over {} KiB",
            MAX_CODE_BYTES >> 10,
            packing::MAX_UNPACKED >> 10
        );
        place.error_of(TextErrorKind::TooLarge, cause)
    };
    let document = |text: Result<String, packing::Fault>,
                    read: fn(&Value, Place) -> Option<Draft>| match text {
        Err(packing::Fault::TooLarge) => Err(too_large()),
        text => Ok(text.ok().and_then(|text| read(&relaxed(&text)?, place))),
    };
    let draft = match kind {
        _ if code.len() > MAX_CODE_BYTES => Err(too_large()),
        "killer" => Ok(codes::killer(code, place)),
        "solo" => Ok(codes::solo(code, place)),
        "wiki" => Ok(codes::wiki_link(code, place)),
        "packed" => Ok(codes::wiki_board(code, place)),
        "short" if code.len() == 81 && code.bytes().all(|byte| byte.is_ascii_digit()) => {
            return None;
        }
        "short" | "classic" => Ok(codes::short(code, place)),
        "f" => document(packing::lz_string(code), documents::f_puzzles),
        "pad" => document(packing::lz_string(code), documents::sudokupad),
        "coach" => document(packing::zlib(code), documents::coach),
        _ => {
            Err(place.error(format!("this is a link of SudokuMaker, which is not read; {ADVICE}")))
        }
    };
    let cause = format!(
        "this link or code packs its puzzle in a way that cannot be read, or is cut short; {ADVICE}"
    );
    Some(draft.and_then(|draft| draft.ok_or_else(|| place.error(cause))))
}

/// JSON, or SudokuPad's short form of it, which has bare keys and nothing for an empty object.
fn relaxed(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok().or_else(|| {
        let text = text.replace("[,", "[{},").replace(",,", ",{},").replace(",,", ",{},");
        let mut json = Json::default();
        json.push(&text.replace(",]", ",{}]").replace(":#", ":x"));
        serde_json::from_str(&json.text).ok()
    })
}

/// The puzzle in a JSON object, if that is a document of some program's.
pub fn in_json(fields: &Fields, json: &str, place: Place) -> Option<Draft> {
    let has = |name: &str, sign: &str| fields.get(name).is_some_and(|value| value.contains(sign));
    let has_objects =
        |name: &str| fields.get(name).is_some_and(|it| pattern!(r"^\[\s*\[\s*\{").is_match(it));
    let unread = |app| Some(Draft::failed(unread(app, place)));
    let (name, read): (_, fn(&Value, Place) -> Option<Draft>) = match () {
        () if has("version", "ipuz.org") || has("kind", "ipuz.org") => ("ipuz", documents::ipuz),
        () if has("givendigits", "") => ("sudoku.coach", documents::coach),
        () if has_objects("grid") && has("size", "") => ("f-puzzles", documents::f_puzzles),
        () if has_objects("cells") && has("regions", "") => ("SudokuPad", documents::sudokupad),
        () if has("cells", "\"earmarks\"") => return unread("GNOME Sudoku"),
        () if has("boards", "\"initialBoard\"") => return unread("LibreSudoku"),
        () if has("formatversion", "") && has("puzzle", "\"cells\"") => {
            return unread("SudokuMaker");
        }
        () => return None,
    };
    let draft = serde_json::from_str(json).ok().and_then(|value| read(&value, place));
    let cause =
        format!("this {name} document is damaged, or is no sudoku of 4, 6, 8, 9, 12 or 16 digits");
    Some(draft.unwrap_or_else(|| Draft::failed(place.error(cause))))
}

/// The error for a line that opens an app's own save.
pub fn unread_save(line: &str, place: Place) -> Option<TextError> {
    let saves = [
        ("SAVEFILE:", "Simon Tatham's Solo"),
        ("<!DOCTYPE ksudoku", "KSudoku"),
        ("<ksudoku", "KSudoku"),
    ];
    saves.iter().find(|(sign, _)| line.contains(sign)).map(|(_, app)| unread(app, place))
}

/// What to say of a line that passes for a comment, if it looks like GNOME Sudoku's code.
pub fn unread_code(line: &str) -> Option<String> {
    let marks = line.bytes().filter(u8::is_ascii_punctuation).unique().count();
    let is_code = line.len() > 20 && marks > 4 && !line.contains(' ') && !line.contains("://");
    is_code.then(|| format!("this looks like a code of GNOME Sudoku, which is not read; {ADVICE}"))
}

fn unread(app: &str, place: Place) -> TextError {
    place.error(format!("this is a file that {app} saves for itself, which is not read; {ADVICE}"))
}
