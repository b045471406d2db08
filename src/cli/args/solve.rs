//! The flags of `solve`.

use clap::Args;

use super::{Answer, TextInputs};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens solve puzzle.sdk
  sudolens solve --reveal hint puzzle.sdk
  sudolens solve --explain --rate puzzle.sdk
  sudolens solve --rules diagonal puzzle.txt
  sudolens solve --format line < million.txt > solutions.txt")]
pub struct SolveArgs {
    #[command(flatten)]
    pub text: TextInputs,
    #[command(flatten)]
    pub answer: Answer,
    /// List every step to the solution
    #[arg(long)]
    pub explain: bool,
    /// Say how hard each classic puzzle is
    #[arg(long)]
    pub rate: bool,
}
