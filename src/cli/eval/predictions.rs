//! Another OCR's readings: CSV or JSON of file name and grid, or a folder of text files.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::labels::{ONLY_CLASSIC, Photo};
use super::score::Found;
use crate::cli::escape::name_of;
use crate::cli::failure::{Code, Failure};
use crate::cli::folders::{self, Input};
use crate::cli::names::Names;
use crate::cli::{describe, files, terminal};
use crate::puzzle::text::{self, Strays};
use crate::puzzle::{Grid, Layout};

const NAME_FIELDS: [&str; 7] = ["file", "filename", "source", "image", "path", "name", "id"];
const GRID_FIELDS: [&str; 5] = ["givens", "grid", "puzzle", "board", "prediction"];

/// By the labelled file's name.
pub type Predictions = HashMap<String, Result<Vec<Found>, Failure>>;

/// What is predicted for one picture.
struct Row {
    /// Where it stands, for a message.
    place: String,
    name: String,
    found: Result<Vec<Found>, String>,
}

pub fn read(path: &Path, photos: &[Photo], is_lenient: bool) -> Result<Predictions, Failure> {
    let fault = |cause: String| Failure::new(Code::ParseError, cause).about(path);
    let strays = if is_lenient { Strays::Unknown } else { Strays::Refuse };
    let rows = if path.is_dir() {
        folder_rows(path, strays)?
    } else {
        let content = files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
        match content.trim_start().chars().next() {
            Some('{' | '[') => json_rows(&content, strays).map_err(fault)?,
            _ => csv_rows(&content, strays),
        }
    };
    let (mut predictions, mut strangers) = (Predictions::new(), 0);
    let names = Names::new(photos.iter().map(|photo| photo.file.clone()));
    for Row { place, name, found } in rows {
        let Some(index) = names.find(&name).map_err(|failure| failure.about(path))? else {
            strangers += usize::from(found.is_ok_and(|found| !found.is_empty()));
            continue;
        };
        match (predictions.entry(photos[index].file.clone()).or_insert(Ok(Vec::new())), found) {
            (Ok(all), Ok(found)) => all.extend(found),
            (all, Err(cause)) => *all = Err(fault(format!("{place}: {cause}"))),
            (Err(_), Ok(_)) => {}
        }
    }
    if predictions.is_empty() {
        return Err(fault(
            "no row names a labelled photo; expected a file name, then a grid".into(),
        ));
    }
    if strangers > 0 {
        terminal::warn(&format!(
            "left out {} for photos without a label",
            describe::counted(strangers, "prediction")
        ));
    }
    Ok(predictions)
}

fn grids(text: &str, strays: Strays) -> Result<Vec<Found>, String> {
    if ["", "-", "null", "\"\"", "[]"].contains(&text.trim()) {
        return Ok(Vec::new());
    }
    let puzzles = text::items(text.as_bytes(), strays).map(|item| item.puzzle);
    puzzles.map(|puzzle| puzzle.map(|it| it.givens.into()).map_err(|error| error.cause)).collect()
}

/// Each file is named after its picture.
fn folder_rows(folder: &Path, strays: Strays) -> Result<Vec<Row>, Failure> {
    let row = |Input { path, fault }| {
        let text =
            fault.map_or_else(|| files::read_text(&path), |fault| Err(fault.about(&path)))?;
        let name = name_of(path.strip_prefix(folder).unwrap_or(&path));
        Ok(Row { place: name.clone(), name, found: grids(&text, strays) })
    };
    folders::text_files(folder).into_iter().map(row).collect()
}

/// Objects one after another, or in an array.
fn json_rows(content: &str, strays: Strays) -> Result<Vec<Row>, String> {
    let mut records = Vec::new();
    for value in serde_json::Deserializer::from_str(content).into_iter() {
        match value.map_err(|error| format!("not valid JSON: {error}"))? {
            Value::Array(items) => records.extend(items),
            record => records.push(record),
        }
    }
    let row = |(number, record): (usize, &Value)| {
        let place = format!("record {number}");
        let name = NAME_FIELDS.iter().find_map(|field| match &record[field] {
            Value::Number(id) => Some(id.to_string()),
            name => name.as_str().map(str::to_owned),
        });
        let grid = GRID_FIELDS.iter().find_map(|field| record.get(field));
        let found = match (record["grids"].as_array(), grid) {
            (Some(own), _) => own.iter().map(own_grid).collect(),
            (None, Some(Value::String(text))) => grids(text, strays),
            (None, Some(grid)) => grids(&grid.to_string(), strays),
            (None, None) => return Err(format!("{place}: no \"grid\" field")),
        };
        Ok(Row { name: name.ok_or(format!("{place}: no \"file\" field"))?, place, found })
    };
    (1..).zip(&records).map(row).collect()
}

/// A grid of one of our own records, which says for itself whether it is solved.
fn own_grid(grid: &Value) -> Result<Found, String> {
    if Layout::deserialize(grid).is_ok_and(|layout| !layout.is_classic()) {
        return Err(ONLY_CLASSIC.into());
    }
    let field = |name: &str| grid[name].as_str().and_then(|text| text.parse::<Grid>().ok());
    let mut found = Found::from(field("givens").ok_or("a grid has no \"givens\" of 81 cells")?);
    found.entries = field("entries").unwrap_or(Grid::EMPTY);
    found.solution =
        found.solution.filter(|_| grid["status"].as_str().is_none_or(|status| status == "solved"));
    Ok(found)
}

fn csv_rows(content: &str, strays: Strays) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(text::delimiter(content).unwrap_or(b','));
    let (mut columns, mut rows) = ((0, 1), Vec::new());
    for record in builder.from_reader(content.as_bytes()).records().flatten() {
        let named = |names: &[&str]| {
            names
                .iter()
                .find_map(|name| record.iter().position(|field| field.eq_ignore_ascii_case(name)))
        };
        if let (Some(name), Some(grid)) = (named(&NAME_FIELDS), named(&GRID_FIELDS)) {
            columns = (name, grid);
        } else {
            let field = |column| record.get(column).unwrap_or_default();
            let place = format!("line {}", record.position().map_or(0, csv::Position::line));
            let found = grids(field(columns.1), strays);
            rows.push(Row { place, name: field(columns.0).to_owned(), found });
        }
    }
    rows
}
