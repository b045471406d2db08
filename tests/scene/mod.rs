//! Renders photo-like scenes with known answers, for the tests, the samples and the benchmarks.

// Each of those uses only a part.
#![allow(dead_code, unused_imports)]

mod camera;
mod page;
mod puzzles;

pub use camera::{Camera, jpeg};
pub use page::{Border, Face, Page, Print};
pub use puzzles::{CLASSIC, classic, entries, puzzle, solution};
