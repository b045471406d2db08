//! JSON, JSON Lines, and the arrays that Python and Ruby print: finds where a value ends.

mod dialect;
mod value;

use std::io::Read;

use super::error::too_deep;
use super::{Item, Lines, MAX_DEPTH, Passage, Result};
use dialect::Standard;

/// Whether the line opens a value. One bracketed row alone is a row like any other.
pub fn starts(text: &str) -> bool {
    let text = dialect::without_assignment(text).trim();
    if ["{", "([", "((", "({"].iter().any(|opening| text.starts_with(opening)) {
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

pub fn read(first: Passage, lines: &mut Lines<impl Read>) -> Result<Vec<Item>> {
    let Standard { text, mut opened, mut deepest } = dialect::standardise(&first.text);
    let mut document = first.from(0).replaced(text);
    while opened > 0
        && deepest <= MAX_DEPTH as isize
        && let Some(line) = lines.next()?
    {
        let standard = dialect::standardise(&line.text);
        if was_cut_short(&document.text, &standard) {
            lines.put_back([line]);
            break;
        }
        document.push_line(&standard.text)?;
        (opened, deepest) = (opened + standard.opened, opened + standard.deepest);
    }
    if deepest > MAX_DEPTH as isize {
        return Err(too_deep(document.from(usize::MAX).place().0));
    }
    dialect::blank_trailing_commas(&mut document.text);
    Ok(value::read(&document))
}

/// In JSON Lines, a line that was cut short must not swallow the whole ones after it.
fn was_cut_short(held: &str, next: &Standard) -> bool {
    let is_whole = next.opened == 0 && next.text.starts_with(['{', '[']) && next.text.len() > 81;
    if !is_whole || next.text.trim_end().ends_with(',') {
        return false;
    }
    let held = held.trim_end();
    let has_cells = held.matches(|c: char| c.is_ascii_digit() || c == '.').nth(8).is_some();
    let opens_list =
        held.ends_with(['[', ':']) && !(has_cells && held.starts_with(&next.text[..1]));
    !opens_list && !held.ends_with("},") && !held.ends_with("]],")
}
