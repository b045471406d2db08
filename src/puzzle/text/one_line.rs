//! A whole puzzle on one line, perhaps among other fields.

use itertools::Itertools;

use super::{Item, Mark, Passage, Puzzle, Result, Span, TextError, mark, miscounted};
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

/// Text that must be a puzzle, such as a CSV field or a JSON string.
pub fn exactly(span @ Span { text, source }: Span<'_>) -> Result<Puzzle> {
    if let Some(grid) = plain_prefix(text) {
        return Ok(grid.into());
    }
    if is_rounded(text.trim()) {
        let cause = format!("a spreadsheet has rounded the puzzle to {:.24}", text.trim());
        return Err(span.error(cause + "; export it again with the column formatted as text"));
    }
    let bare = if text.trim().chars().count() == 81 { text } else { unwrapped(text.trim()) };
    let cells = || bare.matches(|c: char| !c.is_whitespace());
    if let Some(all) = spread(text).or_else(|| (cells().count() == 81).then(|| cells().collect())) {
        return Ok(Puzzle::of_cells(&all.into_iter().map(|cell| source.part(cell)).collect_vec()));
    }
    let count = miscounted(cells().count(), "cell", "puzzle", 81);
    let is_number = bare.chars().all(char::is_numeric) && !bare.starts_with('0');
    Err(match cells().find_map(|cell| mark::fault(&source.part(cell))) {
        Some(fault) => TextError { cause: format!("{count}, and {}", fault.cause), ..fault },
        None if is_number && (1..81).contains(&bare.len()) => {
            span.error(count + "; a spreadsheet may have dropped leading zeros")
        }
        None => span.error(count),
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
    // After a puzzle, anything but another is a comment.
    let mut found = words.iter().map(|&word| (word, Item::from(exactly(line.part(word)))));
    let first = found.next()?;
    let is_open = |item: &Item| !item.puzzle.as_ref().is_ok_and(|own| own.givens.is_full());
    let mut found = found.filter(|(_, item)| item.is_faultless() && is_open(item)).collect_vec();
    if found.is_empty() || is_open(&first.1) {
        found.insert(0, first);
    }
    if let [(word, item)] = &mut found[..] {
        item.comment = line.text.replacen(*word, "", 1).trim().into();
    }
    Some(found.into_iter().map(|(_, item)| item).collect())
}

/// The parts that were meant as puzzles. One of 81 characters is not split at its strays.
fn words<'a>(text: &'a str, breaks: &[&str]) -> Vec<&'a str> {
    let (length, cells) =
        (text.chars().count(), text.chars().filter(|&c| mark::is_like_cell(c)).count());
    // Without a digit it is a rule across the page, unless it is just an empty grid.
    let is_meant = cells >= MEANT_AS_PUZZLE
        && cells * 10 >= length * 8
        && (text.contains(|c| mark::plain(c).is_ascii_digit()) || text == ".".repeat(81));
    let is_whole = is_meant && length == 81 && !text.contains(char::is_whitespace);
    let Some((marks, finer)) = breaks.split_first().filter(|_| !is_whole && !is_rounded(text))
    else {
        return Vec::from_iter((is_meant || is_rounded(text)).then_some(text));
    };
    text.split(|c| marks.contains(mark::plain(c))).flat_map(|part| words(part, finer)).collect()
}

/// What a spreadsheet makes of 81 digits, such as `4.3E+80`.
fn is_rounded(word: &str) -> bool {
    let exponent = word.split_once(['e', 'E']).and_then(|(_, power)| power.parse::<u32>().ok());
    exponent.is_some_and(|power| (40..=81).contains(&power))
        && word.replace(',', ".").parse::<f64>().is_ok()
}

/// 81 cells with spaces for blanks, or with something between them or between groups of them.
fn spread(text: &str) -> Option<Vec<&str>> {
    let givens = |cells: &[&str]| {
        let marks = || cells.iter().map(|cell| Mark::of(cell));
        let is_grid = cells.len() == 81 && !marks().contains(&Mark::Stray);
        is_grid.then(|| marks().filter(|mark| mark.is_given()).count())
    };
    let is_spaced = text.len() == 81
        && text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'))
        && text.split_whitespace().count() != 9;
    let delimiter = super::delimiter(text).filter(|&own| own != b'|').map_or(',', char::from);
    let mut fields = if is_spaced {
        text.matches(|_| true).collect()
    } else {
        text.split(delimiter).take(83).collect_vec()
    };
    fields.pop_if(|last| last.is_empty() && text.matches(delimiter).count() == 81);
    // Unlike one row, however widely spaced, a puzzle has more than nine digits or writes its zeros.
    if givens(&fields).is_some_and(|count| count > 9 || text.contains('0')) {
        return Some(fields);
    }
    let marks =
        text.matches(|c: char| !c.is_whitespace() && !"/|,".contains(c)).take(82).collect_vec();
    let count = givens(&marks)?;
    (count > 0 && (count < 81 || !text.contains(' '))).then_some(marks)
}

/// HoDoKu's `:0000:x:cells:::`, which has `+` before each of the player's digits.
fn hodoku(line: &Passage) -> Option<Result<Puzzle>> {
    let (_, _, cells) = line.text.trim().strip_prefix(':')?.split(':').next_tuple()?;
    let before = std::iter::once(' ').chain(cells.chars());
    let marks = before.zip(cells.chars()).filter(|&(_, own)| own != '+').map(|pair| match pair {
        ('+', digit) => Mark::of_char(digit).played(),
        (_, own) => Mark::of_char(own),
    });
    let fault = || line.part(cells).error("a HoDoKu game needs 81 cells");
    cells.contains('+').then(|| Puzzle::checked(marks).ok_or_else(fault))
}
