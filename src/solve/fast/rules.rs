//! The rules that concern one digit at a time.
//!
//! Masks are in octal: a figure is a triad, the three cells that a row shares with a box.

use super::lanes::Lanes;

pub const BAND: u32 = 0o777_777_777;
const ROW_STARTS: u32 = 0o001_001_001;
const TRIAD_STARTS: u32 = 0o111_111_111;

/// Applies locked candidates down the stacks and then along the bands. Also returns the columns
/// that the second of these took away, with which the first may do more.
#[inline(always)]
pub fn lock<V: Lanes>(bands: V) -> (V, V) {
    // In every row at once: a later copy to the others would be compiled to a multiplication.
    let before = columns(bands).or(bands.shl(9)).or(bands.shl(18));
    let free = free_columns(before);
    let locked = lock_triads(bands.and(free));
    (locked, before.and(free).without(columns(locked)).and(V::splat(0o777)))
}

/// The cells that are the only ones of their rows. A lane must have no empty row, or be all zero,
/// so that subtracting `ROW_STARTS` does not borrow between rows.
#[inline(always)]
pub fn alone_in_row<V: Lanes>(band: V) -> V {
    band.without(rows_touched(band.and(band.sub(V::splat(ROW_STARTS)))))
}

/// Each row with those below it, so the first has all the columns in which a digit can stand.
#[inline(always)]
fn columns<V: Lanes>(band: V) -> V {
    band.or(band.shr(9)).or(band.shr(18))
}

/// Rotates groups of bits: those in `low` come from `down` places up, the rest from `up` below.
#[inline(always)]
fn rotate<V: Lanes>(bits: V, low: u32, down: u32, up: u32) -> V {
    bits.shr(down).and(V::splat(low)).or(bits.shl(up).and(V::splat(BAND & !low)))
}

/// Down a stack of boxes, a digit takes each of three columns once. These are the columns that
/// leave the other two bands a way to take the other two.
#[inline(always)]
fn free_columns<V: Lanes>(columns: V) -> V {
    let next = rotate(columns, 0o333_333_333, 1, 2);
    let last = rotate(columns, TRIAD_STARTS, 2, 1);
    next.and(last.next_band()).or(last.and(next.next_band())).next_band()
}

/// Along a band, a digit takes each row and each box once. Keeps the triads that leave the
/// other two rows a way to take the other two boxes. A digit with no such triad loses them all.
#[inline(always)]
fn lock_triads<V: Lanes>(band: V) -> V {
    let triads = band.or(band.shr(1)).or(band.shr(2)).and(V::splat(TRIAD_STARTS));
    let next_box = rotate(triads, 0o077_077_077, 3, 6);
    let last_box = rotate(triads, 0o007_007_007, 6, 3);
    let ways = next_box.and(next_row(last_box)).or(last_box.and(next_row(next_box)));
    let allowed = next_row(ways).and(triads);
    band.and(allowed.shl(3).sub(allowed))
}

/// Rotates the rows of each band. Leaves stray bits above the band, for the caller to mask.
#[inline(always)]
fn next_row<V: Lanes>(band: V) -> V {
    band.shr(9).or(band.shl(18))
}

/// The whole of each row that has any bit set.
#[inline(always)]
pub fn rows_touched<V: Lanes>(bits: V) -> V {
    let low = V::splat(0o377_377_377);
    let tops = bits.and(low).add(low).or(bits).and(V::splat(ROW_STARTS << 8));
    tops.shl(1).sub(tops.shr(8))
}
