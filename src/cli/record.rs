//! What `scan` and `live` say about one picture, in each format.

use serde::Serialize;

use super::args::Format;
use super::describe;
use super::escape::{csv_line, escape, json_line};
use super::failure::Failure;
use crate::puzzle::{Cell, Conflict, Grid};
use crate::solve::Hint;
use crate::{Correction, Kind, Reading, Reveal, Scan, ScannedGrid, Status};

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

/// What `--grid` asked for.
#[derive(Clone, Copy)]
pub struct Choice {
    pub number: usize,
    pub among: usize,
}

pub struct Record {
    pub source: String,
    pub page: Option<usize>,
    pub frame: Option<usize>,
    pub dimensions: Option<(u32, u32)>,
    pub error: Option<Failure>,
    pub choice: Option<Choice>,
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
            choice: None,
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
            let finding = match self.choice {
                _ if self.error.is_some() => return String::new(),
                _ if self.has_grid => "only an answer key, which is not shown".into(),
                Some(Choice { number, among: among @ 1.. }) => {
                    format!("no grid {number}; the picture has {among}")
                }
                _ => format!("no grid found\n  {}", describe::NO_GRID_ADVICE),
            };
            return format!("{}: {finding}\n", self.title());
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
        let reading = grid.map(|(_, grid)| &grid.reading);
        let of_grid = |field: &dyn Fn(&Reading) -> String| reading.map(field).unwrap_or_default();
        let number = grid.map(|(index, _)| self.choice.map_or(index + 1, |choice| choice.number));
        let fields: [String; CSV_HEADER.len()] = [
            self.source.clone(),
            self.page.map(|page| page.to_string()).unwrap_or_default(),
            number.map(|number| number.to_string()).unwrap_or_default(),
            of_grid(&|r| if r.kind == Kind::Puzzle { "puzzle" } else { "answer_key" }.into()),
            reading.map_or(self.status(), |r| r.status.name()).into(),
            of_grid(&|r| r.givens.to_string()),
            of_grid(&|r| r.entries.to_string()),
            of_grid(&|r| r.solution.map(|solution| solution.to_string()).unwrap_or_default()),
            of_grid(&|r| Cell::list(&r.corrected.iter().map(|fix| fix.cell).collect::<Vec<_>>())),
            of_grid(&|r| {
                r.conflicts.iter().map(ToString::to_string).collect::<Vec<_>>().join(". ")
            }),
            of_grid(&|r| Cell::list(&r.doubtful)),
            of_grid(&|r| Cell::list(&r.mistakes)),
            of_grid(&|r| r.hint.iter().flat_map(describe::hint).collect::<Vec<_>>().join(" ")),
            self.error.as_ref().map(|error| error.message.clone()).unwrap_or_default(),
        ];
        csv_line(&fields.each_ref().map(String::as_str))
    }
}
