//! The flags of `live`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::{Format, Vision};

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
