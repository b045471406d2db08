//! The techniques of a player. Each looks at the notes alone, never at the solution.

mod candidates;
pub mod chains;
mod deduction;
pub mod fish;
pub mod forcing;
mod graph;
mod notes;
mod set;
pub mod singles;
pub mod subsets;
pub mod uniqueness;
pub mod wings;

pub use candidates::Candidates;
pub use deduction::Deduction;
pub use notes::Notes;
pub use singles::Single;

/// Looks for one kind of pattern.
pub type Finder = fn(&Notes) -> Option<Deduction>;
