//! Keeps users' text harmless in a terminal and in a spreadsheet.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::path::Path;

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
    // With no early exit, this vectorises.
    if json.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte)) {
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
        format!("{guard}{}", escape(field))
    };
    // Some locales split at semicolons, which would give a formula a field of its own. The writer
    // quotes any field that holds its comment character.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(fields.iter().map(inert));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_quotes_what_any_spreadsheet_would_split() {
        let fields = ["plain", "", "a,b", "a;=b", "say \"7\"", " =1", "two\nlines"];
        let line = r#"plain,,"a,b","a;=b","say ""7""",' =1,two\nlines"#;
        assert_eq!(csv_line(&fields), format!("{line}\n"));
    }
}
