//! The sudolens library for the web app's worker. Pixels come in as bytes, and every other value
//! crosses as JSON, whose types are in `../src/engine/protocol.ts`.

mod doubt;
mod kept;
mod lesson;
mod placed;
mod puzzle;
mod text;
mod view;

use serde::{Deserialize, Serialize};
use sudolens::present::{Advice, Record, rating};
use sudolens::puzzle::Rules;
use sudolens::{
    Corrections, Picture, Reading, Reveal, Scan, ScanError, ScannedGrid, Scanner, Tracker,
};
use wasm_bindgen::prelude::*;

use kept::Kept;
use placed::{Found, Frame};
use puzzle::{Puzzle, grouped};
use view::{Current, View};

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
    puzzle: Puzzle,
    /// Its place among the puzzles of the last picture, if it came from there.
    place: Option<usize>,
    /// By grid.
    corrections: Vec<Corrections>,
    /// The grid that the user is working on.
    focus: usize,
}

#[wasm_bindgen]
pub struct Engine {
    scanner: Scanner,
    tracker: Tracker,
    last_frame: Scan,
    /// The last picture's puzzles, with the evidence against which corrections are weighed.
    puzzles: Vec<Vec<ScannedGrid>>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        // Otherwise a panic shows only as "unreachable".
        std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
        let scanner = Scanner::new()?.with_rules(Rules::Auto);
        let tracker = Tracker::new(scanner.clone());
        Ok(Self { scanner, tracker, last_frame: Scan::default(), puzzles: Vec::new() })
    }

    pub fn scan(&mut self, rgba: &[u8], width: u32, height: u32) -> Json {
        let scan = self.scanner.scan(&picture(rgba, width, height)?)?;
        json(&self.hold(scan))
    }

    pub fn scan_within(&mut self, rgba: &[u8], width: u32, height: u32, corners: &str) -> Json {
        let (picture, corners) = (picture(rgba, width, height)?, serde_json::from_str(corners)?);
        let grid = self.scanner.scan_within(&picture, corners);
        let outcome = grid.map(|grid| self.hold(scan_of(vec![grid])));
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
        json(&View::new(self.current(&position)?, reveal, position.focus)?)
    }

    pub fn lesson(&self, position: &str) -> Json {
        let position = serde_json::from_str(position)?;
        json(&lesson::lesson(&self.current(&position)?.readings, position.focus))
    }
}

impl Engine {
    /// Answer keys would spoil their puzzles, so one is offered only if there is nothing else.
    fn hold(&mut self, scan: Scan) -> Vec<Found> {
        let puzzles: Vec<_> = scan.puzzles().cloned().collect();
        let grids = if puzzles.is_empty() { scan.grids } else { puzzles };
        self.puzzles = grouped(grids, |grid| grid.reading.layout());
        self.puzzles.iter().map(|grids| Found::new(grids)).collect()
    }

    /// Corrections are weighed against the picture, unless the engine has seen another since.
    fn current(&self, position: &Position) -> Result<Current, JsError> {
        let Position { puzzle, corrections: stated, .. } = position;
        let held = position.place.and_then(|place| self.puzzles.get(place));
        Ok(match held.filter(|grids| Puzzle::of(grids) == *puzzle) {
            Some(grids) => {
                let is_confirmed = stated.iter().all(|stated| stated.confirm);
                Current::of_scanned(&self.rescanned(grids, stated)?, is_confirmed)
            }
            None => Current::of_kept(puzzle.corrected(stated)?),
        })
    }

    fn rescanned(
        &self,
        grids: &[ScannedGrid],
        stated: &[Corrections],
    ) -> Result<Vec<ScannedGrid>, ScanError> {
        if stated.iter().all(Corrections::is_empty) {
            return Ok(grids.to_vec());
        }
        let (scan, mut stated) = (scan_of(grids.to_vec()), stated.to_vec());
        let corrected = self.scanner.correct_all(&scan, &stated)?.grids;
        let is_lost = |(before, after): (&ScannedGrid, &ScannedGrid)| {
            before.reading.solution.is_some() && before.reading.solution != after.reading.solution
        };
        if !stated.iter().all(is_play) || !grids.iter().zip(&corrected).any(is_lost) {
            return Ok(corrected);
        }
        // The tracker holds an answer through blurred frames, which alone would not give it again.
        stated.iter_mut().for_each(|stated| stated.confirm = true);
        Ok(self.scanner.correct_all(&scan, &stated)?.grids)
    }
}

/// Whether nothing is stated but the player's entries.
fn is_play(stated: &Corrections) -> bool {
    let mut rest = stated.clone();
    rest.entries.clear();
    rest.is_empty()
}

fn scan_of(grids: Vec<ScannedGrid>) -> Scan {
    let mut scan = Scan::default();
    scan.grids = grids;
    scan
}

fn restricted(reading: &Reading, reveal: Reveal) -> Reading {
    let mut reading = reading.clone();
    reading.restrict(reveal);
    reading
}

fn picture(rgba: &[u8], width: u32, height: u32) -> Result<Picture, JsError> {
    Ok(Picture::from_rgba(rgba, width, height, 4 * width as usize)?)
}

#[wasm_bindgen]
pub fn parse(text: &[u8]) -> Json {
    json(&text::parse(text))
}

#[wasm_bindgen]
pub fn rate(grid: &str) -> Json {
    let Kept { layout, givens, .. } = serde_json::from_str(grid)?;
    json(&rating(&layout, &givens))
}
