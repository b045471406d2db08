//! The flags of `check`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::TextInputs;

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
