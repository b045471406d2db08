//! The techniques of a player. Each looks at the notes alone, never at the solution.

mod bits;
pub mod cages;
mod candidates;
pub mod chains;
mod combinations;
mod constraint;
mod deduction;
pub mod fish;
pub mod forcing;
mod geometry;
mod graph;
mod notes;
pub mod samurai;
mod set;
pub mod singles;
pub mod subsets;
mod sum;
pub mod trial;
pub mod uniqueness;
pub mod wings;
pub mod words;

pub use bits::{Narrow, Wide};
pub use candidates::Candidates;
pub use deduction::Deduction;
pub use geometry::Geometry;
pub use notes::Notes;
pub use set::{Cells, Width};
pub use singles::Single;

/// Looks for one kind of pattern.
pub type Finder<W> = fn(&Notes<W>) -> Option<Deduction<W>>;
