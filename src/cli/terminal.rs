//! Results on stdout, and messages on stderr.

use std::io::{BufWriter, ErrorKind, IsTerminal, Write};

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
pub struct Stdout {
    /// `None` once its reader has gone.
    stream: Option<BufWriter<Box<dyn Write>>>,
    is_only_output: bool,
}

impl Stdout {
    /// Starts with the header, if the format is CSV.
    pub fn new(format: Format, csv_header: &[&str]) -> Result<Self, Failure> {
        Self::beside_files(false, format, csv_header)
    }

    /// If the run also writes files, a reader that closes the pipe, as `head` does, must not end it.
    pub fn beside_files(
        writes_files: bool,
        format: Format,
        csv_header: &[&str],
    ) -> Result<Self, Failure> {
        let stdout = std::io::stdout();
        let stream: Box<dyn Write> = match format {
            Format::Text if stdout.is_terminal() => Box::new(anstream::stdout()),
            Format::Text => Box::new(anstream::AutoStream::never(stdout)),
            _ => Box::new(stdout),
        };
        let mut out = Self { stream: Some(BufWriter::new(stream)), is_only_output: !writes_files };
        if format == Format::Csv {
            out.print(&csv_line(csv_header))?;
        }
        Ok(out)
    }

    pub fn print(&mut self, text: &str) -> Result<(), Failure> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && !self.is_only_output => {
                self.stream = None;
                Ok(())
            }
            written => written.map_err(Failure::of_stdout),
        }
    }
}
