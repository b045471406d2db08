//! The vocabulary of sudoku: digits, cells, units, grids, layouts and puzzles, and text formats.
//!
//! [`Cell`], [`Digit`] and [`Grid`] serve every [`Size`]. Their own constructors give those of the
//! classic 9×9 grid, and a `Size` gives the others.

mod cell;
mod digit;
mod grid;
mod layout;
mod marks;
mod size;
pub mod text;
mod unit;
mod validate;
mod whole;

pub use cell::{Cell, ParseCellError};
pub use digit::Digit;
pub use grid::{Grid, ParseGridError};
pub use layout::{
    Cage, Layout, LayoutError, ParseRulesError, Regions, Rule, Rules, Samurai, Symbols,
};
pub use marks::Marks;
pub use size::Size;
pub use unit::{Unit, UnitKind};
pub use validate::{Conflict, Fault};
pub use whole::{Puzzle, PuzzleGrid, Trust};

/// The fewest clues that any classic puzzle with one solution has (McGuire, Tugemann and Civario, 2012).
pub const MIN_CLUES: usize = 17;
