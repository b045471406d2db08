//! The review page. Its cases are JSON in the page, and a script shows them a screenful at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use base64::Engine;
use serde_json::{Value, json};

use super::stored::{Category, Stored, StoredGrid};
use crate::cli::failure::Failure;
use crate::cli::{escape, files};
use crate::{Picture, Placement};

const TEMPLATE: &str = include_str!("report.html");
const CASES_GO_HERE: &str = "<!--cases-->";
/// Legible, and about 7 kB a grid.
const THUMBNAIL_PITCH: u16 = 28;
const THUMBNAIL_QUALITY: u8 = 45;

/// A straightened grid, as a JPEG in base 64.
pub struct Thumbnail(String);

pub fn thumbnail(picture: &Picture, placement: &Placement) -> Thumbnail {
    let (flat, side, mut jpeg) =
        (placement.straighten(picture, THUMBNAIL_PITCH.into()), 9 * THUMBNAIL_PITCH, Vec::new());
    // Writing a square of the right size to memory cannot fail.
    let _ = jpeg_encoder::Encoder::new(&mut jpeg, THUMBNAIL_QUALITY).encode(
        &flat,
        side,
        side,
        jpeg_encoder::ColorType::Rgb,
    );
    Thumbnail(base64::engine::general_purpose::STANDARD.encode(jpeg))
}

pub struct Report<'a> {
    path: &'a Path,
    /// Cases wait on disk until they can be sorted, so that memory does not grow with the run.
    spool: File,
    cases: Vec<Case>,
}

/// Cases sort into the order in which they need a look.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    category: Category,
    is_unmarked: bool,
    /// Its bytes in the spool.
    start: u64,
    length: u64,
}

impl<'a> Report<'a> {
    pub fn new(path: &'a Path) -> Result<Self, Failure> {
        // `--report *.jpg` must not cost the first photo.
        if crate::input::has_picture_name(path) {
            return Err(Failure::of_writing(path, "a report is HTML, so name it like review.html"));
        }
        let spool = tempfile::tempfile().map_err(|error| Failure::of_writing(path, error))?;
        Ok(Self { path, spool, cases: Vec::new() })
    }

    pub fn add(&mut self, record: &Stored, thumbnails: &[Thumbnail]) -> Result<(), Failure> {
        let grid_json = |(index, grid): (usize, &StoredGrid)| {
            let mut fields = grid.rest.clone();
            fields.remove("confidence");
            json!({"kind": grid.kind, "status": grid.status, "reading": fields, "jpeg": thumbnails.get(index).map(|t| &t.0)})
        };
        let is_marked = |grid: &StoredGrid| {
            let has = |field: &str| {
                grid.rest
                    .get(field)
                    .and_then(Value::as_array)
                    .is_some_and(|cells| !cells.is_empty())
            };
            has("corrected") || has("doubtful") || has("mistakes")
        };
        let case = json!({
            "source": escape::escape(&record.source),
            "page": record.page,
            "category": record.category() as u8,
            "error": record.error.as_ref().map(|error| &error.message),
            "grids": record.grids.iter().enumerate().map(grid_json).collect::<Vec<_>>(),
        });
        // Without a "<", no file name can end the script element that holds it.
        let line = escape::json_line(&case).replace('<', "\\u003c");
        self.cases.push(Case {
            category: record.category(),
            is_unmarked: !record.grids.iter().any(is_marked),
            start: self.cases.last().map_or(0, |case| case.start + case.length),
            length: line.len() as u64,
        });
        self.spool.write_all(line.as_bytes()).map_err(|error| Failure::of_writing(self.path, error))
    }

    pub fn write(mut self) -> Result<(), Failure> {
        self.cases.sort_unstable();
        let (head, tail) = TEMPLATE.split_once(CASES_GO_HERE).unwrap_or((TEMPLATE, ""));
        files::write_atomically(self.path, |page| {
            page.write_all(head.as_bytes())?;
            for &Case { start, length, .. } in &self.cases {
                self.spool.seek(SeekFrom::Start(start))?;
                io::copy(&mut (&self.spool).take(length), page)?;
            }
            page.write_all(tail.as_bytes())
        })
    }
}
