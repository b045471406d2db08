//! What the pixels say about a grid: the recognizer's output and the decoder's input.

mod distribution;
mod markings;
mod marks;
mod scores;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use ndarray::Array2;
use serde::{Deserialize, Serialize};

pub use distribution::Distribution;
pub use markings::{CellMarkings, LogOdds, Markings, Sums, probability};
pub use marks::MarkOdds;
pub use scores::Scores;

use crate::puzzle::{Cell, Size, Symbols};

/// What one grid shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// By row and column.
    pub cells: Array2<Scores>,
    pub symbols: Symbols,
    /// `None` for a grid that shows boxes and nothing else.
    pub markings: Option<Markings>,
    /// For each cell that may hold pencil marks.
    pub marks: BTreeMap<Cell, MarkOdds>,
    /// For each typeset digit, on a page where the player's may be typeset too.
    pub looks: BTreeMap<Cell, Look>,
}

/// How a digit is drawn. Colours are red, green and blue from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub paper: [f32; 3],
    pub ink: [f32; 3],
    /// Its height and the mean width of its strokes, in pixels at any one scale.
    pub height: usize,
    pub stroke: f32,
    /// How much further it leans than the most upright digit of its value, across for each step up.
    pub slant: f32,
}

impl Evidence {
    /// Of the cells' contents, and nothing else.
    pub fn new(cells: Array2<Scores>, symbols: Symbols) -> Self {
        Self { cells, symbols, markings: None, marks: BTreeMap::new(), looks: BTreeMap::new() }
    }

    pub fn size(&self) -> Size {
        self.symbols.size()
    }

    /// Whether the player's digits may be typeset too, as in an app.
    pub fn is_typeset(&self) -> bool {
        !self.looks.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Scores> + Clone {
        self.cells.iter()
    }

    pub fn map(&self, change: impl FnMut(&Scores) -> Scores) -> Self {
        Self { cells: self.cells.map(change), ..self.clone() }
    }

    /// How many cells are expected to have a property, given its probability in each.
    pub fn expected(&self, probability: impl Fn(&Scores) -> f32) -> f32 {
        self.iter().map(probability).sum()
    }

    /// The mean over the cells. It compares views of one grid.
    pub fn certainty(&self) -> f32 {
        self.expected(Scores::certainty) / self.cells.len() as f32
    }
}

impl Index<Cell> for Evidence {
    type Output = Scores;

    fn index(&self, cell: Cell) -> &Scores {
        &self.cells[cell.position()]
    }
}

impl IndexMut<Cell> for Evidence {
    fn index_mut(&mut self, cell: Cell) -> &mut Scores {
        &mut self.cells[cell.position()]
    }
}
