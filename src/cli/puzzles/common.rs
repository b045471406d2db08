//! The fields that `check` and `solve` both report for a puzzle.

use serde::Serialize;

use super::Entry;
use crate::cli::failure::Failure;
use crate::cli::{escape, fields};
use crate::present::SCHEMA;
use crate::puzzle::{Cell, Conflict, Layout};

#[derive(Serialize)]
pub struct Common<'a> {
    schema: u32,
    source: &'a str,
    index: usize,
    pub name: Option<&'a str>,
    #[serde(skip)]
    pub entry: &'a Entry,
    givens: Option<String>,
    #[serde(flatten)]
    layout: Option<&'a Layout>,
    pub unknown: &'a [Cell],
    pub valid: Option<bool>,
    pub conflicts: Vec<Conflict>,
    pub status: &'static str,
    pub error: Option<Failure>,
}

impl<'a> Common<'a> {
    pub fn new(entry: &'a Entry, status: Result<&'static str, Failure>) -> Self {
        let givens = entry.grid.as_ref().ok();
        let conflicts = givens.map(|grid| entry.layout().conflicts(grid)).unwrap_or_default();
        let valid = givens.map(|_| {
            conflicts.is_empty() && (entry.variant.is_none() || entry.breaches().is_empty())
        });
        let (status, error) =
            status.map_or_else(|failure| ("error", Some(failure)), |status| (status, None));
        Self {
            schema: SCHEMA,
            source: &entry.source,
            index: entry.index,
            name: entry.name.as_deref(),
            unknown: &entry.unknown,
            entry,
            givens: givens.map(|grid| entry.spell(grid)),
            layout: givens.filter(|_| entry.states_layout).map(|_| entry.layout()),
            valid,
            conflicts,
            status,
            error,
        }
    }

    pub fn title(&self) -> String {
        let name = self.name.map(|name| format!(" ({name})")).unwrap_or_default();
        escape::escape(&format!("{}, puzzle {}{name}", self.source, self.index)).into_owned()
    }

    /// The shared columns, then the command's own, the error, and those that came later.
    pub fn csv(&self, own: &[String], later: &[String]) -> String {
        let shared = [
            self.source.to_owned(),
            self.index.to_string(),
            self.givens.clone().unwrap_or_default(),
            self.valid.map(|valid| valid.to_string()).unwrap_or_default(),
            self.status.to_owned(),
            if self.valid == Some(false) {
                self.entry.breaches().join(". ")
            } else {
                String::new()
            },
        ];
        let error = self.error.as_ref().map_or("", |error| &error.message);
        let layout = Some(fields::layout(self.entry.grid.is_ok().then(|| self.entry.layout())));
        let later = later.iter().chain(layout.iter().flatten());
        let fields = shared.iter().chain(own).map(String::as_str).chain([error]);
        escape::csv_line(&fields.chain(later.map(String::as_str)).collect::<Vec<_>>())
    }
}
