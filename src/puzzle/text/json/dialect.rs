//! Rewrites Python and Ruby literals as JSON, keeping every character in its column.

use crate::puzzle::text::mark::plain;

const WORDS: [(&str, &str); 6] =
    [("None", "null"), ("nil", "0  "), ("=>", ": "), ("(", "["), (")", "]"), (";", " ")];

pub struct Standard {
    pub text: String,
    /// Brackets opened less brackets closed: in all, and at the most.
    pub opened: isize,
    pub deepest: isize,
}

/// What follows `grid =`, `const grid =`, `np.array` or `ipuz`, or else the whole text.
pub fn without_assignment(text: &str) -> &str {
    let name = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " _@$".contains(c));
    let name = name.trim_start_matches(|c: char| c.is_ascii_digit() && name.len() < text.len());
    let value = name.trim_start().strip_prefix('=').unwrap_or(text);
    let call = value.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " .".contains(c));
    if call.starts_with("([") || call.starts_with("({") { call } else { value }
}

pub fn standardise(line: &str) -> Standard {
    let mut rest = without_assignment(line);
    let (mut text, mut opened, mut deepest) = (" ".repeat(line.len() - rest.len()), 0, 0);
    while let Some(first) = rest.chars().next().filter(|&c| c != '#' && !rest.starts_with("//")) {
        opened +=
            isize::from("[{(".contains(plain(first))) - isize::from("]})".contains(plain(first)));
        deepest = deepest.max(opened);
        rest = if let Some((word, json)) = WORDS.iter().find(|(word, _)| rest.starts_with(word)) {
            text.push_str(json);
            &rest[word.len()..]
        } else if rest.starts_with("dtype=") {
            let length = rest.find(')').unwrap_or(rest.len());
            text.push_str(&" ".repeat(length));
            &rest[length..]
        } else if matches!(plain(first), '"' | '\'') {
            string(first, &rest[first.len_utf8()..], &mut text)
        } else {
            text.push(plain(first));
            &rest[first.len_utf8()..]
        };
    }
    Standard { text, opened, deepest }
}

/// Copies a string in double quotes, and returns what follows it.
fn string<'a>(quote: char, rest: &'a str, text: &mut String) -> &'a str {
    let mut characters = rest.chars();
    text.push('"');
    while let Some(own) = characters.next() {
        if own == quote || quote != '"' && plain(own) == plain(quote) {
            text.push('"');
            break;
        }
        text.push(if own == '"' { '\'' } else { own });
        text.extend((own == '\\').then(|| characters.next()).flatten());
    }
    characters.as_str()
}

pub fn blank_trailing_commas(text: &mut String) {
    let ends_list =
        |at: &usize| matches!(text[at + 1..].trim_start().chars().next(), None | Some(']' | '}'));
    let commas: Vec<usize> = text.match_indices(',').map(|(at, _)| at).filter(ends_list).collect();
    commas.into_iter().for_each(|at| text.replace_range(at..=at, " "));
}
