//! What is stored about one picture.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::puzzle::{Grid, Layout, Rules};
use crate::solve::{Rating, rate};
use crate::{Corrections, Kind, Reading, Reveal, Scan, ScannedGrid, Status};

/// The version of the records. Within it they only gain fields.
pub const SCHEMA: u32 = 1;

/// Everything about one image, page or frame, without its pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    schema: Schema,
    /// Where the picture came from.
    pub source: String,
    /// The page of a document, from 1.
    pub page: Option<usize>,
    /// The frame of a video, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<usize>,
    /// The picture's width after EXIF rotation, if it could be read.
    pub width: Option<u32>,
    /// Its height.
    pub height: Option<u32>,
    /// Whether it had a grid. It may have had one that is hidden or discarded.
    pub status: RecordStatus,
    /// Present if the status is [`RecordStatus::Error`].
    pub error: Option<RecordError>,
    /// Puzzles in reading order, then answer keys.
    #[serde(deserialize_with = "numbered")]
    pub grids: Vec<GridRecord>,
    /// The numbers of the grids that a person has thrown out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discarded: Vec<usize>,
    /// Where a person has said that grids lie, in the order of their numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stated_corners: Vec<[[f32; 2]; 4]>,
    /// The rules that its scanner was given. JSON leaves them out if they are classic.
    #[serde(
        default = "rules_as_text::classic",
        with = "rules_as_text",
        skip_serializing_if = "rules_as_text::are_classic"
    )]
    pub read_as: Rules,
    /// Where the file lay, as seen from the folder of the records.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_path: Option<String>,
    /// What tells that file's content from another's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// How else it was scanned. Records of earlier releases do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scanned_with: Option<Settings>,
    /// Whether a person has said that the picture, which gave no grid or failed, has no puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub confirmed_empty: bool,
}

/// The choices that shaped a [`Record`], so that it can be made again in the same way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// How much of the answer it shows.
    pub reveal: Reveal,
    /// Whether its puzzles are rated.
    pub rate: bool,
    /// Whether the rules were kept from overruling the classifier.
    pub no_correct: bool,
    /// The number of the only grid that was kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_grid: Option<usize>,
    /// The model's file, as seen from the folder of the records, unless it was the embedded one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

/// What came of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RecordStatus {
    /// It has a grid.
    Ok,
    /// It has none.
    NoGrid,
    /// It could not be read, or a result could not be written.
    Error,
}

impl RecordStatus {
    /// The status as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::NoGrid => "no_grid",
            Self::Error => "error",
        }
    }
}

/// Why a picture has no result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RecordError {
    /// A stable name for programs, such as `corrupt_file`.
    pub code: String,
    /// The cause, for a person.
    pub message: String,
}

/// One grid of a [`Record`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GridRecord {
    /// What it holds.
    #[serde(flatten)]
    pub reading: Reading,
    /// Its place among all the grids of the picture, from 1.
    #[serde(default)]
    pub number: usize,
    /// Whether the picture shows it as in a mirror.
    pub mirrored: bool,
    /// The outer corners, as x and y after EXIF rotation: the first row's left and right, then
    /// the last row's right and left.
    pub corners: [[f32; 2]; 4],
    /// The words printed with it; see [`Document::captions`](crate::Document::captions).
    #[serde(default)]
    pub caption: Option<String>,
    /// How hard it is, after [`Record::rate`].
    #[serde(flatten)]
    pub rating: Option<Rating>,
    /// What a person has stated about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrections: Option<Corrections>,
}

impl GridRecord {
    /// The record of a picture's `number`th grid, with no more decimals than mean something.
    pub fn new(number: usize, grid: &ScannedGrid) -> Self {
        let rounded = |value: f32, steps: f32| (value * steps).round() / steps;
        let mut reading = grid.reading.clone();
        let round = |probability: &mut f32| *probability = rounded(*probability, 1e4);
        reading.confidence.iter_mut().for_each(round);
        reading.alternatives.iter_mut().for_each(|rival| round(&mut rival.probability));
        let corners = grid.corners().map(|corner| corner.map(|value| rounded(value, 10.0)));
        Self {
            reading,
            number,
            mirrored: grid.is_mirrored(),
            corners,
            caption: None,
            rating: None,
            corrections: None,
        }
    }
}

