//! The flags of `scan`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::{Batch, Vision};
use crate::cli::typed::{Printed, TypedCorrections};
use crate::puzzle::{Cage, Cell, Regions, Size};

/// The flags that state something about one picture.
const STATEMENTS: [&str; 7] = ["set", "enter", "sum", "cage", "regions", "confirm", "corners"];

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens scan photo.jpg -o solved.jpg
  sudolens scan half-done.jpg --reveal hint
  sudolens scan blurred.jpg --set r3c4=7 --enter r5c5=2
  sudolens scan killer.jpg --sum r1c1=17 --cage 9=r4c1,r5c1
  sudolens scan page.jpg --format json
  sudolens scan book.pdf --page 3 --grid 2 --confirm
  sudolens scan scans/ --resume results.jsonl --out-dir solved --report report.html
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
    /// Write one self-contained page of the run, to look at and send
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Read paths from this file, one a line; - for stdin
    #[arg(long, value_name = "FILE")]
    pub files_from: Option<PathBuf>,
    /// Print the paths that would be scanned, one a line, and scan nothing
    #[arg(long)]
    pub list: bool,
    /// Append JSON records to this file, skipping what it already holds
    #[arg(long, value_name = "FILE", conflicts_with_all = STATEMENTS, conflicts_with = "output")]
    pub resume: Option<PathBuf>,
    /// State a given, as the puzzle prints it; =. clears it (repeatable; one image or page)
    #[arg(long, value_name = "r3c4=7", value_parser = parse_statement)]
    set: Vec<(Cell, Printed)>,
    /// State the player's entry; =. clears it (repeatable; one image or page)
    #[arg(long, value_name = "r3c4=7", value_parser = parse_statement)]
    enter: Vec<(Cell, Printed)>,
    /// State the sum of the cage that holds a cell (repeatable; one image or page)
    #[arg(long, value_name = "r3c4=17", value_parser = parse_sum)]
    sum: Vec<(Cell, u8)>,
    /// State a cage, whose cells leave their old ones; with sum 0 they are in none (repeatable; one image or page)
    #[arg(long, value_name = "17=r3c4,r3c5", value_parser = parse_cage)]
    cage: Vec<Cage>,
    /// State the regions: a letter for each cell, row by row (one image or page)
    #[arg(long, value_name = "LETTERS")]
    regions: Option<Regions>,
    /// The givens and the layout are right as read: solve them as they stand (one image or page)
    #[arg(long)]
    confirm: bool,
    /// Where the grid is, clockwise, in pixels, when it is not found (one image or page)
    #[arg(long, value_name = "x,y,x,y,x,y,x,y", value_parser = parse_corners, allow_hyphen_values = true)]
    pub corners: Option<[[f32; 2]; 4]>,
    /// Apply a file of corrections; with --resume, redo only their records
    #[arg(long, value_name = "FILE", conflicts_with_all = STATEMENTS)]
    pub corrections: Option<PathBuf>,
    /// Keep only the Nth page
    #[arg(long, value_name = "N")]
    pub page: Option<NonZeroUsize>,
    /// Keep only the Nth grid
    #[arg(long, value_name = "N")]
    pub grid: Option<NonZeroUsize>,
    /// Rate each solved classic puzzle's difficulty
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
    /// What the flags state about a grid.
    pub fn typed_corrections(&self) -> TypedCorrections {
        let mut corrections = TypedCorrections::default();
        corrections.givens.extend(self.set.iter().cloned());
        corrections.entries.extend(self.enter.iter().cloned());
        corrections.rest.sums.extend(self.sum.iter().copied());
        corrections.rest.cages.clone_from(&self.cage);
        corrections.rest.regions.clone_from(&self.regions);
        corrections.rest.confirm = self.confirm;
        corrections
    }

    /// A flag in use that makes sense for one picture only.
    pub fn flag_for_one_picture(&self) -> Option<&'static str> {
        let flags = [
            ("-o", self.output.is_some()),
            ("--set", !self.set.is_empty()),
            ("--enter", !self.enter.is_empty()),
            ("--sum", !self.sum.is_empty()),
            ("--cage", !self.cage.is_empty()),
            ("--regions", self.regions.is_some()),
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

fn cell(name: &str) -> Option<Cell> {
    Size::LARGEST.cell_named(name.trim())
}

fn parse_statement(text: &str) -> Result<(Cell, Printed), &'static str> {
    let parsed = text.split_once('=').and_then(|(name, content)| {
        let content = content.trim();
        (1..=2).contains(&content.len()).then_some((cell(name)?, Printed(content.to_owned())))
    });
    parsed.ok_or("expected a cell and a digit, such as r3c4=7, or r3c4=. to clear it")
}

fn parse_sum(text: &str) -> Result<(Cell, u8), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(name, sum)| cell(name).zip(sum.trim().parse().ok()));
    parsed
        .filter(|&(_, sum)| sum > 0)
        .ok_or("expected a cell and the sum of its cage, such as r3c4=17")
}

fn parse_cage(text: &str) -> Result<Cage, &'static str> {
    let parsed = text.split_once('=').and_then(|(sum, names)| {
        let cells: Vec<Cell> = names.split(',').map(cell).collect::<Option<_>>()?;
        Some(Cage::new(sum.trim().parse().ok()?, cells))
    });
    parsed.ok_or("expected a sum and its cells, such as 17=r3c4,r3c5")
}
