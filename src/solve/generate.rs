//! New puzzles.

use super::logic::{Geometry, Notes};
use super::rating::rate_up_to;
use super::{Candidate, Difficulty, Technique, solve};
use crate::puzzle::{Cell, Grid};

/// Makes a puzzle that has one solution and is rated in this band. Its givens keep their places
/// under a half turn.
///
/// A seed gives the same puzzle on every platform.
pub fn generate(difficulty: Difficulty, seed: u64) -> Grid {
    let mut random = Random(seed);
    // Nearby seeds, and one seed at two difficulties, are to give unrelated puzzles.
    random = Random(random.next() ^ difficulty as u64);
    // About one try in fifty falls in the rarest band.
    loop {
        let puzzle = thinned(full_grid(&mut random), &mut random);
        let rating = rate_up_to(&puzzle, difficulty);
        if rating.is_some_and(|r| r.difficulty == difficulty && r.hardest != Technique::Reveal) {
            return puzzle;
        }
    }
}

/// Writes a random candidate in the cell that has fewest, and starts again at a dead end.
fn full_grid(random: &mut Random) -> Grid {
    loop {
        let mut notes = Notes::new(Geometry::classic(), &Grid::EMPTY);
        while let Some(cell) = notes.tightest_cell() {
            let digit = random.shuffled(notes.digits(cell).iter())[0];
            notes.place(Candidate { cell, digit });
        }
        if notes.grid().count() == 81 {
            return *notes.grid();
        }
    }
}

/// Takes out every pair of opposite givens that the puzzle can do without.
fn thinned(mut grid: Grid, random: &mut Random) -> Grid {
    for cell in random.shuffled(Cell::all().take(41)) {
        let fewer = grid.with(cell, None).with(Cell::from_index(80 - cell.index()), None);
        if solve(&fewer).unique().is_some() {
            grid = fewer;
        }
    }
    grid
}

/// SplitMix64. The crates' generators may change with their version or the size of a pointer, and
/// a seed's puzzle must not.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn shuffled<T>(&mut self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut keyed: Vec<(u64, T)> = items.map(|item| (self.next(), item)).collect();
        keyed.sort_by_key(|&(key, _)| key);
        keyed.into_iter().map(|(_, item)| item).collect()
    }
}
