//! The layout rule: no digit twice in a row, column or box.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Digit, Grid, Unit};

/// A digit that stands more than once in a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conflict {
    /// Where the rule is broken.
    #[serde(flatten)]
    pub unit: Unit,
    /// The repeated digit.
    pub digit: Digit,
    /// Every cell of the unit that holds it.
    pub cells: Vec<Cell>,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells.len() {
            2 => write!(f, "{} twice", self.digit)?,
            times => write!(f, "{} {times} times", self.digit)?,
        }
        write!(f, " in {}: {}", self.unit, Cell::list(&self.cells))
    }
}

impl Grid {
    /// Whether no digit stands twice in a row, column or box. A valid grid may have no solution.
    pub fn is_valid(&self) -> bool {
        let mut seen = [[0_u16; 9]; 3];
        self.filled().all(|(cell, digit)| {
            cell.units().into_iter().zip(&mut seen).all(|(unit, seen)| {
                let digits = &mut seen[usize::from(unit.number() - 1)];
                let is_new = *digits >> digit.get() & 1 == 0;
                *digits |= 1 << digit.get();
                is_new
            })
        })
    }

    /// Every breach of the layout rule: rows first, then columns, then boxes.
    pub fn conflicts(&self) -> Vec<Conflict> {
        if self.is_valid() {
            return Vec::new();
        }
        let conflict = |unit: Unit, digit| {
            let holds_digit = |cell: &Cell| self[*cell] == Some(digit);
            let cells: Vec<_> = unit.cells().into_iter().filter(holds_digit).collect();
            (cells.len() > 1).then_some(Conflict { unit, digit, cells })
        };
        Unit::all().flat_map(|unit| Digit::all().filter_map(move |d| conflict(unit, d))).collect()
    }
}
