//! Where to guess when the rules run dry.

use super::board::Placement;
use super::lanes::Parts;

/// With fewer open cells than this, any guess ends about as soon as the best would.
const FEW_OPEN_CELLS: u32 = 42;

/// For each cell of a band, its row and box, and from bit 32 its column in another band.
static NEIGHBOURS: [u64; 32] = {
    let mut masks = [0; 32];
    let mut bit = 0;
    while bit < 27 {
        let row_and_box = 0o777 << (bit / 9 * 9) | 0o007_007_007 << (bit % 9 / 3 * 3);
        masks[bit] = row_and_box | 0o001_001_001 << (32 + bit % 9);
        bit += 1;
    }
    masks
};

/// A placement in a cell with few candidates and many open neighbours, so that both making it
/// and ruling it out go far. `None` if every cell is decided.
#[inline(always)]
pub fn choose(candidates: &impl Parts) -> Option<Placement> {
    let crowds = candidates.crowds();
    let (mut open, mut pairs, mut triples) = (0, 0, 0);
    // By band, its open cells with those of the next band above them, and those of the third.
    let mut around = [(0, 0); 4];
    for (band, [twice, thrice, more]) in crowds.into_iter().enumerate() {
        open |= u128::from(twice) << (32 * band);
        pairs |= u128::from(twice & !thrice) << (32 * band);
        triples |= u128::from(thrice & !more) << (32 * band);
        let (next, third) = (crowds[(band + 1) % 3][0], crowds[(band + 2) % 3][0]);
        around[band] = (u64::from(twice) | u64::from(next) << 32, u64::from(third) << 32);
    }
    let mut cells = [pairs, triples, open].into_iter().find(|&cells| cells != 0)?;
    let mut best = cells.trailing_zeros();
    let is_worth_weighing = open.count_ones() >= FEW_OPEN_CELLS;
    while is_worth_weighing && cells != 0 {
        let place = cells.trailing_zeros();
        cells &= cells - 1;
        let ((near, far), mask) =
            (around[place as usize / 32 % 4], NEIGHBOURS[place as usize % 32]);
        // The third band's column fits beside the second's, which saves counting two words.
        best = best.max((near & mask | (far & mask) << 1).count_ones() << 8 | place);
    }
    let (band, bit) = ((best >> 5 & 3) as usize, best & 31);
    let mut digits = 0_u32;
    for (digit, word) in candidates.band(band).into_iter().enumerate() {
        digits |= (word >> bit & 1) << digit;
    }
    Some(Placement { band, digit: digits.trailing_zeros() as usize, bit })
}
