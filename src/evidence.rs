//! What the pixels say about each cell: the recognizer's output and the decoder's input.

use std::ops::{Index, IndexMut};

use ndarray::Array2;

use crate::puzzle::{Cell, Digit};

/// The share of a puzzle's cells that hold a given.
const GIVEN_BY_CHANCE: f32 = 0.35;
/// On a page that shows no entry, a digit is this many times likelier to be a given than it looks.
pub const UNPLAYED_BIAS: f32 = 50.0;

/// Probabilities for one cell, from pixels alone. Those of the five roles sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    /// Of each digit, supposing that the cell holds one.
    pub digit: [f32; 9],
    pub given: f32,
    pub entry: f32,
    /// Blank, or nothing but pencil marks and digits that are struck or rubbed out.
    pub empty: f32,
    /// Covered, damaged or outside the picture.
    pub hidden: f32,
    /// Something that no sudoku holds, such as a letter or a picture.
    pub foreign: f32,
}

impl Scores {
    const NOTHING: Self = Self::new([1.0 / 9.0; 9], [0.0; 5]);
    pub const HIDDEN: Self = Self { hidden: 1.0, ..Self::NOTHING };
    pub const EMPTY: Self = Self { empty: 1.0, ..Self::NOTHING };

    const fn new(digit: [f32; 9], [given, entry, empty, hidden, foreign]: [f32; 5]) -> Self {
        Self { digit, given, entry, empty, hidden, foreign }
    }

    fn roles(&self) -> [f32; 5] {
        [self.given, self.entry, self.empty, self.hidden, self.foreign]
    }

    pub fn has_digit(&self) -> f32 {
        self.given + self.entry
    }

    pub fn of(&self, digit: Digit) -> f32 {
        self.digit[digit.index()]
    }

    /// The probability that the cell holds this digit in either role, or no digit.
    pub fn of_content(&self, content: Option<Digit>) -> f32 {
        self.weigh(content, self.has_digit())
    }

    /// The probability that the cell holds this given, or no given.
    pub fn of_given(&self, content: Option<Digit>) -> f32 {
        self.weigh(content, self.given)
    }

    /// What is hidden may be any given, whatever the rest of it looks like. The more of a digit
    /// shows, the surer it is that there is one.
    fn weigh(&self, content: Option<Digit>, visible: f32) -> f32 {
        let unseen = self.hidden * (GIVEN_BY_CHANCE + (1.0 - GIVEN_BY_CHANCE) * visible);
        let of_digit = |digit| visible * self.of(digit) + unseen / 9.0;
        content.map_or(1.0 - visible - unseen, of_digit).clamp(0.0, 1.0)
    }

    pub fn likeliest_digit(&self) -> Option<Digit> {
        Digit::all().max_by(|&a, &b| self.of(a).total_cmp(&self.of(b)))
    }

    /// The digit that the cell holds, if it more likely holds one than not.
    pub fn seen(&self) -> Option<Digit> {
        self.likeliest_digit().filter(|_| self.has_digit() > 0.5)
    }

    /// The probability that the cell shows its likeliest digit.
    pub fn legibility(&self) -> f32 {
        self.has_digit() * self.digit.into_iter().fold(0.0, f32::max)
    }

    /// The probability of the likeliest content, whatever its role.
    pub fn certainty(&self) -> f32 {
        self.empty.max(self.legibility())
    }

    /// With the odds that its digit is a given, and not an entry, multiplied by `factor`.
    pub fn favouring_given(&self, factor: f32) -> Self {
        let weight = (factor * self.given + self.entry).max(f32::MIN_POSITIVE);
        let entry = self.has_digit() * (self.entry / weight);
        Self { given: self.has_digit() - entry, entry, ..*self }
    }

    /// With the other's odds that its digit is a given and not an entry.
    pub fn with_role_of(&self, other: &Self) -> Self {
        let entry = self.has_digit() * (other.entry / other.has_digit().max(f32::MIN_POSITIVE));
        Self { given: self.has_digit() - entry, entry, ..*self }
    }

    /// Pools two views of a cell, giving the other `share` of the weight.
    ///
    /// Views of one page share their faults, so multiplying their probabilities would turn a steady
    /// misreading into certainty. This takes a geometric mean instead: views that agree are together
    /// exactly as sure as each alone, and a sharp view outvotes a vague one.
    pub fn pooled(&self, other: &Self, share: f32) -> Self {
        Self::new(
            geometric_mean(self.digit, other.digit, share),
            geometric_mean(self.roles(), other.roles(), share),
        )
    }
}

fn geometric_mean<const N: usize>(a: [f32; N], b: [f32; N], share: f32) -> [f32; N] {
    // Neither may rule anything out altogether.
    const FLOOR: f32 = 1e-6;
    let pooled: [f32; N] =
        std::array::from_fn(|i| a[i].max(FLOOR).powf(1.0 - share) * b[i].max(FLOOR).powf(share));
    let total: f32 = pooled.iter().sum();
    pooled.map(|probability| probability / total)
}

/// The scores of a grid of any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// By row and column.
    pub cells: Array2<Scores>,
    /// No glare or wear can have taken a digit from a screenshot.
    pub is_screenshot: bool,
}

impl Evidence {
    pub fn iter(&self) -> impl Iterator<Item = &Scores> + Clone {
        self.cells.iter()
    }

    pub fn map(&self, change: impl FnMut(&Scores) -> Scores) -> Self {
        Self { cells: self.cells.map(change), ..*self }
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

/// A cell's row and column, counted from 0.
pub fn position(cell: Cell) -> (usize, usize) {
    (usize::from(cell.row() - 1), usize::from(cell.column() - 1))
}

impl Index<Cell> for Evidence {
    type Output = Scores;

    fn index(&self, cell: Cell) -> &Scores {
        &self.cells[position(cell)]
    }
}

impl IndexMut<Cell> for Evidence {
    fn index_mut(&mut self, cell: Cell) -> &mut Scores {
        &mut self.cells[position(cell)]
    }
}
