//! A whole puzzle on one line, perhaps among other fields.

use super::error::miscounted;
use super::lines::Passage;
use super::mark::{self, Mark, Token};
use super::{Item, Puzzle, TextError};
use crate::puzzle::Grid;

/// A word of this many cells is no row and no title, so it was meant as a puzzle.
const MEANT_AS_PUZZLE: usize = 40;
/// What may stand around a puzzle: between fields, and then within one.
const BREAKS: [&str; 2] = [" \t,;", " :\"'=/&#|()[]<>"];

/// The commonest case: digits and dots from the start, then nothing or a short comment.
pub fn plain(text: &str) -> Option<Item> {
    let rest = text.get(81..).filter(|rest| rest.len() < 81)?;
    Some(Item { comment: rest.trim().into(), ..Ok(plain_prefix(text)?.into()).into() })
}

fn plain_prefix(text: &str) -> Option<Grid> {
    let (cells, rest) = text.as_bytes().split_first_chunk()?;
    Grid::from_ascii(cells)
        .filter(|_| matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';' | b':')))
}

/// A part of `source` that must be a puzzle, such as a CSV field or a JSON string.
pub fn exactly(source: &Passage, text: &str) -> Result<Puzzle, TextError> {
    if let Some(grid) = plain_prefix(text) {
        return Ok(grid.into());
    }
    if is_rounded(text.trim()) {
        let shown: String = text.trim().chars().take(24).collect();
        let advice = "export it again with the column formatted as text";
        return Err(source
            .error(text, format!("a spreadsheet has rounded the puzzle to {shown}; {advice}")));
    }
    let cells = spread(text).unwrap_or_else(|| {
        let bare = if text.trim().chars().count() == 81 { text } else { unwrapped(text.trim()) };
        bare.matches(|c: char| !c.is_whitespace()).collect()
    });
    let tokens: Vec<Token> = cells.iter().map(|&text| Token { text, source }).collect();
    if tokens.len() == 81 {
        return Ok(Puzzle::of_tokens(&tokens));
    }
    let count = miscounted(tokens.len(), "cell", "a puzzle has 81");
    let is_number = text.trim().bytes().all(|byte| byte.is_ascii_digit())
        && cells.first().is_some_and(|&first| first != "0");
    Err(match tokens.iter().find_map(Token::fault) {
        Some(fault) => TextError { cause: format!("{count}, and {}", fault.cause), ..fault },
        None if is_number && tokens.len() < 81 => {
            source.error(text, count + "; a spreadsheet may have dropped leading zeros")
        }
        None => source.error(text, count),
    })
}

/// Without what keeps it text in a spreadsheet, or the sentence or the link that it is in.
fn unwrapped(text: &str) -> &str {
    let text = text.trim_start_matches(['\'', '=']).trim_matches('"').trim_end_matches(".html");
    let digits = |text: &str| text.matches(char::is_numeric).count();
    let beside =
        |mark| text.split(mark).find(|part| part.len() == 81 && digits(part) == digits(text));
    beside('?').or_else(|| beside('.')).unwrap_or(text)
}

/// The puzzles on a line of unknown purpose. A full grid beside a puzzle is its solution.
pub fn find(line: &Passage) -> Option<Vec<Item>> {
    if let Some(puzzle) = hodoku(line) {
        return Some(vec![puzzle.into()]);
    }
    let mut words = words(&line.text, &BREAKS);
    if words.is_empty() {
        words.push(spread(&line.text).map(|_| &*line.text)?);
    }
    let mut puzzles: Vec<_> = words.into_iter().map(|word| (word, exactly(line, word))).collect();
    // After a puzzle, anything but another is a comment.
    let mut is_first = true;
    puzzles.retain(|(_, puzzle)| {
        std::mem::take(&mut is_first) || puzzle.as_ref().is_ok_and(|puzzle| !puzzle.has_stray())
    });
    let is_full = |(_, puzzle): &(_, Result<Puzzle, _>)| {
        puzzle.as_ref().is_ok_and(|puzzle| puzzle.givens.count() == 81)
    };
    if puzzles.iter().all(is_full) {
        puzzles.truncate(1);
    } else {
        puzzles.retain(|puzzle| !is_full(puzzle));
    }
    let comment = |word| {
        if puzzles.len() == 1 {
            line.text.replacen(word, "", 1).trim().into()
        } else {
            String::new()
        }
    };
    Some(
        puzzles
            .iter()
            .map(|&(word, ref puzzle)| Item { comment: comment(word), ..puzzle.clone().into() })
            .collect(),
    )
}

