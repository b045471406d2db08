//! What `scan` and `live` say about one picture, in each format.

use serde::Serialize;

use super::args::Format;
use super::describe;
use super::failure::Failure;
use super::terminal::{csv_line, escape, json_line};
use crate::puzzle::{Cell, Conflict, Grid};
use crate::solve::Hint;
use crate::{Correction, Kind, Reveal, Scan, ScannedGrid, Status};

pub const SCHEMA: u32 = 1;
pub const CSV_HEADER: &[&str] = &[
    "source",
    "page",
    "grid",
    "kind",
    "status",
    "givens",
    "entries",
    "solution",
    "corrected",
    "conflicts",
    "doubtful",
    "mistakes",
    "hint",
    "error",
];

pub struct Record {
    pub source: String,
    pub page: Option<usize>,
    pub frame: Option<usize>,
    pub dimensions: Option<(u32, u32)>,
    pub error: Option<Failure>,
    /// Already cut down to what `reveal` allows.
    scan: Scan,
    reveal: Reveal,
    /// Whether any grid was found, counting answer keys that are not to be shown.
    has_grid: bool,
}

#[derive(Serialize)]
struct RecordJson<'a> {
    schema: u32,
    source: &'a str,
    page: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<usize>,
    width: Option<u32>,
    height: Option<u32>,
    status: &'a str,
    error: &'a Option<Failure>,
    grids: Vec<GridJson<'a>>,
}

#[derive(Serialize)]
struct GridJson<'a> {
    kind: Kind,
    status: Status,
    mirrored: bool,
    corners: [[f32; 2]; 4],
    givens: Grid,
    entries: Grid,
    solution: Option<Grid>,
    confidence: Vec<f32>,
    corrected: &'a [Correction],
    conflicts: &'a [Conflict],
    doubtful: &'a [Cell],
    mistakes: &'a [Cell],
    hint: &'a Option<Hint>,
}

pub fn rounded(probability: f32) -> f32 {
    (probability * 1e4).round() / 1e4
}

impl<'a> From<&'a ScannedGrid> for GridJson<'a> {
    fn from(grid: &'a ScannedGrid) -> Self {
        let reading = &grid.reading;
        Self {
            kind: reading.kind,
            status: reading.status,
            mirrored: grid.is_mirrored(),
            corners: grid.corners().map(|corner| corner.map(|value| (value * 10.0).round() / 10.0)),
            givens: reading.givens,
            entries: reading.entries,
            solution: reading.solution,
            confidence: reading.confidence.map(rounded).into(),
            corrected: &reading.corrected,
            conflicts: &reading.conflicts,
            doubtful: &reading.doubtful,
            mistakes: &reading.mistakes,
            hint: &reading.hint,
        }
    }
}

impl Record {
    pub fn new(source: String, page: Option<usize>) -> Self {
        let (scan, reveal) = (Scan::default(), Reveal::None);
        Self {
            source,
            page,
            frame: None,
            dimensions: None,
            error: None,
            scan,
            reveal,
            has_grid: false,
        }
    }

    pub fn set_scan(&mut self, scan: Scan, reveal: Reveal) {
        (self.has_grid, self.reveal) = (!scan.grids.is_empty(), reveal);
        self.scan = scan.reveal(reveal);
    }

    pub fn scan(&self) -> &Scan {
        &self.scan
    }

    pub fn status(&self) -> &'static str {
        match (&self.error, self.has_grid) {
            (Some(_), _) => "error",
            (None, true) => "ok",
            (None, false) => "no_grid",
        }
    }

    /// The source and page, safe for a terminal.
    pub fn title(&self) -> String {
        let place = self
            .page
            .map(|page| format!(", page {page}"))
            .or(self.frame.map(|frame| format!(", frame {frame}")));
        format!("{}{}", escape(&self.source), place.unwrap_or_default())
    }

    pub fn render(&self, format: Format) -> String {
        let grids = || self.scan.grids.iter().enumerate().map(Some);
        let each = |render: fn(&Self, Option<(usize, &ScannedGrid)>) -> String| {
            grids()
                .chain(self.scan.grids.is_empty().then_some(None))
                .map(|grid| render(self, grid))
                .collect()
        };
        match format {
            Format::Json => self.json(),
            Format::Text => each(Self::text),
            Format::Line => each(Self::line),
            Format::Csv => each(Self::csv),
        }
    }

    fn json(&self) -> String {
        json_line(&RecordJson {
            schema: SCHEMA,
            source: &self.source,
            page: self.page,
            frame: self.frame,
            width: self.dimensions.map(|size| size.0),
            height: self.dimensions.map(|size| size.1),
            status: self.status(),
            error: &self.error,
            grids: self.scan.grids.iter().map(GridJson::from).collect(),
        })
    }

    fn text(&self, grid: Option<(usize, &ScannedGrid)>) -> String {
        let Some((index, grid)) = grid else {
            return match (&self.error, self.has_grid) {
                (Some(_), _) => String::new(),
                (None, true) => {
                    format!("{}: only an answer key, which is not shown\n", self.title())
                }
                (None, false) => {
                    format!("{}: no grid found\n  {}\n", self.title(), describe::NO_GRID_ADVICE)
                }
            };
        };
        let count = self.scan.grids.len();
        let number =
            if count > 1 { format!(", grid {} of {count}", index + 1) } else { String::new() };
        let kind = if grid.reading.kind == Kind::AnswerKey { " (answer key)" } else { "" };
        let headline = describe::headline(grid.reading.status);
        format!("{}{number}{kind}: {headline}\n{}", self.title(), describe::grid(grid, self.reveal))
    }

    fn line(&self, grid: Option<(usize, &ScannedGrid)>) -> String {
        let (givens, answer) =
            grid.map_or(("-".into(), self.status().into()), |(_, ScannedGrid { reading, .. })| {
                (
                    reading.givens.to_string(),
                    reading.solution.map_or(reading.status.to_string(), |s| s.to_string()),
                )
            });
        let page = self.page.map(|page| format!("\t{page}")).unwrap_or_default();
        format!("{givens}\t{answer}\t{}{page}\n", escape(&self.source))
    }

    fn csv(&self, grid: Option<(usize, &ScannedGrid)>) -> String {
        let mut fields: [String; CSV_HEADER.len()] = Default::default();
        fields[0].clone_from(&self.source);
        fields[1] = self.page.map(|page| page.to_string()).unwrap_or_default();
        fields[4] = self.status().into();
        fields[13] = self.error.as_ref().map(|error| error.message.clone()).unwrap_or_default();
        if let Some((index, ScannedGrid { reading, .. })) = grid {
            let corrected: Vec<Cell> =
                reading.corrected.iter().map(|correction| correction.cell).collect();
            fields[2..13].clone_from_slice(&[
                (index + 1).to_string(),
                if reading.kind == Kind::Puzzle { "puzzle" } else { "answer_key" }.into(),
                reading.status.to_string(),
                reading.givens.to_string(),
                reading.entries.to_string(),
                reading.solution.map(|solution| solution.to_string()).unwrap_or_default(),
                Cell::list(&corrected),
                reading.conflicts.iter().map(ToString::to_string).collect::<Vec<_>>().join(". "),
                Cell::list(&reading.doubtful),
                Cell::list(&reading.mistakes),
                reading.hint.iter().flat_map(describe::hint).collect::<Vec<_>>().join(" "),
            ]);
        }
        csv_line(&fields.each_ref().map(String::as_str))
    }
}
