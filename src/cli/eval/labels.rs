//! What each photo truly holds.

use std::path::Path;

use serde::Deserialize;

use crate::cli::failure::{Code, Failure};
use crate::cli::files;
use crate::has_picture_name;
use crate::puzzle::{Cell, Grid, Size, text};

pub struct Photo {
    pub file: String,
    pub category: String,
    pub grids: Vec<Label>,
}

pub struct Label {
    pub givens: Grid,
    pub entries: Grid,
    /// Cells whose entry is labelled `?`, where any reading is accepted.
    pub illegible: Vec<Cell>,
}

#[derive(Deserialize)]
struct PhotoJson {
    file: String,
    category: Option<String>,
    grids: Vec<LabelJson>,
}

#[derive(Deserialize)]
struct LabelJson {
    givens: String,
    entries: Option<String>,
    size: Option<usize>,
    #[serde(default)]
    rules: Vec<String>,
}

pub const ONLY_CLASSIC: &str =
    "eval scores only classic grids, and this has another size or further rules";
const DEFAULT_CATEGORY: &str = "all";

pub fn read(folder: &Path) -> Result<Vec<Photo>, Failure> {
    let list = folder.join("labels.jsonl");
    let photos = if list.exists() { from_list(&list)? } else { from_dat_files(folder)? };
    if photos.is_empty() {
        let message = "no labels; expected a labels.jsonl, or a .dat file beside each photo";
        return Err(Failure::new(Code::NotFound, message).about(folder));
    }
    Ok(photos)
}

fn from_list(path: &Path) -> Result<Vec<Photo>, Failure> {
    let text = files::read_text(path)?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines
        .map(|(line, number)| {
            photo(line).map_err(|cause| {
                Failure::new(Code::ParseError, format!("line {number}: {cause}")).about(path)
            })
        })
        .collect()
}

fn photo(line: &str) -> Result<Photo, Box<dyn std::error::Error>> {
    let PhotoJson { file, category, grids } = serde_json::from_str(line)?;
    let label =
        |LabelJson { givens, entries, size, rules }| -> Result<Label, Box<dyn std::error::Error>> {
            if size.is_some_and(|size| size != Size::CLASSIC.side()) || !rules.is_empty() {
                return Err(ONLY_CLASSIC.into());
            }
            let entries = entries.unwrap_or_else(|| Grid::EMPTY.to_string());
            let illegible = Cell::all()
                .zip(entries.chars())
                .filter(|&(_, mark)| mark == '?')
                .map(|(cell, _)| cell)
                .collect();
            Ok(Label {
                givens: givens.parse()?,
                entries: entries.replace('?', ".").parse()?,
                illegible,
            })
        };
    let grids = grids.into_iter().map(label).collect::<Result<_, _>>()?;
    Ok(Photo { file, category: category.unwrap_or_else(|| DEFAULT_CATEGORY.into()), grids })
}

fn from_dat_files(folder: &Path) -> Result<Vec<Photo>, Failure> {
    let listing = std::fs::read_dir(folder).map_err(|error| Failure::of_reading(folder, error))?;
    let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| has_picture_name(path) && path.with_extension("dat").is_file());
    paths.sort();
    let photo = |path: &std::path::PathBuf| {
        let dat = path.with_extension("dat");
        let label = |givens| Label { givens, entries: Grid::EMPTY, illegible: Vec::new() };
        let grids = text::read(files::read_text(&dat)?.as_bytes())
            .map(|grid| grid.map(label))
            .collect::<Result<_, _>>();
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Photo {
            file,
            category: DEFAULT_CATEGORY.into(),
            grids: grids.map_err(|error| Failure::from(error).about(&dat))?,
        })
    };
    paths.iter().map(photo).collect()
}
