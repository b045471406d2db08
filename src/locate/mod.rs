//! Pixels to lattices of line crossings.
//!
//! Each *pass* thresholds one level of the [`Pyramid`]. Any roughly square outline there is a
//! *seed*: it may be a cell, a box or a whole grid. From a seed a *mesh* grows crossing by crossing
//! along the lines, in grey values, so it follows a bent page and needs no border. A *window* of
//! the mesh with lines inside it and none running on beyond it gives the grid's size, and is
//! refined into a [`Lattice`]. If that *fit* is incomplete, the page may be wavy, and the mesh is
//! grown again more freely.

mod bend;
mod border;
mod cages;
mod division;
mod edges;
mod fit;
mod geometry;
mod homography;
mod index;
mod lattice;
mod mesh;
mod passes;
mod plane;
mod probe;
mod pyramid;
mod refine;
mod refit;
mod search;
mod seeds;
mod size;
mod strength;
#[cfg(test)]
mod tests;
mod threshold;
mod tried;
mod window;

pub use geometry::Point;
pub use lattice::{Lattice, Turn};
pub use pyramid::Pyramid;
pub use refit::{flattened, follow, refits, shows_cells};
pub use search::Search;
