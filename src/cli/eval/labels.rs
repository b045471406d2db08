//! What each photo truly holds.

use std::fs::File;
use std::path::Path;

use crate::cli::failure::{Code, Failure};
use crate::compare::Label;
use crate::has_picture_name;
use crate::puzzle::text::{self, Item, Strays, TextErrorKind};

const DEFAULT_CATEGORY: &str = "all";

pub struct Photo {
    pub file: String,
    pub category: String,
    pub labels: Vec<Label>,
}

pub fn read(folder: &Path) -> Result<Vec<Photo>, Failure> {
    let list = folder.join("labels.jsonl");
    let photos = if list.exists() { from_list(&list)? } else { from_dat_files(folder)? };
    if photos.is_empty() {
        let message = "no labels; expected a labels.jsonl, or a .dat file beside each photo";
        return Err(Failure::new(Code::NotFound, message).about(folder));
    }
    Ok(photos)
}

/// Those of a file, in which only a named record may hold no puzzle.
fn items(path: &Path) -> Result<Vec<Item>, Failure> {
    let file = File::open(path).map_err(|error| Failure::of_reading(path, error))?;
    let checked = |item: Item| match &item.puzzle {
        Err(error) if error.kind != TextErrorKind::NoPuzzle || item.name().is_none() => {
            Err(Failure::from(error.clone()).about(path))
        }
        _ => Ok(item),
    };
    text::items(file, Strays::Refuse).map(checked).collect()
}

fn from_list(path: &Path) -> Result<Vec<Photo>, Failure> {
    let photo = |items: &[Item]| {
        let unnamed = || Failure::new(Code::ParseError, "a label has no \"file\"").about(path);
        Ok(Photo {
            file: items[0].name().ok_or_else(unnamed)?.into(),
            category: items[0].field("category").unwrap_or(DEFAULT_CATEGORY).into(),
            labels: items.iter().filter_map(Label::of).collect(),
        })
    };
    // A record's grids are numbered from 1.
    let is_same = |a: &Item, b: &Item| a.name() == b.name() && b.field("#") != Some("1");
    items(path)?.chunk_by(is_same).map(photo).collect()
}

fn from_dat_files(folder: &Path) -> Result<Vec<Photo>, Failure> {
    let listing = std::fs::read_dir(folder).map_err(|error| Failure::of_reading(folder, error))?;
    let mut paths: Vec<_> = listing.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| has_picture_name(path) && path.with_extension("dat").is_file());
    paths.sort();
    let photo = |path: &std::path::PathBuf| {
        Ok(Photo {
            file: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            category: DEFAULT_CATEGORY.into(),
            labels: items(&path.with_extension("dat"))?.iter().filter_map(Label::of).collect(),
        })
    };
    paths.iter().map(photo).collect()
}
