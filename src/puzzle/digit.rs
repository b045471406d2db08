use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::Size;

/// A digit from 1 to 9, or in a larger grid to 16. For how it is printed see
/// [`Symbols`](super::Symbols).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to 9.
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(digit) if value <= 9 => Some(Self(digit)),
            _ => None,
        }
    }

    /// The nine digits, ascending.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=9).filter_map(Self::new)
    }

    /// The value, from 1.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The digit's place among all, from 0.
    pub(crate) const fn index(self) -> usize {
        self.get() as usize - 1
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Size::LARGEST
            .digit(u8::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a digit is from 1 to 9, or in a larger grid to 16"))
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
