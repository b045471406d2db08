//! Candidates, and their propagation.
//!
//! Everything here and in the rules is inlined and free of closures, so that it is compiled with
//! the instruction set of the kernel that calls it.

use wide::u8x16;

use super::lanes::{Lanes, Parts};
use super::rules::{BAND, alone_in_row, lock, rows_touched};
use crate::puzzle::{Digit, Grid};

/// A band is read as two vectors of cells, which overlap. The second begins here.
const LAST_SIXTEEN: usize = 27 - 16;

/// A digit in a cell.
#[derive(Clone, Copy)]
pub struct Placement {
    pub band: usize,
    pub digit: usize,
    pub bit: u32,
}

#[derive(Clone, Copy)]
pub struct Board<P> {
    /// By band and digit, the cells in which the digit can stand.
    pub candidates: P,
    /// A bit for each part on which the rules of one digit may do more.
    stale: u32,
}

/// How long to go on applying the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    NothingChanges,
    /// Spares a last round that seldom finds anything.
    SinglesRunOut,
}

impl<P: Parts> Board<P> {
    const ALL_PARTS: u32 = (1 << P::COUNT) - 1;

    /// The grid must be 9×9.
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        let mut bands = [[0; 9]; 3];
        for (candidates, cells) in bands.iter_mut().zip(grid.contents().as_chunks::<27>().0) {
            let halves = [values(cells, 0), values(cells, LAST_SIXTEEN)];
            let empty = cells_with(halves, 0);
            for (digit, cells) in (1..).zip(candidates) {
                *cells = empty | cells_with(halves, digit);
            }
        }
        Self { candidates: P::load(&bands), stale: Self::ALL_PARTS }
    }

    /// Makes the placement, and returns the board with it ruled out instead.
    #[inline(always)]
    pub fn split(&mut self, Placement { band, digit, bit }: Placement) -> Self {
        let (band, (own, digit)) = (P::lanes_of_band(band), P::lanes_of_digit(digit));
        let cell = band.and(P::Part::splat(1 << bit));
        let row = band.and(P::Part::splat(0o777 << (bit / 9 * 9)));
        self.stale |= 1 << own;
        let mut ruled_out = *self;
        *ruled_out.candidates.part(own) = self.candidates.part(own).without(cell.and(digit));
        let mut notes = P::Part::splat(0);
        for index in 0..P::COUNT {
            notes = notes.or(self.remove(index, cell));
        }
        self.stale |= P::noted(notes);
        let own = self.candidates.part(own);
        *own = own.without(row.and(digit)).or(cell.and(digit));
        ruled_out
    }

    /// Applies the rules. False if they reach a contradiction.
    #[inline(always)]
    pub fn propagate(&mut self, until: Until) -> bool {
        let real = P::lanes_of_band(0).or(P::lanes_of_band(1)).or(P::lanes_of_band(2));
        let (whole_bands, ones) = (real.and(P::Part::splat(BAND)), real.and(P::Part::splat(1)));
        loop {
            let (mut lone, mut borrows) = (P::load(&[[0; 9]; 3]), P::Part::splat(0));
            // With one part, the compiler must see that this is no loop.
            let mut pending = if P::COUNT == 1 { 1 } else { self.stale };
            let mut unsettled = P::Part::splat(0);
            while pending != 0 {
                let index = pending.trailing_zeros() as usize;
                pending &= pending - 1;
                let (locked, lost_columns) = lock(*self.candidates.part(index));
                (*self.candidates.part(index), *lone.part(index)) = (locked, alone_in_row(locked));
                unsettled = unsettled.or(P::note(index, lost_columns));
                borrows = borrows.or(locked.sub(ones));
            }

            let all = self.candidates.tally();
            // Only a lane with no candidates borrows into the bits above the band.
            let homeless_digits = borrows.without(P::Part::splat(BAND));
            if !whole_bands.without(all.any).or(homeless_digits).is_zero() {
                return false;
            }

            // A digit alone in a cell leaves the rest of its row; one alone in a row clears its
            // cell. Boxes and columns follow through the triads.
            let (claimed, mut notes) = (lone.tally(), P::Part::splat(0));
            for index in 0..P::COUNT {
                let decided_rows = rows_touched(self.candidates.part(index).without(all.shared));
                let lost_cells = claimed.any.without(*lone.part(index)).or(claimed.shared);
                notes = notes.or(self.remove(index, decided_rows.and(all.shared).or(lost_cells)));
            }
            let changed = P::noted(notes);
            self.stale = changed;
            if changed == Self::ALL_PARTS {
                continue;
            }
            self.stale |= P::noted(unsettled);
            // A full board is a solution only once no rule can do more.
            if self.stale == 0
                || changed == 0 && until == Until::SinglesRunOut && self.has_any_of(all.shared)
            {
                return true;
            }
        }
    }

    #[inline(always)]
    fn has_any_of(&mut self, cells: P::Part) -> bool {
        let mut all = P::Part::splat(0);
        for index in 0..P::COUNT {
            all = all.or(*self.candidates.part(index));
        }
        !all.and(cells).is_zero()
    }

    /// Returns a note of the change.
    #[inline(always)]
    fn remove(&mut self, index: usize, cells: P::Part) -> P::Part {
        let part = self.candidates.part(index);
        let lost = part.and(cells);
        *part = part.without(cells);
        P::note(index, lost)
    }

    /// The grid of a board that has one candidate in each cell.
    #[inline(always)]
    pub fn solution(&self) -> Grid {
        // A band has room for any bit of a word, which spares a check of the index.
        let mut contents = [None; 2 * 27 + 32];
        for band in 0..3 {
            for (index, mut cells) in self.candidates.band(band).into_iter().enumerate() {
                for _ in 0..3 {
                    contents[band * 27 + cells.trailing_zeros() as usize % 32] =
                        Some(Digit::from_index(index));
                    cells &= cells.wrapping_sub(1);
                }
            }
        }
        Grid::of_contents(&contents[..81])
    }
}

#[inline(always)]
fn values(band: &[Option<Digit>; 27], start: usize) -> u8x16 {
    let mut values = [0; 16];
    for (value, content) in values.iter_mut().zip(&band[start..]) {
        *value = content.map_or(0, Digit::get);
    }
    u8x16::from_array(values)
}

#[inline(always)]
fn cells_with([first, last]: [u8x16; 2], value: u8) -> u32 {
    let value = u8x16::splat(value);
    first.simd_eq(value).to_bitmask() | last.simd_eq(value).to_bitmask() << LAST_SIXTEEN
}
