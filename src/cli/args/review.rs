//! The flags of `review`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens scan scans/ --resume results.jsonl
  sudolens review results.jsonl")]
pub struct ReviewArgs {
    /// The --resume file of a scan, which each decision updates at once
    #[arg(value_name = "RECORDS")]
    pub records: PathBuf,
    /// Listen on this port of 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
}
