//! The eight ways in which a program can have read a grid round.

use serde::Serialize;

use crate::puzzle::Cell;

/// What was done to the photo's grid to give the text.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Upright,
    Transposed,
    TurnedClockwise,
    TurnedAnticlockwise,
    UpsideDown,
    Mirrored,
    Flipped,
    AntiTransposed,
}

impl Turn {
    pub const ALL: [Self; 8] = [
        Self::Upright,
        Self::Transposed,
        Self::TurnedClockwise,
        Self::TurnedAnticlockwise,
        Self::UpsideDown,
        Self::Mirrored,
        Self::Flipped,
        Self::AntiTransposed,
    ];

    /// Where a cell of the text lies in the photo.
    pub fn in_photo(self, cell: Cell) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let (row, column) = match self {
            Self::Upright => (row, column),
            Self::Transposed => (column, row),
            Self::TurnedClockwise => (10 - column, row),
            Self::TurnedAnticlockwise => (column, 10 - row),
            Self::UpsideDown => (10 - row, 10 - column),
            Self::Mirrored => (row, 10 - column),
            Self::Flipped => (10 - row, column),
            Self::AntiTransposed => (10 - column, 10 - row),
        };
        Cell::new(row, column).unwrap_or(cell)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Upright => "as it stands",
            Self::Transposed => "transposed: its rows are the photo's columns",
            Self::TurnedClockwise => "turned clockwise",
            Self::TurnedAnticlockwise => "turned anticlockwise",
            Self::UpsideDown => "turned upside down",
            Self::Mirrored => "mirrored left to right",
            Self::Flipped => "flipped top to bottom",
            Self::AntiTransposed => "transposed about the other diagonal",
        }
    }
}
