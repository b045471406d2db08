//! The files in a folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::{Code, Failure};
use crate::{has_picture_content, has_picture_name};

pub struct Input {
    pub path: PathBuf,
    /// Why it cannot be read, if that is known already.
    pub fault: Option<Failure>,
}

/// The path itself, or the wanted files under it if it is a folder. To find none is a fault.
pub fn expand(path: &Path, noun: &str, is_wanted: impl Fn(&Path) -> bool) -> Vec<Input> {
    if super::files::is_stdin(path) || !path.is_dir() {
        return vec![Input { path: path.to_owned(), fault: None }];
    }
    let mut inputs = walk(path, is_wanted);
    if inputs.is_empty() {
        let fault = Failure::new(Code::NotFound, format!("no {noun} in this folder"));
        inputs.push(Input { path: path.to_owned(), fault: Some(fault) });
    }
    inputs
}

/// In name order, following links and passing over what is hidden.
fn walk(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<Input> {
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    // Each folder is entered once, however many links lead to it.
    let mut entered = std::collections::HashSet::new();
    let is_open = move |entry: &DirEntry| {
        let is_new = !entry.file_type().is_dir()
            || entry.path().canonicalize().map_or(true, |real| entered.insert(real));
        (entry.depth() == 0 || !is_hidden(entry.path())) && is_new
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let input = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_wanted(entry.path()))
            .then(|| Input { path: entry.into_path(), fault: None }),
        Err(error) => {
            let path = error.path()?.to_owned();
            let matters = !is_hidden(&path) && (path.is_dir() || is_wanted(&path));
            let fault = error.into_io_error().filter(|_| matters)?;
            Some(Input { path, fault: Some(fault.into()) })
        }
    };
    entries.filter_entry(is_open).filter_map(input).collect()
}

/// By its name or by its content.
pub fn is_picture(path: &Path) -> bool {
    has_picture_name(path) || head(path).is_ok_and(|head| has_picture_content(&head))
}

fn head(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(1024).read_to_end(&mut head).map(|_| head)
}

/// What may hold grids as text: anything but pictures and our own reports.
pub fn text_files(path: &Path) -> Vec<Input> {
    let is_page = |path: &Path| {
        let is_html = path.extension().is_some_and(|ending| ending == "html");
        is_html
            && head(path).is_ok_and(|it| String::from_utf8_lossy(&it).contains("<title>sudolens"))
    };
    expand(path, "text files", |path| !is_picture(path) && !is_page(path))
}
