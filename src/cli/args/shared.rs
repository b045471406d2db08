//! The flags that several commands take.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use image::Rgba;

use crate::cli::failure::{Code, Failure};
use crate::cli::files;
use crate::puzzle::{Grid, Layout, Rules};
use crate::solve::{Csp, ExactCover, Fast, Mip, Solutions, Solver, SolverError};
use crate::{Overlay, Reveal, Scanner};

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;
/// A model runs 81 times a grid, so one larger than this is some other file.
const MAX_MODEL_BYTES: u64 = 256 << 20;

#[derive(Args)]
pub struct TextInputs {
    /// Text files or folders of them, or grids or share URLs themselves; - is stdin
    #[arg(value_name = "INPUT", default_value = "-")]
    pub inputs: Vec<PathBuf>,
    /// Take any stray character for a cell that could not be read, as ? always is
    #[arg(long)]
    pub lenient: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    pub batch: Batch,
}

impl TextInputs {
    pub fn rules(&self) -> Rules {
        self.rules.rules.clone()
    }
}

#[derive(Args)]
struct RulesFlag {
    /// auto, classic, or any of diagonal, windoku, jigsaw and killer joined by commas
    ///
    /// auto reads any size, by the rules that the picture or file shows; classic reads only 9×9
    /// grids with boxes and no further rule
    #[arg(long, value_name = "RULES", default_value_t)]
    rules: Rules,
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
    /// How much of the answer is shown [default: solution]
    #[arg(long, value_enum)]
    reveal: Option<RevealFlag>,
    /// The back end for the final solve
    #[arg(long, value_enum, default_value_t)]
    pub solver: Backend,
}

impl Answer {
    pub fn reveal(&self) -> Reveal {
        self.stated_reveal().unwrap_or_default()
    }

    pub fn stated_reveal(&self) -> Option<Reveal> {
        Some(match self.reveal? {
            RevealFlag::Solution => Reveal::Solution,
            RevealFlag::Hint => Reveal::Hint,
            RevealFlag::Nudge => Reveal::Nudge,
            RevealFlag::Mistakes => Reveal::Mistakes,
            RevealFlag::None => Reveal::None,
        })
    }
}

#[derive(Args)]
pub struct Vision {
    #[command(flatten)]
    rules: RulesFlag,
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
        let mut overlay = Overlay::default();
        overlay.solution_color = self.solution_color.0;
        overlay.recognized_color = self.recognized_color.0;
        overlay
    }

    pub fn rules(&self) -> Rules {
        self.rules.rules.clone()
    }

    pub fn scanner(&self) -> Result<Scanner, Failure> {
        let scanner = scanner_with(self.model.as_ref())?.with_rules(self.rules());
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
    let bytes = files::read_limited(path, MAX_MODEL_BYTES)?;
    Scanner::from_onnx_with_weights(&bytes, path.parent().unwrap_or(path))
        .map_err(|error| Failure::new(Code::Model, error).about(path))
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Line,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
enum RevealFlag {
    Solution,
    Hint,
    Nudge,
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

impl Backend {
    fn solver(self) -> &'static dyn Solver {
        match self {
            Self::Fast => &Fast,
            Self::ExactCover => &ExactCover,
            Self::Csp => &Csp,
            Self::Mip => &Mip,
        }
    }
}

impl Solver for Backend {
    fn solve(&self, grid: &Grid) -> Result<Solutions, SolverError> {
        self.solver().solve(grid)
    }

    fn solve_in(&self, layout: &Layout, grid: &Grid) -> Result<Solutions, SolverError> {
        self.solver().solve_in(layout, grid)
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
