//! What single characters mean.

use crate::puzzle::{Digit, Grid};

/// What a cell holds.
pub type Content = Option<Digit>;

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

/// `None` if the character is not a cell.
pub fn content(character: char) -> Option<Content> {
    match plain(character) {
        digit @ '0'..='9' => Some(Digit::new(digit as u8 - b'0')),
        '.' | '_' | '-' | '*' | 'x' | 'X' => Some(None),
        _ => None,
    }
}

/// A whole field as one cell: empty, one character, or a digit written as `5.`, `5.0` or `5E+00`.
pub fn field(text: &str) -> Option<Content> {
    let text = text.trim().trim_matches(['"', '\'']).trim();
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some(None),
        (Some(only), None) => content(only),
        (Some(digit @ '0'..='9'), Some('.' | 'e' | 'E')) => {
            content(digit).filter(|_| text.parse().ok() == digit.to_digit(10).map(f64::from))
        }
        _ => None,
    }
}

/// The digit that OCR turns into this letter.
pub fn lookalike(character: char) -> Option<char> {
    match plain(character) {
        'l' | 'I' | 'i' => Some('1'),
        'O' | 'o' => Some('0'),
        'Z' | 'z' => Some('2'),
        'S' | 's' => Some('5'),
        'G' | 'b' => Some('6'),
        'B' => Some('8'),
        'g' | 'q' => Some('9'),
        _ => None,
    }
}

/// Says why text cannot be a cell.
pub fn complaint(text: &str) -> String {
    let text = text.trim();
    let shown: String = text.chars().take(12).collect();
    let mut characters = text.chars();
    match (characters.next().and_then(lookalike), characters.next()) {
        (Some(digit), None) => format!("{shown:?} is not a digit; OCR may have misread a {digit}"),
        (_, Some(_)) if text.chars().all(|c| c.is_ascii_digit()) => {
            format!("{shown:?} is several digits in one cell; pencil marks cannot be read")
        }
        _ => format!("{shown:?} is neither a digit nor a blank"),
    }
}

/// `None` unless there are exactly 81.
pub fn grid(cells: &[Content]) -> Option<Grid> {
    (cells.len() == 81).then(|| Grid::from_fn(|cell| cells[cell.index()]))
}
