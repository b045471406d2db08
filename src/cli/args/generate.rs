//! The flags of `generate`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Batch;
use crate::solve::Difficulty;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens generate --difficulty hard
  sudolens generate --count 100 --seed 7 --format line > puzzles.txt
  sudolens generate --count 6 | sudolens catalog - -o sheet.pdf")]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u32,
    /// How hard they are
    #[arg(long, value_name = "WORD", default_value = "medium", ignore_case = true,
          value_parser = PossibleValuesParser::new(Difficulty::ALL.iter().map(|each| each.name()))
              .try_map(|word| word.parse::<Difficulty>()))]
    pub difficulty: Difficulty,
    /// The same seed gives the same puzzles [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub batch: Batch,
}
