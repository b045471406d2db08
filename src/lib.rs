//! Finds sudoku puzzles in pictures, reads them, solves them and draws the answer.
//!
//! ```
//! use sudolens::{Overlay, Picture, Scanner, Status};
//!
//! let scanner = Scanner::new()?;
//! let picture = Picture::open("samples/newspaper.jpg")?;
//! let scan = scanner.scan(&picture)?;
//!
//! let reading = &scan.grids[0].reading;
//! assert_eq!(reading.status, Status::Solved);
//! if let Some(solution) = reading.solution {
//!     println!("{solution}");
//! }
//!
//! let mut image = picture.into_rgb();
//! Overlay::default().draw(&mut image, &scan);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An image in memory becomes a [`Picture`] with `into()`. For video, use a [`Tracker`]. For
//! grids held as text, see [`puzzle`], [`solve`] and [`suspects`]. To show or store a reading in
//! your own way, see [`present`].

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod decode;
mod evidence;
mod input;
mod live;
mod locate;
mod overlay;
pub mod present;
pub mod puzzle;
mod recognize;
mod rectify;
mod scanner;
pub mod solve;

pub use decode::{
    Alternative, Corrections, Edit, Kind, LayoutOverruled, Overruled, Reading, Reveal, Status,
    Suspect, suspects,
};
pub use image;
pub use input::{
    Document, InputError, Picture, has_picture_content, has_picture_name, is_decoding,
};
pub use live::Tracker;
pub use overlay::Overlay;
pub use recognize::ModelError;
pub use scanner::{Observer, Placement, Scan, ScanError, ScannedGrid, Scanner, Stage};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/development.md")]
struct Manual;
