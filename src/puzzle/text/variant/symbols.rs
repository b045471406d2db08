//! Tells a puzzle's symbols from its cells.

use itertools::Itertools;

use crate::puzzle::text::mark::plain;
use crate::puzzle::text::{Mark, Puzzle, Result, Span};
use crate::puzzle::{Layout, Size, Symbols};

const FROM_ZERO: &str = "0123456789ABCDEF";
const FROM_ONE: &str = "123456789ABCDEFG";
const LETTERS: &str = "ABCDEFGHIJKLMNOP";

/// A puzzle with wide boxes, in the symbols that its cells show.
pub fn told(size: Size, cells: &[Span<'_>]) -> Result<Puzzle> {
    let puzzle = spelt_in(shown(size, cells).map_err(|cause| cells[0].error(cause))?, size, cells)?;
    // A classic grid that has lost cells shows itself by its strays, so none may be passed over.
    match puzzle.stray {
        Some(stray) if size <= Size::CLASSIC => Err(*stray),
        _ => Ok(puzzle),
    }
}

/// More strays than a row has cells are no slips, and are an error in any case.
pub fn spelt_in(symbols: Symbols, size: Size, cells: &[Span<'_>]) -> Result<Puzzle> {
    let layout = Layout::boxed(size).with_symbols(symbols);
    let layout = layout.map_err(|cause| cells[0].error(cause.to_string()))?;
    let names = symbols.to_string();
    let mark = |own: char| match names.find(own).and_then(|place| size.digit(place as u8 + 1)) {
        Some(digit) => Mark::Given(digit),
        None if matches!(own, '1'..='9') => Mark::Stray,
        None => Mark::of_char(own),
    };
    let marks = cells.iter().map(|cell| mark(character(cell))).collect_vec();
    let mut strays = marks.iter().positions(|&mark| mark == Mark::Stray).map(|place| cells[place]);
    let stray = strays.next().map(|cell| {
        let shown = format!("{:.12}", cell.text.trim());
        Box::new(
            cell.error(format!("{shown:?} is none of this {size} grid's symbols, {symbols:?}")),
        )
    });
    match stray {
        Some(stray) if strays.count() >= size.side() => Err(*stray),
        stray => Ok(Puzzle { stray, ..Puzzle::of_marks(size, marks).laid_out(layout, Vec::new()) }),
    }
}

/// Whether only a grid of more than nine digits, or of letters, could hold this cell.
pub fn is_beyond_nine(cell: &Span<'_>) -> bool {
    matches!(character(cell), 'A'..='W' | 'Y' | 'Z')
}

/// A cell as one character in upper case, with `A` to `G` for 10 to 16.
fn character(cell: &Span<'_>) -> char {
    let text = cell.text.trim().trim_matches(['"', '\'']);
    match (text.chars().exactly_one(), text.parse::<f32>()) {
        (Ok(only), _) => plain(only).to_ascii_uppercase(),
        (_, Ok(value @ 0.0..=16.0)) if value.fract() == 0.0 => {
            char::from_digit(value as u32, 17).unwrap_or_default().to_ascii_uppercase()
        }
        _ if Mark::of(text) == Mark::Blank => '.',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

fn shown(size: Size, cells: &[Span<'_>]) -> Result<Symbols, String> {
    let (side, characters) = (size.side(), cells.iter().map(character).collect::<String>());
    let is_letter =
        |own: &char| own.is_ascii_alphabetic() && (*own != 'X' || characters.contains('.'));
    let letters: String = characters.chars().filter(is_letter).sorted().dedup().collect();
    let has_numerals = characters.contains(|own| matches!(own, '1'..='9'));
    let is_in_numbers =
        !cells.iter().any(|cell| is_beyond_nine(cell) && cell.text.contains(char::is_alphabetic));
    let (zeros, highest) = (characters.matches('0').count(), &FROM_ONE[side - 1..side]);
    let names = if !has_numerals && !letters.is_empty() {
        let is_word = letters.len() == side;
        if is_word { &letters } else { &LETTERS[..side] }
    } else if size <= Size::CLASSIC {
        &FROM_ONE[..side]
    } else if letters.is_empty() {
        return Err(format!("no digit is above 9, as some would be in a {size} grid"));
    } else if !characters.contains(highest) && (1..=side).contains(&zeros) {
        &FROM_ZERO[..side]
    } else if is_in_numbers {
        return Ok(Symbols::numbers(size));
    } else if characters.contains(highest) || zeros > side {
        &FROM_ONE[..side]
    } else {
        return Err(format!(
            "neither 0 nor {highest} is among the clues, so it is unclear which is a digit; write \
             the puzzle as JSON with its \"symbols\""
        ));
    };
    Ok(Symbols::new(names).unwrap_or(Symbols::numbers(size)))
}
