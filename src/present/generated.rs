//! What is stored about a new puzzle.

use serde::Serialize;

use super::SCHEMA;
use crate::puzzle::Grid;
use crate::solve::{Difficulty, Rating, generate, rate};

/// The record of `sudolens generate`.
#[derive(Clone, Debug, Serialize)]
pub struct Generated {
    schema: u32,
    /// Its place among the puzzles of its seed, from 1.
    pub index: u32,
    /// The same seed and index give the same puzzle.
    pub seed: u64,
    /// A classic puzzle with one solution.
    pub givens: Grid,
    /// How hard it is.
    #[serde(flatten)]
    pub rating: Option<Rating>,
}

impl Generated {
    /// Makes the seed's puzzle of this index.
    pub fn new(difficulty: Difficulty, seed: u64, index: u32) -> Self {
        // The index goes in the high half, so that runs with nearby seeds share no puzzle.
        let offset = u64::from(index.wrapping_sub(1)) << 32;
        let givens = generate(difficulty, seed.wrapping_add(offset));
        Self { schema: SCHEMA, index, seed, givens, rating: rate(&givens) }
    }
}