impl Record {
    /// A record with no grid yet.
    pub fn new(source: impl Into<String>, page: Option<usize>) -> Self {
        Self {
            schema: Schema,
            source: source.into(),
            page,
            frame: None,
            width: None,
            height: None,
            status: RecordStatus::NoGrid,
            error: None,
            grids: Vec::new(),
            discarded: Vec::new(),
            stated_corners: Vec::new(),
            read_as: Rules::default(),
            source_path: None,
            fingerprint: None,
            scanned_with: None,
            confirmed_empty: false,
        }
    }

    /// With the grids of a scan, and the width and height of its picture.
    #[must_use]
    pub fn with_scan(self, scan: &Scan, (width, height): (u32, u32)) -> Self {
        let grids = (1..).zip(&scan.grids).map(|(number, grid)| GridRecord::new(number, grid));
        Self {
            width: Some(width),
            height: Some(height),
            status: if scan.grids.is_empty() { RecordStatus::NoGrid } else { RecordStatus::Ok },
            grids: grids.collect(),
            ..self
        }
    }

    /// With an error. Grids that were read before it happened stay.
    #[must_use]
    pub fn with_error(self, code: impl Into<String>, message: impl Into<String>) -> Self {
        let error = RecordError { code: code.into(), message: message.into() };
        Self { status: RecordStatus::Error, error: Some(error), ..self }
    }

    /// The grids that are not answer keys.
    pub fn puzzles(&self) -> impl Iterator<Item = &GridRecord> {
        self.grids.iter().filter(|grid| grid.reading.kind == Kind::Puzzle)
    }

    /// Whether the picture has a grid, or is known to have none, and every puzzle in it is solved.
    pub fn is_answered(&self) -> bool {
        (self.status == RecordStatus::Ok || self.confirmed_empty)
            && self.puzzles().all(|grid| grid.reading.status == Status::Solved)
    }

    /// Gives each solved puzzle its [`rating`], unless it has one.
    pub fn rate(&mut self) {
        for grid in self.grids.iter_mut().filter(|grid| grid.reading.status == Status::Solved) {
            grid.rating =
                grid.rating.or_else(|| rating(grid.reading.layout(), &grid.reading.givens));
        }
    }

    /// Restricts and rates it as the settings say, and notes them.
    pub fn finish(&mut self, settings: Settings) {
        self.restrict(settings.reveal);
        if settings.rate {
            self.rate();
        }
        self.scanned_with = Some(settings);
    }

    /// How much of the answer it was [finished](Self::finish) to show.
    pub fn reveal(&self) -> Reveal {
        self.scanned_with.as_ref().map(|settings| settings.reveal).unwrap_or_default()
    }

    /// Leaves what `reveal` shows, as [`Reading::restrict`] does, and drops hidden answer keys.
    pub fn restrict(&mut self, reveal: Reveal) {
        self.grids.retain(|grid| reveal.shows(grid.reading.kind));
        self.grids.iter_mut().for_each(|grid| grid.reading.restrict(reveal));
    }
}

/// How hard a proper puzzle is. Only classic ones have a rating, since the scale knows no others.
pub fn rating(layout: &Layout, givens: &Grid) -> Option<Rating> {
    layout.is_classic().then(|| rate(givens)).flatten()
}

mod rules_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::puzzle::Rules;

    pub fn classic() -> Rules {
        Rules::Classic
    }

    pub fn are_classic(rules: &Rules) -> bool {
        *rules == Rules::Classic
    }

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(rules)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// Records of the first release give a grid's number only by its place in the list.
fn numbered<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<GridRecord>, D::Error> {
    let mut grids = Vec::<GridRecord>::deserialize(deserializer)?;
    for (place, grid) in (1..).zip(&mut grids).filter(|(_, grid)| grid.number == 0) {
        grid.number = place;
    }
    Ok(grids)
}

/// Is written as [`SCHEMA`], and refuses to be read from any other number.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Schema;

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SCHEMA.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Schema {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            SCHEMA => Ok(Self),
            other => {
                Err(serde::de::Error::custom(format!("schema {other} needs a newer sudolens")))
            }
        }
    }
}
