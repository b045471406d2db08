//! A puzzle in a record, whose other fields may give its layout.

use super::description::Description;
use super::{boxes, line, samurai, symbols};
use crate::puzzle::text::{Fields, Item, Puzzle, Result, Span, miscounted, one_line};
use crate::puzzle::{Grid, Layout, Size, Symbols};

/// A puzzle that is written as one string.
pub fn in_field(fields: Fields, text: Span<'_>) -> Item {
    described(Item { fields, ..one_line::exactly(text).into() }, text, || line::cells(text))
}

/// Adds the variant to a record's classic reading of `text`, if its fields or `cells` show one.
pub fn described<'a>(item: Item, text: Span<'a>, cells: impl FnOnce() -> Vec<Span<'a>>) -> Item {
    let description = Description::of(&item);
    if description.is_empty() && item.is_faultless() {
        return item;
    }
    let has_other_symbols = description.symbols().is_some_and(|it| !it.are_numbers());
    let puzzle = match description.size() {
        Some(size) if size != Size::CLASSIC || has_other_symbols => {
            Some(as_described(size, text, &cells(), &description))
        }
        Some(_) => None,
        None if item.is_faultless() => None,
        None => line::guessed(&cells()),
    };
    let may_be_cut = description.is_empty() && puzzle.iter().flatten().any(line::is_small);
    let Some(puzzle) = puzzle.or_else(|| item.puzzle.clone().ok().map(Ok)) else { return item };
    match puzzle.and_then(|puzzle| description.lay_out(puzzle, text)) {
        Ok(puzzle) if puzzle.is_classic() && !samurai::is_named(&item) => item,
        puzzle => item.or_variant(puzzle).maybe_cut(may_be_cut),
    }
}

/// A killer needs no givens.
pub fn without_givens(item: Item, record: Span<'_>) -> Item {
    let description = Description::of(&item);
    if !description.has("cages") {
        return item;
    }
    let size = description.size().unwrap_or(Size::CLASSIC);
    let empty = Puzzle::from(Grid::empty(size)).laid_out(Layout::boxed(size), Vec::new());
    item.or_variant(description.lay_out(empty, record))
}

fn as_described(
    size: Size,
    text: Span<'_>,
    cells: &[Span<'_>],
    description: &Description,
) -> Result<Puzzle> {
    if cells.len() != size.area() {
        return Err(text.error(miscounted(
            cells.len(),
            "cell",
            &format!("{size} grid"),
            size.area(),
        )));
    }
    let puzzle = match description.symbols() {
        Some(stated) => symbols::spelt_in(stated, size, cells),
        None => symbols::told(size, cells)
            .or_else(|_| symbols::spelt_in(Symbols::numbers(size), size, cells)),
    }?;
    if description.has("regions") { Ok(puzzle) } else { boxes::told(puzzle, cells) }
}
