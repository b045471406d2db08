//! The vocabulary of sudoku: digits, cells, units and grids, the layout rule, and text formats.

mod cell;
mod digit;
mod grid;
pub mod text;
mod unit;
mod validate;

pub use cell::{Cell, ParseCellError};
pub use digit::Digit;
pub use grid::{Grid, ParseGridError};
pub use unit::{Unit, UnitKind};
pub use validate::Conflict;

/// The cells along a side of a [`Grid`].
pub(crate) const SIZE: usize = 9;

/// The fewest clues that any puzzle with one solution has (McGuire, Tugemann and Civario, 2012).
pub const MIN_CLUES: usize = 17;
