//! The flags of `catalog`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::TextInputs;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens catalog results.jsonl -o book.xlsx
  sudolens catalog results.jsonl --unique --sort rating -o print.pdf -o book.sdm
  sudolens generate --count 6 | sudolens catalog -o sheet.pdf")]
pub struct CatalogArgs {
    #[command(flatten)]
    pub text: TextInputs,
    /// Write a collection: .xlsx, .sdm, .opensudoku, .ipuz or .pdf (repeatable)
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Leave out duplicates
    #[arg(long)]
    pub unique: bool,
    /// The order of the puzzles [default: as in the input]
    #[arg(long, value_enum, value_name = "BY")]
    pub sort: Option<Order>,
    /// Do not rate the puzzles, which takes most of the time
    #[arg(long, conflicts_with = "sort")]
    pub no_rate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Order {
    /// Easiest first
    Rating,
}
