//! The eight ways in which a program can have read a grid round.

use serde::Serialize;

use crate::puzzle::{Cell, Size};

/// What was done to the photo's grid to give the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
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
    pub(super) const ALL: [Self; 8] = [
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
    pub fn in_photo(self, cell: Cell, size: Size) -> Cell {
        let ((row, column), last) = (cell.position(), size.side() - 1);
        Cell::at(match self {
            Self::Upright => (row, column),
            Self::Transposed => (column, row),
            Self::TurnedClockwise => (last - column, row),
            Self::TurnedAnticlockwise => (column, last - row),
            Self::UpsideDown => (last - row, last - column),
            Self::Mirrored => (row, last - column),
            Self::Flipped => (last - row, column),
            Self::AntiTransposed => (last - column, last - row),
        })
    }

    pub(super) fn in_words(self) -> &'static str {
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
