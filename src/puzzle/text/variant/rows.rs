//! A puzzle of another size, or of letters, as rows. Those are parsed as a classic grid's are.

use std::io::Read;

use itertools::Itertools;

use super::{boxes, symbols};
use crate::puzzle::Size;
use crate::puzzle::text::rows::{self, Row, bare};
use crate::puzzle::text::{Context, Format, Item, Lines, Mark, Passage, Result, Span, TextError};

/// The lines whose widths tell the size: enough for three rows among their rules.
const LINES_ASKED: usize = 8;
/// More rows than a classic grid has, so that letters in this many are no slips of an OCR.
const LETTERED_ROWS: usize = 10;

/// The grids that begin at a line, which as far as a classic grid goes is a title or a row.
pub fn or_classic(
    first: Passage,
    lines: &mut Lines<impl Read>,
    is_title: bool,
) -> Result<Vec<Item>> {
    lines.put_back([first]);
    let mut other = None;
    if let Some(size) = size(lines)? {
        let held = rows::gather(lines, Some(size))?;
        let items = rows::items(&held, Some(size));
        let lettered = held
            .iter()
            .filter(|line| has(line, size, |row| row.cells.iter().any(symbols::is_beyond_nine)));
        // A part of a damaged classic grid may fit a smaller size by chance.
        let are_most_read = 2 * items.iter().filter(|item| item.is_variant()).count() > items.len();
        if are_most_read || lettered.count() >= LETTERED_ROWS {
            return Ok(items);
        }
        other = items.into_iter().next().and_then(|item| Some((size, item.puzzle.err()?)));
        lines.put_back(held);
    }
    if is_title {
        return lines.next().map(|_| Vec::new());
    }
    let held = rows::gather(lines, None)?;
    let mut items = rows::items(&held, None);
    match (items.first().map(|item| &item.puzzle), other) {
        // It is a damaged grid of either size.
        (Some(Err(error)), Some((size, other))) if error.cause != other.cause => {
            let cause = format!("{}; as a {size} grid, {other}", error.cause);
            items[0] = items[0].clone().or_variant(Err(TextError { cause, ..error.clone() }));
        }
        // Its rows are so short that they pass for page numbers.
        (None, Some((size, other)))
            if held.iter().filter(|line| line.text.contains(['.', '0'])).count() >= size.side() =>
        {
            items.push(Err(other).into())
        }
        _ => {}
    }
    Ok(items)
}

/// From the rows of one grid.
pub fn item(size: Size, grid: &[&Row]) -> Item {
    let puzzle =
        rows::by_order(grid).and_then(|cells| boxes::told(symbols::told(size, &cells)?, &cells));
    Item::of_any_kind(grid[0].source.from(0), puzzle)
}

/// The size that most of the lines before the next classic row or other text are rows of.
fn size(lines: &mut Lines<impl Read>) -> Result<Option<Size>> {
    let is_classic =
        |row: &Row| row.cells.len() == 9 && row.cells.iter().any(|it| Mark::of(it.text).is_given());
    let (mut asked, mut votes) = (Vec::new(), Vec::new());
    while asked.len() < LINES_ASKED
        && let Some(line) = lines.next()?
    {
        let is_over = has(&line, Size::CLASSIC, is_classic)
            || !matches!(Format::of(&line, &Context::None), Format::Row | Format::Comment)
                && !Size::all().any(|size| is_row(&line, size));
        let is_whole = |&size: &Size| has(&line, size, |row| row.is_written && fills(row, size));
        votes.extend(Size::all().filter(|_| !is_over).filter(is_whole));
        asked.push(line);
        if is_over {
            break;
        }
    }
    lines.put_back(asked);
    let best = votes.into_iter().sorted().dedup_with_count().max();
    Ok(best.filter(|(votes, _)| *votes > 1).map(|(_, size)| size))
}

/// Whether it has just a row's cells, and perhaps a delimiter at its end.
fn fills(row: &Row, size: Size) -> bool {
    row.cells.get(size.side()..).is_some_and(|spare| matches!(spare, [] | [Span { text: "", .. }]))
}

/// Whether a line could be a row of this size, or a large one with a cell too few or too many.
pub fn is_row(line: &Passage, size: Size) -> bool {
    has(line, size, |row| row.cells.len().abs_diff(size.side()) <= size.side() / 12)
}

/// Whether the line is no prose, and passes a test as a row of this size.
fn has(line: &Passage, size: Size, test: impl FnOnce(&Row) -> bool) -> bool {
    // Letters in lower case past those of any digit make a word, unless blanks stand among them.
    let is_word =
        |word: &str| word.len() >= 3 && word.contains(|own| matches!(own, 'h'..='w' | 'y' | 'z'));
    let is_prose = |text: &str| {
        text.split(|own: char| !own.is_ascii_alphabetic()).any(is_word)
            && text.matches(['.', '_', '-']).count() < 2
    };
    let line = (line.text.len() <= rows::MAX_ROW_BYTES).then(|| bare(line));
    line.is_some_and(|line| {
        !is_prose(&line.text) && Row::of(&line, size.side()).is_some_and(|row| test(&row))
    })
}
