//! One line of a grid that is written as rows, whatever its size.

use itertools::Itertools;

use crate::puzzle::text::error::Place;
use crate::puzzle::text::lines::{Passage, pattern};
use crate::puzzle::text::saved;
use crate::puzzle::text::token::{MARK_TAGS, Token, ascii, is_cell, is_like_cell};

/// No row, however framed, padded or commented, is longer.
const MAX_ROW_BYTES: usize = 1000;

pub struct Row {
    pub text: String,
    pub place: Place,
    pub cells: Vec<Token>,
    /// Whether something stands between every two cells, so that an empty one shows.
    pub is_delimited: bool,
    /// Whether it has a digit or a letter. If not, it may be a separator or an empty row.
    pub is_written: bool,
    /// Whether it is a title unless its grid has letters.
    pub may_be_title: bool,
    /// The number of cells after which the gap is always wider.
    pub box_width: Option<usize>,
}

impl Row {
    pub fn of_table(mut cells: Vec<Token>, place: Place) -> Self {
        cells.retain(|cell| &*cell.text != "|");
        if cells.first().is_some_and(|it| {
            it.text.len() > 1 && pattern!(r"(?i)^r(ow)? ?\d+:?$").is_match(&it.text)
        }) {
            cells.remove(0);
        }
        let is_written = cells.iter().any(|it| {
            &*it.text == "0"
                || it.text.contains(|own: char| own.is_alphanumeric() && !"xX".contains(own))
        });
        let text = String::new();
        Self {
            text,
            place,
            cells,
            is_delimited: true,
            is_written,
            may_be_title: false,
            box_width: None,
        }
    }

    /// `None` for prose.
    pub fn of(line: &Passage) -> Option<Self> {
        let line = (line.text.len() <= MAX_ROW_BYTES).then(|| bare(line))?;
        let fields = fields(&line.text);
        let (is_delimited, parts) = (fields.is_some(), fields.unwrap_or_else(|| words(&line.text)));
        // Numbers are aligned to the right, and fields are as wide as what they hold.
        let gaps = parts.iter().map(|part| line.offset_of(part) + part.len()).tuple_windows();
        let gaps = gaps.map(|(start, end)| &line.text[start..end]).map(|between| {
            (between.matches('|').count(), if is_delimited { 0 } else { between.chars().count() })
        });
        let cells = parts.iter().map(|part| Token::of(&line, part)).collect();
        let row =
            Self { is_delimited, box_width: period(gaps), ..Self::of_table(cells, line.place) };
        let row = Self { text: line.text, ..row };
        if !is_like_prose(&row.text) || row.is_misread() {
            return Some(row);
        }
        row.is_lettered().then_some(Self { may_be_title: true, ..row })
    }

    /// OCR turns digits into letters, a spreadsheet has `#REF!`, and a saved game has `u5`.
    fn is_misread(&self) -> bool {
        let (count, cells) = (self.cells.len(), || self.cells.iter());
        let strays = cells().filter(|cell| !cell.is_cell()).count();
        let has_lookalikes = (8..=10).contains(&count)
            && self.text.contains(char::is_alphabetic)
            && !self.text.contains([':', '/'])
            && cells().all(|cell| cell.text.chars().all(is_like_cell));
        let is_from_table =
            self.is_delimited && strays <= 2 && count >= strays * 4 && cells().any(Token::is_cell);
        let is_filled = strays == 0 || cells().any(|cell| cell.is_digit() || &*cell.text == "0");
        has_lookalikes
            || is_from_table && is_filled
            || count == 9
                && self.text.split_whitespace().count() >= 9
                && cells().all(|it| it.candidates().is_some())
    }

    /// Whether it could be a row of letters. Lower case past the letters of any digit makes a word,
    /// unless blanks stand among them.
    fn is_lettered(&self) -> bool {
        let letters = self.text.replace(['x', 'X'], "");
        let is_mixed = letters.contains(char::is_lowercase) && letters.contains(char::is_uppercase);
        let is_word = |word: &str| word.len() >= 3 && word.contains(|own| matches!(own, 'h'..='z'));
        let has_word = letters.split(|own: char| !own.is_alphabetic()).any(is_word)
            && letters.matches(['.', '_', '-']).count() < 2;
        (4..=17).contains(&self.cells.len()) && self.has_letters() && !is_mixed && !has_word
    }

    pub fn has_letters(&self) -> bool {
        self.cells.iter().any(Token::is_beyond_nine)
    }

    /// Whether it has no digit, and is drawn like a part of the frame.
    pub fn is_frame(&self) -> bool {
        let has_dashes = self.text.contains('-');
        let is_drawn = self.text.contains(['+', '='])
            || has_dashes && self.text.contains(['.', '*', '\'', ':'])
            || self.cells.iter().any(|cell| !cell.is_cell());
        !self.is_written && is_drawn
    }

    /// Whether it is a row, as against a separator, without the count of rows to tell.
    pub fn is_certain(&self) -> bool {
        let has_blanks = self.text.contains(['.', '_', '*', 'x', 'X', '?']);
        self.is_written || has_blanks && self.cells.len() >= 4 && !self.is_frame()
    }

