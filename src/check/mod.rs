//! The records of `sudolens check` and `sudolens solve`: what is said of a puzzle held as text.
//!
//! ```
//! use sudolens::check::{CheckRecord, Depth, Input, Request, SolveRecord};
//! use sudolens::puzzle::text::{Strays, items};
//! use sudolens::solve::Fast;
//!
//! let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
//! for (item, index) in items(text.as_bytes(), Strays::Refuse).zip(1..) {
//!     let input = Input::new("-", index, item);
//!     assert!(CheckRecord::new(&input, Depth::Causes, None).is_right());
//!     let record = serde_json::to_value(SolveRecord::new(&input, &Request::default(), &Fast))?;
//!     assert_eq!(record["status"], "solved");
//! }
//! # Ok::<(), serde_json::Error>(())
//! ```

mod checked;
mod input;
mod solved;
mod summary;

pub use checked::{CheckRecord, Depth, Resolved, Witness};
pub use input::Input;
pub use solved::{Request, SolveRecord};
pub use summary::Summary;
