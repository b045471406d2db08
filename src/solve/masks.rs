//! Rules on sets of digits that are held as bits, in which bit 0 stands for the digit 1.

/// The places of the bits that are set, ascending.
pub fn ones(mut bits: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Also true of no digits.
pub fn is_single(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// Applies naked and hidden singles to members that hold each digit of `set` once. False if they
/// cannot.
pub fn place_singles(members: &mut [u16], set: u16) -> bool {
    loop {
        let (mut once, mut twice, mut placed, mut is_broken) = (0, 0, 0, false);
        for &digits in &*members {
            let single = if is_single(digits) { digits } else { 0 };
            is_broken |= (digits == 0) | (placed & single != 0);
            (once, twice, placed) = (once | digits, twice | once & digits, placed | single);
        }
        let hidden = once & !twice & !placed;
        if is_broken || once != set {
            return false;
        }
        if hidden == 0 && placed & twice == 0 {
            return true;
        }
        for digits in members.iter_mut().filter(|digits| !is_single(**digits)) {
            *digits &= if *digits & hidden == 0 { !placed } else { hidden };
            if !is_single(*digits & hidden) {
                return false;
            }
        }
    }
}

/// Keeps the candidates with which the first `added` members, less the others, make `difference`.
/// False if they cannot. There may be eight at most.
pub fn balance(members: &mut [u16], added: usize, difference: isize, side: usize) -> bool {
    // As a term, an added digit counts up from the lowest and another down from the highest.
    let mirror = |members: &mut [u16]| {
        for digits in &mut members[added..] {
            *digits = digits.reverse_bits() >> (u16::BITS as usize - side);
        }
    };
    let total = difference - added as isize + ((members.len() - added) * side) as isize;
    mirror(members);
    let holds = narrow_to_total(members, total);
    mirror(members);
    holds
}

/// Narrows terms to the values with which they can add up to `total`, and is false if they cannot.
/// A term's bit `n` says that it can be `n`. The largest values must add up to less than 128.
fn narrow_to_total(terms: &mut [u16], total: isize) -> bool {
    /// `made` has a bit for each sum that the earlier terms can make. Returns those that will do.
    fn narrow(terms: &mut [u16], made: u128, total: u128) -> u128 {
        let Some((term, later)) = terms.split_first_mut() else { return made & total };
        let wanted = narrow(later, ones(*term).fold(0, |sums, value| sums | made << value), total);
        let mut useful = 0;
        for value in ones(*term) {
            let from = wanted >> value & made;
            *term &= !(u16::from(from == 0) << value);
            useful |= from;
        }
        useful
    }
    (0..128).contains(&total) && narrow(terms, 1, 1 << total) != 0
}
