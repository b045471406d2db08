//! The flags of `check`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::shared::{Format, TextInputs};
use crate::check::Depth;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens check ocr.txt
  sudolens check --rules-only --format json grids.jsonl
  sudolens check ocr.txt --against photo.jpg
  sudolens check ocr/ --against photos/ --lenient --report review.html")]
pub struct CheckArgs {
    #[command(flatten)]
    pub text: TextInputs,
    /// Check only that no rule is broken, as by a digit that stands twice in a row
    #[arg(long)]
    pub rules_only: bool,
    /// Compare with this picture, or each grid with the picture of its name in this folder
    #[arg(long, value_name = "IMAGE|FOLDER")]
    pub against: Option<PathBuf>,
    /// Compare with the Nth grid of the picture [default: the one most like the text]
    #[arg(long, value_name = "N", requires = "against")]
    pub grid: Option<NonZeroUsize>,
    /// Write one self-contained page that shows each grid beside its picture
    #[arg(long, value_name = "FILE.html", requires = "against")]
    pub report: Option<PathBuf>,
}

impl CheckArgs {
    pub fn depth(&self) -> Depth {
        match self.text.batch.format {
            _ if self.rules_only => Depth::Rules,
            // A line has no room for causes, unless a report shows them.
            Format::Line if self.report.is_none() => Depth::Solutions,
            _ => Depth::Causes,
        }
    }
}
