//! Rewrites the literals of Python, Ruby and JavaScript as JSON, and blanks the prose around them.

use super::lines::pattern;
use super::token::ascii;

/// Where the first value in a line opens. Rows in brackets, with no commas or no bracket around
/// them all, are rows like any others.
pub fn opening(text: &str) -> Option<usize> {
    let openings = pattern!(
        r#"(?x) \[\s* (?: [\[({"'‘“] | $ ) | \{\s* (?: ["'‘“}] | \w+\s*: | $ )
        | \(\s* [(\[] \s* [-\d\[(]"#
    );
    let row = pattern!(r#"^\[\s*(?:\[[^,\[\]{}]{7,}\]|["'].?["'][^\]]{0,99}\])"#);
    let first = text.find(['[', '{', '('])?;
    let start = first + openings.find(&text[first..])?.start();
    // The bracket of a call such as `np.array(` is no part of its value.
    let is_call = text[start..].starts_with('(') && text[..start].ends_with(char::is_alphabetic);
    let start = start + usize::from(is_call);
    let (before, value) = (text[..start].trim_end(), &text[start..]);
    let is_assigned = before.is_empty() || before.ends_with(['=', ':', '(', '`']);
    // Within a sentence, a bracket or a short value is no grid.
    let is_long = (value.len() > 40 || value.ends_with(',')) && !before.ends_with('\\');
    ((is_assigned || is_long) && !row.is_match(value)).then_some(start)
}

#[derive(Default)]
pub struct Json {
    pub text: String,
    /// For each bracket that is open, whether it is that of a call such as `array(`.
    open: Vec<bool>,
    pub deepest: usize,
}

impl Json {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Characters keep their columns, except after a bare word, which gains quotes.
    pub fn push(&mut self, mut rest: &str) {
        while !rest.is_empty() {
            if !self.is_open() {
                let prose = opening(rest).unwrap_or(rest.len());
                rest = self.blank(rest, prose);
            }
            let Some(first) = rest.chars().next() else { break };
            let (own, after) = (ascii(first), &rest[first.len_utf8()..]);
            rest = match own {
                '"' | '\'' => self.string(first, after),
                '#' => self.blank(rest, rest.len()),
                '/' if after.starts_with('/') => self.blank(rest, rest.len()),
                '=' if after.starts_with('>') => self.write(": ", &after[1..]),
                '[' | '(' | '{' => {
                    self.open.push(false);
                    self.write(if own == '{' { "{" } else { "[" }, after)
                }
                ')' if self.open.pop_if(|is_call| *is_call).is_some() => self.write(" ", after),
                ']' | ')' | '}' => {
                    self.open.pop();
                    self.drop_comma();
                    self.write(if own == '}' { "}" } else { "]" }, after)
                }
                ',' | ':' | ' ' | '\t' => self.write(own.encode_utf8(&mut [0; 4]), after),
                _ => self.word(rest, first.len_utf8()),
            };
            self.deepest = self.deepest.max(self.open.len());
        }
    }

    fn write<'a>(&mut self, text: &str, rest: &'a str) -> &'a str {
        self.text.push_str(text);
        rest
    }

    fn blank<'a>(&mut self, text: &'a str, length: usize) -> &'a str {
        self.write(&" ".repeat(text[..length].chars().count()), &text[length..])
    }

    fn drop_comma(&mut self) {
        if let Some(before) = self.text.trim_end().strip_suffix(',') {
            self.text.replace_range(before.len()..=before.len(), " ");
        }
    }

    fn word<'a>(&mut self, text: &'a str, least: usize) -> &'a str {
        let end = text[least..].find(|own| ",:=()[]{} \t\"".contains(ascii(own)));
        let (word, rest) = text.split_at(end.map_or(text.len(), |end| least + end));
        if rest.starts_with('(') {
            self.open.push(true);
            return self.blank(text, word.len() + 1);
        }
        match word {
            "dtype" if rest.starts_with('=') => {
                self.drop_comma();
                self.blank(text, text.find(')').unwrap_or(text.len()))
            }
            "None" | "nil" => self.write("null", rest),
            "True" | "False" => self.write(&word.to_lowercase(), rest),
            _ if serde_json::from_str::<serde::de::IgnoredAny>(word).is_ok() => {
                self.write(word, rest)
            }
            _ => self.write(&serde_json::Value::from(word).to_string(), rest),
        }
    }

    /// Copies a string in double quotes, and returns what follows it.
    fn string<'a>(&mut self, quote: char, rest: &'a str) -> &'a str {
        let mut characters = rest.chars();
        self.text.push('"');
        while let Some(own) = characters.next() {
            match own {
                _ if own == quote || !quote.is_ascii() && ascii(own) == ascii(quote) => break,
                '"' => self.text.push_str("\\\""),
                '\t' => self.text.push_str("\\t"),
                '\\' => match characters.next() {
                    Some('\'') | None => self.text.push('\''),
                    Some(escaped) => self.text.extend(['\\', escaped]),
                },
                _ => self.text.push(own),
            }
        }
        self.write("\"", characters.as_str())
    }
}
