//! What a camera can deliver, and which of that is best for reading a puzzle.

use std::fmt;

use super::pixels::Encoding;

/// Enough pixels for a puzzle at arm's length, and few enough to keep up with.
pub const IDEAL_SIZE: (u32, u32) = (1280, 720);
pub const IDEAL_RATE: u32 = 30;
const USABLE_RATE: std::ops::RangeInclusive<u32> = 15..=240;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode {
    pub size: (u32, u32),
    pub encoding: Encoding,
    /// Frames a second, rounded.
    pub rate: u32,
}

impl Mode {
    /// The best mode sorts first.
    pub fn rank(&self) -> impl Ord + use<> {
        let pixels = |(width, height): (u32, u32)| width as f32 * height as f32;
        let misfit = (pixels(self.size) / pixels(IDEAL_SIZE)).ln().abs();
        let rate = self.rate;
        (
            !USABLE_RATE.contains(&rate),
            (misfit * 100.0) as u32,
            rate.abs_diff(IDEAL_RATE),
            self.encoding,
        )
    }

    /// The rate at which to record it.
    pub fn plausible_rate(&self) -> u32 {
        self.rate.clamp(1, *USABLE_RATE.end())
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let encoding = format!("{:?}", self.encoding).to_uppercase();
        write!(f, "{}x{} {encoding} at {} fps", self.size.0, self.size.1, self.rate)
    }
}
