//! Does what `sudolens solve --format line FILE` does, with the `sudoku` crate.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};

fn main() -> io::Result<()> {
    let path = std::env::args().nth(1).ok_or(io::ErrorKind::InvalidInput)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for line in BufReader::new(File::open(path)?).lines() {
        match sudoku::Sudoku::from_str_line(&line?).ok().and_then(sudoku::Sudoku::solution) {
            Some(solution) => writeln!(out, "{}", solution.to_str_line())?,
            None => writeln!(out, "unsolved")?,
        }
    }
    out.flush()
}
