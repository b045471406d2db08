//! What the pixels say about a cell's pencil marks.

use serde::{Deserialize, Serialize};

use super::{LogOdds, probability};
use crate::puzzle::{Digit, Size};

/// Marks that are less likely than this to be exactly as read are doubtful.
const CLEAR: f32 = 0.9;

/// Of each digit from 1 to 9 being among them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkOdds(pub [LogOdds; 9]);

impl MarkOdds {
    /// Those that are likelier there than not.
    pub fn seen(self, size: Size) -> impl Iterator<Item = Digit> {
        size.digits().zip(self.0).filter(|&(_, odds)| odds > 0.0).map(|(digit, _)| digit)
    }

    pub fn of(&self, digit: Digit) -> f32 {
        probability(self.0[digit.index()])
    }

    pub fn is_clear(&self) -> bool {
        self.0.iter().map(|odds| probability(odds.abs())).product::<f32>() >= CLEAR
    }
}
