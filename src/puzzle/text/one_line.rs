//! A whole puzzle on one line, perhaps among other words.

use itertools::Itertools;

use super::draft::{Cells, Draft, Form, MAX_CELLS};
use super::error::{MAX_RECORDS, Place, Result, miscounted};
use super::lines::Passage;
use super::saved;
use super::token::{Token, ascii, is_like_cell};
use crate::puzzle::{Grid, Size};

/// A word of this many cells is no row and no title, so it was meant as a puzzle.
const MEANT_AS_PUZZLE: usize = 40;
/// Nine places for each cell, each of which holds its candidate or a blank.
const CANDIDATES: usize = 729;
/// What may stand around a puzzle: between fields, within one, and in a path.
const BREAKS: [&str; 3] = [" \t,;", ":\"'`=&#|()[]<>", "/"];
/// No grid on one line is longer, however it is spaced.
const MAX_SPREAD_BYTES: usize = 8192;

/// The commonest case: digits and dots from the start, then nothing or a short comment.
#[inline]
pub fn digits(text: &str, place: Place) -> Option<Draft> {
    let (cells, rest) = text.as_bytes().split_first_chunk::<81>()?;
    let is_alone = matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';' | b':'));
    (Grid::is_plain(cells) && is_alone && rest.len() < MEANT_AS_PUZZLE).then(|| Draft {
        comment: text[81..].trim().into(),
        ..Draft::new(Ok(Cells::Digits(*cells)), place)
    })
}

/// A field that is one run of as many characters as a grid has cells, whatever they are.
pub fn whole(field: &Passage) -> Option<Draft> {
    let text = field.text.trim();
    let is_run = !text.contains(|own: char| own.is_whitespace() || ":,[{<".contains(own));
    let is_square = match text.split('/').count() {
        side @ 4.. => text.split('/').all(|row| row.len() == side),
        _ => Size::of_area(text.chars().count()).is_some(),
    };
    (is_run && is_square).then(|| run(field, text))
}

/// The puzzles on a line of unknown purpose. A full grid beside a puzzle is its answer.
pub fn find(line: &Passage) -> Vec<Draft> {
    let mut words = words(&line.text, &BREAKS);
    // Shorter words are puzzles only at the start of a line, and never beside a longer one.
    let is_first = words.first().is_some_and(|word| line.offset_of(word) < 2);
    let has_long = words.iter().any(|word| word.len() >= 81);
    words.retain(|word| match word.len() {
        _ if is_rounded(word) => true,
        ..20 => is_first && !has_long,
        length => length >= MEANT_AS_PUZZLE || !has_long,
    });
    let mut found: Vec<(&str, Draft)> = Vec::new();
    for word in words.into_iter().take(MAX_RECORDS + 1) {
        let mut own = run(line, word);
        let is_grid = Size::of_area(own.count()).is_some();
        match found.last_mut() {
            Some((_, last))
                if own.is_full() && (is_grid || own.count().abs_diff(last.count()) <= 9) =>
            {
                last.form = if own.count() == last.count() { Form::Run } else { last.form };
                last.answers.push(own.cells);
            }
            Some((_, last)) if is_grid && last.is_full() && last.count() == own.count() => {
                own.answers.extend(found.pop().map(|(_, answer)| answer.cells));
                found.push((word, own));
            }
            // After a puzzle, anything but another is a comment.
            Some(_) if !is_grid => {}
            _ => found.push((word, own)),
        }
    }
    if let [(word, only)] = &mut found[..] {
        only.comment = line.text.replacen(*word, "", 1).trim().into();
    }
    if found.is_empty() {
        return Vec::from_iter(spread(line));
    }
    found.into_iter().map(|(_, draft)| draft).collect()
}

