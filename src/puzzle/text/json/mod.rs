//! JSON, JSON Lines, and the arrays that Python and Ruby print: finds where each value ends.

mod dialect;
mod value;

use super::lines::{Document, Line};
use super::{Found, MAX_DEPTH, TextError};

/// Whether the line opens a value. One bracketed row alone is left to the plain reader.
pub fn starts(text: &str) -> bool {
    let text = dialect::without_assignment(text).trim();
    if ["{", "([", "(("].iter().any(|opening| text.starts_with(opening)) {
        return true;
    }
    let Some(inside) = text.strip_prefix('[').map(str::trim_start) else { return false };
    let is_one_row = inside.trim_end_matches(',').ends_with(']')
        && !inside.starts_with(['[', '{'])
        && inside.len() < 81;
    let is_numpy =
        inside.contains(|c: char| c.is_ascii_digit()) && !inside.contains([',', '"', '\'']);
    let is_section = inside.starts_with(|c: char| c.is_alphabetic() && !"nN".contains(c));
    !is_one_row && !is_numpy && !is_section
}

/// Whether a line between values is the wreck of one, and not a title or another layout.
pub fn is_broken(text: &str) -> bool {
    text.contains("\":")
}

#[derive(Default)]
pub struct Json {
    document: Document,
    depth: usize,
}

impl Json {
    pub fn is_idle(&self) -> bool {
        self.document.is_empty()
    }

    pub fn feed(&mut self, line: Line<'_>, found: &mut Found) -> Result<(), TextError> {
        let standard = dialect::standardise(line.text);
        if self.depth + standard.deepest > MAX_DEPTH {
            return Err(TextError::too_deep(line.number));
        }
        if self.was_cut_short_before(&standard) {
            self.finish(found);
        }
        self.document.push(line.number, &standard.text)?;
        self.depth = self.depth.saturating_add_signed(standard.opened);
        if self.depth == 0 {
            self.finish(found);
        }
        Ok(())
    }

    /// In JSON Lines, a line that was cut short must not swallow the whole ones after it.
    fn was_cut_short_before(&self, line: &dialect::Standard) -> bool {
        let held = self.document.text.trim_end();
        let is_whole =
            line.opened == 0 && line.text.starts_with(['{', '[']) && line.text.len() > 81;
        if !is_whole || line.text.trim_end().ends_with(',') {
            return false;
        }
        let has_cells =
            held.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').nth(8).is_some();
        let opens_list =
            held.ends_with(['[', ':']) && !(has_cells && held.starts_with(&line.text[..1]));
        let continues_list = held.ends_with("},") || held.ends_with("]],");
        !held.is_empty() && !opens_list && !continues_list
    }

    pub fn finish(&mut self, found: &mut Found) {
        let mut document = std::mem::take(self).document;
        dialect::blank_trailing_commas(&mut document.text);
        value::read(&document, found);
    }
}
