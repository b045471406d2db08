//! Finds sudoku puzzles in pictures, reads them, solves them and draws the answer.
//!
//! ```
//! use sudolens::{Overlay, Picture, Scanner};
//!
//! let scanner = Scanner::new()?;
//! let picture = Picture::open("samples/newspaper.jpg")?;
//! let scan = scanner.scan(&picture)?;
//!
//! for grid in &scan.grids {
//!     match grid.reading.solution {
//!         Some(solution) => println!("{solution}"),
//!         None => println!("{}", grid.reading.status),
//!     }
//! }
//! # assert_eq!(scan.grids[0].reading.status, sudolens::Status::Solved);
//!
//! let mut image = picture.into_rgb();
//! Overlay::default().draw(&mut image, &scan);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An image in memory becomes a [`Picture`] with `into()`. For video, use a [`Tracker`]. For
//! a puzzle without its picture, see [`Puzzle`], [`puzzle::text`], [`solve`] and
//! [`catalog`]. To show or store a reading in
//! your own way, see [`present`].

pub mod catalog;
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod compare;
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
pub use puzzle::Puzzle;
pub use recognize::ModelError;
pub use scanner::{Observer, Placement, Scan, ScanError, ScannedGrid, Scanner, Stage};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