/// The parts that were meant as puzzles. A whole one is not split at its strays.
fn words<'a>(text: &'a str, breaks: &[&str]) -> Vec<&'a str> {
    let is_one_word = !text.contains(char::is_whitespace);
    let is_whole = is_rounded(text)
        || is_one_word && text.chars().count() == 81 && is_mostly_cells(text)
        || has_slashed_rows(text);
    match breaks.split_first() {
        _ if is_whole => vec![text],
        _ if text.len() < 7 => Vec::new(),
        Some((marks, finer)) => text
            .split(|own| marks.contains(ascii(own)))
            .flat_map(|part| words(part, finer))
            .collect(),
        None => {
            let is_long = text.chars().count() >= MEANT_AS_PUZZLE && is_mostly_cells(text);
            Vec::from_iter((is_long || has_few_symbols(&characters(text))).then_some(text))
        }
    }
}

/// Without a digit it is a rule across the page, unless it is just an empty grid.
fn is_mostly_cells(text: &str) -> bool {
    text.chars().filter(|&own| is_like_cell(own)).count() * 10 >= text.chars().count() * 8
        && (text.contains(|own| ascii(own).is_ascii_digit())
            || text.len() == 81 && text.chars().all(|own| own == '.' || own == '?'))
}

fn characters(text: &str) -> Vec<Token> {
    let cells = text.matches(|own| own != '/').take(MAX_CELLS);
    cells.map(|cell| Token::new(cell, Place::START)).collect()
}

/// Whether these are as many as a grid's cells, with hardly more symbols than it has. Any four
/// letters could be a word, or the row of a larger grid.
fn has_few_symbols(tokens: &[Token]) -> bool {
    let filled = tokens.iter().filter(|token| !token.is_blank() && &*token.text != "?");
    let symbols: Option<String> = filled.map(Token::symbol).collect();
    let Some((size, symbols)) = Size::of_area(tokens.len()).zip(symbols) else { return false };
    let are_among = |names: &str| symbols.chars().all(|own| names.contains(own));
    let are_few = match size.side() {
        4 => are_among("1234") || are_among("ABCD"),
        side => symbols.chars().unique().count() <= side + 2,
    };
    are_few && symbols.len() > 1 && symbols.chars().all(|own| own.is_ascii_alphanumeric())
}

/// Whether it is rows with `/` between them, as against a date or a path.
fn has_slashed_rows(text: &str) -> bool {
    let (side, cells) = (text.split('/').count(), text.matches(|own| own != '/'));
    let is_break = |own| BREAKS[..2].iter().any(|marks| marks.contains(own) && own != '|');
    if !(4..=17).contains(&side) || cells.count().abs_diff(side * side) > side * side / 4 {
        return false;
    }
    let is_cells = text.matches(is_like_cell).count() * 10 >= side * side * 7;
    let is_lettered = text.matches('.').count() > side || has_few_symbols(&characters(text));
    !text.contains(is_break) && (is_lettered || is_cells && side > 4)
}

/// What a spreadsheet makes of 81 digits, such as `4.3E+80`.
fn is_rounded(word: &str) -> bool {
    let exponent = word.split_once(['e', 'E']).and_then(|(_, power)| power.parse::<u32>().ok());
    exponent.is_some_and(|power| (40..=81).contains(&power))
        && word.replace(',', ".").parse::<f64>().is_ok()
}

/// A word that is meant as a puzzle, with a character for each cell.
pub fn run(line: &Passage, word: &str) -> Draft {
    let (word, place) = (unwrapped(word), line.place_of(word));
    let tokens =
        |text: &str| text.matches(|_| true).map(|cell| Token::of(line, cell)).collect_vec();
    let (length, side) = (word.chars().count(), word.split('/').count());
    let cells = if let Some(draft) = digits(word, place).filter(|_| length == 81) {
        return draft;
    } else if is_rounded(word) {
        Err(place.error(format!(
            "a spreadsheet has rounded the grid to {word:.24}; export it again with the column \
             formatted as text"
        )))
    } else if length == CANDIDATES {
        candidates(&tokens(word), place)
    } else if length > CANDIDATES {
        Err(place.error(miscounted(length, "cell", "puzzle", 81)))
    } else if side >= 4 {
        let rows = word.split('/').map(|row| (line.place_of(row), tokens(row)));
        return Draft::of_bare_rows(rows.collect(), place);
    } else {
        Ok(tokens(word))
    };
    let form = if line.text.contains("://") { Form::Run } else { Form::BareRun };
    Draft { form, ..Draft::new(cells.map(Cells::Tokens), place) }
}

