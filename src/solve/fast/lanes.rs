//! The vector operations that the solver needs.

/// A word for each digit in each of the three bands.
pub type Words = [[u32; 9]; 3];

/// The words of some digits in all three bands, worked on together. Any further lanes stay zero in
/// a board.
pub trait Lanes: Copy {
    fn splat(word: u32) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// For each lane, that of the same digit one band down. The last band gets the first.
    fn next_band(self) -> Self;
    fn is_zero(self) -> bool;
}

/// All the words of a board, as the parts in which an instruction set holds them.
pub trait Parts: Copy {
    type Part: Lanes;
    const COUNT: usize;

    fn load(words: &Words) -> Self;
    fn band(&self, band: usize) -> [u32; 9];
    fn part(&mut self, index: usize) -> &mut Self::Part;
    /// All ones in the lanes of a band.
    fn lanes_of_band(band: usize) -> Self::Part;
    /// The part that has a digit, and all ones in that digit's lanes.
    fn lanes_of_digit(digit: usize) -> (usize, Self::Part);
    /// A note that a part has changed, unless `change` is zero. Notes are gathered with `or`, which
    /// costs less than to test each part.
    fn note(index: usize, change: Self::Part) -> Self::Part;
    /// A bit for each part that is noted.
    fn noted(notes: Self::Part) -> u32;
    fn tally(&self) -> Tally<Self::Part>;
    /// By band, the cells that have at least two candidates, three and four.
    fn crowds(&self) -> [[u32; 3]; 3];
}

/// Cells of each lane's band.
#[derive(Clone, Copy)]
pub struct Tally<V> {
    /// Those in which any digit can stand.
    pub any: V,
    /// Those in which several can. It may also have those that one other digit has to itself.
    pub shared: V,
}

/// The bits that are set in at least one of the words, two, three and four.
#[inline(always)]
pub fn at_least<T>(words: &[T; 9]) -> [T; 4]
where
    T: Copy + Default + std::ops::BitAnd<Output = T> + std::ops::BitOr<Output = T>,
{
    let [mut once, mut twice, mut thrice, mut more] = [T::default(); 4];
    for &word in words {
        more = more | thrice & word;
        thrice = thrice | twice & word;
        twice = twice | once & word;
        once = once | word;
    }
    [once, twice, thrice, more]
}
