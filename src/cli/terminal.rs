//! Writing to the terminal, and keeping users' text harmless there and in spreadsheets.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{BufWriter, IsTerminal, Write};
use std::path::Path;

use super::args::Format;
use super::failure::Failure;

/// A path as text. Bytes that are not UTF-8 are spelt out, so that two names stay two.
pub fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name.push_str(chunk.valid());
        name.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    name
}

/// Characters that move the cursor, change colours or reorder text.
fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_active) {
        return text.into();
    }
    let spelt = |c: char| if is_active(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spelt).collect::<String>().into()
}

/// One line of JSON, in which a terminal finds nothing to obey.
pub fn json_line(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).unwrap_or_default();
    if !json.contains(is_active) {
        return json + "\n";
    }
    let mut line = String::new();
    for character in json.chars() {
        let _ = if is_active(character) {
            write!(line, "\\u{:04x}", u32::from(character))
        } else {
            line.write_char(character)
        };
    }
    line + "\n"
}

/// One line of CSV. A field that a spreadsheet would run as a formula gets a leading apostrophe.
pub fn csv_line(fields: &[&str]) -> String {
    let inert = |field: &&str| {
        let guard = if field.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        let field = format!("{guard}{}", escape(field));
        // Some locales split at semicolons, which would give a formula a field of its own.
        if field.contains([',', '"', ';']) {
            format!("\"{}\"", field.replace('"', "\"\""))
        } else {
            field
        }
    };
    fields.iter().map(inert).collect::<Vec<_>>().join(",") + "\n"
}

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
