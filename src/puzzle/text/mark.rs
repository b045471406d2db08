//! What the text of one cell means.

use itertools::Itertools;

use super::{Span, TextError};
use crate::puzzle::Digit;

/// The letters that OCR makes of each digit, from 0.
const LOOKALIKES: [&str; 10] = ["Oo", "lIi", "Zz", "", "", "Ss", "Gb", "", "B", "gq"];
const SEVERAL_DIGITS: &str =
    "is several digits in one cell; pencil marks are read only if every empty cell has them";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Blank,
    Given(Digit),
    Entry(Digit),
    Unknown,
    Stray,
}

impl Mark {
    pub fn of_char(character: char) -> Self {
        match plain(character) {
            digit @ '0'..='9' => Digit::new(digit as u8 - b'0').map_or(Self::Blank, Self::Given),
            '.' | '_' | '-' | '*' | 'x' | 'X' => Self::Blank,
            '?' => Self::Unknown,
            _ => Self::Stray,
        }
    }

    /// A field: empty, one character, `-1`, or a digit written as `5.`, `5.0` or `5E+00`.
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        let text = if text.len() > 1 { text.trim_matches(['"', '\'']).trim() } else { text };
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (Some(only), None) => Self::of_char(only),
            (Some(digit @ '0'..='9'), Some('.' | 'e' | 'E'))
                if text.parse().ok() == digit.to_digit(10).map(f64::from) =>
            {
                Self::of_char(digit)
            }
            _ if ["", "-1", "-1.0", "null"].contains(&text) => Self::Blank,
            _ => Self::Stray,
        }
    }

    /// A game in progress has no blanks, but the candidates of each empty cell, and perhaps `u`
    /// before the player's digits. Several digits in one cell alone are more likely a slip.
    pub fn of_game<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Vec<Self>> {
        let mark = |text: &str| match text.trim().as_bytes() {
            &[digit @ b'1'..=b'9'] => Some(Self::of_char(digit.into())),
            &[b'u', digit @ b'1'..=b'9'] => Some(Self::of_char(digit.into()).played()),
            all @ [_, ..] if all.iter().all(|own| matches!(own, b'1'..=b'9')) => Some(Self::Blank),
            _ => None,
        };
        let marks: Vec<Self> = cells.map(mark).collect::<Option<_>>()?;
        let is_slip = marks.iter().filter(|mark| !mark.is_given()).eq([&Self::Blank]);
        (!is_slip).then_some(marks)
    }

    pub fn is_given(self) -> bool {
        matches!(self, Self::Given(_))
    }

    pub fn played(self) -> Self {
        if let Self::Given(digit) = self { Self::Entry(digit) } else { self }
    }
}

/// Why the text of a cell is none, if it is none.
pub fn fault(cell: &Span<'_>) -> Option<TextError> {
    let text = (Mark::of(cell.text) == Mark::Stray).then(|| cell.text.trim())?;
    let why = match text.chars().exactly_one().ok().and_then(lookalike) {
        Some(digit) => format!("is not a digit; OCR may have misread a {digit}"),
        None if text.contains('\u{fffd}') => "is not UTF-8; save the file as that".into(),
        None if text.bytes().all(|byte| byte.is_ascii_digit()) => SEVERAL_DIGITS.into(),
        None => "is neither a digit nor a blank".into(),
    };
    Some(cell.error(format!("{:?} {why}", format!("{text:.12}"))))
}

/// Full-width and typographic forms as the ASCII character they stand for.
pub fn plain(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '·' | '•' | '∙' | '・' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        other => other,
    }
}

pub fn is_cell(character: char) -> bool {
    Mark::of_char(character) != Mark::Stray
}

/// Whether it is a cell, or OCR may have made it of one.
pub fn is_like_cell(character: char) -> bool {
    is_cell(character) || lookalike(character).is_some()
}

fn lookalike(character: char) -> Option<usize> {
    LOOKALIKES.iter().position(|letters| letters.contains(plain(character)))
}
