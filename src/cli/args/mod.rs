//! The commands and their flags.

mod catalog;
mod check;
mod eval;
mod generate;
mod live;
mod review;
mod scan;
mod shared;
mod solve;

use clap::{Parser, Subcommand};

pub use catalog::{CatalogArgs, Order};
pub use check::CheckArgs;
pub use eval::EvalArgs;
pub use generate::GenerateArgs;
pub use live::LiveArgs;
pub use review::ReviewArgs;
pub use scan::ScanArgs;
pub use shared::{Backend, Batch, Format, TextInputs, Vision, scanner_with};
pub use solve::SolveArgs;

/// Finds sudoku puzzles in photos, scans and webcam frames, reads them and draws the answer
#[derive(Parser)]
#[command(
    name = "sudolens",
    version,
    after_help = "\
Examples:
  sudolens scan photo.jpg -o solved.jpg
  sudolens scan book.pdf scans/ --resume results.jsonl
  sudolens review results.jsonl
  sudolens catalog results.jsonl -o book.xlsx
  sudolens live
  sudolens check ocr.txt

Exit status: 0 if every input got the answer asked for; 1 if one has no grid, is invalid or is
not solved; 2 for bad usage, an unreadable input or an unwritten output."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Read and solve the puzzles in images, PDFs and folders
    Scan(Box<ScanArgs>),
    /// Check and correct the records of a scan, in the browser
    Review(ReviewArgs),
    /// Show the answer on the page, through a webcam or in a video
    Live(LiveArgs),
    /// Say whether grids held as text are right, and if not, where they are wrong
    Check(CheckArgs),
    /// Solve grids held as text
    Solve(SolveArgs),
    /// Make new puzzles of a chosen difficulty
    Generate(GenerateArgs),
    /// Match puzzles to their answer keys, find duplicates, rate them and export them
    Catalog(CatalogArgs),
    /// Score the scanner, or another OCR, on labelled photos
    Eval(EvalArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}
