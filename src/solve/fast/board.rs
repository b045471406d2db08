//! Candidates, and the rules that remove them.
//!
//! Everything here is inlined and free of closures, so that it is compiled with the instruction
//! set of the kernel that calls it. Masks are in octal: a figure is a triad, the three cells
//! that a row shares with a box.

use super::lanes::{Lanes, Words};
use crate::puzzle::{Cell, Digit, Grid};

const BAND: u32 = 0o777_777_777;
const ROW_STARTS: u32 = 0o001_001_001;
const TRIAD_STARTS: u32 = 0o111_111_111;

/// By band and digit, the cells in which the digit can stand.
pub type Candidates = Words;

/// A digit in a cell.
#[derive(Clone, Copy)]
pub struct Placement {
    pub band: usize,
    pub digit: usize,
    pub bit: u32,
}

#[derive(Clone, Copy)]
pub struct Board<V>(V);

/// How long to go on applying the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    NothingChanges,
    /// Spares a last round that seldom finds anything.
    SinglesRunOut,
}

/// For each band, all ones in its lanes.
static LANES_OF_BAND: [Words; 3] = {
    let (all, none) = ([u32::MAX; 9], [0; 9]);
    [[all, none, none], [none, all, none], [none, none, all]]
};

/// For each digit, all ones in its lanes.
static LANES_OF_DIGIT: [Words; 9] = {
    let mut lanes = [[[0; 9]; 3]; 9];
    let mut digit = 0;
    while digit < 9 {
        let mut band = [0; 9];
        band[digit] = u32::MAX;
        lanes[digit] = [band; 3];
        digit += 1;
    }
    lanes
};

impl<V: Lanes> Board<V> {
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        let mut bands = [[0; 9]; 3];
        for (band, candidates) in bands.iter_mut().enumerate() {
            // Word 0 gathers the empty cells, to spare the loop a branch.
            let mut clues = [0; 16];
            for bit in 0..27 {
                let clue = grid[Cell::from_index(band * 27 + bit)].map_or(0, Digit::get);
                clues[usize::from(clue & 15)] |= 1 << bit;
            }
            for (digit, cells) in candidates.iter_mut().enumerate() {
                *cells = clues[0] | clues[digit + 1];
            }
        }
        Self(V::load(&bands))
    }

    #[inline(always)]
    pub fn candidates(&self) -> Candidates {
        self.0.store()
    }

    /// The board with the placement made, and the board with it ruled out.
    #[inline(always)]
    pub fn split(&self, Placement { band, digit, bit }: Placement) -> (Self, Self) {
        let band = V::load(&LANES_OF_BAND[band]);
        let lane = band.and(V::load(&LANES_OF_DIGIT[digit]));
        let (cell, row) = (V::splat(1 << bit), V::splat(0o777 << (bit / 9 * 9)));
        let made = self.0.without(cell.and(band).or(row.and(lane))).or(cell.and(lane));
        (Self(made), Self(self.0.without(cell.and(lane))))
    }

    /// Applies the rules. False if they reach a contradiction.
    #[inline(always)]
    pub fn propagate(&mut self, until: Until) -> bool {
        let whole_bands = V::load(&[[BAND; 9]; 3]);
        let ones = V::load(&[[1; 9]; 3]);
        loop {
            let before = self.0;
            let narrowed = lock_triads(before.and(free_columns(columns(before))));
            let rivals = narrowed.others();
            let empty_cells = whole_bands.without(narrowed.or(rivals));
            // Only a lane with no candidates borrows into the bits above the band.
            let homeless_digits = narrowed.sub(ones).without(V::splat(BAND));
            if !empty_cells.or(homeless_digits).is_zero() {
                return false;
            }
            self.0 = place_singles(narrowed, rivals);
            if !narrowed.without(self.0).is_zero() {
                continue;
            }
            // A full board is a solution only once a whole round has left it unchanged.
            if before.without(narrowed).is_zero()
                || until == Until::SinglesRunOut && !narrowed.and(rivals).is_zero()
            {
                return true;
            }
        }
    }
}

/// The nine columns in which each digit can stand within a band.
#[inline(always)]
fn columns<V: Lanes>(band: V) -> V {
    band.or(band.shr(9)).or(band.shr(18)).and(V::splat(0o777))
}

/// Rotates groups of bits: those in `low` come from `down` places up, the rest from `up` below.
#[inline(always)]
fn rotate<V: Lanes>(bits: V, low: u32, down: u32, up: u32) -> V {
    bits.shr(down).and(V::splat(low)).or(bits.shl(up).and(V::splat(BAND & !low)))
}

/// Down a stack of boxes, a digit takes each of three columns once. These are the cells whose
/// column leaves the other two bands a way to take the other two.
#[inline(always)]
fn free_columns<V: Lanes>(columns: V) -> V {
    let (next, last) = (rotate(columns, 0o333, 1, 2), rotate(columns, 0o111, 2, 1));
    let ways = next.and(last.next_band()).or(last.and(next.next_band()));
    let free = ways.next_band().and(V::splat(0o777));
    // Three disjoint copies would be compiled to a slow multiplication, so these overlap.
    let two_rows = free.or(free.shl(9));
    two_rows.or(two_rows.shl(9))
}

/// Along a band, a digit takes each row and each box once. Keeps the triads that leave the
/// other two rows a way to take the other two boxes. A digit with no such triad loses them all.
#[inline(always)]
fn lock_triads<V: Lanes>(band: V) -> V {
    let triads = band.or(band.shr(1)).or(band.shr(2)).and(V::splat(TRIAD_STARTS));
    let next_box = rotate(triads, 0o077_077_077, 3, 6);
    let last_box = rotate(triads, 0o007_007_007, 6, 3);
    let ways = next_box.and(next_row(last_box)).or(last_box.and(next_row(next_box)));
    let kept = next_row(ways).and(triads);
    band.and(kept.shl(3).sub(kept))
}

/// Rotates the rows of each band. Leaves stray bits above the band, for the caller to mask.
#[inline(always)]
fn next_row<V: Lanes>(band: V) -> V {
    band.shr(9).or(band.shl(18))
}

/// The whole of each row that has any bit set.
#[inline(always)]
fn rows_touched<V: Lanes>(bits: V) -> V {
    let low = V::splat(0o377_377_377);
    let tops = bits.and(low).add(low).or(bits).and(V::splat(ROW_STARTS << 8));
    tops.shl(1).sub(tops.shr(8))
}

/// A digit alone in a cell leaves the rest of its row; one alone in a row clears its cell.
/// Boxes and columns follow through the triads. A lane must have no empty row, or be all zero,
/// so that subtracting `ROW_STARTS` does not borrow between rows.
#[inline(always)]
fn place_singles<V: Lanes>(band: V, rivals: V) -> V {
    let starts = V::splat(ROW_STARTS);
    let alone_in_row = band.without(rows_touched(band.and(band.sub(starts))));
    let decided_rows = rows_touched(band.without(rivals));
    band.without(decided_rows.and(rivals)).without(alone_in_row.others())
}

/// The grid of a board that has one candidate in each cell.
#[inline(always)]
pub fn solution(candidates: &Candidates) -> Grid {
    let mut grid = Grid::EMPTY;
    for (band, words) in candidates.iter().enumerate() {
        for value in 1..=9 {
            let mut cells = words[usize::from(value - 1)];
            for _ in 0..3 {
                let index = band * 27 + cells.trailing_zeros() as usize;
                grid[Cell::from_index(index)] = Digit::new(value);
                cells &= cells - 1;
            }
        }
    }
    grid
}
