//! The flags of `scan`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::{Batch, Vision};
use crate::puzzle::{Cell, Digit};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens scan photo.jpg -o solved.jpg
  sudolens scan half-done.jpg --reveal hint
  sudolens scan blurred.jpg --set r3c4=7
  sudolens scan scans/ --resume results.jsonl --out-dir solved --report review.html")]
pub struct ScanArgs {
    /// Images, PDFs or folders; - reads an image from stdin
    #[arg(value_name = "INPUT", required_unless_present = "files_from")]
    pub inputs: Vec<PathBuf>,
    /// Write the photo with the answer drawn on it (one image or page)
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write every photo that has a grid, with its answer, mirroring the inputs' folders
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// Write one self-contained page for reviewing the run
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Read paths from this file, one a line; - for stdin
    #[arg(long, value_name = "FILE")]
    pub files_from: Option<PathBuf>,
    /// Append JSON records to this file, skipping what it already holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["set", "output"])]
    pub resume: Option<PathBuf>,
    /// Overrule the reading of a given; =. clears it (repeatable; one image only)
    #[arg(long, value_name = "r3c4=7", value_parser = parse_override)]
    pub set: Vec<(Cell, Option<Digit>)>,
    /// Keep only the Nth grid
    #[arg(long, value_name = "N")]
    pub grid: Option<NonZeroUsize>,
    /// Report the classifier's first choices untouched
    #[arg(long)]
    pub no_correct: bool,
    /// Write a picture of each stage into this folder
    #[arg(long, value_name = "DIR")]
    pub debug_dir: Option<PathBuf>,
    /// Print the time per stage on stderr
    #[arg(long)]
    pub timings: bool,
    #[command(flatten)]
    pub vision: Vision,
    #[command(flatten)]
    pub batch: Batch,
}

fn parse_override(text: &str) -> Result<(Cell, Option<Digit>), &'static str> {
    const EXPECTED: &str = "expected a cell and a digit, such as r3c4=7, or r3c4=. to clear it";
    let (cell, content) = text.split_once('=').ok_or(EXPECTED)?;
    let content = match content.trim().as_bytes() {
        b"." | b"0" => None,
        &[digit @ b'1'..=b'9'] => Digit::new(digit - b'0'),
        _ => return Err(EXPECTED),
    };
    Ok((cell.trim().parse().map_err(|_| EXPECTED)?, content))
}
