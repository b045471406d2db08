//! What the catalog says about one puzzle, in each format.

use itertools::Itertools;
use serde::Serialize;

use super::collect::{Place, Puzzle};
use crate::Status;
use crate::cli::args::Format;
use crate::cli::describe::{indented, kind_of, or_blank};
use crate::cli::escape::{csv_line, escape, json_line};
use crate::cli::fields;
use crate::present::{SCHEMA, breaches, headline};
use crate::puzzle::{Cell, Layout};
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

pub struct Listing<'a> {
    pub puzzle: &'a Puzzle,
    pub key: Option<Key<'a>>,
    pub key_in_order: Option<bool>,
    pub duplicate_of: Option<Duplicate<'a>>,
}

#[derive(Serialize)]
struct Json<'a> {
    schema: u32,
    #[serde(flatten)]
    place: &'a Place,
    status: Status,
    givens: String,
    solution: Option<String>,
    rating: Option<f64>,
    difficulty: Option<Difficulty>,
    key: Option<&'a Key<'a>>,
    key_in_order: Option<bool>,
    duplicate_of: Option<&'a Duplicate<'a>>,
    #[serde(flatten)]
    layout: Option<&'a Layout>,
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

impl Listing<'_> {
    pub fn rating(&self) -> Option<f64> {
        self.puzzle.rating.map(|rating| rating.value)
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        self.puzzle.rating.map(|rating| rating.difficulty)
    }

    fn givens(&self) -> String {
        self.puzzle.spell(&self.puzzle.givens)
    }

    fn solution(&self) -> Option<String> {
        self.puzzle.solution.as_ref().map(|solution| self.puzzle.spell(solution))
    }

    pub fn differs_from_key(&self) -> bool {
        self.key.as_ref().is_some_and(|key| !key.differences.is_empty())
    }

    pub fn is_right(&self) -> bool {
        self.puzzle.status == Status::Solved && !self.differs_from_key()
    }

    pub fn render(&self, format: Format, with_layout: bool) -> String {
        let Puzzle { place, status, .. } = self.puzzle;
        match format {
            Format::Json => json_line(&Json {
                schema: SCHEMA,
                place,
                status: *status,
                givens: self.givens(),
                solution: self.solution(),
                rating: self.rating(),
                difficulty: self.difficulty(),
                key: self.key.as_ref(),
                key_in_order: self.key_in_order,
                duplicate_of: self.duplicate_of.as_ref(),
                layout: with_layout.then(|| self.puzzle.layout()),
            }),
            Format::Csv => {
                csv_line(&self.fields(with_layout).iter().map(String::as_str).collect_vec())
            }
            Format::Line => {
                let answer = self.solution().unwrap_or(status.to_string());
                let page = or_blank(place.page.map(|page| format!("\t{page}")));
                let layout = fields::layout_in_line(self.puzzle.layout());
                format!("{}\t{answer}\t{}{page}{layout}\n", self.givens(), escape(&place.source))
            }
            Format::Text => self.text(),
        }
    }

    pub fn fields(&self, with_layout: bool) -> Vec<String> {
        let Puzzle { place, status, .. } = self.puzzle;
        let (key, duplicate) = (self.key.as_ref(), self.duplicate_of.as_ref());
        let own: [String; COLUMNS.len()] = [
            place.source.clone(),
            or_blank(place.page),
            place.grid.to_string(),
            status.to_string(),
            self.givens(),
            or_blank(self.solution()),
            or_blank(self.rating().map(|rating| format!("{rating:.1}"))),
            or_blank(self.difficulty()),
            or_blank(key.map(|key| key.place)),
            or_blank(key.map(|key| Cell::list(&key.differences))),
            or_blank(self.key_in_order),
            or_blank(duplicate.map(|duplicate| duplicate.place)),
            or_blank(duplicate.map(|duplicate| duplicate.exact)),
        ];
        let layout = with_layout.then(|| fields::layout(Some(self.puzzle.layout())));
        own.into_iter().chain(layout.into_iter().flatten()).collect()
    }

    fn text(&self) -> String {
        let (Puzzle { place, status, givens, .. }, layout) = (self.puzzle, self.puzzle.layout());
        let mut lines =
            if *status == Status::Solved { Vec::new() } else { breaches(layout, &givens.grid()) };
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
        let rating = self.difficulty().zip(self.rating());
        format!(
            "{}: {}{}{}\n{}",
            escape(&place.to_string()),
            kind_of(layout),
            headline(*status),
            or_blank(rating.map(|(word, rating)| format!(", {word} ({rating:.1})"))),
            indented(&lines.iter().map(|line| escape(line).into_owned()).collect_vec()),
        )
    }
}
