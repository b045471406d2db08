//! Where to guess when the rules run dry.

use super::board::{Candidates, Placement};

/// For each cell of a band, the cells of that band in its row or box.
const NEIGHBOURS: [u32; 27] = {
    let mut masks = [0; 27];
    let mut bit = 0;
    while bit < 27 {
        masks[bit] = 0o777 << (bit / 9 * 9) | 0o007_007_007 << (bit % 9 / 3 * 3);
        bit += 1;
    }
    masks
};

/// A placement in a cell with few candidates and many open neighbours, so that both making it
/// and ruling it out go far. `None` if every cell is decided.
#[inline(always)]
pub fn choose(candidates: &Candidates) -> Option<Placement> {
    let (mut open, mut pairs, mut triples) = ([0; 3], [0; 3], [0; 3]);
    for band in 0..3 {
        let (mut once, mut twice, mut thrice, mut more) = (0, 0, 0, 0);
        for word in &candidates[band][..9] {
            more |= thrice & word;
            thrice |= twice & word;
            twice |= once & word;
            once |= word;
        }
        (open[band], pairs[band], triples[band]) = (twice, twice & !thrice, thrice & !more);
    }
    let eligible = [pairs, triples, open].into_iter().find(|[a, b, c]| a | b | c != 0)?;
    let mut best = 0;
    for band in 0..3 {
        let mut cells = eligible[band];
        while cells != 0 {
            let bit = cells.trailing_zeros();
            cells &= cells - 1;
            let column = 0o001_001_001 << (bit % 9);
            let elsewhere = open[(band + 1) % 3] & column | (open[(band + 2) % 3] & column) << 1;
            let reach =
                (open[band] & NEIGHBOURS[bit as usize]).count_ones() + elsewhere.count_ones();
            best = best.max(reach << 8 | (band as u32) << 5 | bit);
        }
    }
    let (band, bit) = ((best >> 5 & 3) as usize, best & 31);
    let mut digits = 0_u32;
    for (digit, word) in candidates[band][..9].iter().enumerate() {
        digits |= (word >> bit & 1) << digit;
    }
    Some(Placement { band, digit: digits.trailing_zeros() as usize, bit })
}
