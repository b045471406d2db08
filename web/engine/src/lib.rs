//! The sudolens library for the web app's worker. Pixels come in as bytes, and every other value
//! crosses as JSON, whose types wasm-bindgen writes to `engine.d.ts`.

use serde::{Deserialize, Serialize};
use sudolens::present::{Found, Frame, Game, Move, Parsed, rating};
use sudolens::{Corrections, Picture, Puzzle, Scan, Scanner, Tracker};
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
#[derive(Deserialize, PartialEq, Tsify)]
struct Position {
    puzzle: Puzzle,
    /// What its picture showed, against which the corrections are weighed.
    snapshot: Option<String>,
    /// By grid.
    corrections: Vec<Corrections>,
}

#[wasm_bindgen]
pub struct Engine {
    scanner: Scanner,
    tracker: Tracker,
    /// The scan of the last frame whose grids were in sight.
    last_seen: Scan,
    /// Each move starts from the position that was last viewed.
    last_game: Option<(Position, Game)>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        // Otherwise a panic shows only as "unreachable".
        std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
        let scanner = Scanner::new()?;
        let tracker = Tracker::new(scanner.clone());
        Ok(Self { scanner, tracker, last_seen: Scan::default(), last_game: None })
    }

    pub fn scan(&self, rgba: &[u8], width: u32, height: u32) -> Json {
        json(&found(self.scanner.scan(&picture(rgba, width, height)?)?))
    }

    pub fn scan_within(&self, rgba: &[u8], width: u32, height: u32, corners: &str) -> Json {
        let (picture, corners) = (picture(rgba, width, height)?, serde_json::from_str(corners)?);
        let outcome = self.scanner.scan_within(&picture, corners).map(|grid| {
            let mut scan = Scan::default();
            scan.grids.push(grid);
            found(scan)
        });
        json(&outcome.map_err(|error| error.to_string()))
    }

    pub fn start_tracking(&mut self) {
        self.tracker = Tracker::new(self.scanner.clone());
    }

    pub fn track(&mut self, rgba: &[u8], width: u32, height: u32, reveal: &str) -> Json {
        let scan = self.tracker.update(&picture(rgba, width, height)?)?;
        let frame = Frame::new(&scan, (width, height), serde_json::from_str(reveal)?);
        if self.is_in_sight() {
            self.last_seen = scan;
        }
        json(&frame)
    }

    pub fn is_in_sight(&self) -> bool {
        self.tracker.is_in_sight()
    }

    pub fn last_seen(&self) -> Json {
        json(&found(self.last_seen.clone()))
    }

    pub fn view(&mut self, position: &str, focus: usize, reveal: &str) -> Json {
        json(&self.game(position)?.1.view(serde_json::from_str(reveal)?, focus))
    }

    pub fn lesson(&mut self, position: &str, focus: usize) -> Json {
        json(&self.game(position)?.1.lesson(focus))
    }

    pub fn play(&mut self, position: &str, focus: usize, action: &str) -> Json {
        let ((position, game), action) =
            (self.game(position)?, serde_json::from_str::<Move>(action)?);
        json(&game.play(&position.corrections, focus, &action)?)
    }
}

impl Engine {
    fn game(&mut self, position: &str) -> Result<&(Position, Game), JsError> {
        let position: Position = serde_json::from_str(position)?;
        let game = match self.last_game.take() {
            Some((last, game)) if last == position => game,
            _ => self.new_game(&position)?,
        };
        Ok(self.last_game.insert((position, game)))
    }

    fn new_game(&self, position: &Position) -> Result<Game, JsError> {
        let Position { puzzle, snapshot, corrections } = position;
        if let Some(scan) = snapshot.as_deref().and_then(Scan::from_snapshot)
            && let Some(game) = Game::of_scanned(&self.scanner, &scan.grids, corrections)?
        {
            return Ok(game);
        }
        Ok(Game::of_puzzle(puzzle, corrections)?)
    }
}

fn found(scan: Scan) -> Vec<Found> {
    scan.into_puzzles().iter().map(|(puzzle, grids)| Found::new(puzzle, grids)).collect()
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

/// For the build, which removes what this does not run of tract.
#[wasm_bindgen]
pub fn rehearse() -> bool {
    Scanner::rehearse().is_ok()
}
