//! One grid held as text, beside our own reading of one grid in its photo.

use serde::Serialize;

use super::turn::Turn;
use crate::cli::describe::content;
use crate::present::{GridRecord, RecordStatus};
use crate::puzzle::{Cell, Digit, Grid};
use crate::{Reading, Status};

/// Unrelated grids differ in about 45 cells. With more than this, a list of them helps nobody.
const MANY_DIFFERENCES: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Agrees,
    Differs,
    /// We cannot vouch for our own reading.
    Unverified,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Differs => "differs",
            Self::Unverified => "unverified",
        }
    }
}

#[derive(Serialize)]
pub struct Comparison {
    pub verdict: Verdict,
    pub photo: Option<String>,
    pub photo_page: Option<usize>,
    photo_grid: Option<usize>,
    photo_status: &'static str,
    pub orientation: Turn,
    /// Cells are named as in the text.
    pub differences: Vec<Difference>,
    /// What the photo surely holds in the text's unknown cells.
    #[serde(skip)]
    pub unknown: Vec<(Cell, Option<Digit>)>,
}

#[derive(Serialize)]
pub struct Difference {
    pub cell: Cell,
    text: Option<Digit>,
    photo: Option<Digit>,
    confidence: f32,
}

impl Comparison {
    pub fn without_grid(status: RecordStatus) -> Self {
        Self {
            verdict: Verdict::Unverified,
            photo: None,
            photo_page: None,
            photo_grid: None,
            photo_status: status.name(),
            orientation: Turn::Upright,
            differences: Vec::new(),
            unknown: Vec::new(),
        }
    }

    pub fn new(text: &Grid, unknown: &[Cell], grid: &GridRecord) -> Self {
        let reading = &grid.reading;
        let count = |turn: Turn| differences(text, unknown, reading, turn).count();
        // A turn must explain most of the differences, not just be the luckiest of eight.
        let best = Turn::ALL.into_iter().min_by_key(|&turn| count(turn));
        let turn = best.filter(|&turn| 2 * count(turn) < count(Turn::Upright));
        let turn = turn.unwrap_or(Turn::Upright);
        let differences: Vec<Difference> = differences(text, unknown, reading, turn).collect();

        let is_sure = |cell: Cell| is_clear(reading, turn.in_photo(cell));
        // We vouch for the solution even where we doubt the cell.
        let breaks_solution = |Difference { cell, text, .. }: &Difference| {
            let right = reading.solution.and_then(|solution| solution[turn.in_photo(*cell)]);
            text.is_some() && *text != right && reading.entries[turn.in_photo(*cell)].is_none()
        };
        let verdict = if reading.status != Status::Solved {
            Verdict::Unverified
        } else if turn != Turn::Upright
            || differences.iter().any(|it| is_sure(it.cell) || breaks_solution(it))
        {
            Verdict::Differs
        } else if differences.is_empty() && text.count() > 0 {
            Verdict::Agrees
        } else {
            Verdict::Unverified
        };
        let is_same_puzzle = differences.len() <= MANY_DIFFERENCES;
        let known = unknown.iter().filter(|&&cell| is_same_puzzle && is_sure(cell));
        Self {
            verdict,
            photo_grid: Some(grid.number),
            photo_status: reading.status.name(),
            orientation: turn,
            differences,
            unknown: known.map(|&cell| (cell, seen(reading, turn.in_photo(cell)))).collect(),
            ..Self::without_grid(RecordStatus::Ok)
        }
    }

    /// Of several grids, the one with the least is the one that the text was read from.
    pub fn distance(&self) -> usize {
        self.photo_grid.map_or(usize::MAX, |_| self.differences.len())
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.orientation != Turn::Upright {
            lines.push(format!("The text is the photo's grid {}.", self.orientation.in_words()));
        }
        if self.differences.len() > MANY_DIFFERENCES {
            let count = self.differences.len();
            lines.push(format!(
                "The text differs from the photo in {count} cells. Is it another puzzle?"
            ));
        } else {
            lines.extend(self.differences.iter().map(
                |Difference { cell, text, photo, confidence }| {
                    let (text, photo, sure) =
                        (content(*text), content(*photo), (confidence * 100.0).floor());
                    format!(
                        "{cell} is {text} in the text, but {photo} in the photo ({sure}% sure)."
                    )
                },
            ));
        }
        lines.extend(match self.verdict {
            Verdict::Agrees => Some("The text matches the photo.".into()),
            Verdict::Differs => None,
            Verdict::Unverified if self.photo_status == Status::Solved.name() => {
                Some("The photo is hard to read there, so the text may be right.".into())
            }
            Verdict::Unverified => {
                Some(format!("The photo could not be read with certainty ({}).", self.photo_status))
            }
        });
        lines
    }
}

fn seen(reading: &Reading, cell: Cell) -> Option<Digit> {
    reading.givens[cell].or(reading.entries[cell])
}

fn is_clear(reading: &Reading, cell: Cell) -> bool {
    !reading.doubtful.contains(&cell) && reading.corrected.iter().all(|fix| fix.cell != cell)
}

fn differences(
    text: &Grid,
    unknown: &[Cell],
    reading: &Reading,
    turn: Turn,
) -> impl Iterator<Item = Difference> {
    Cell::all().filter(|cell| !unknown.contains(cell)).filter_map(move |cell| {
        let at = turn.in_photo(cell);
        // The text may hold the player's digits or leave them out.
        (text[cell] != reading.givens[at] && text[cell] != seen(reading, at)).then(|| Difference {
            cell,
            text: text[cell],
            photo: seen(reading, at),
            confidence: reading.confidence[at.index()],
        })
    })
}
