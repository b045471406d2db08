//! Another OCR's readings: CSV or JSON Lines of file name and grid.

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use super::labels::Photo;
use super::score::Found;
use crate::cli::failure::{Code, Failure};
use crate::cli::{describe, files, terminal};
use crate::puzzle::{Grid, text};

const NAME_FIELDS: [&str; 6] = ["file", "filename", "source", "image", "path", "name"];
const GRID_FIELDS: [&str; 5] = ["givens", "grid", "puzzle", "board", "prediction"];

/// By the labelled file's name.
pub type Predictions = HashMap<String, Result<Vec<Found>, Failure>>;
type Row = (String, Result<Vec<Found>, String>);

pub fn read(path: &Path, photos: &[Photo]) -> Result<Predictions, Failure> {
    let content = files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    let rows = if content.trim_start().starts_with('{') {
        json_rows(&content)
    } else {
        csv_rows(&content)
    };
    let (mut predictions, mut strangers) = (Predictions::new(), 0);
    let labelled: std::collections::HashSet<&str> =
        photos.iter().map(|photo| &*photo.file).collect();
    for (line, row) in rows {
        let fault =
            |cause| Failure::new(Code::ParseError, format!("line {line}: {cause}")).about(path);
        let (name, found) = row.map_err(fault)?;
        // The other program may have been given the photos by a longer path.
        let name = name.replace('\\', "/");
        let mut tails =
            std::iter::once(&*name).chain(name.match_indices('/').map(|(at, _)| &name[at + 1..]));
        let Some(file) = tails.find(|tail| labelled.contains(tail)) else {
            strangers += usize::from(found.is_ok_and(|found| !found.is_empty()));
            continue;
        };
        match (predictions.entry(file.to_owned()).or_insert(Ok(Vec::new())), found) {
            (Ok(all), Ok(found)) => all.extend(found),
            (all, Err(cause)) => *all = Err(fault(cause)),
            (Err(_), Ok(_)) => {}
        }
    }
    if predictions.is_empty() {
        return Err(Failure::new(
            Code::ParseError,
            "no row names a labelled photo; expected a file name, then a grid",
        )
        .about(path));
    }
    if strangers > 0 {
        terminal::warn(&format!(
            "left out {} for photos without a label",
            describe::counted(strangers, "prediction")
        ));
    }
    Ok(predictions)
}

fn grids(text: &str) -> Result<Vec<Found>, String> {
    if ["", "-", "null", "\"\"", "[]"].contains(&text.trim()) {
        return Ok(Vec::new());
    }
    text::read(text.as_bytes())
        .map(|grid| grid.map(Found::from).map_err(|error| error.cause))
        .collect()
}

fn json_rows(content: &str) -> Vec<(usize, Result<Row, String>)> {
    let row = |line: &str| {
        let record: Value = serde_json::from_str(line).map_err(|_| "not a JSON object")?;
        let name = NAME_FIELDS
            .iter()
            .find_map(|field| record[field].as_str())
            .ok_or("no \"file\" field")?;
        let found = match record["grids"].as_array() {
            Some(own) => own.iter().map(own_grid).collect(),
            None => grids(
                &GRID_FIELDS
                    .iter()
                    .find_map(|field| record.get(field))
                    .ok_or("no \"grid\" field")?
                    .to_string(),
            ),
        };
        Ok((name.to_owned(), found))
    };
    content
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| (number, row(line)))
        .collect()
}

/// A grid of one of our own records, which says for itself whether it is solved.
fn own_grid(grid: &Value) -> Result<Found, String> {
    let field = |name: &str| grid[name].as_str().and_then(|text| text.parse::<Grid>().ok());
    let mut found = Found::from(field("givens").ok_or("a grid has no \"givens\" of 81 cells")?);
    found.entries = field("entries").unwrap_or(Grid::EMPTY);
    found.solution =
        found.solution.filter(|_| grid["status"].as_str().is_none_or(|status| status == "solved"));
    Ok(found)
}

fn csv_rows(content: &str) -> Vec<(usize, Result<Row, String>)> {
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
            let line = record.position().map_or(0, |position| position.line() as usize);
            rows.push((line, Ok((field(columns.0).to_owned(), grids(field(columns.1))))));
        }
    }
    rows
}
