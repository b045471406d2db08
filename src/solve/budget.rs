//! A limit on a search that is counted and not timed, so that it is the same on every machine.

use super::SolverError;
use crate::puzzle::Layout;

/// Under half a second's work, and several times what the hardest proper puzzles take.
const STEPS_PER_SOLVE: u64 = 100_000_000;

/// The steps that searches may still take. A step is about one look at a cell.
#[derive(Clone, Debug)]
pub struct Budget(u64);

impl Budget {
    /// More than any search lives to spend.
    pub(super) const fn endless() -> Self {
        Self(u64::MAX)
    }

    /// That of so many solves, but endless for a classic layout, on which a caller is promised an
    /// answer.
    pub(super) fn unless_classic(layout: &Layout, solves: u32) -> Self {
        if layout.is_classic() { Self::endless() } else { Self::of_solves(solves) }
    }

    /// As much as this many calls of [`solve_in`](super::solve_in) may take.
    pub const fn of_solves(solves: u32) -> Self {
        Self(solves as u64 * STEPS_PER_SOLVE)
    }

    /// `None` once nothing is left.
    pub(super) fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(steps as u64);
        (self.0 > 0).then_some(())
    }
}

impl SolverError {
    pub(super) fn over_budget() -> Self {
        Self::new("the search used up its budget of steps")
    }
}
