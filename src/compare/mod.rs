//! Another reader's text against ours: one grid beside its picture, or many against labels.
//!
//! ```
//! use sudolens::compare::{Comparison, Verdict};
//! use sudolens::puzzle::text::{Strays, items};
//! use sudolens::{Picture, Scanner};
//!
//! let scan = Scanner::new()?.scan(&Picture::open("samples/newspaper.jpg")?)?;
//! let text = scan.grids[0].reading.givens.to_string();
//! for item in items(text.as_bytes(), Strays::Refuse) {
//!     assert_eq!(Comparison::nearest(&item, &scan).verdict, Verdict::Agrees);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod fault;
mod score;
mod turn;
mod words;

pub use comparison::{Comparison, Difference, Verdict};
pub use fault::{Fault, Misread, Problem};
pub use score::{Label, Prediction, Tally};
pub use turn::Turn;
