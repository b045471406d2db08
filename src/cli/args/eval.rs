//! The flags of `eval`.

use std::path::PathBuf;

use clap::Args;

use super::Batch;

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
