//! The sudolens library for the web app's worker. Pixels come in as bytes, and every other value
//! crosses as JSON, whose types are in `../src/engine/protocol.ts`.

mod kept;
mod lesson;
mod placed;
mod view;

use serde::{Deserialize, Serialize};
use sudolens::present::{Advice, Record};
use sudolens::puzzle::text::{self, Strays};
use sudolens::{Corrections, Picture, Reading, Reveal, Scan, ScannedGrid, Scanner, Tracker, solve};
use wasm_bindgen::prelude::*;

use kept::Kept;
use placed::{Found, Frame};
use view::View;

/// An error is thrown, and the page then starts a new engine. Bad input is an answer instead.
type Json = Result<String, JsError>;

fn json(value: &impl Serialize) -> Json {
    Ok(serde_json::to_string(value)?)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// A puzzle as it arrived, and what the user has stated or played since.
#[derive(Deserialize)]
struct Position {
    puzzle: Kept,
    /// Its place among the puzzles of the last picture, if it came from there.
    grid: Option<usize>,
    corrections: Corrections,
}

#[wasm_bindgen]
pub struct Engine {
    scanner: Scanner,
    tracker: Tracker,
    last_frame: Scan,
    /// The last picture's puzzles, with the evidence against which corrections are weighed.
    grids: Vec<ScannedGrid>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        // Otherwise a panic shows only as "unreachable".
        std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
        let scanner = Scanner::new()?;
        let tracker = Tracker::new(scanner.clone());
        Ok(Self { scanner, tracker, last_frame: Scan::default(), grids: Vec::new() })
    }

    pub fn scan(&mut self, rgba: &[u8], width: u32, height: u32) -> Json {
        let scan = self.scanner.scan(&picture(rgba, width, height)?)?;
        json(&self.hold(scan))
    }

    pub fn scan_within(&mut self, rgba: &[u8], width: u32, height: u32, corners: &str) -> Json {
        let (picture, corners) = (picture(rgba, width, height)?, serde_json::from_str(corners)?);
        let outcome = self.scanner.scan_within(&picture, corners).map(|grid| {
            let mut scan = Scan::default();
            scan.grids.push(grid);
            self.hold(scan)
        });
        json(&outcome.map_err(|error| error.to_string()))
    }

    pub fn start_tracking(&mut self) {
        self.tracker = Tracker::new(self.scanner.clone());
    }

    pub fn track(&mut self, rgba: &[u8], width: u32, height: u32, reveal: &str) -> Json {
        let reveal: Reveal = serde_json::from_str(reveal)?;
        self.last_frame = self.tracker.update(&picture(rgba, width, height)?)?;
        let shown = self.last_frame.clone().reveal(reveal);
        let record = Record::new("camera", None).with_scan(&shown, (width, height));
        json(&Frame::new(&shown, width, height, &Advice::for_frame(&record, reveal)))
    }

    pub fn keep_frame(&mut self) -> Json {
        json(&self.hold(self.last_frame.clone()))
    }

    pub fn view(&self, position: &str, reveal: &str) -> Json {
        let (position, reveal) = (serde_json::from_str(position)?, serde_json::from_str(reveal)?);
        json(&match self.rescanned(&position)? {
            Some(grid) => View::of_scanned(&grid, &position.corrections, reveal),
            None => View::of_kept(&position.puzzle.corrected(&position.corrections), reveal),
        })
    }

    pub fn lesson(&self, position: &str) -> Json {
        let position = serde_json::from_str(position)?;
        let reading: Reading = match self.rescanned(&position)? {
            Some(grid) => grid.reading,
            None => position.puzzle.corrected(&position.corrections).reading(),
        };
        json(&lesson::slides(&reading))
    }
}

impl Engine {
    /// Answer keys would spoil their puzzles, so one is offered only if there is nothing else.
    fn hold(&mut self, scan: Scan) -> Vec<Found> {
        let puzzles: Vec<_> = scan.puzzles().cloned().collect();
        self.grids = if puzzles.is_empty() { scan.grids } else { puzzles };
        self.grids.iter().map(Found::new).collect()
    }

    /// `None` if this engine has not seen the puzzle's picture, or has seen another since.
    fn rescanned(&self, position: &Position) -> Result<Option<ScannedGrid>, JsError> {
        let grid = position.grid.and_then(|index| self.grids.get(index));
        let Some(grid) = grid.filter(|grid| Kept::of(&grid.reading) == position.puzzle) else {
            return Ok(None);
        };
        let mut stated = position.corrections.clone();
        let corrected = self.scanner.correct(grid, &stated)?;
        let is_play = stated.givens.is_empty() && position.puzzle.vouched;
        if !is_play || corrected.reading.solution == grid.reading.solution {
            return Ok(Some(corrected));
        }
        // The tracker holds an answer through blurred frames, which alone would not give it again.
        stated.confirm = true;
        Ok(Some(self.scanner.correct(grid, &stated)?))
    }
}

fn restricted(reading: &Reading, reveal: Reveal) -> Reading {
    let mut reading = reading.clone();
    reading.restrict(reveal);
    reading
}

fn picture(rgba: &[u8], width: u32, height: u32) -> Result<Picture, JsError> {
    Ok(Picture::from_rgba(rgba, width, height, 4 * width as usize)?)
}

/// The first puzzle of a text in any layout and encoding.
#[wasm_bindgen]
pub fn parse(text: &[u8]) -> Json {
    #[derive(Serialize)]
    struct Parsed {
        puzzle: Kept,
        has_more: bool,
    }

    let mut puzzles = text::items(text, Strays::Refuse);
    let first = puzzles.next().ok_or_else(|| JsError::new("the reader gave no result"))?;
    let has_more = puzzles.next().is_some();
    let parsed = Kept::from_text(first).map(|puzzle| Parsed { puzzle, has_more });
    json(&parsed.map_err(|error| error.to_string()))
}

#[wasm_bindgen]
pub fn rate(givens: &str) -> Json {
    json(&solve::rate(&givens.parse()?))
}
