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
pub type Candidates = [Words; 3];

/// A digit in a cell.
#[derive(Clone, Copy)]
pub struct Placement {
    pub band: usize,
    pub digit: usize,
    pub bit: u32,
}

#[derive(Clone, Copy)]
pub struct Board<V>([V; 3]);

/// For each digit, all ones in its lane.
const LANE_OF: [Words; 9] = {
    let mut lanes = [[0; 16]; 9];
    let mut digit = 0;
    while digit < 9 {
        lanes[digit][digit] = u32::MAX;
        digit += 1;
    }
    lanes
};
const WHOLE_BAND: Words =
    [BAND, BAND, BAND, BAND, BAND, BAND, BAND, BAND, BAND, 0, 0, 0, 0, 0, 0, 0];

impl<V: Lanes> Board<V> {
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        let mut bands = [V::load(&WHOLE_BAND); 3];
        for (band, candidates) in bands.iter_mut().enumerate() {
            // Lane 0 gathers the empty cells, to spare the loop a branch.
            let mut clues = [0; 17];
            for bit in 0..27 {
                let clue = grid[Cell::from_index(band * 27 + bit)].map_or(0, Digit::get);
                clues[usize::from(clue & 15)] |= 1 << bit;
            }
            let [empty, by_digit @ ..] = clues;
            *candidates = candidates.and(V::splat(empty)).or(V::load(&by_digit));
        }
        Self(bands)
    }

    #[inline(always)]
    pub fn of(candidates: &Candidates) -> Self {
        Self([V::load(&candidates[0]), V::load(&candidates[1]), V::load(&candidates[2])])
    }

    #[inline(always)]
    pub fn candidates(&self) -> Candidates {
        [self.0[0].store(), self.0[1].store(), self.0[2].store()]
    }

    /// The board with the placement made, and the board with it ruled out.
    #[inline(always)]
    pub fn split(&self, Placement { band, digit, bit }: Placement) -> (Self, Self) {
        let lane = V::load(&LANE_OF[digit]);
        let (mut made, mut ruled_out) = (*self, *self);
        for index in 0..3 {
            let cell = V::splat(u32::from(index == band) << bit);
            let row = V::splat((u32::from(index == band) * 0o777) << (bit / 9 * 9));
            made.0[index] = self.0[index].without(cell.or(row.and(lane))).or(cell.and(lane));
            ruled_out.0[index] = self.0[index].without(cell.and(lane));
        }
        (made, ruled_out)
    }

    /// Applies the rules until none bites. False if they reach a contradiction.
    #[inline(always)]
    pub fn propagate(&mut self) -> bool {
        let ones = V::load(&WHOLE_BAND).and(V::splat(1));
        loop {
            let before = self.0;
            let columns = [columns(before[0]), columns(before[1]), columns(before[2])];
            let (mut removed, mut stuck) = (V::splat(0), V::splat(0));
            for band in 0..3 {
                let free = free_columns(columns[(band + 1) % 3], columns[(band + 2) % 3]);
                let narrowed = lock_triads(before[band].and(free));
                let rivals = narrowed.others();
                let empty_cells = V::splat(BAND).without(narrowed.or(rivals));
                // Only a lane with no candidates borrows into the bits above the band.
                let homeless_digits = narrowed.sub(ones).without(V::splat(BAND));
                stuck = stuck.or(empty_cells).or(homeless_digits);
                self.0[band] = place_singles(narrowed, rivals);
                removed = removed.or(before[band].without(self.0[band]));
            }
            if !stuck.is_zero() {
                return false;
            }
            if removed.is_zero() {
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
    bits.shr(down).and(V::splat(low)).or(bits.shl(up).without(V::splat(low)))
}

/// Down a stack of boxes, a digit takes each of three columns once. These are the cells whose
/// column leaves the other two bands a way to take the other two.
#[inline(always)]
fn free_columns<V: Lanes>(a: V, b: V) -> V {
    let (a1, a2) = (rotate(a, 0o333, 1, 2), rotate(a, 0o111, 2, 1));
    let (b1, b2) = (rotate(b, 0o333, 1, 2), rotate(b, 0o111, 2, 1));
    let free = a1.and(b2).or(a2.and(b1)).and(V::splat(0o777));
    free.or(free.shl(9)).or(free.shl(18))
}

/// Along a band, a digit takes each row and each box once. Keeps the triads that leave the
/// other two rows a way to take the other two boxes. A digit with no such triad loses them all.
#[inline(always)]
fn lock_triads<V: Lanes>(band: V) -> V {
    let triads = band.or(band.shr(1)).or(band.shr(2)).and(V::splat(TRIAD_STARTS));
    let next_row = triads.shr(9).or(triads.shl(18));
    let last_row = triads.shr(18).or(triads.shl(9));
    let (next_box, last_box) = (0o077_077_077, 0o007_007_007);
    let one_way = rotate(next_row, next_box, 3, 6).and(rotate(last_row, last_box, 6, 3));
    let other_way = rotate(next_row, last_box, 6, 3).and(rotate(last_row, next_box, 3, 6));
    let kept = one_way.or(other_way).and(triads);
    band.and(kept.shl(3).sub(kept))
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
    let narrowed = band.without(decided_rows.and(rivals));
    // Two cells of one row that need the same digit: dropping one exposes the contradiction.
    let repeats = narrowed.and(narrowed.sub(starts)).and(decided_rows);
    narrowed.without(repeats).without(alone_in_row.others())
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
