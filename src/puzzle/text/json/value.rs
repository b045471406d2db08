//! The shapes that a puzzle takes in JSON. Values are handled as slices of the document, so that an
//! error can say where they are.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::puzzle::text::error::miscounted;
use crate::puzzle::text::item::Fields;
use crate::puzzle::text::lines::Passage;
use crate::puzzle::text::mark::Token;
use crate::puzzle::text::{Item, Puzzle, TextError, one_line};

/// The members that may hold a puzzle or a list of them, best first.
const KEYS: &str =
    "givens puzzle board grid quiz quizzes sudoku grids puzzles boards data clues cells";
/// The members of one object that are kept as fields, since every puzzle in it gets a copy.
const MAX_FIELDS: usize = 32;

pub fn read(document: &Passage) -> Vec<Item> {
    let items = |value: serde_json::Result<&RawValue>| match value {
        Ok(value) => puzzles(document, value.get(), &Fields::new()),
        Err(error) => {
            let line = document
                .text
                .split('\n')
                .nth(error.line().saturating_sub(1))
                .unwrap_or(&document.text);
            let place = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
            let message = format!("not valid JSON: {error}");
            vec![
                Err(document.error(place, message.split(" at line ").next().unwrap_or_default()))
                    .into(),
            ]
        }
    };
    serde_json::Deserializer::from_str(&document.text).into_iter().flat_map(items).collect()
}

fn array(value: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> =
        value.starts_with('[').then(|| serde_json::from_str(value).ok())??;
    Some(items.into_iter().map(RawValue::get).collect())
}

fn string(value: &str) -> Option<String> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok())?
}

fn unquoted(source: &Passage, value: &str) -> Passage {
    source.inner(value, string(value).unwrap_or_else(|| value.into()))
}

/// A puzzle or a list of them, as against a cell or a row.
fn holds_puzzles(value: &str) -> bool {
    match (array(value), string(value)) {
        (Some(items), _) => {
            items.len() > 40
                || items.first().is_some_and(|first| first.len() > 8 || first.starts_with('['))
        }
        (_, Some(text)) => text.len() > 40,
        _ => value.starts_with('{'),
    }
}

fn puzzles(document: &Passage, value: &str, outer: &Fields) -> Vec<Item> {
    let mut fields = outer.clone();
    let puzzle = if let Some(items) = array(value) {
        if items.is_empty() || items.iter().take(2).any(|item| holds_puzzles(item)) {
            let listed = |(item, place): (&&str, usize)| {
                puzzles(
                    document,
                    item,
                    &[&outer[..], &[("#".into(), place.to_string().into())]].concat(),
                )
            };
            return items.iter().zip(1..).flat_map(listed).collect();
        }
        grid(document, value, &items)
    } else if value.starts_with('"') {
        let text = unquoted(document, value);
        one_line::exactly(&text, &text.text)
    } else if let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value) {
        let members = || members.iter().map(|(name, member)| (name, member.get()));
        let scalars =
            members().filter(|(_, member)| !member.starts_with(['[', '{', 'n'])).take(MAX_FIELDS);
        fields.extend(scalars.map(|(name, member)| {
            (name[..].into(), string(member).as_deref().unwrap_or(member).into())
        }));
        let mut held = KEYS
            .split(' ')
            .filter_map(|key| members().find(|(name, _)| name.eq_ignore_ascii_case(key)));
        match held.find(|(_, member)| member.starts_with(['[', '{', '"'])) {
            Some((_, "[]")) => Err(document.error(value, "this record holds no puzzle")),
            Some((_, member)) => return puzzles(document, member, &fields),
            None => {
                Err(document
                    .error(value, r#"no puzzle under "puzzle", "board", "grid" or "givens""#))
            }
        }
    } else {
        Err(document.error(value, "expected a puzzle: an array, a string or an object"))
    };
    vec![Item { fields, ..puzzle.into() }]
}

fn grid(source: &Passage, value: &str, items: &[&str]) -> Result<Puzzle, TextError> {
    let has_rows = items.iter().any(|item| item.starts_with('[') || item.len() > 8);
    let mut cells = Vec::new();
    for &item in items.iter().take(82) {
        let row = string(item).filter(|_| has_rows);
        let spaces_are_blanks = row.as_ref().is_some_and(|row| row.chars().count() == 9);
        let is_mark = |c| spaces_are_blanks || !" ,|".contains(c);
        let own = array(item).or_else(|| Some(row.as_ref()?.matches(is_mark).collect()));
        let own = own.unwrap_or_else(|| vec![item]);
        if own.len() != if has_rows { 9 } else { 1 } {
            return Err(source.error(item, miscounted(own.len(), "cell", "a row has nine")));
        }
        let cell =
            |text| if row.is_some() { source.inner(item, text) } else { unquoted(source, text) };
        cells.extend(own.into_iter().map(cell));
    }
    let tokens: Vec<Token> =
        cells.iter().map(|source| Token { text: &source.text, source }).collect();
    let (noun, norm) =
        if has_rows { ("row", "a grid has nine") } else { ("cell", "a puzzle has 81") };
    (tokens.len() == 81)
        .then(|| Puzzle::of_tokens(&tokens))
        .ok_or_else(|| source.error(value, miscounted(items.len(), noun, norm)))
}
