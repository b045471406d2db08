//! The crossings of a mesh are numbered from its seed, so their numbers may be negative.

use super::Point;

/// A crossing's column and row.
pub type Index = (i32, i32);

/// The same in cells.
pub fn position((column, row): Index) -> Point {
    Point::new(column as f32, row as f32)
}

/// Left, right, above and below. Flipping the last bit of a direction gives its opposite.
pub fn neighbours((column, row): Index) -> [Index; 4] {
    [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]
}

/// A map that is quick both to look up and to go through, for a square of indices.
#[derive(Clone)]
pub struct IndexMap<T> {
    lowest: i32,
    side: usize,
    /// Each index's place in `entries`, or a place past their end.
    slots: Vec<u16>,
    entries: Vec<(Index, T)>,
}

impl<T> IndexMap<T> {
    /// With room for columns and rows from `lowest` to `highest`.
    pub fn new(lowest: i32, highest: i32) -> Self {
        let side = (highest - lowest + 1) as usize;
        Self { lowest, side, slots: vec![u16::MAX; side * side], entries: Vec::new() }
    }

    fn slot(&self, (column, row): Index) -> Option<usize> {
        let [column, row] = [column, row].map(|part| (part - self.lowest) as usize);
        (column < self.side && row < self.side).then(|| row * self.side + column)
    }

    pub fn get(&self, index: Index) -> Option<&T> {
        Some(&self.entries.get(usize::from(self.slots[self.slot(index)?]))?.1)
    }

    /// Whether there is room for this index, and nothing there yet.
    pub fn is_vacant(&self, index: Index) -> bool {
        self.slot(index).is_some_and(|slot| self.slots[slot] == u16::MAX)
    }

    /// The index must be vacant.
    pub fn insert(&mut self, index: Index, value: T) {
        let slot = self.slot(index).expect("an index that there is room for");
        self.slots[slot] = self.entries.len() as u16;
        self.entries.push((index, value));
    }

    pub fn entries(&self) -> &[(Index, T)] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = (Index, &mut T)> {
        self.entries.iter_mut().map(|(index, value)| (*index, value))
    }
}
