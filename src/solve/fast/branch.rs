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
    let (mut open, mut pairs) = ([0; 3], [0; 3]);
    for band in 0..3 {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for word in &candidates[band][..9] {
            thrice |= twice & word;
            twice |= once & word;
            once |= word;
        }
        (open[band], pairs[band]) = (twice, twice & !thrice);
    }
    if open == [0; 3] {
        return None;
    }
    let eligible = if pairs == [0; 3] { narrowest(candidates, open) } else { pairs };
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

/// The open cells with the fewest candidates.
#[inline(always)]
fn narrowest(candidates: &Candidates, open: [u32; 3]) -> [u32; 3] {
    // more_than[n] holds the cells with more than n candidates.
    let mut more_than = [[0; 3]; 10];
    for (band, words) in candidates.iter().enumerate() {
        for word in &words[..9] {
            for count in (1..9).rev() {
                more_than[count][band] |= more_than[count - 1][band] & word;
            }
            more_than[0][band] |= word;
        }
    }
    let at_most = |[a, b, c]: [u32; 3]| [open[0] & !a, open[1] & !b, open[2] & !c];
    more_than.into_iter().map(at_most).find(|cells| *cells != [0; 3]).unwrap_or(open)
}
