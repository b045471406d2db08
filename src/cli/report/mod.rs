//! The review page, and the report: that page as one file, with its cases in it as JSON.

mod board;
mod case;
mod link;
mod scanned;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde_json::json;

pub use board::Board;
pub use case::{Body, Case, Group, encoded, jpeg};
pub use scanned::{cases_of, rank, title};

use super::escape::json_line;
use super::failure::Failure;
use super::files;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str =
    concat!(include_str!("page.js"), include_str!("list.js"), include_str!("board.js"));
const CASES_GO_HERE: &str = "<!--cases-->";

/// The page, with the script that starts it and gives it its cases.
pub fn page(start: &str) -> String {
    PAGE.replace("/*style*/", STYLE).replace("/*script*/", &[SCRIPT, start].concat())
}

pub struct Report<'a> {
    path: &'a Path,
    /// Cases wait on disk until they can be sorted, so that memory does not grow with the run.
    spool: File,
    places: Vec<Place>,
}

/// They sort into the order in which the cases need a look.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    group: Group,
    rank: usize,
    /// The case's bytes in the spool.
    start: u64,
    length: u64,
}

impl<'a> Report<'a> {
    pub fn new(path: &'a Path) -> Result<Self, Failure> {
        // `--report *.jpg` must not cost the first photo.
        if crate::has_picture_name(path) {
            return Err(Failure::of_writing(path, "a report is HTML, so name it like review.html"));
        }
        let spool = tempfile::tempfile().map_err(|error| Failure::of_writing(path, error))?;
        Ok(Self { path, spool, places: Vec::new() })
    }

    /// A case takes two lines, so that the page need parse the long one only to show it.
    pub fn add(&mut self, cases: Vec<Case>) -> Result<(), Failure> {
        for Case { group, rank, title, original, body } in cases {
            let link = original.map(|(source, page)| link::relative(self.path, &source, page));
            let head = json!({"group": group, "title": title, "link": link});
            // Without a "<", no file name can end the script element that holds it.
            let lines = (json_line(&head) + &json_line(&body)).replace('<', "\\u003c");
            let start = self.places.last().map_or(0, |place| place.start + place.length);
            self.places.push(Place { group, rank, start, length: lines.len() as u64 });
            let written = self.spool.write_all(lines.as_bytes());
            written.map_err(|error| Failure::of_writing(self.path, error))?;
        }
        Ok(())
    }

    pub fn write(mut self) -> Result<(), Failure> {
        self.places.sort_unstable();
        let page = page(include_str!("embedded.js"));
        let (head, tail) = page.split_once(CASES_GO_HERE).unwrap_or((&page, ""));
        files::write_atomically(self.path, |file| {
            file.write_all(head.as_bytes())?;
            for &Place { start, length, .. } in &self.places {
                self.spool.seek(SeekFrom::Start(start))?;
                io::copy(&mut (&self.spool).take(length), file)?;
            }
            file.write_all(tail.as_bytes())
        })
    }
}
