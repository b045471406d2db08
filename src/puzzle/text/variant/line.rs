//! A puzzle of another size on one line.

use std::io::Read;

use itertools::Itertools;

use super::description::UNKNOWN_RULES;
use super::{boxes, chooser, rows, symbols};
use crate::puzzle::text::mark::is_cell;
use crate::puzzle::text::{Context, Format, Item, Lines, Passage, Puzzle, Result, Span, one_line};
use crate::puzzle::{Conflict, Size};

/// What stands before the layout, at the end of a line that `scan` or `catalog` has written.
const LAYOUT: &str = "\t{\"size\"";
/// What may part a puzzle from a comment.
const BREAKS: [char; 5] = [' ', '\t', ',', ';', ':'];

/// The puzzles on a line, which `classic` finds unless it holds one of another kind.
pub fn or_classic(
    line: &Passage,
    classic: impl FnOnce() -> Option<Vec<Item>>,
) -> Option<Vec<Item>> {
    with_layout(line).map(|item| vec![item]).or_else(|| match classic() {
        Some(items) if items.iter().any(Item::is_faultless) => Some(items),
        classic => find(line).map(|item| vec![item]).or(classic),
    })
}

fn with_layout(line: &Passage) -> Option<Item> {
    let text = line.text.trim();
    let (before, layout) = text.split_at(text.ends_with('}').then(|| text.rfind(LAYOUT))??);
    let (givens, comment) = before.split_once('\t').unwrap_or((before, ""));
    let (fields, givens) = (vec![("layout".into(), layout.trim().into())], line.part(givens));
    let item = Item { fields, comment: comment.into(), ..one_line::exactly(givens).into() };
    Some(super::described(item, givens, || cells(givens)))
}

/// A line that is nothing but a puzzle, or begins with one.
fn find(line: &Passage) -> Option<Item> {
    let text = line.text.trim();
    let parts = [text.split(" #").next()?.trim_matches(['[', ']']), text.split(BREAKS).next()?];
    parts.into_iter().dedup().map(|part| line.part(part)).find_map(|part| {
        // Empty fields are a spreadsheet's, whose lines are rows.
        let is_row = [",,", ";;", "\t\t"]
            .iter()
            .any(|empty| part.text.trim_end_matches(BREAKS).contains(empty));
        let puzzle = (!is_row).then(|| guessed(&cells(part)))??;
        let comment = line.from(part.offset() + part.text.len()).text.trim();
        let next = comment.split(BREAKS).find(|word| !word.is_empty()).unwrap_or_default();
        let is_beside_solution = next.len() == part.text.len();
        let may_be_cut = puzzle.as_ref().is_ok_and(is_small) && !is_beside_solution;
        // More cells are the rest of a classic puzzle, or of a row.
        let has_more = may_be_cut && next.len() > 4 && next.chars().all(is_cell);
        let item = Item::of_any_kind(part, puzzle).maybe_cut(may_be_cut);
        (!has_more).then(|| Item { comment: comment.into(), ..item })
    })
}

/// Its characters, or its words if it is large enough for those to be numbers up to 16.
pub fn cells(Span { text, source }: Span<'_>) -> Vec<Span<'_>> {
    let is_gap = |own: char| own.is_whitespace() || ",;|/".contains(own);
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    let most = Size::LARGEST.area() + 1;
    if words().nth(Size::CLASSIC.area()).is_some() {
        words().take(most).map(|word| source.part(word)).collect()
    } else {
        text.matches(|own| !is_gap(own)).take(most).map(|cell| source.part(cell)).collect()
    }
}

/// `None` unless the cells are plainly meant as a puzzle that is not classic.
pub fn guessed(cells: &[Span<'_>]) -> Option<Result<Puzzle>> {
    let size = Size::of_area(cells.len())?;
    match symbols::told(size, cells) {
        Ok(puzzle) => is_plausible(&puzzle).then(|| boxes::told(puzzle, cells)),
        Err(error) => {
            let letters = cells.iter().filter(|cell| symbols::is_beyond_nine(cell)).count();
            let is_meant =
                size > Size::CLASSIC && (size.side()..size.area() / 2).contains(&letters);
            is_meant.then_some(Err(error))
        }
    }
}

pub fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.givens.size() < Size::CLASSIC
}

/// The start of a classic puzzle breaks the rules of a smaller one all over, whereas one slip
/// breaks them around one cell. Any four letters could be a word, or the row of a larger grid.
fn is_plausible(puzzle: &Puzzle) -> bool {
    let (givens, symbols) = (&puzzle.givens, puzzle.layout().symbols());
    let is_one_slip = |conflicts: Vec<Conflict>| {
        let is_in = |cell| conflicts.iter().all(|it| it.cells.contains(&cell));
        givens.cells().any(is_in)
    };
    if !is_small(puzzle) {
        return !puzzle.is_classic();
    }
    givens.count() > 1
        && (symbols.size().side() > 4 || symbols.are_numbers() || symbols.to_string() == "ABCD")
        && boxes::either_way(puzzle).any(|layout| is_one_slip(layout.conflicts(givens)))
}

/// Heeds the status that `scan` writes after a puzzle, and judges a small one by the next line with
/// any text. Above a classic puzzle it was likely cut short, and right above a row it is a row too.
pub fn in_place(
    mut items: Vec<Item>,
    line: Passage,
    lines: &mut Lines<impl Read>,
) -> Result<Vec<Item>> {
    if items[0].variant.is_none() && items[0].comment.starts_with(UNKNOWN_RULES) {
        return Ok(vec![super::described(items.remove(0), line.from(0), Vec::new)]);
    }
    if !items[0].variant.as_ref().is_some_and(|variant| variant.may_be_cut) {
        return Ok(items);
    }
    let mut next = lines.next()?;
    while next.as_ref().is_some_and(|next| next.text.trim().is_empty()) {
        next = lines.next()?;
    }
    let Some(next) = next else { return Ok(items) };
    let is_row = match Format::of(&next, &Context::None) {
        Format::Line(next) if next[0].variant.is_none() => {
            chooser::refuse_as_cut(&mut items[0]);
            false
        }
        Format::Title => rows::is_row(&next, Size::LARGEST),
        format => matches!(format, Format::Row),
    } && next.line == line.line + 1;
    lines.put_back([next]);
    if is_row { rows::or_classic(line, lines, false) } else { Ok(items) }
}