/// The parts that were meant as puzzles. One of 81 characters is not split at its strays.
fn words<'a>(text: &'a str, breaks: &[&str]) -> Vec<&'a str> {
    let (length, cells) =
        (text.chars().count(), text.chars().filter(|&c| mark::is_like_cell(c)).count());
    // Without a digit it is a rule across the page, unless it is just an empty grid.
    let is_meant = cells >= MEANT_AS_PUZZLE
        && cells * 10 >= length * 8
        && (text.contains(|c| mark::plain(c).is_ascii_digit()) || text == ".".repeat(81));
    match breaks.split_first() {
        _ if is_rounded(text)
            || is_meant && length == 81 && !text.contains(char::is_whitespace) =>
        {
            vec![text]
        }
        Some((marks, finer)) => text
            .split(|c| marks.contains(mark::plain(c)))
            .flat_map(|part| words(part, finer))
            .collect(),
        None => Vec::from_iter(is_meant.then_some(text)),
    }
}

/// What a spreadsheet makes of 81 digits, such as `4.3E+80`.
fn is_rounded(word: &str) -> bool {
    let exponent = word.split_once(['e', 'E']).and_then(|(_, power)| power.parse::<u32>().ok());
    exponent.is_some_and(|power| (40..=81).contains(&power))
        && word.replace(',', ".").parse::<f64>().is_ok()
}

/// 81 cells with spaces for blanks, or with something between them or between groups of them.
fn spread(text: &str) -> Option<Vec<&str>> {
    // Unlike one row, however widely spaced, a puzzle has more than nine digits or writes its zeros.
    let givens = |cells: &[&str]| {
        cells.iter().filter(|cell| matches!(Mark::of(cell), Mark::Given(_))).count()
    };
    let is_grid = |cells: &Vec<&str>| {
        cells.len() == 81 && cells.iter().all(|cell| Mark::of(cell) != Mark::Stray)
    };
    let is_spaced = text.len() == 81
        && text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'))
        && text.split_whitespace().count() != 9;
    let fields = if is_spaced {
        text.matches(|_| true).collect()
    } else {
        let delimiter = super::delimiter(text).filter(|&own| own != b'|').map_or(',', char::from);
        let mut fields: Vec<&str> = text.split(delimiter).take(83).collect();
        if fields.get(81..) == Some(&[""]) {
            fields.pop();
        }
        fields
    };
    let marks =
        || text.matches(|c: char| !c.is_whitespace() && !"/|,".contains(c)).take(82).collect();
    let is_one_puzzle =
        |cells: &Vec<&str>| givens(cells) > 0 && (givens(cells) < 81 || !text.contains(' '));
    let fields =
        Some(fields).filter(is_grid).filter(|cells| givens(cells) > 9 || text.contains('0'));
    fields.or_else(|| Some(marks()).filter(is_grid).filter(is_one_puzzle))
}

/// HoDoKu's `:0000:x:cells:::`, which has `+` before each of the player's digits.
fn hodoku(line: &Passage) -> Option<Result<Puzzle, TextError>> {
    let cells = line
        .text
        .trim()
        .strip_prefix(':')?
        .split(':')
        .nth(2)
        .filter(|cells| cells.contains('+'))?;
    let before = std::iter::once(' ').chain(cells.chars());
    let marks = before.zip(cells.chars()).filter(|&(_, own)| own != '+').map(|pair| match pair {
        ('+', digit) => Mark::of_char(digit).played(),
        (_, own) => Mark::of_char(own),
    });
    Some(Puzzle::checked(marks).ok_or_else(|| line.error(cells, "a HoDoKu game needs 81 cells")))
}
