//! Results on stdout, and messages on stderr.

use std::io::{BufWriter, IsTerminal, Write};

use super::args::Format;
use super::escape::{csv_line, escape};
use super::failure::Failure;

pub fn warn(message: &str) {
    note(&format!("sudolens: {}", escape(message)));
}

/// A line on stderr. There is nowhere to report a failure to write it.
pub fn note(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Results. Colour is removed unless it is wanted.
pub struct Stdout(BufWriter<Box<dyn Write>>);

impl Stdout {
    /// Starts with the header, if the format is CSV.
    pub fn new(format: Format, csv_header: &[&str]) -> Result<Self, Failure> {
        let stdout = std::io::stdout();
        let stream: Box<dyn Write> = match format {
            Format::Text if stdout.is_terminal() => Box::new(anstream::stdout()),
            Format::Text => Box::new(anstream::AutoStream::never(stdout)),
            _ => Box::new(stdout),
        };
        let mut out = Self(BufWriter::new(stream));
        if format == Format::Csv {
            out.print(&csv_line(csv_header))?;
        }
        Ok(out)
    }

    pub fn print(&mut self, text: &str) -> Result<(), Failure> {
        self.0.write_all(text.as_bytes()).and_then(|()| self.0.flush()).map_err(Failure::of_stdout)
    }
}
