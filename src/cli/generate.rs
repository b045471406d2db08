//! `generate`: new puzzles, in forms that `check`, `solve` and `catalog` read.

use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use super::args::{Format, GenerateArgs};
use super::escape::{csv_line, json_line};
use super::failure::{Failure, Outcome};
use super::terminal::Stdout;
use super::{fields, parallel};
use crate::present::Generated;
use crate::puzzle::{Grid, Layout};

const CSV_HEADER: &[&str] = &["index", "seed", "givens", "rating", "difficulty", "hardest"];

pub fn run(args: &GenerateArgs) -> Result<Outcome, Failure> {
    // A seed of 32 bits is short to type, and exact in any JSON reader.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let format = args.batch.format;
    let work = |index| formatted(&Generated::new(args.difficulty, seed, index), format);
    let mut stdout = Stdout::new(format, CSV_HEADER)?;
    parallel::map_in_order(args.batch.jobs(), 1..=args.count, work, |text| stdout.print(&text))?;
    Ok(Outcome::Answered)
}

fn formatted(record: &Generated, format: Format) -> String {
    let Generated { index, seed, givens, rating, .. } = record;
    match format {
        Format::Line => format!("{givens}\n"),
        Format::Json => json_line(record),
        Format::Csv => {
            let own = [
                index.to_string(),
                seed.to_string(),
                fields::grid(Layout::classic().symbols(), givens),
            ];
            let rated = fields::rating(*rating);
            csv_line(&own.iter().chain(&rated).map(String::as_str).collect::<Vec<_>>())
        }
        Format::Text => {
            let rating = rating.iter().join("");
            format!("# Puzzle {index} of seed {seed}: {rating}\n{}\n", boxed(givens))
        }
    }
}

/// Nine rows, with rules between the boxes.
fn boxed(givens: &Grid) -> String {
    let symbols: Vec<char> = givens.to_string().chars().collect();
    let row = |row: &[char]| row.chunks(3).map(|three| three.iter().join(" ")).join(" | ") + "\n";
    let band = |band: &[char]| band.chunks(9).map(row).collect::<String>();
    symbols.chunks(27).map(band).join("------+-------+------\n")
}
