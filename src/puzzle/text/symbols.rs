//! Tells a puzzle's symbols from its cells, and reads the cells in them.

use itertools::Itertools;

use super::error::TextError;
use super::token::Token;
use crate::puzzle::{Cell, Grid, Marks, Size, Symbols};

const FROM_ZERO: &str = "0123456789ABCDEF";
const FROM_ONE: &str = "123456789ABCDEFG";
const LETTERS: &str = "ABCDEFGHIJKLMNOP";

/// What the cells of a grid hold.
pub struct Contents {
    pub digits: Grid,
    pub entries: Grid,
    pub marks: Marks,
    /// The cells with `?` or a stray.
    pub unknown: Vec<Cell>,
    pub strays: Vec<TextError>,
}

impl Contents {
    pub fn of(digits: Grid) -> Self {
        let (entries, marks) = (Grid::empty(digits.size()), Marks::default());
        Self { digits, entries, marks, unknown: Vec::new(), strays: Vec::new() }
    }

    pub fn read(tokens: &[Token], symbols: Symbols) -> Self {
        let (size, names) = (symbols.size(), symbols.to_string());
        let digit = |symbol: char| size.digit(names.find(symbol)? as u8 + 1);
        let (mut contents, is_game) = (Self::of(Grid::empty(size)), has_candidates(tokens));
        for (cell, token) in size.cells().zip(tokens) {
            if let Some(candidates) = token.candidates().filter(|_| is_game) {
                let digits = candidates.chars().filter_map(digit);
                match digits.exactly_one() {
                    Ok(only) if token.text.starts_with('u') => contents.entries[cell] = Some(only),
                    Ok(only) => contents.digits[cell] = Some(only),
                    Err(several) => several.for_each(|digit| contents.marks.insert(cell, digit)),
                }
            } else if let Some(digit) = token.symbol().and_then(digit) {
                contents.digits[cell] = Some(digit);
            } else if !token.is_blank() {
                contents.unknown.push(cell);
                contents.strays.extend((&*token.text != "?").then(|| stray(token, symbols)));
            }
        }
        contents
    }
}

fn stray(token: &Token, symbols: Symbols) -> TextError {
    let (text, size) = (token.text, symbols.size());
    if symbols == Symbols::numbers(Size::CLASSIC) {
        return token.fault();
    }
    token.place.error(format!("{text:?} is none of this {size} grid's symbols, {symbols:?}"))
}

/// A game in progress has no blanks, but the candidates of each empty cell. Several digits in one
/// cell alone are more likely a slip.
pub fn has_candidates(tokens: &[Token]) -> bool {
    let longer = tokens.iter().filter(|token| token.text.len() > 1);
    tokens.len() == Size::CLASSIC.area()
        && tokens.iter().all(|token| token.candidates().is_some())
        && longer.enumerate().any(|(index, token)| index > 0 || token.text.starts_with('u'))
}

pub fn infer(size: Size, tokens: &[Token]) -> Result<Symbols, String> {
    // In a grid of nine digits or fewer, 12 is two candidates or a slip.
    let own = tokens.iter().filter(|token| size > Size::CLASSIC || token.text.len() == 1);
    let (side, shown) = (size.side(), own.filter_map(Token::symbol).collect::<String>());
    let is_letter = |own: &char| own.is_ascii_alphabetic() && (*own != 'X' || shown.contains('.'));
    let letters: String = shown.chars().filter(is_letter).sorted().dedup().collect();
    let has_numerals = shown.contains(|own| matches!(own, '1'..='9'));
    let is_in_numbers = !tokens.iter().any(|it| it.is_beyond_nine() && it.text.len() == 1);
    let (zeros, highest) = (shown.matches('0').count(), &FROM_ONE[side - 1..side]);
    let names = if !has_numerals && !letters.is_empty() {
        let is_word = letters.len() == side;
        if is_word { &letters } else { &LETTERS[..side] }
    } else if size <= Size::CLASSIC {
        &FROM_ONE[..side]
    } else if letters.is_empty() {
        return Err(format!("no digit is above 9, as some would be in a {size} grid"));
    } else if !shown.contains(highest) && (1..=side).contains(&zeros) {
        &FROM_ZERO[..side]
    } else if is_in_numbers {
        return Ok(Symbols::numbers(size));
    } else if shown.contains(highest) || zeros > side {
        &FROM_ONE[..side]
    } else {
        return Err(format!(
            "neither 0 nor {highest} is among the clues, so it is unclear which is a digit; write \
             the puzzle as JSON with its \"symbols\""
        ));
    };
    Ok(Symbols::new(names).unwrap_or(Symbols::numbers(size)))
}
