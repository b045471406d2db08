//! The shapes that a puzzle takes in JSON. Values are handled as slices of the document, so that an
//! error can say where they are.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::value::RawValue;

use crate::puzzle::Size;
use crate::puzzle::text::{
    Fields, Item, MAX_ITEMS, Passage, Puzzle, Result, Span, miscounted, variant,
};

/// The members that may hold a puzzle or a list of them, best first.
const KEYS: &str =
    "givens puzzle board grid quiz quizzes sudoku grids puzzles boards data clues cells";
const NO_KEY: &str = r#"no puzzle under "puzzle", "board", "grid" or "givens""#;
/// The members of one object that are kept as fields, since every puzzle in it gets a copy.
const MAX_FIELDS: usize = 32;
/// One more than any grid has.
const MAX_CELLS: usize = Size::LARGEST.area() + 1;

pub fn read(document: &Passage) -> Vec<Item> {
    let mut found = Vec::new();
    for value in serde_json::Deserializer::from_str(&document.text).into_iter::<&RawValue>() {
        match value {
            Ok(value) => collect(document.part(value.get()), Fields::new(), &mut found),
            Err(error) => {
                let line = document.text.split('\n').nth(error.line().saturating_sub(1));
                let start = line.map_or(0, |line| document.part(line).offset());
                let place = document.from(start + error.column().saturating_sub(1));
                let message = format!("not valid JSON: {error}");
                found
                    .push(Err(place.error(message.split(" at line ").next().unwrap_or(""))).into());
            }
        }
    }
    found
}

fn array(value: Span<'_>) -> Option<Vec<Span<'_>>> {
    let items = value.text.starts_with('[').then(|| serde_json::from_str(value.text).ok())??;
    Some(Vec::<&RawValue>::into_iter(items).map(|item| value.source.part(item.get())).collect())
}

fn object(value: &str) -> Option<BTreeMap<String, &RawValue>> {
    value.starts_with('{').then(|| serde_json::from_str(value).ok())?
}

fn string(value: &str) -> Option<String> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok())?
}

fn unquoted(value: Span<'_>) -> Passage {
    value.replaced(string(value.text).unwrap_or_else(|| value.text.into()))
}

/// A puzzle or a list of them, as against a cell or a row.
fn holds_puzzles(value: &Span<'_>) -> bool {
    let is_row = |first: &Span| first.text.len() > 8 || first.text.starts_with('[');
    match (array(*value), string(value.text)) {
        (Some(items), _) => items.len() > 40 || items.first().is_some_and(is_row),
        (_, Some(text)) => text.len() > 40 || text.len() == 36 && !text.contains(' '),
        _ => value.text.starts_with('{'),
    }
}

fn collect(value: Span<'_>, mut fields: Fields, found: &mut Vec<Item>) {
    let failed = |fields, cause| Item { fields, ..Err(value.error(cause)).into() };
    let is_list = |items: &[Span]| items.is_empty() || items.iter().take(2).any(holds_puzzles);
    let item = match (array(value), object(value.text)) {
        _ if found.len() > MAX_ITEMS => return,
        (Some(items), _) if is_list(&items) => {
            // Around a list, that may as well be its length.
            fields.retain(|(name, _)| !name.eq_ignore_ascii_case("size"));
            let with = |at: usize| [&fields[..], &[("#".into(), at.to_string().into())]].concat();
            return (1..).zip(items).for_each(|(place, item)| collect(item, with(place), found));
        }
        (Some(items), _) => grid(value, &items, fields).known_whole(),
        (_, Some(members)) => {
            let members = || members.iter().map(|(name, member)| (&**name, member.get()));
            fields.extend(members().filter_map(field).take(MAX_FIELDS));
            fields.extend(members().filter_map(variant::layout_field));
            let named = |key| members().find(|(name, _)| name.eq_ignore_ascii_case(key));
            match KEYS.split(' ').filter_map(named).find(|it| it.1.starts_with(['[', '{', '"'])) {
                Some((_, "[]")) => failed(fields, "this record holds no puzzle"),
                Some((_, held)) => return collect(value.source.part(held), fields, found),
                None => variant::without_givens(failed(fields, NO_KEY), value),
            }
        }
        _ if value.text.starts_with('"') => {
            variant::in_field(fields, unquoted(value).from(0)).known_whole()
        }
        _ => failed(fields, "expected a puzzle: an array, a string or an object"),
    };
    found.push(item);
}

fn field((name, member): (&str, &str)) -> Option<(Arc<str>, Arc<str>)> {
    let text = match member.as_bytes()[0] {
        b'[' => serde_json::from_str::<Vec<String>>(member).ok()?.join(", "),
        b'{' | b'n' => return None,
        _ => string(member).unwrap_or_else(|| member.into()),
    };
    Some((name.into(), text.into()))
}

/// An array of rows, or of cells.
fn grid(value: Span<'_>, items: &[Span<'_>], fields: Fields) -> Item {
    let (cells, count) = match rows(items) {
        Some(rows) => (rows, miscounted(items.len(), "row", "grid", 9)),
        None => {
            let cells = items.iter().take(MAX_CELLS).copied().map(unquoted);
            (Ok(cells.collect()), miscounted(items.len(), "cell", "puzzle", 81))
        }
    };
    let spans: Vec<Span> = cells.iter().flatten().map(|cell| cell.from(0)).collect();
    let puzzle = match &cells {
        Ok(cells) if cells.len() == 81 => Ok(Puzzle::of_cells(&spans)),
        Ok(_) => Err(value.error(count)),
        Err(error) => return Item { fields, ..Err(error.clone()).into() },
    };
    variant::described(Item { fields, ..puzzle.into() }, value, || spans)
}

/// The cells of arrays or strings: nine each, unless the first has as many as there are rows.
fn rows(items: &[Span<'_>]) -> Option<Result<Vec<Passage>>> {
    let cells = |item: Span<'_>| match (array(item), string(item.text)) {
        (Some(cells), _) => cells.into_iter().take(MAX_CELLS).map(unquoted).collect(),
        (_, Some(row)) => {
            let spaces_are_blanks = [9, items.len()].contains(&row.chars().count());
            let cells = row.matches(|own| spaces_are_blanks || !" ,|".contains(own));
            cells.take(MAX_CELLS).map(|cell| item.replaced(cell)).collect()
        }
        _ => vec![unquoted(item)],
    };
    let other = Size::new(items.len()).filter(|size| size.side() == cells(items[0]).len());
    let side = other.map_or(9, Size::side);
    let row = |&item| match cells(item) {
        cells if cells.len() == side => Ok(cells),
        cells => Err(item.error(miscounted(cells.len(), "cell", "row", side))),
    };
    let is_row = |item: &Span| item.text.starts_with('[') || item.text.len() > 8;
    (other.is_some() || items.iter().any(is_row))
        .then(|| items.iter().take(82).map(row).flatten_ok().collect())
}
