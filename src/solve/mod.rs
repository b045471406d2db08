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
mod notation;
mod nudge;
mod path;
mod patterns;
mod position;
mod rating;
mod slips;
mod solver;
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
pub use notation::{MarkCheck, Notation};
pub use nudge::{Nudge, nudge, nudge_in};
pub use position::Position;
pub use rating::{Difficulty, ParseDifficultyError, Rating, rate};
pub use solver::{Solutions, Solver, SolverError};
pub use step::{Candidate, Elimination, Link, Node, Step};
pub use technique::Technique;
