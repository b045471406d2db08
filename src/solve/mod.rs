//! Solvers, hints, ratings and new puzzles.
//!
//! ```
//! use sudolens::solve::{Solutions, solve};
//!
//! let puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let Solutions::One(solution) = solve(&puzzle) else { panic!("the puzzle is proper") };
//! assert!(solution.to_string().starts_with("534678912"));
//! # Ok::<(), sudolens::puzzle::ParseGridError>(())
//! ```

mod budget;
#[cfg(feature = "csp")]
mod csp;
mod default;
mod exact_cover;
mod fast;
mod general;
mod generate;
mod hint;
mod logic;
mod masks;
#[cfg(feature = "mip")]
mod mip;
mod model;
mod nudge;
mod path;
mod patterns;
mod rating;
mod step;
mod sums;
mod technique;

pub(crate) use budget::Budget;
#[cfg(feature = "csp")]
pub use csp::Csp;
pub(crate) use default::solve_within;
pub use default::{Fast, solve, solve_in, undetermined, undetermined_in};
pub use exact_cover::ExactCover;
pub(crate) use fast::yields_to_propagation;
pub use generate::generate;
pub use hint::{Hint, HintKind, explain, explain_in, hint, hint_in};
#[cfg(feature = "mip")]
pub use mip::Mip;
pub use nudge::{Nudge, nudge, nudge_in};
pub use rating::{Difficulty, ParseDifficultyError, Rating, rate};
pub use step::{Candidate, Elimination, Link, Node, Step};
pub use technique::Technique;

use crate::puzzle::{Grid, Layout};

/// How a grid can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "it is `Copy`, and solving allocates nothing")]
pub enum Solutions {
    /// In no way. This includes grids that break the layout rule.
    None,
    /// In exactly this way.
    One(Grid),
    /// In these two ways, and perhaps in more.
    Several(Grid, Grid),
}

impl Solutions {
    /// The solution, if there is exactly one.
    pub fn unique(self) -> Option<Grid> {
        match self {
            Self::One(solution) => Some(solution),
            Self::None | Self::Several(..) => None,
        }
    }

    /// Counts one more solution.
    fn and(self, another: Grid) -> Self {
        match self {
            Self::None => Self::One(another),
            Self::One(first) => Self::Several(first, another),
            Self::Several(..) => self,
        }
    }

    fn are_several(&self) -> bool {
        matches!(self, Self::Several(..))
    }
}

/// A way of finding out whether a grid has no solution, one or several.
pub trait Solver: Send + Sync {
    /// Solves a classic grid, stopping at the second solution.
    ///
    /// # Errors
    /// If the back end gives up without an answer. [`Fast`] and [`ExactCover`] never do.
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError>;

    /// The same for a grid of any layout. See [`solve_in`].
    ///
    /// # Errors
    /// If the back end gives up, or does not take such a layout. Unless it has this method of its
    /// own, it takes only classic ones.
    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        if !layout.is_classic() {
            return Err(SolverError::new("it takes only classic puzzles"));
        }
        if grid.size() == layout.size() { self.solve(grid) } else { Ok(Solutions::None) }
    }
}

/// A back end gave up without an answer.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the solver gave up: {0}")]
pub struct SolverError(String);

impl SolverError {
    /// An error with this reason.
    pub fn new(reason: impl std::fmt::Display) -> Self {
        Self(reason.to_string())
    }
}
