//! The sudolens library for the web app's worker. Pixels come in as bytes, and every other value
//! crosses as JSON, whose types wasm-bindgen writes to `engine.d.ts`.

use serde::{Deserialize, Serialize};
use sudolens::present::{Found, Frame, Game, Parsed, rating};
use sudolens::{Corrections, Picture, Puzzle, Scan, ScannedGrid, Scanner, Tracker};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The types whose serialisation is written by hand.
#[wasm_bindgen(typescript_custom_section)]
const SIMPLE_TYPES: &str = r#"
/** Such as "r3c4". */
export type Cell = string;
/** A value from 1 up. `Annotations.symbols` says how each is printed. */
export type Digit = number;
export type Size = number;
/** A character for each cell, row by row. */
export type Grid = string;
export type Regions = string;
export type Samurai = unknown;
export type Layout = LayoutFields;
export type Point = [x: number, y: number];
export type Segment = [Point, Point];
"#;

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

/// A puzzle as it arrived, and what the user has corrected or played since.
#[derive(Deserialize, Tsify)]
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
    scanned: Vec<(Puzzle, Vec<ScannedGrid>)>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        // Otherwise a panic shows only as "unreachable".
        std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
        let scanner = Scanner::new()?;
        let tracker = Tracker::new(scanner.clone());
        Ok(Self { scanner, tracker, last_frame: Scan::default(), scanned: Vec::new() })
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
        self.last_frame = self.tracker.update(&picture(rgba, width, height)?)?;
        json(&Frame::new(&self.last_frame, (width, height), serde_json::from_str(reveal)?))
    }

    pub fn keep_frame(&mut self) -> Json {
        json(&self.hold(self.last_frame.clone()))
    }

    pub fn view(&self, position: &str, reveal: &str) -> Json {
        let (position, reveal) = (serde_json::from_str(position)?, serde_json::from_str(reveal)?);
        json(&self.game(&position)?.view(reveal, position.focus))
    }

    pub fn lesson(&self, position: &str) -> Json {
        let position = serde_json::from_str(position)?;
        json(&self.game(&position)?.lesson(position.focus))
    }

    pub fn confirm(&self, position: &str) -> Json {
        let position = serde_json::from_str(position)?;
        json(&self.game(&position)?.confirming(&position.corrections)?)
    }
}

impl Engine {
    fn hold(&mut self, scan: Scan) -> Vec<Found> {
        self.scanned = scan.into_puzzles();
        self.scanned.iter().map(|(puzzle, grids)| Found::new(puzzle, grids)).collect()
    }

    /// Corrections are weighed against the picture, unless the engine has seen another since.
    fn game(
        &self,
        Position { puzzle, place, corrections, .. }: &Position,
    ) -> Result<Game, JsError> {
        if let Some((held, grids)) = place.and_then(|place| self.scanned.get(place))
            && held == puzzle
            && let Some(game) = Game::of_scanned(&self.scanner, grids, corrections)?
        {
            return Ok(game);
        }
        Ok(Game::of_puzzle(puzzle, corrections)?)
    }
}

fn picture(rgba: &[u8], width: u32, height: u32) -> Result<Picture, JsError> {
    Ok(Picture::from_rgba(rgba, width, height, 4 * width as usize)?)
}

#[wasm_bindgen]
pub fn parse(text: &[u8]) -> Json {
    json(&Parsed::new(text))
}

#[wasm_bindgen]
pub fn rate(puzzle: &str) -> Json {
    let puzzle: Puzzle = serde_json::from_str(puzzle)?;
    json(&rating(&puzzle.layout(0), &puzzle.first().givens))
}
