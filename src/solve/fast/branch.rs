//! Where to guess when the rules run dry.

use super::board::{Candidates, Placement};

/// For each cell, the cells in its row, column or box. Band `b` starts at bit `32 * b`.
static NEIGHBOURS: [u128; 96] = {
    let mut masks = [0; 96];
    let mut place = 0;
    while place < 96 {
        let (start, bit) = (place / 32 * 32, place % 32);
        let row_and_box = 0o777 << (bit / 9 * 9) | 0o007_007_007 << (bit % 9 / 3 * 3);
        let column = 0o001_001_001 << (bit % 9);
        masks[place] = row_and_box << start | column | column << 32 | column << 64;
        place += 1;
    }
    masks
};

/// A placement in a cell with few candidates and many open neighbours, so that both making it
/// and ruling it out go far. `None` if every cell is decided.
#[inline(always)]
pub fn choose(candidates: &Candidates) -> Option<Placement> {
    let (mut open, mut pairs, mut triples) = (0, 0, 0);
    for (band, words) in candidates.iter().enumerate() {
        let (mut once, mut twice, mut thrice, mut more) = (0, 0, 0, 0);
        for word in words {
            more |= thrice & word;
            thrice |= twice & word;
            twice |= once & word;
            once |= word;
        }
        open |= u128::from(twice) << (32 * band);
        pairs |= u128::from(twice & !thrice) << (32 * band);
        triples |= u128::from(thrice & !more) << (32 * band);
    }
    let mut cells = [pairs, triples, open].into_iter().find(|&cells| cells != 0)?;
    let mut best = 0;
    while cells != 0 {
        let place = cells.trailing_zeros();
        cells &= cells - 1;
        best = best.max((open & NEIGHBOURS[place as usize]).count_ones() << 8 | place);
    }
    let (band, bit) = ((best >> 5 & 3) as usize, best & 31);
    let mut digits = 0_u32;
    for (digit, word) in candidates[band].iter().enumerate() {
        digits |= (word >> bit & 1) << digit;
    }
    Some(Placement { band, digit: digits.trailing_zeros() as usize, bit })
}
