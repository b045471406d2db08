//! What the catalog says about one puzzle, in each format.

use itertools::Itertools;
use serde::Serialize;

use super::collect::{Place, Puzzle};
use crate::Status;
use crate::cli::args::Format;
use crate::cli::describe::{indented, or_blank};
use crate::cli::escape::{csv_line, escape, json_line};
use crate::present::{SCHEMA, headline};
use crate::puzzle::{Cell, Grid};
use crate::solve::Difficulty;

pub const COLUMNS: &[&str] = &[
    "source",
    "page",
    "grid",
    "status",
    "givens",
    "solution",
    "rating",
    "difficulty",
    "key",
    "key_differences",
    "key_in_order",
    "duplicate_of",
    "duplicate_exact",
];

#[derive(Serialize)]
pub struct Listing<'a> {
    schema: u32,
    #[serde(flatten)]
    pub place: &'a Place,
    pub status: Status,
    pub givens: Grid,
    pub solution: Option<Grid>,
    pub rating: Option<f64>,
    pub difficulty: Option<Difficulty>,
    key: Option<Key<'a>>,
    pub key_in_order: Option<bool>,
    pub duplicate_of: Option<Duplicate<'a>>,
}

#[derive(Serialize)]
pub struct Key<'a> {
    #[serde(flatten)]
    pub place: &'a Place,
    pub differences: Vec<Cell>,
}

#[derive(Serialize)]
pub struct Duplicate<'a> {
    #[serde(flatten)]
    pub place: &'a Place,
    pub exact: bool,
}

impl<'a> Listing<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        key: Option<Key<'a>>,
        key_in_order: Option<bool>,
        duplicate_of: Option<Duplicate<'a>>,
    ) -> Self {
        Self {
            schema: SCHEMA,
            place: &puzzle.place,
            status: puzzle.status,
            givens: puzzle.givens,
            solution: puzzle.solution,
            rating: puzzle.rating.map(|rating| rating.value),
            difficulty: puzzle.rating.map(|rating| rating.difficulty),
            key,
            key_in_order,
            duplicate_of,
        }
    }

    pub fn differs_from_key(&self) -> bool {
        self.key.as_ref().is_some_and(|key| !key.differences.is_empty())
    }

    pub fn is_right(&self) -> bool {
        self.status == Status::Solved && !self.differs_from_key()
    }

    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Json => json_line(self),
            Format::Csv => csv_line(&self.fields().each_ref().map(String::as_str)),
            Format::Line => {
                let answer = self.solution.map_or(self.status.to_string(), |grid| grid.to_string());
                let page = or_blank(self.place.page.map(|page| format!("\t{page}")));
                format!("{}\t{answer}\t{}{page}\n", self.givens, escape(&self.place.source))
            }
            Format::Text => self.text(),
        }
    }

    pub fn fields(&self) -> [String; COLUMNS.len()] {
        let (key, duplicate) = (self.key.as_ref(), self.duplicate_of.as_ref());
        [
            self.place.source.clone(),
            or_blank(self.place.page),
            self.place.grid.to_string(),
            self.status.to_string(),
            self.givens.to_string(),
            or_blank(self.solution),
            or_blank(self.rating.map(|rating| format!("{rating:.1}"))),
            or_blank(self.difficulty),
            or_blank(key.map(|key| key.place)),
            or_blank(key.map(|key| Cell::list(&key.differences))),
            or_blank(self.key_in_order),
            or_blank(duplicate.map(|duplicate| duplicate.place)),
            or_blank(duplicate.map(|duplicate| duplicate.exact)),
        ]
    }

    fn text(&self) -> String {
        let mut lines = self.givens.conflicts().iter().map(ToString::to_string).collect_vec();
        if let Some(Key { place, differences }) = &self.key {
            if !differences.is_empty() {
                lines.push(format!("Its key ({place}) differs at {}.", Cell::list(differences)));
            }
            if self.key_in_order == Some(false) {
                lines.push(format!("Its key ({place}) stands out of order."));
            }
        }
        lines.extend(self.duplicate_of.as_ref().map(|Duplicate { place, exact }| match exact {
            true => format!("It repeats {place}."),
            false => format!("It is {place}, renamed, turned or reordered."),
        }));
        let rating = self.difficulty.zip(self.rating);
        format!(
            "{}: {}{}\n{}",
            escape(&self.place.to_string()),
            headline(self.status),
            or_blank(rating.map(|(word, rating)| format!(", {word} ({rating:.1})"))),
            indented(&lines.iter().map(|line| escape(line).into_owned()).collect_vec()),
        )
    }
}
