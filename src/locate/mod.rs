//! Pixels to lattices of 10×10 line crossings.
//!
//! Any roughly square outline is a *seed*: it may be a cell, a box or a whole grid. From a seed a
//! *mesh* grows crossing by crossing along the lines, in grey levels, so it follows a bent page
//! and needs no border. A 9×9 *window* of the mesh with lines inside it and none running on
//! beyond it is refined into a [`Lattice`]. If that *fit* falls short, the page may be wavy, and
//! the mesh is grown again more freely.

mod bend;
mod fit;
mod geometry;
mod homography;
mod lattice;
mod mesh;
mod probe;
mod pyramid;
mod refine;
mod search;
mod seeds;
mod threshold;
mod trend;
mod window;

pub use geometry::Point;
pub use lattice::{Lattice, Turn};
pub use pyramid::Pyramid;
pub use search::{Search, follow};

// STUB
pub fn refits(_: &Pyramid, _: &Lattice) -> impl Iterator<Item = Lattice> {
    std::iter::empty()
}
