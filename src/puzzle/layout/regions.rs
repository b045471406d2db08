use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::LayoutError;
use crate::puzzle::{Cell, Size};

/// The boxes or jigsaw pieces of a grid: as many as it has digits, though not always of the right
/// number of cells. As text it is a letter for each cell, row by row.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Regions {
    size: Size,
    /// By cell. Regions are counted from 0, in the order of their first cells.
    places: Vec<u8>,
}

impl Regions {
    /// Boxes, which are wider than they are high unless they are square.
    pub fn boxes(size: Size) -> Self {
        Self::of_height(size, box_height(size))
    }

    /// Those, and the same turned on end if that differs.
    pub fn boxes_either_way(size: Size) -> impl Iterator<Item = Self> + Clone {
        let heights = [box_height(size), size.side() / box_height(size)];
        heights.into_iter().dedup().map(move |height| Self::of_height(size, height))
    }

    fn of_height(size: Size, height: usize) -> Self {
        let place = |(row, column)| (row / height * height + column / (size.side() / height)) as u8;
        Self { size, places: size.cells().map(Cell::position).map(place).collect() }
    }

    /// From any name for each cell's region, row by row.
    ///
    /// # Errors
    /// Unless they are as many as a grid's cells, with as many different ones as it has digits.
    pub fn from_names<T: PartialEq>(names: &[T]) -> Result<Self, LayoutError> {
        let size = Size::of_area(names.len()).ok_or(LayoutError::RegionCells(names.len()))?;
        let (mut known, mut places) = (Vec::new(), Vec::new());
        for name in names {
            if !known.contains(&name) {
                known.push(name);
            }
            places.extend(known.iter().position(|&old| old == name).map(|place| place as u8));
        }
        if known.len() != size.side() {
            return Err(LayoutError::RegionCount { found: known.len(), size });
        }
        Ok(Self { size, places })
    }

    /// The size of their grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The place of a cell's region in [`cells`](Self::cells).
    pub fn of(&self, cell: Cell) -> usize {
        self.places[self.size.index(cell)].into()
    }

    /// The cells of each region, in reading order.
    pub fn cells(&self) -> Vec<Vec<Cell>> {
        let mut regions = vec![Vec::new(); self.size.side()];
        self.size.cells().for_each(|cell| regions[self.of(cell)].push(cell));
        regions
    }

    /// Whether they are boxes, either way up.
    pub fn are_boxes(&self) -> bool {
        Self::boxes_either_way(self.size).contains(self)
    }
}

fn box_height(size: Size) -> usize {
    size.side().isqrt()
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.places.iter().try_for_each(|place| write!(f, "{}", char::from(b'a' + place)))
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Takes any character for a region's name, in either case, and passes over white space.
impl FromStr for Regions {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = text.chars().filter(|name| !name.is_whitespace());
        Self::from_names(&names.map(|name| name.to_ascii_uppercase()).collect_vec())
    }
}

impl Serialize for Regions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Regions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
