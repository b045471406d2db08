//! The shapes that a puzzle takes in JSON.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::puzzle::Grid;
use crate::puzzle::text::lines::{Document, offset_in};
use crate::puzzle::text::symbol::{self, Content};
use crate::puzzle::text::{Found, TextError, one_line};

/// The members that may hold a puzzle or a list of them, best first.
const KEYS: [&str; 11] = [
    "givens", "puzzle", "board", "grid", "quiz", "quizzes", "sudoku", "grids", "puzzles", "boards",
    "data",
];

pub fn read(document: &Document, found: &mut Found) {
    let reader = Reader(document);
    for value in serde_json::Deserializer::from_str(&document.text).into_iter::<&RawValue>() {
        match value {
            Ok(value) => reader.puzzles(value.get(), found),
            Err(error) => {
                let message = error.to_string();
                let cause = message.split(" at line ").next().unwrap_or_default();
                let offset = document.offset(error.line(), error.column());
                return found
                    .push_back(Err(document.error_at(offset, format!("not valid JSON: {cause}"))));
            }
        }
    }
}

/// Values are handled as slices of the document, so that an error can say where they are.
struct Reader<'a>(&'a Document);

fn items(value: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> =
        value.starts_with('[').then(|| serde_json::from_str(value).ok())??;
    Some(items.into_iter().map(RawValue::get).collect())
}

fn string(value: &str) -> Option<String> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok())?
}

/// A puzzle or a list of them, as against a cell or a row.
fn holds_puzzles(value: &str) -> bool {
    match (items(value), string(value)) {
        (Some(items), _) => {
            items.len() > 40
                || items.first().is_some_and(|first| first.len() > 8 || first.starts_with('['))
        }
        (_, Some(text)) => text.len() > 40,
        _ => value.starts_with('{'),
    }
}

impl Reader<'_> {
    fn error(&self, value: &str, cause: impl Into<String>) -> TextError {
        self.0.error_at(offset_in(&self.0.text, value), cause)
    }

    fn puzzles(&self, value: &str, found: &mut Found) {
        if let Some(items) = items(value) {
            if items.iter().take(2).any(|item| holds_puzzles(item)) {
                items.iter().for_each(|item| self.puzzles(item, found));
            } else if !items.is_empty() {
                found.push_back(self.grid(value, &items));
            }
        } else if let Some(text) = string(value) {
            found
                .push_back(one_line::exactly(&text).map_err(|(_, cause)| self.error(value, cause)));
        } else if let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value) {
            let named =
                |key: &&str| members.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
            let mut held = KEYS.iter().filter_map(named).map(|(_, member)| member.get());
            match held.find(|member| member.starts_with(['[', '{', '"'])) {
                Some("[]") => {
                    found.push_back(Err(self.error(value, "this record holds no puzzle")))
                }
                Some(member) => self.puzzles(member, found),
                None => found
                    .push_back(Err(self
                        .error(value, r#"no puzzle under "puzzle", "board", "grid" or "givens""#))),
            }
        } else {
            found.push_back(Err(
                self.error(value, "expected a puzzle: an array, a string or an object")
            ));
        }
    }

    fn grid(&self, value: &str, items: &[&str]) -> Result<Grid, TextError> {
        let has_rows = items.iter().any(|item| item.starts_with('[') || item.len() > 8);
        let mut cells = Vec::new();
        for item in items {
            if has_rows {
                cells.extend(self.row(item)?);
            } else {
                cells.push(self.cell(item)?);
            }
        }
        let wanted =
            if has_rows { "rows where a grid has nine" } else { "cells where a puzzle has 81" };
        symbol::grid(&cells).ok_or_else(|| self.error(value, format!("{} {wanted}", items.len())))
    }

    fn row(&self, value: &str) -> Result<Vec<Content>, TextError> {
        let cells: Vec<Content> = if let Some(items) = items(value) {
            items.iter().map(|item| self.cell(item)).collect::<Result<_, _>>()?
        } else {
            let text = string(value)
                .ok_or_else(|| self.error(value, "expected a row: an array or a string"))?;
            let spaces_are_blanks = text.chars().count() == 9;
            let marks =
                text.chars().filter(|c| spaces_are_blanks || !" ,|".contains(*c)).map(String::from);
            let cell = |mark: String| {
                symbol::field(&mark).ok_or_else(|| self.error(value, symbol::complaint(&mark)))
            };
            marks.map(cell).collect::<Result<_, _>>()?
        };
        match cells.len() {
            9 => Ok(cells),
            count => Err(self.error(value, format!("{count} cells where a row has nine"))),
        }
    }

    fn cell(&self, value: &str) -> Result<Content, TextError> {
        let text =
            string(value).unwrap_or_else(|| if value == "null" { "" } else { value }.to_owned());
        symbol::field(&text).ok_or_else(|| self.error(value, symbol::complaint(&text)))
    }
}
