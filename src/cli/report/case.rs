//! One screen of the review page, as the data that its script renders.

use std::collections::BTreeMap;
use std::path::PathBuf;

use base64::Engine;
use jpeg_encoder::{ColorType, Encoder};
use serde::Serialize;

use crate::present::{GridRecord, Highlight, Record, RecordStatus};
use crate::puzzle::{Cell, Grid, Layout};
use crate::{Alternative, Corrections, Picture, Placement, Status};

/// Pixels to a cell and JPEG quality. A picture to judge takes about 25 kB, and one that is only
/// there for reference about 8 kB.
const TO_JUDGE: (u16, u8) = (52, 60);
const FOR_REFERENCE: (u16, u8) = (28, 45);

/// In the order in which they need a look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Group {
    ToCheck,
    Differs,
    Unverified,
    Error,
    NoGrid,
    /// Not solved, though a person has confirmed the reading.
    Faulty,
    Solved,
    Agrees,
}

impl Group {
    pub fn of_grid(grid: &GridRecord) -> Self {
        match grid.reading.status {
            Status::Solved => Self::Solved,
            _ if grid.corrections.as_ref().is_some_and(|stated| stated.confirm) => Self::Faulty,
            _ => Self::ToCheck,
        }
    }

    /// `None` if the picture has grids to judge.
    pub fn of_trouble(record: &Record) -> Option<Self> {
        match record.status {
            RecordStatus::Ok => None,
            RecordStatus::NoGrid => Some(Self::NoGrid),
            _ => Some(Self::Error),
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::ToCheck => "To check",
            Self::Differs => "Differs",
            Self::Unverified => "Unverified",
            Self::Error => "Errors",
            Self::NoGrid => "No grid",
            Self::Faulty => "Confirmed faulty",
            Self::Solved => "Solved",
            Self::Agrees => "Agrees",
        }
    }
}

pub struct Case {
    pub group: Group,
    /// Within a group, lower comes first.
    pub rank: usize,
    pub title: String,
    /// The picture's file, and its page.
    pub original: Option<(PathBuf, Option<usize>)>,
    /// Present if the case can be corrected.
    pub target: Option<Target>,
    pub body: Body,
}

/// What a line of corrections names.
#[derive(Serialize)]
pub struct Target {
    pub source: String,
    pub page: Option<usize>,
    pub grid: usize,
    /// What was stated in an earlier round, which the new line must repeat.
    pub stated: Option<Corrections>,
    /// Work that the browser keeps belongs to this reading, and to no other of the same name.
    pub givens: Grid,
    pub entries: Grid,
    /// Present if the layout can be corrected too, as it can unless the rules are classic.
    #[serde(flatten)]
    pub form: Option<Form>,
}

/// Grids hold their digits' values. This is how to show them.
#[derive(Serialize)]
pub struct Form {
    layout: Layout,
    symbols: Vec<String>,
}

impl From<&Layout> for Form {
    fn from(layout: &Layout) -> Self {
        let symbols = layout.size().digits().map(|digit| layout.symbols().name(digit));
        Self { layout: layout.clone(), symbols: symbols.collect() }
    }
}

#[derive(Default, Serialize)]
pub struct Body {
    pub headline: String,
    pub is_good: bool,
    pub remarks: Vec<String>,
    pub board: Option<Board>,
    /// The straightened grid, as a JPEG in base 64.
    pub jpeg: Option<String>,
}

#[derive(Serialize)]
pub struct Board {
    #[serde(flatten)]
    pub form: Form,
    pub givens: Grid,
    pub entries: Grid,
    pub answers: Grid,
    pub highlights: BTreeMap<Cell, Highlight>,
    pub alternatives: Vec<Alternative>,
}

pub fn jpeg(picture: &Picture, placement: &Placement, is_to_judge: bool) -> String {
    let (cell_side, quality) = if is_to_judge { TO_JUDGE } else { FOR_REFERENCE };
    let (flat, mut jpeg) = (placement.straighten(picture, cell_side.into()), Vec::new());
    let side = cell_side * placement.size() as u16;
    // Writing a square of the right size to memory cannot fail.
    let _ = Encoder::new(&mut jpeg, quality).encode(&flat, side, side, ColorType::Rgb);
    base64::engine::general_purpose::STANDARD.encode(jpeg)
}
