//! Rewrites Python and Ruby literals as JSON, keeping every character in its column.

use crate::puzzle::text::symbol;

pub struct Standard {
    pub text: String,
    /// Brackets opened less brackets closed.
    pub opened: isize,
    pub deepest: usize,
}

/// What follows `grid =`, `const grid =` or `np.array`, or else the whole text.
pub fn without_assignment(text: &str) -> &str {
    let name = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " _@$".contains(c));
    let name = name.trim_start_matches(|c: char| c.is_ascii_digit() && name.len() < text.len());
    let value = name.trim_start().strip_prefix('=').unwrap_or(text);
    let call = value.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " .".contains(c));
    if call.starts_with("([") { call } else { value }
}

pub fn standardise(line: &str) -> Standard {
    let mut rest = without_assignment(line);
    let text = " ".repeat(line.len() - rest.len());
    let mut standard = Standard { text, opened: 0, deepest: 0 };
    let (mut quote, mut is_escaped) = (None, false);
    while let Some(original) = rest.chars().next() {
        let words = [("None", "null"), ("nil", "0  "), ("=>", ": ")];
        if let Some((word, json)) =
            words.iter().find(|(word, _)| quote.is_none() && rest.starts_with(word))
        {
            standard.text.push_str(json);
            rest = &rest[word.len()..];
            continue;
        }
        if quote.is_none() && rest.starts_with("dtype=") {
            let length = rest.find(')').unwrap_or(rest.len());
            standard.text.extend(std::iter::repeat_n(' ', length));
            rest = &rest[length..];
            continue;
        }
        rest = &rest[original.len_utf8()..];
        let character =
            if quote.is_some_and(|open| open == '"') { original } else { symbol::plain(original) };
        standard.text.push(match (quote, character) {
            (Some(_), _) if std::mem::take(&mut is_escaped) => original,
            (Some(_), '\\') => {
                is_escaped = true;
                '\\'
            }
            (Some(open), _) if symbol::plain(open) == character => {
                quote = None;
                '"'
            }
            (Some(_), '"') => '\'',
            (Some(_), _) => original,
            (None, '"' | '\'') => {
                quote = Some(original);
                '"'
            }
            (None, '#') => break,
            (None, '/') if rest.starts_with('/') => break,
            (None, ';') => ' ',
            (None, '[' | '{' | '(') => {
                standard.opened += 1;
                standard.deepest = standard.deepest.max(standard.opened.max(0).unsigned_abs());
                if character == '(' { '[' } else { character }
            }
            (None, ']' | '}' | ')') => {
                standard.opened -= 1;
                if character == ')' { ']' } else { character }
            }
            (None, _) => character,
        });
    }
    standard
}

pub fn blank_trailing_commas(text: &mut String) {
    let ends_list = |at: &usize| {
        let after = text[at + 1..].trim_start();
        after.is_empty() || after.starts_with([']', '}'])
    };
    let commas: Vec<usize> = text.match_indices(',').map(|(at, _)| at).filter(ends_list).collect();
    for at in commas {
        text.replace_range(at..=at, " ");
    }
}
