//! The text of one cell, before the size and symbols of its grid are known.

use arrayvec::ArrayString;
use itertools::Itertools;

use super::error::{Place, TextError};
use super::lines::Passage;

const BLANKS: [char; 7] = ['.', '0', '_', '-', '*', 'x', 'X'];
const BLANK_WORDS: [&str; 9] = ["", "-1", "-1.0", "null", "None", "nil", "NaN", "nan", "<NA>"];
/// What forums put beside the candidates of a step.
const FLAGS: [char; 7] = ['*', '#', '-', '+', '^', '@', '%'];
/// The letters that OCR makes of each digit, from 0.
const LOOKALIKES: [&str; 10] = ["Oo", "lIi", "Zz", "", "", "Ss", "Gb", "", "B", "gq"];
/// The tags of small or struck-out print, whose digit is no given.
pub const MARK_TAGS: [&str; 6] = ["<sub>", "<sup>", "<small>", "<s>", "<del>", "<strike>"];
const SEVERAL_DIGITS: &str =
    "is several digits in one cell; pencil marks are read only if every empty cell has them";

#[derive(Clone, Copy)]
pub struct Token {
    pub text: ArrayString<16>,
    pub place: Place,
}

impl Token {
    /// Without quotes or bold marks, and with a number such as `5.0` or `5E+00` made whole.
    pub fn new(text: &str, place: Place) -> Self {
        let text = text.trim();
        let text = if text.len() > 1 { text.trim_matches(['"', '\'', '`']).trim() } else { text };
        let bold = text.strip_prefix("**").and_then(|text| text.strip_suffix("**"));
        let text = bold.filter(|inside| !inside.is_empty()).unwrap_or(text);
        let is_float = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['.', ',']);
        let number = (is_float || text.contains("E+0")).then(|| text.replace(',', ".").parse());
        let whole = number.and_then(Result::ok).filter(|value: &f64| value.fract() == 0.0);
        let whole = whole.filter(|&value| value <= 16.0).map(|value| value.to_string());
        let text = if BLANK_WORDS.contains(&text) { "." } else { whole.as_deref().unwrap_or(text) };
        let mut own = ArrayString::new();
        _ = text.chars().try_for_each(|character| own.try_push(ascii(character)));
        Self { text: own, place }
    }

    /// From a slice of a passage.
    pub fn of(source: &Passage, part: &str) -> Self {
        Self::new(part, source.place_of(part))
    }

    /// As one character in upper case, with `A` to `G` for 10 to 16.
    pub fn symbol(&self) -> Option<char> {
        let number = || self.text.parse().ok().filter(|value| (10..=16).contains(value));
        let only = self.text.chars().exactly_one().ok();
        Some(only.or_else(|| char::from_digit(number()?, 17))?.to_ascii_uppercase())
    }

    pub fn is_blank(&self) -> bool {
        self.text.len() == 1 && self.text.starts_with(BLANKS)
    }

    pub fn is_digit(&self) -> bool {
        matches!(self.text.as_bytes(), [b'1'..=b'9'])
    }

    /// Whether a classic grid could hold it.
    pub fn is_cell(&self) -> bool {
        self.text.len() == 1 && self.text.starts_with(is_cell)
    }

    /// Whether only a grid of letters, or of more than nine digits, could.
    pub fn is_beyond_nine(&self) -> bool {
        matches!(self.symbol(), Some('A'..='W' | 'Y' | 'Z'))
    }

    /// Its digits, if it could stand in a grid of candidates. `u` marks a player's digit there.
    pub fn candidates(&self) -> Option<&str> {
        let digits = self.text.trim_matches(FLAGS).trim_start_matches('u');
        let is_part = |own| matches!(own, '1'..='9' | '-');
        (!digits.is_empty() && digits.chars().all(is_part)).then_some(digits)
    }

    /// Why a classic grid cannot hold it.
    pub fn fault(&self) -> TextError {
        let why = match self.text.chars().exactly_one().ok().and_then(lookalike) {
            Some(digit) => format!("is not a digit; OCR may have misread a {digit}"),
            None if self.text.contains('\u{fffd}') => "is not UTF-8; save the file as that".into(),
            None if self.text.starts_with('<') => "is small or struck out, so no given".into(),
            None if self.text.bytes().all(|byte| byte.is_ascii_digit()) => SEVERAL_DIGITS.into(),
            None => "is neither a digit nor a blank".into(),
        };
        self.place.error(format!("{:?} {why}", self.text))
    }
}

/// Full-width and typographic forms as the ASCII character they stand for.
pub fn ascii(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '·' | '•' | '∙' | '・' | '□' | '☐' | '⬜' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        other => other,
    }
}

pub fn is_cell(character: char) -> bool {
    let character = ascii(character);
    character.is_ascii_digit() || character == '?' || BLANKS.contains(&character)
}

/// Whether it is a cell, or OCR may have made it of one.
pub fn is_like_cell(character: char) -> bool {
    is_cell(character) || lookalike(character).is_some()
}

fn lookalike(character: char) -> Option<usize> {
    LOOKALIKES.iter().position(|letters| letters.contains(ascii(character)))
}
