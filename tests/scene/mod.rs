//! Renders photo-like scenes with known answers, for the tests, the samples and the benchmarks.

// Each of those uses only a part.
#![allow(dead_code, unused_imports)]

mod camera;
mod page;
mod press;
mod puzzles;
mod sheet;
mod style;
mod variants;

pub use camera::{Camera, jpeg};
pub use page::{Border, Face, Page, Print};
pub use puzzles::{CLASSIC, classic, entries, puzzle, solution};
pub use sheet::{Extra, Sheet};
pub use style::{Stroke, Style};
pub use variants::{Variant, Variety, merged_killer, samurai};

pub fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}
