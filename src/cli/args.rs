//! The flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use image::Rgba;

use super::failure::{Code, Failure};
use crate::puzzle::{Cell, Digit, Grid};
use crate::solve::{Csp, ExactCover, Fast, Mip, Solutions, Solver, SolverError};
use crate::{Overlay, Reveal, Scanner};

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;
/// A model runs 81 times a grid, so one larger than this is some other file.
const MAX_MODEL_BYTES: u64 = 256 << 20;

/// Finds sudoku puzzles in photos, scans and webcam frames, reads them and draws the answer
#[derive(Parser)]
#[command(
    name = "sudolens",
    version,
    after_help = "\
Examples:
  sudolens scan photo.jpg -o solved.jpg
  sudolens scan book.pdf scans/ --report review.html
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
    Scan(ScanArgs),
    /// Show the answer on the page, through a webcam or in a video
    Live(LiveArgs),
    /// Say whether grids held as text are right, and if not, where they are wrong
    Check(CheckArgs),
    /// Solve grids held as text
    Solve(SolveArgs),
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

#[derive(Args)]
#[command(after_help = "\
Keys: Q or Esc quits, Space freezes, S saves a snapshot, R changes what is revealed.

Examples:
  sudolens live
  sudolens live --headless --once -o solved.png
  sudolens live --video clip.mp4 --headless --record solved.mp4")]
pub struct LiveArgs {
    /// The camera to use [default: the first that delivers frames]
    #[arg(long, value_name = "INDEX|NAME")]
    pub camera: Option<String>,
    /// List the cameras and exit
    #[arg(long)]
    pub list_cameras: bool,
    /// Take frames from a video: Y4M, or with ffmpeg on PATH any other
    #[arg(long, value_name = "FILE", conflicts_with = "camera")]
    pub video: Option<PathBuf>,
    /// Open no window
    #[arg(long)]
    pub headless: bool,
    /// Save the annotated video: Y4M, or with ffmpeg on PATH any other
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Stop at the first solved puzzle and print it
    #[arg(long)]
    pub once: bool,
    /// Save the last frame on which a puzzle was solved
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Stop after N frames
    #[arg(long, value_name = "N")]
    pub frames: Option<NonZeroUsize>,
    /// Show the stages beside the picture
    #[arg(long)]
    pub debug: bool,
    /// How results are printed
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub vision: Vision,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens check ocr.txt
  sudolens check --rules-only --format json grids.jsonl
  sudolens check ocr.txt --against photo.jpg")]
pub struct CheckArgs {
    #[command(flatten)]
    pub text: TextInputs,
    /// Check only that no digit stands twice in a row, column or box
    #[arg(long)]
    pub rules_only: bool,
    /// Also read this photo, and list where the text differs from it (one puzzle)
    #[arg(long, value_name = "IMAGE")]
    pub against: Option<PathBuf>,
    /// Compare with the Nth grid of the photo
    #[arg(long, value_name = "N", requires = "against")]
    pub grid: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens solve puzzle.sdk
  sudolens solve --reveal hint puzzle.sdk
  sudolens solve --format line < million.txt > solutions.txt")]
pub struct SolveArgs {
    #[command(flatten)]
    pub text: TextInputs,
    #[command(flatten)]
    pub answer: Answer,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens eval labelled/
  sudolens eval labelled/ --predictions other-ocr.csv")]
pub struct EvalArgs {
    /// Photos with a labels.jsonl, or with a .dat file beside each
    pub folder: PathBuf,
    /// Score these readings instead: CSV or JSON Lines of file name and grid
    #[arg(long, value_name = "FILE")]
    pub predictions: Option<PathBuf>,
    /// Use this model in place of the embedded one
    #[arg(long, value_name = "FILE.onnx", conflicts_with = "predictions")]
    pub model: Option<PathBuf>,
    #[command(flatten)]
    pub batch: Batch,
}

#[derive(Args)]
pub struct TextInputs {
    /// Text files, or grids or share URLs themselves; - is stdin
    #[arg(value_name = "INPUT", default_value = "-")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub batch: Batch,
}

#[derive(Args)]
pub struct Batch {
    /// How results are printed
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Batch {
    pub fn jobs(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(MAX_JOBS)
    }
}

#[derive(Args)]
pub struct Answer {
    /// How much of the answer is shown
    #[arg(long, value_enum, default_value_t)]
    reveal: RevealFlag,
    /// The back end for the final solve
    #[arg(long, value_enum, default_value_t)]
    pub solver: Backend,
}

impl Answer {
    pub fn reveal(&self) -> Reveal {
        match self.reveal {
            RevealFlag::Solution => Reveal::Solution,
            RevealFlag::Hint => Reveal::Hint,
            RevealFlag::Mistakes => Reveal::Mistakes,
            RevealFlag::None => Reveal::None,
        }
    }
}

#[derive(Args)]
pub struct Vision {
    #[command(flatten)]
    pub answer: Answer,
    /// The solution's colour: any CSS colour, or none
    #[arg(long, value_name = "C", default_value = "blue", value_parser = parse_colour)]
    solution_color: Colour,
    /// The colour of the digits that were read: any CSS colour, or none
    #[arg(long, value_name = "C", default_value = "none", value_parser = parse_colour)]
    recognized_color: Colour,
    /// Use this model in place of the embedded one
    #[arg(long, value_name = "FILE.onnx")]
    pub model: Option<PathBuf>,
}

impl Vision {
    pub fn overlay(&self) -> Overlay {
        Overlay { solution_color: self.solution_color.0, recognized_color: self.recognized_color.0 }
    }

    pub fn scanner(&self) -> Result<Scanner, Failure> {
        let scanner = scanner_with(self.model.as_ref())?;
        Ok(if self.answer.solver == Backend::Fast {
            scanner
        } else {
            scanner.with_solver(self.answer.solver)
        })
    }
}

pub fn scanner_with(model: Option<&PathBuf>) -> Result<Scanner, Failure> {
    let Some(path) = model else {
        return Scanner::new().map_err(|error| Failure::new(Code::Model, error));
    };
    let bytes = super::files::read_limited(path, MAX_MODEL_BYTES)?;
    Scanner::from_onnx(&bytes).map_err(|error| Failure::new(Code::Model, error).about(path))
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Line,
    Csv,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RevealFlag {
    #[default]
    Solution,
    Hint,
    Mistakes,
    None,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    #[default]
    Fast,
    ExactCover,
    Csp,
    Mip,
}

impl Solver for Backend {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        match self {
            Self::Fast => Fast.solve(grid),
            Self::ExactCover => ExactCover.solve(grid),
            Self::Csp => Csp.solve(grid),
            Self::Mip => Mip.solve(grid),
        }
    }
}

#[derive(Clone, Copy)]
struct Colour(Option<Rgba<u8>>);

fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Colour(None));
    }
    let colour = csscolorparser::parse(text)
        .map_err(|_| "expected a CSS colour such as green or #0a0, or none")?;
    Ok(Colour(Some(Rgba(colour.to_rgba8()))))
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
