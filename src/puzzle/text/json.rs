//! The shapes that a puzzle takes in JSON. Values are handled as slices of the document, so that an
//! error can say where they are.

use std::fmt;
use std::io::BufRead;
use std::sync::Arc;

use itertools::Itertools;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::dialect::Json;
use super::draft::{Cells, Draft, Fields, Form, MAX_CELLS, picture_in};
use super::error::{MAX_BYTES, MAX_RECORDS, Result, miscounted};
use super::fields::Beside;
use super::lines::{Lines, Passage};
use super::record::{self, ReadField};
use super::token::Token;
use super::{apps, ocr, stated};

const MAX_DEPTH: usize = 32;
pub const NOT_JSON: &str = "this is not valid JSON; look for a missing comma, quote or bracket";

/// Takes as many lines as the values that open in the first one need.
pub fn read(
    first: &Passage,
    lines: &mut Lines<impl BufRead>,
    read: ReadField,
) -> Result<Vec<Draft>> {
    let mut json = Json::default();
    json.push(&first.text);
    while json.is_open()
        && json.deepest <= MAX_DEPTH
        && let Some(line) = lines.next()?
    {
        if was_cut_short(&json.text, &line.text) {
            lines.put_back([line]);
            break;
        }
        json.text.push('\n');
        json.push(&line.text);
        first.place.limit(json.text.len(), MAX_BYTES, "bytes")?;
    }
    first.place.limit(json.deepest, MAX_DEPTH, "levels of nesting")?;
    let (is_cut_short, passage) = (json.is_open(), Passage::new(json.text, first.place));
    let (document, mut found) = (Document { passage: &passage, read }, Vec::new());
    for value in serde_json::Deserializer::from_str(&passage.text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| {
            let line = passage.text.split('\n').nth(error.line().saturating_sub(1));
            let place = passage.place_at(
                line.map_or(0, |it| passage.offset_of(it)) + error.column().saturating_sub(1),
            );
            place.error(if is_cut_short { "the JSON is cut short" } else { NOT_JSON })
        });
        found.extend(
            value.map_or_else(|error| vec![Draft::failed(error)], |it| document.drafts(it.get())),
        );
        first.place.limit(found.len(), MAX_RECORDS, "records")?;
    }
    Ok(found)
}

/// In JSON Lines, a line that was cut short must not swallow the whole ones after it.
fn was_cut_short(held: &str, next: &str) -> bool {
    if !next.starts_with(['{', '[']) || next.len() <= 81 || next.trim_end().ends_with(',') {
        return false;
    }
    let (held, mut alone) = (held.trim_end(), Json::default());
    alone.push(next);
    let has_cells = held.matches(|own: char| own.is_ascii_digit() || own == '.').nth(8).is_some();
    let opens_list = held.ends_with(['[', ':']) && !(has_cells && held.starts_with(&next[..1]));
    !alone.is_open() && !opens_list && !held.ends_with("},") && !held.ends_with("]],")
}

fn array(value: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> =
        value.starts_with('[').then(|| serde_json::from_str(value).ok())??;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// In their order, and with those whose name is repeated, which a map would lose.
fn object(value: &str) -> Option<Vec<(String, &str)>> {
    struct Members;
    impl<'a> Visitor<'a> for Members {
        type Value = Vec<(String, &'a RawValue)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    let members = serde_json::Deserializer::from_str(value).deserialize_map(Members).ok()?;
    Some(members.into_iter().map(|(name, value)| (name, value.get())).collect())
}

fn string(value: &str) -> Option<String> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok())?
}

fn is_long_number(value: &str) -> bool {
    value.len() >= 36 && value.bytes().all(|byte| byte.is_ascii_digit())
}

/// A puzzle or a list of them, as against a cell or a row.
fn holds_puzzles(value: &str) -> bool {
    let is_row = |first: &&str| first.len() > 8 || first.starts_with(['[', '{']);
    match (array(value), string(value)) {
        (Some(items), _) => items.len() > 20 || items.first().is_some_and(is_row),
        (_, Some(text)) => {
            text.len() > 40 || text.len() == 36 && !text.contains(' ') || text.contains('/')
        }
        _ => value.starts_with('{'),
    }
}

struct Document<'a> {
    passage: &'a Passage,
    read: ReadField<'a>,
}

