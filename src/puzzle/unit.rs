use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::Cell;

/// The three kinds of [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitKind {
    /// Numbered from the top.
    Row,
    /// Numbered from the left.
    Column,
    /// Numbered in reading order. Any unit that is no row or column counts as this kind.
    Box,
}

/// What [`UnitKind`] would be if it could grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    Row,
    Column,
    Box,
    Region,
    /// The first runs down from the top left.
    Diagonal,
    Window,
    Cage,
}

/// Cells that must hold different digits: a row, column or box, or in another
/// [`Layout`](super::Layout) a jigsaw's region, a diagonal, a window or a cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unit {
    #[serde(rename = "unit")]
    shape: Shape,
    number: NonZeroU8,
}

impl Unit {
    /// The 27 units of a classic grid: rows, then columns, then boxes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box].into_iter().flat_map(Self::of_kind)
    }

    /// Whether this is a row, a column or a box.
    pub const fn kind(self) -> UnitKind {
        match self.shape {
            Shape::Row => UnitKind::Row,
            Shape::Column => UnitKind::Column,
            _ => UnitKind::Box,
        }
    }

    pub(crate) const fn shape(self) -> Shape {
        self.shape
    }

    /// The number among those of its shape, from 1.
    pub const fn number(self) -> u8 {
        self.number.get()
    }

    /// The unit's cells in a classic grid, in reading order. For any other, see
    /// [`Layout::units`](super::Layout::units).
    pub fn cells(self) -> [Cell; 9] {
        let n = usize::from(self.number() - 1) % 9;
        std::array::from_fn(|i| {
            Cell::from_index(match self.kind() {
                UnitKind::Row => n * 9 + i,
                UnitKind::Column => i * 9 + n,
                UnitKind::Box => (n / 3 * 3 + i / 3) * 9 + n % 3 * 3 + i % 3,
            })
        })
    }

    pub(crate) fn of_kind(kind: UnitKind) -> impl Iterator<Item = Self> + Clone {
        Self::numbered(kind.into()).take(9)
    }

    pub(crate) fn numbered(shape: Shape) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(move |place| Self::at(shape, place))
    }

    pub(crate) fn at(shape: Shape, place: u8) -> Self {
        Self { shape, number: NonZeroU8::MIN.saturating_add(place) }
    }

    pub(crate) fn holding(cell: Cell, kind: UnitKind) -> Self {
        let number = match kind {
            UnitKind::Row => cell.row(),
            UnitKind::Column => cell.column(),
            UnitKind::Box => (cell.row() - 1) / 3 * 3 + (cell.column() - 1) / 3 + 1,
        };
        Self::at(kind.into(), number - 1)
    }
}

impl Shape {
    pub(crate) const ALL: [Self; 7] = [
        Self::Row,
        Self::Column,
        Self::Box,
        Self::Region,
        Self::Diagonal,
        Self::Window,
        Self::Cage,
    ];

    pub(crate) const fn name(self) -> &'static str {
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

impl From<UnitKind> for Shape {
    fn from(kind: UnitKind) -> Self {
        match kind {
            UnitKind::Row => Self::Row,
            UnitKind::Column => Self::Column,
            UnitKind::Box => Self::Box,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.shape.name(), self.number)
    }
}
