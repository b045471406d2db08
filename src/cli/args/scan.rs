//! The flags of `scan`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::{Batch, Vision};
use crate::Corrections;
use crate::puzzle::{Cell, Digit};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens scan photo.jpg -o solved.jpg
  sudolens scan half-done.jpg --reveal hint
  sudolens scan blurred.jpg --set r3c4=7 --enter r5c5=2
  sudolens scan book.pdf --page 3 --grid 2 --confirm
  sudolens scan scans/ --resume results.jsonl --out-dir solved --report review.html
  sudolens scan --resume results.jsonl --corrections corrections.jsonl")]
pub struct ScanArgs {
    /// Images, PDFs or folders; - reads an image from stdin
    #[arg(value_name = "INPUT", required_unless_present_any = ["files_from", "corrections"])]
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
    /// Print the paths that would be scanned, one a line, and scan nothing
    #[arg(long)]
    pub list: bool,
    /// Append JSON records to this file, skipping what it already holds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["set", "enter", "confirm", "corners", "output"])]
    pub resume: Option<PathBuf>,
    /// State a given; =. clears it (repeatable; one image or page)
    #[arg(long, value_name = "r3c4=7", value_parser = parse_statement)]
    set: Vec<(Cell, Option<Digit>)>,
    /// State the player's entry; =. clears it (repeatable; one image or page)
    #[arg(long, value_name = "r3c4=7", value_parser = parse_statement)]
    enter: Vec<(Cell, Option<Digit>)>,
    /// The givens as read are right: solve them as they stand (one image or page)
    #[arg(long)]
    confirm: bool,
    /// Where the grid is, clockwise, in pixels, when it is not found (one image or page)
    #[arg(long, value_name = "x,y,x,y,x,y,x,y", value_parser = parse_corners, allow_hyphen_values = true)]
    pub corners: Option<[[f32; 2]; 4]>,
    /// Apply the corrections that the review page saved; with --resume, redo only their records
    #[arg(long, value_name = "FILE", conflicts_with_all = ["set", "enter", "confirm", "corners"])]
    pub corrections: Option<PathBuf>,
    /// Keep only the Nth page
    #[arg(long, value_name = "N")]
    pub page: Option<NonZeroUsize>,
    /// Keep only the Nth grid
    #[arg(long, value_name = "N")]
    pub grid: Option<NonZeroUsize>,
    /// Rate each solved puzzle's difficulty
    #[arg(long)]
    pub rate: bool,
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

impl ScanArgs {
    /// What `--set`, `--enter` and `--confirm` state.
    pub fn stated(&self) -> Corrections {
        let mut stated = Corrections::default();
        stated.givens.extend(self.set.iter().copied());
        stated.entries.extend(self.enter.iter().copied());
        stated.confirm = self.confirm;
        stated
    }

    /// A flag in use that makes sense for one picture only.
    pub fn flag_for_one_picture(&self) -> Option<&'static str> {
        let flags = [
            ("-o", self.output.is_some()),
            ("--set", !self.set.is_empty()),
            ("--enter", !self.enter.is_empty()),
            ("--confirm", self.confirm),
            ("--corners", self.corners.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_used)| is_used.then_some(flag))
    }

    pub fn writes_files(&self) -> bool {
        let outputs = [&self.output, &self.out_dir, &self.report, &self.resume, &self.debug_dir];
        outputs.iter().any(|output| output.is_some())
    }
}

fn parse_corners(text: &str) -> Result<[[f32; 2]; 4], &'static str> {
    const EXPECTED: &str = "expected x and y of four corners, such as 10,12,400,9,410,395,8,402";
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.map_err(|_| EXPECTED)?.as_chunks() {
        (&[a, b, c, d], []) => Ok([a, b, c, d]),
        _ => Err(EXPECTED),
    }
}

fn parse_statement(text: &str) -> Result<(Cell, Option<Digit>), &'static str> {
    const EXPECTED: &str = "expected a cell and a digit, such as r3c4=7, or r3c4=. to clear it";
    let (cell, content) = text.split_once('=').ok_or(EXPECTED)?;
    let content = match content.trim().as_bytes() {
        b"." | b"0" => None,
        &[digit @ b'1'..=b'9'] => Digit::new(digit - b'0'),
        _ => return Err(EXPECTED),
    };
    Ok((cell.trim().parse().map_err(|_| EXPECTED)?, content))
}