fn candidates(places: &[Token], place: Place) -> Result<Vec<Token>> {
    let cell = |places: &[Token]| {
        let marked = places.iter().zip('1'..).filter(|(token, _)| !token.is_blank());
        let digits: Option<String> =
            marked.map(|(it, digit)| it.text.starts_with(digit).then_some(digit)).collect();
        digits.map(|digits| Token::new(&digits, places[0].place))
    };
    let cells: Option<_> = places.chunks(9).map(cell).collect();
    cells
        .ok_or_else(|| place.error("729 cells, which are not each cell's nine candidates in order"))
}

/// Without the sentence, the bold marks or the link that it is in, or a whole number's `.0`.
fn unwrapped(word: &str) -> &str {
    let word = word.trim_end_matches(".html");
    let digits = |text: &str| text.matches(char::is_numeric).count();
    let word =
        word.strip_suffix(".0").filter(|it| it.len() == 81 && digits(it) == 81).unwrap_or(word);
    let beside =
        |mark| word.split(mark).find(|part| part.len() == 81 && digits(part) == digits(word));
    ["?", ".", "**"].into_iter().find_map(beside).unwrap_or(word)
}

/// A grid with spaces for blanks, or with something between its cells or between groups of them.
fn spread(line: &Passage) -> Option<Draft> {
    let text =
        line.text.split(" # ").next().filter(|it| (16..MAX_SPREAD_BYTES).contains(&it.len()))?;
    let inside = text
        .split_once('[')
        .map_or(text, |(_, rest)| rest.trim_end().trim_end_matches([']', ';', ')']));
    let words = inside.split(|own: char| own.is_whitespace() || ",;|/[]".contains(own));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let delimiter = saved::delimiter(inside).filter(|&own| own != b'|').map_or(',', char::from);
    let mut fields = inside.split(delimiter).collect_vec();
    let has_spare = Size::of_area(fields.len() - 1).is_some();
    fields.pop_if(|last| last.is_empty() && has_spare);
    let characters = words.iter().flat_map(|word| word.matches(|_| true)).collect_vec();

    let is_spaced =
        text.len() == 81 && words.len() != 9 && text.bytes().all(|b| b" 123456789".contains(&b));
    // A row of candidates may have any number of digits, and has them in order.
    let is_row =
        words.len() == 9 && words.iter().all(|word| word.bytes().is_sorted_by(|a, b| a < b));
    let is_grouped =
        characters.len() == 81 && !is_row || words.iter().all(|it| it.len() == words.len());
    let ways = [
        if is_spaced { text.matches(|_| true).collect() } else { Vec::new() },
        fields,
        words,
        if is_grouped { characters } else { Vec::new() },
    ];
    let is_grid = |parts: &[&str], tokens: &[Token]| {
        let filled = tokens.iter().filter(|token| !token.is_blank()).count();
        let cells = tokens.iter().filter(|it| it.is_cell() || it.candidates().is_some()).count();
        let is_classic = tokens.len() == 81 && cells > 72 && tokens.iter().any(Token::is_digit);
        // One row of a spreadsheet may be padded with any number of empty fields.
        let is_padded =
            parts.iter().any(|it| it.trim().is_empty()) && filled <= tokens.len().isqrt().max(9);
        (is_classic || has_few_symbols(tokens)) && !is_padded
    };
    let tokens =
        ways.iter().filter(|parts| Size::of_area(parts.len()).is_some()).find_map(|parts| {
            let tokens = parts.iter().map(|part| Token::of(line, part)).collect_vec();
            is_grid(parts, &tokens).then_some(tokens)
        })?;
    Some(Draft { form: Form::BareRun, ..Draft::new(Ok(Cells::Tokens(tokens)), line.place) })
}
