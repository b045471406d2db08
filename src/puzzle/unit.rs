use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Cell, Digit};

/// The three kinds of [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order.
    Box,
}

/// Nine cells that must hold different digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit {
    #[serde(rename = "unit")]
    kind: UnitKind,
    #[serde(deserialize_with = "one_to_nine")]
    number: u8,
}

fn one_to_nine<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    Digit::deserialize(deserializer).map(Digit::get)
}

impl Unit {
    /// The 27 units: rows, then columns, then boxes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter().flat_map(Self::of_kind)
    }

    /// Whether this is a row, a column or a box.
    pub const fn kind(self) -> UnitKind {
        self.kind
    }

    /// The number, from 1 to 9.
    pub const fn number(self) -> u8 {
        self.number
    }

    /// The unit's cells, in reading order.
    pub fn cells(self) -> [Cell; 9] {
        let n = usize::from(self.number - 1);
        std::array::from_fn(|i| {
            Cell::from_index(match self.kind {
                UnitKind::Row => n * 9 + i,
                UnitKind::Column => i * 9 + n,
                UnitKind::Box => (n / 3 * 3 + i / 3) * 9 + n % 3 * 3 + i % 3,
            })
        })
    }

    pub(crate) fn of_kind(kind: UnitKind) -> impl Iterator<Item = Self> + Clone {
        (1..=9).map(move |number| Self { kind, number })
    }

    pub(crate) fn holding(cell: Cell, kind: UnitKind) -> Self {
        let number = match kind {
            UnitKind::Row => cell.row(),
            UnitKind::Column => cell.column(),
            UnitKind::Box => (cell.row() - 1) / 3 * 3 + (cell.column() - 1) / 3 + 1,
        };
        Self { kind, number }
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        Self::holding(cell, self.kind) == self
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            UnitKind::Row => "row",
            UnitKind::Column => "column",
            UnitKind::Box => "box",
        };
        write!(f, "{kind} {}", self.number)
    }
}
