//! What every back end does, and what it answers.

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
    pub(super) fn and(self, another: Grid) -> Self {
        match self {
            Self::None => Self::One(another),
            Self::One(first) => Self::Several(first, another),
            Self::Several(..) => self,
        }
    }

    pub(super) fn are_several(&self) -> bool {
        matches!(self, Self::Several(..))
    }
}

/// A way of finding out whether a grid has no solution, one or several.
pub trait Solver: Send + Sync {
    /// Solves a grid that has [boxes](Layout::boxed) and no further rules, stopping at the second
    /// solution.
    ///
    /// # Errors
    /// If the back end gives up without an answer. [`Fast`](super::Fast) and
    /// [`ExactCover`](super::ExactCover) never do on a classic grid.
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError>;

    /// The same for a grid of any layout. See [`solve_in`](super::solve_in).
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
