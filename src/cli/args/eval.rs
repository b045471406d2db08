//! The flags of `eval`.

use std::path::PathBuf;

use clap::Args;

use super::shared::Batch;
use crate::puzzle::Rules;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens eval labelled/
  sudolens eval labelled/ --predictions other-ocr.csv")]
pub struct EvalArgs {
    /// Photos with a labels.jsonl, or with a .dat file beside each
    pub folder: PathBuf,
    /// Score these readings instead: grids with their pictures' names, or a folder of text files
    #[arg(long, value_name = "FILE|FOLDER")]
    pub predictions: Option<PathBuf>,
    /// Take a stray character or a short row in a prediction for cells that could not be read
    #[arg(long, requires = "predictions")]
    pub lenient: bool,
    /// auto, classic, or any of diagonal, windoku, jigsaw and killer joined by commas
    #[arg(long, value_name = "RULES", default_value_t)]
    pub rules: Rules,
    /// Name each picture and cell that is wrong
    #[arg(long)]
    pub failures: bool,
    /// Use this model in place of the embedded one
    #[arg(long, value_name = "FILE.onnx", conflicts_with = "predictions")]
    pub model: Option<PathBuf>,
    #[command(flatten)]
    pub batch: Batch,
}
