//! Compiles the command line outside the library, where only the public API can be reached.
//!
//! It is listed as an example, so that `make lint` and a plain `cargo test` type-check it.

use sudolens::*;

#[allow(dead_code)]
#[path = "../../src/cli/mod.rs"]
mod cli;