impl Document<'_> {
    fn drafts(&self, value: &str) -> Vec<Draft> {
        let place = self.passage.place_of(value);
        // A program may write 81 digits as a number.
        if let Some(text) = string(value).or_else(|| is_long_number(value).then(|| value.into())) {
            let mut drafts = (self.read)(&Passage::new(text, place));
            drafts
                .iter_mut()
                .filter(|it| it.form == Form::BareRun)
                .for_each(|it| it.form = Form::Run);
            drafts
        } else if let Some(words) = ocr::words(value) {
            vec![Draft::of_words(words, place)]
        } else if let Some(items) = array(value) {
            let is_list = items.is_empty() || items.iter().take(2).any(|item| holds_puzzles(item));
            let numbered = items.iter().zip(1_usize..).map(|(&it, at)| (it, "#", at.to_string()));
            if is_list { self.list(numbered) } else { vec![self.grid(value, &items)] }
        } else if let Some(members) = object(value) {
            let fields = members.iter().map(|(name, it)| stated::field(name, it));
            let (fields, twice) = record::gather(fields, place);
            if let Some(mut draft) = apps::in_json(&fields, value, place) {
                draft.fields.push(fields.into());
                return vec![twice.unwrap_or(draft)];
            }
            let grids_in = |name: &str| {
                let (_, member) = members.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
                let may_hold = member.starts_with(['[', '{', '"']) || is_long_number(member);
                may_hold.then(|| self.drafts(member))
            };
            let found = self.by_name(&members).or(twice.map(|error| vec![error]));
            found.unwrap_or_else(|| record::read(fields, grids_in, place))
        } else {
            vec![Draft::empty(place, "expected a puzzle: an array, a string or an object")]
        }
    }

    /// An object whose keys name its grids: they are pictures, or most of its values are grids.
    fn by_name(&self, members: &[(String, &str)]) -> Option<Vec<Draft>> {
        let has_pictures = members.iter().any(|(name, _)| picture_in(name).is_some());
        let is_bare = |(name, it): &(String, &str)| {
            Beside::of(&name.to_lowercase()) == Beside::Unknown && !it.contains('{')
        };
        if !has_pictures && (members.len() < 2 || !members.iter().all(is_bare)) {
            return None;
        }
        let drafts = self.list(members.iter().map(|(name, it)| (*it, "file", name.clone())));
        let grids = drafts.iter().filter(|it| it.cells.is_ok()).count();
        (has_pictures || 2 * grids > members.len()).then_some(drafts)
    }

    /// Each item comes with the name and value of a field that tells it from the others.
    fn list<'a>(&self, items: impl Iterator<Item = (&'a str, &'a str, String)>) -> Vec<Draft> {
        let numbered = items.flat_map(|(item, name, value)| {
            let fields = Arc::new(Fields::from([(name.into(), value)]));
            self.drafts(item).into_iter().update(move |it| it.fields.push(Arc::clone(&fields)))
        });
        let mut drafts = numbered.take(MAX_RECORDS + 1).collect_vec();
        // These are an app's cells or moves, and not as many records.
        if drafts.len() <= MAX_RECORDS && drafts.iter().all(record::lacks_field) {
            drafts.truncate(1);
        }
        drafts
    }

    /// An array of rows, or of cells.
    fn grid(&self, value: &str, items: &[&str]) -> Draft {
        let place = |value: &str| self.passage.place_of(value);
        let token = |cell: &str| {
            let candidates = || array(cell).map(|digits| digits.concat());
            Token::new(string(cell).or_else(candidates).as_deref().unwrap_or(cell), place(cell))
        };
        let cells = |row: &str| match (array(row), string(row)) {
            (Some(cells), _) => cells.into_iter().take(MAX_CELLS).map(token).collect(),
            (_, Some(text)) => {
                let spaces_are_blanks = [9, items.len()].contains(&text.chars().count());
                let cells = text.matches(|own| spaces_are_blanks || !" ,|".contains(own));
                cells.take(MAX_CELLS).map(|cell| Token::new(cell, place(row))).collect()
            }
            _ => vec![token(row)],
        };
        let is_row = |item: &&str| item.starts_with('[') || item.starts_with('"') && item.len() > 5;
        if items.len() < 36 && items.iter().any(is_row) {
            let rows = items.iter().map(|row| (place(row), cells(row)));
            return Draft::of_bare_rows(rows.collect(), place(value));
        }
        let tokens = match items.len() {
            ..MAX_CELLS => Ok(Cells::Tokens(items.iter().map(|cell| token(cell)).collect())),
            count => Err(place(value).error(miscounted(count, "cell", "puzzle", 81))),
        };
        Draft { form: Form::Run, ..Draft::new(tokens, place(value)) }
    }
}
