use std::fmt;

use itertools::Itertools;

use crate::puzzle::{Digit, Grid, Size};

/// How a puzzle writes its digits. It displays as one character for each, in order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbols {
    size: Size,
    characters: [u8; Size::LARGEST.side()],
    are_numbers: bool,
}

impl Symbols {
    /// The numbers from 1 up, whose characters from 10 on are `A` to `G`.
    pub const fn numbers(size: Size) -> Self {
        Self { size, characters: *b"123456789ABCDEFG", are_numbers: true }
    }

    /// These ASCII letters and numerals, in either case. `None` unless they differ, and are as many
    /// as some [`Size`] has digits.
    pub fn new(characters: &str) -> Option<Self> {
        let (size, upper) = (Size::new(characters.len())?, characters.to_ascii_uppercase());
        let mut symbols = Self::numbers(size);
        symbols.characters[..size.side()].copy_from_slice(upper.as_bytes());
        symbols.are_numbers = size <= Size::CLASSIC && symbols == Self::numbers(size);
        let are_usable = upper.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (are_usable && upper.bytes().all_unique()).then_some(symbols)
    }

    /// The size of the grids that they fill.
    pub const fn size(self) -> Size {
        self.size
    }

    /// Whether each is printed as its digit's value.
    pub const fn are_numbers(self) -> bool {
        self.are_numbers
    }

    /// A digit as it is written in a grid on one line.
    pub fn character(self, digit: Digit) -> char {
        self.characters[digit.index()].into()
    }

    /// A digit as it is printed: `7`, `12` or `C`.
    pub fn name(self, digit: Digit) -> String {
        if self.are_numbers { digit.to_string() } else { self.character(digit).into() }
    }

    /// The digit with this name or character, in either case.
    pub fn digit(self, text: &str) -> Option<Digit> {
        let text = text.to_ascii_uppercase();
        let is_meant =
            |&digit: &Digit| text.chars().eq([self.character(digit)]) || text == self.name(digit);
        self.size.digits().find(is_meant)
    }

    /// A grid on one line, with `.` for an empty cell.
    pub fn spell(self, grid: &Grid) -> String {
        grid.cells().map(|cell| grid[cell].map_or('.', |digit| self.character(digit))).collect()
    }

    /// The reverse of [`spell`](Self::spell). `0` is an empty cell too, unless it is a symbol.
    pub fn grid(self, line: &str) -> Option<Grid> {
        let mut grid = Grid::empty(self.size);
        for (cell, byte) in self.size.cells().zip(line.bytes()) {
            let is_meant =
                |digit: &Digit| self.characters[digit.index()].eq_ignore_ascii_case(&byte);
            grid[cell] = self.size.digits().find(is_meant);
            if grid[cell].is_none() && !matches!(byte, b'.' | b'0') {
                return None;
            }
        }
        (line.len() == self.size.area()).then_some(grid)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.digits().try_for_each(|digit| write!(f, "{}", self.character(digit)))
    }
}

impl fmt::Debug for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.size.digits().map(|digit| self.name(digit)).join(" "))
    }
}
