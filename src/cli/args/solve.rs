//! The flags of `solve`.

use clap::{Args, ValueEnum};

use super::shared::{Answer, TextInputs};
use crate::puzzle::text::Site;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudolens solve puzzle.sdk
  sudolens solve --reveal hint puzzle.sdk
  sudolens solve --explain --rate puzzle.sdk
  sudolens solve --rules diagonal puzzle.txt
  sudolens solve --link sudokupad killer.json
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
    /// Print a link that opens each puzzle on this site
    #[arg(long, value_enum, value_name = "SITE", ignore_case = true)]
    pub link: Option<SiteFlag>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SiteFlag {
    /// Any puzzle but a samurai
    #[value(name = "sudokupad")]
    Pad,
    /// Classic puzzles
    #[value(name = "sudoku.coach", aliases = ["sudokucoach", "sudoku-coach", "coach"])]
    Coach,
    /// Classic puzzles
    #[value(name = "sudokuwiki")]
    Wiki,
}

impl From<SiteFlag> for Site {
    fn from(flag: SiteFlag) -> Self {
        match flag {
            SiteFlag::Pad => Self::SudokuPad,
            SiteFlag::Coach => Self::SudokuCoach,
            SiteFlag::Wiki => Self::SudokuWiki,
        }
    }
}
