use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::Cell;

/// What sort of [`Unit`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order.
    Box,
    /// A piece of a jigsaw, numbered in the order of the first cells.
    Region,
    /// The first runs down from the top left.
    Diagonal,
    /// A window of a windoku, numbered in reading order.
    Window,
    /// A cage of a killer, numbered in the order of the first cells.
    Cage,
}

/// Cells that must hold different digits. [`Layout::units`](super::Layout::units) says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit {
    #[serde(rename = "unit")]
    kind: UnitKind,
    number: NonZeroU8,
}

impl Unit {
    /// The 27 units of a classic grid: rows, then columns, then boxes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter().flat_map(Self::of_kind)
    }

    /// What sort of unit it is.
    pub const fn kind(self) -> UnitKind {
        self.kind
    }

    /// The number among those of its kind, from 1.
    pub const fn number(self) -> u8 {
        self.number.get()
    }

    /// The cells of one of [`Unit::all`], in reading order.
    pub(crate) fn cells(self) -> [Cell; 9] {
        let n = usize::from(self.number() - 1);
        std::array::from_fn(|i| match self.kind {
            UnitKind::Row => Cell::at((n, i)),
            UnitKind::Column => Cell::at((i, n)),
            _ => Cell::at((n / 3 * 3 + i / 3, n % 3 * 3 + i % 3)),
        })
    }

    /// The nine of a classic grid.
    pub(crate) fn of_kind(kind: UnitKind) -> impl Iterator<Item = Self> + Clone {
        Self::numbered(kind).take(9)
    }

    pub(crate) fn numbered(kind: UnitKind) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(move |place| Self::at(kind, place))
    }

    pub(crate) fn at(kind: UnitKind, place: u8) -> Self {
        Self { kind, number: NonZeroU8::MIN.saturating_add(place) }
    }
}

impl Cell {
    /// The row, column and box that hold this cell in a classic grid.
    pub(crate) fn units(self) -> [Unit; 3] {
        let (row, column) = (self.row() - 1, self.column() - 1);
        [
            Unit::at(UnitKind::Row, row),
            Unit::at(UnitKind::Column, column),
            Unit::at(UnitKind::Box, row / 3 * 3 + column / 3),
        ]
    }
}

impl UnitKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Row,
        Self::Column,
        Self::Box,
        Self::Region,
        Self::Diagonal,
        Self::Window,
        Self::Cage,
    ];

    /// Whether it is a row or a column.
    pub const fn is_line(self) -> bool {
        matches!(self, Self::Row | Self::Column)
    }

    /// The kind as JSON spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::Window => "window",
            Self::Cage => "cage",
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.name(), self.number)
    }
}
