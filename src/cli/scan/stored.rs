//! A JSON record read back, as far as the summary and the report need it.

use serde::Deserialize;

use crate::Reveal;
use crate::cli::record::{Record, SCHEMA};

/// In the order in which they need a look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    ToCheck,
    Error,
    NoGrid,
    Solved,
}

impl Category {
    fn of(record_status: &str, all_solved: bool) -> Self {
        match record_status {
            "ok" if all_solved => Self::Solved,
            "ok" => Self::ToCheck,
            "no_grid" => Self::NoGrid,
            _ => Self::Error,
        }
    }
}

impl From<&Record> for Category {
    fn from(record: &Record) -> Self {
        Self::of(
            record.status(),
            record.scan().puzzles().all(|grid| grid.reading.status == crate::Status::Solved),
        )
    }
}

#[derive(Deserialize)]
pub struct Stored {
    schema: u32,
    pub source: String,
    pub page: Option<usize>,
    pub status: String,
    pub error: Option<Message>,
    pub grids: Vec<StoredGrid>,
}

#[derive(Deserialize)]
pub struct Message {
    pub message: String,
}

#[derive(Deserialize)]
pub struct StoredGrid {
    pub kind: String,
    pub status: String,
    pub corners: [[f32; 2]; 4],
    /// The other fields, which the report's script reads.
    #[serde(flatten)]
    pub rest: serde_json::Map<String, serde_json::Value>,
}

impl Stored {
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        let stored: Self =
            serde_json::from_slice(line).map_err(|_| "not a record of `sudolens scan`")?;
        if stored.schema == SCHEMA {
            Ok(stored)
        } else {
            Err(format!("schema {} needs a newer sudolens", stored.schema))
        }
    }

    /// An earlier run may have revealed more than this one is to.
    pub fn restrict(&mut self, reveal: Reveal) {
        if reveal == Reveal::Solution {
            return;
        }
        self.grids.retain(|grid| grid.kind == "puzzle");
        for grid in &mut self.grids {
            grid.rest.remove("solution");
            if reveal != Reveal::Hint {
                grid.rest.remove("hint");
            }
            if reveal == Reveal::None {
                grid.rest.insert("mistakes".into(), serde_json::json!([]));
            }
        }
    }

    pub fn category(&self) -> Category {
        Category::of(
            &self.status,
            self.grids.iter().all(|grid| grid.kind != "puzzle" || grid.status == "solved"),
        )
    }
}
