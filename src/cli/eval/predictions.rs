//! Another OCR's readings, as `check` reads them, by the pictures that they name.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use super::labels::Photo;
use crate::cli::args::EvalArgs;
use crate::cli::escape::name_of;
use crate::cli::failure::{Code, Failure};
use crate::cli::folders::{self, Input};
use crate::cli::names::Names;
use crate::cli::{describe, terminal};
use crate::puzzle::text::{self, Item, Strays, TextErrorKind};

/// By the labelled file's name.
pub type Predictions = HashMap<String, Vec<Item>>;

pub struct Read {
    pub predictions: Predictions,
    /// Whether some text could not be read, and so may have held a prediction.
    pub has_failed: bool,
}

pub fn read(path: &Path, photos: &[Photo], args: &EvalArgs) -> Result<Read, Failure> {
    let strays = if args.lenient { Strays::Unknown } else { Strays::Refuse };
    let names = Names::new(photos.iter().map(|photo| photo.file.clone()));
    let (mut predictions, mut strangers, mut faults) = (Predictions::new(), 0, Vec::new());
    for Input { path: file, fault } in folders::text_files(path) {
        let opened = fault.map_or_else(|| Ok(File::open(&file)?), Err);
        let items = text::items(opened.map_err(|fault| fault.about(&file))?, strays);
        // In a folder, each file is named after its picture.
        let own_name = name_of(file.strip_prefix(path).unwrap_or(&file));
        for item in items.with_rules(args.rules.clone()) {
            let beside =
                item.comment().split([',', ';', '\t']).map(|it| it.trim_matches([' ', '"']));
            let named = item.name().or(item.field("source"));
            let candidates = named.into_iter().chain([&*own_name]).chain(beside.take(1));
            let found = candidates.filter_map(|name| names.find(name).transpose()).next();
            match (found.transpose().map_err(|failure| failure.about(&file))?, &item.puzzle) {
                (_, Err(error)) if error.kind == TextErrorKind::TwoPuzzles => {
                    faults.push(Failure::from(error.clone()).about(&file));
                }
                (Some(at), _) => predictions.entry(photos[at].file.clone()).or_default().push(item),
                (None, Ok(_)) => strangers += 1,
                (None, Err(_)) if item.name().is_some() => {}
                (None, Err(error)) => faults.push(Failure::from(error.clone()).about(&file)),
            }
        }
    }
    if predictions.is_empty() {
        let cause = "no row names a labelled photo; expected a file name, then a grid";
        let unnamed = || Failure::new(Code::ParseError, cause).about(path);
        return Err(faults.into_iter().next().unwrap_or_else(unnamed));
    }
    faults.iter().for_each(|fault| terminal::warn(&fault.message));
    if strangers > 0 {
        let count = describe::counted(strangers, "prediction");
        terminal::warn(&format!("left out {count} for photos without a label"));
    }
    Ok(Read { predictions, has_failed: !faults.is_empty() })
}