    /// Whether the line is plainly part of a grid: a faultless row, or a rule.
    pub fn is_whole(&self) -> bool {
        let is_faultless = self.cells.len() == 9 && self.cells.iter().all(Token::is_cell);
        self.is_frame() && !self.is_delimited || self.is_written && is_faultless
    }
}

/// The line in ASCII forms, with tags, brackets, a comment and a label such as `Row 1:` turned into
/// spaces, so that its cells keep their columns.
fn bare(line: &Passage) -> Passage {
    let text: String = line.text.chars().map(ascii).collect();
    let extras = pattern!(
        r"(?ix) \s(\#(\D|\d\b|$)|//).* | </?[a-z]+> | ^\s*\d\d?\)\s | \[/?code\]
        | ^\s*([-*+]\s+)? (\*\*(row|r)\s*\d+:?\*\*:? | (row|r)\s*\d+(\s*[:=]|\x20))"
    );
    let spaces = |found: &regex_lite::Captures| {
        // A pencil mark keeps a stray before it, so that it cannot pass for a given.
        let sign = if MARK_TAGS.contains(&&found[0]) { "<" } else { "" };
        format!("{sign:>0$}", found[0].len())
    };
    let has_extras = text.contains(|own: char| own.is_alphabetic() || "#/)".contains(own));
    let text = if has_extras { extras.replace_all(&text, spaces) } else { text.into() };
    Passage::new(text.replace(['[', ']', '(', ')', '{', '}', '>'], " "), line.place)
}

/// The cells, if something stands between every two. Fewer delimiters only set boxes apart, and a
/// spreadsheet that holds a whole row in one field pads it with empty ones.
fn fields(text: &str) -> Option<Vec<&str>> {
    let fields = match char::from(saved::delimiter(text)?) {
        '|' => text.trim().split('|').filter(|field| !field.is_empty()).collect_vec(),
        delimiter => text.split(delimiter).collect(),
    };
    let filled = || fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty());
    let is_padded = filled().exactly_one().is_ok_and(|only| only.len() >= 8);
    let is_single = |field| Token::new(field, Place::START).symbol().is_some();
    let are_cells = fields.len() > 5 || fields.len() > 3 && filled().all(is_single);
    (are_cells && !is_padded).then_some(fields)
}

/// The cells of a row that is not delimited: its words, or else its characters.
fn words(text: &str) -> Vec<&str> {
    let is_gap = |own: char| own.is_whitespace() || "|!,;\"'`=:".contains(own);
    let words = text.split(is_gap).filter(|word| !matches!(*word, "" | "+")).collect_vec();
    let is_cell = |word: &&str| Token::new(word, Place::START).is_cell();
    if words.len() >= 9 || words.len() >= 4 && words.iter().all(is_cell) {
        return words;
    }
    let text = match words[..] {
        // It is an item of a numbered list.
        [number, run] if number.len() == 2 && number.ends_with('.') && run.len() == 9 => run,
        _ => text,
    };
    text.matches(|own| !is_gap(own) && own != '+').collect()
}

fn is_like_prose(text: &str) -> bool {
    let is_letter = |own: char| (own.is_alphabetic() || own == '\u{fffd}') && !is_cell(own);
    // No word is shorter, whereas a row may hold a stray letter or two.
    let has_word = text.split(|own| !is_letter(own)).any(|word| word.chars().count() >= 3);
    let cells = text.matches(is_cell).count();
    let is_time =
        text.contains(char::is_numeric) && (text.contains('/') || text.contains(':') && cells < 8);
    let is_size = text.trim().split_once('x').is_some_and(|(a, b)| a == b && a.starts_with('1'));
    let date =
        pattern!(r"^\s*(20\d\d(-\d\d?-|\.\d\d?\.)\d\d?|\d\d?(-\d\d?-|\.\d\d?\.)20\d\d)([ ,;\t]|$)");
    has_word
        || 2 * text.matches(is_letter).count() > cells
        || is_time
        || is_size
        || date.is_match(text)
}

/// Whether the cells number a grid's rows or columns: from 0, 1 or `A`, perhaps as `C1` or `Col 1`.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Token>, side: usize) -> bool {
    let value = |cell: &Token| match cell.text.to_ascii_uppercase().as_bytes() {
        // Forums call the last of nine rows J.
        b"J" if side == 9 => 9,
        &[letter @ b'A'..=b'P'] => usize::from(letter - b'A' + 1),
        _ => cell.text.trim_matches(|own: char| !own.is_ascii_digit()).parse().unwrap_or(0),
    };
    let values = cells.map(value).collect_vec();
    values.iter().copied().eq(0..side) || values.into_iter().eq(1..=side)
}

/// The number of cells or rows after which the gap is always wider than elsewhere, if there is one.
pub fn period<T: Ord>(gaps: impl Iterator<Item = T>) -> Option<usize> {
    let gaps = gaps.zip(1..).collect_vec();
    (2..=gaps.len().div_ceil(2).min(4)).find(|period| {
        let of = |is_wide| gaps.iter().filter(move |gap| (gap.1 % period == 0) == is_wide);
        of(true).map(|gap| &gap.0).min() > of(false).map(|gap| &gap.0).max()
    })
}
