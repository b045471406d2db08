//! One screen of the review page, as the data that its script renders.

use std::path::PathBuf;

use base64::Engine;
use image::RgbImage;
use jpeg_encoder::{ColorType, Encoder};
use serde::{Serialize, Serializer};

use super::board::Board;
use crate::present::{GridRecord, Record, RecordStatus};
use crate::{Picture, Placement, Status};

/// Pixels to a cell and JPEG quality. A picture to judge takes about 25 kB, and one that is only
/// there for reference about 8 kB.
const TO_JUDGE: (u32, u8) = (52, 60);
const FOR_REFERENCE: (u32, u8) = (28, 45);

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
    Discarded,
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
}

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::ToCheck => "To check",
            Self::Differs => "Differs",
            Self::Unverified => "Unverified",
            Self::Error => "Errors",
            Self::NoGrid => "No grid",
            Self::Faulty => "Confirmed faulty",
            Self::Solved => "Solved",
            Self::Agrees => "Agrees",
            Self::Discarded => "Discarded",
        })
    }
}

pub struct Case {
    pub group: Group,
    /// Within a group, lower comes first.
    pub rank: usize,
    pub title: String,
    /// The picture's file, and its page.
    pub original: Option<(PathBuf, Option<usize>)>,
    pub body: Body,
}

#[derive(Default, Serialize)]
pub struct Body {
    pub headline: String,
    pub is_good: bool,
    pub caption: Option<String>,
    pub remarks: Vec<String>,
    pub board: Option<Board>,
    /// A link that opens the puzzle on another site.
    pub play: Option<String>,
    /// The straightened grid, as a JPEG in base 64.
    pub jpeg: Option<String>,
}

pub fn jpeg(picture: &Picture, placement: &Placement, is_to_judge: bool) -> String {
    let (cell_side, quality) = if is_to_judge { TO_JUDGE } else { FOR_REFERENCE };
    let flat = placement.straighten(picture, cell_side);
    base64::engine::general_purpose::STANDARD.encode(encoded(&flat, quality))
}

/// As a JPEG. The image is at most a few thousand pixels across.
pub fn encoded(image: &RgbImage, quality: u8) -> Vec<u8> {
    let (mut jpeg, width, height) = (Vec::new(), image.width() as u16, image.height() as u16);
    // Writing to memory cannot fail.
    let _ = Encoder::new(&mut jpeg, quality).encode(image, width, height, ColorType::Rgb);
    jpeg
}
