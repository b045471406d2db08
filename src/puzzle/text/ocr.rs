//! The boxes that OCR engines give: EasyOCR's and PaddleOCR's lists, and Tesseract's table.

use std::io::BufRead;

use itertools::Itertools;
use serde_json::Value;

use super::draft::{Draft, Word};
use super::error::{MAX_RECORDS, Place, Result};
use super::lines::{Lines, pattern};

pub const TESSERACT_HEADER: &str = "level\tpage_num\t";
const TEXTS: [&str; 4] = ["rec_texts", "text", "transcription", "rec_text"];
const BOXES: [&str; 8] =
    ["rec_polys", "rec_boxes", "dt_polys", "boxes", "box", "bbox", "points", "text_region"];

/// The boxes in a JSON value, if it is a box or a list of them.
pub fn words(json: &str) -> Option<Vec<Word>> {
    let list = pattern!(r#"^[\[\s]*(\[\s*[-\d.e]+\s*,\s*[-\d.e]+\s*\][\s,]*){4}\]"#);
    let is_named = |names: &[&str]| names.iter().any(|name| json.contains(&format!("\"{name}\"")));
    let has_members = json.trim_start_matches(['[', ' ', '\n']).starts_with('{')
        && is_named(&TEXTS)
        && (is_named(&BOXES) || is_named(&["left"]));
    of_value(&serde_json::from_str((has_members || list.is_match(json)).then_some(json)?).ok()?)
}

fn of_value(value: &Value) -> Option<Vec<Word>> {
    let member = |names: &[&str]| names.iter().find_map(|name| value.get(name));
    let word = |corners: Option<_>, text: &Value| {
        let text = text
            .as_str()
            .or(text[0].as_str())
            .map(Into::into)
            .or(text.as_u64().map(|it| it.to_string()))?;
        Some(Word { text, corners: corners? })
    };
    match (value, member(&TEXTS)) {
        (Value::Array(items), _) => match word(corners(&value[0]), &value[1]) {
            Some(word) => Some(vec![word]),
            None => items.iter().map(of_value).collect::<Option<Vec<_>>>().map(|it| it.concat()),
        },
        // A record with a name is one picture's, and must stay apart from the next.
        _ if member(&["file", "filename", "image", "path"]).is_some() => None,
        (_, Some(Value::Array(texts))) => {
            let sides =
                |at: usize| ["left", "top", "width", "height"].map(|side| value[side][at].as_f64());
            let outline = |at: usize| {
                member(&BOXES).map_or_else(|| rectangle(sides(at)), |all| corners(&all[at]))
            };
            texts.iter().enumerate().map(|(at, text)| word(outline(at), text)).collect()
        }
        (_, text) => Some(vec![word(corners(member(&BOXES)?), text?)?]),
    }
}

/// From four points, or from the left, top, right and bottom.
fn corners(value: &Value) -> Option<[[f32; 2]; 4]> {
    serde_json::from_value(value.clone()).ok().or_else(|| {
        let [left, top, right, bottom]: [f64; 4] = serde_json::from_value(value.clone()).ok()?;
        rectangle([left, top, right - left, bottom - top].map(Some))
    })
}

fn rectangle([left, top, width, height]: [Option<f64>; 4]) -> Option<[[f32; 2]; 4]> {
    let [left, top, right, bottom] =
        [left?, top?, left? + width?, top? + height?].map(|it| it as f32);
    Some([[left, top], [right, top], [right, bottom], [left, bottom]])
}

/// The rows under the header of Tesseract's TSV, by page.
pub fn tesseract(place: Place, lines: &mut Lines<impl BufRead>) -> Result<Vec<Draft>> {
    let mut words = Vec::new();
    while let Some(line) = lines.next()? {
        let fields = line.text.splitn(12, '\t').collect_vec();
        let sides =
            fields.get(6..10).and_then(|it| it.iter().map(|it| it.parse().ok()).collect_array());
        let Some(corners) = sides.and_then(rectangle) else {
            lines.put_back([line]);
            break;
        };
        let text = fields.get(11).copied().unwrap_or_default().into();
        words.push((fields[1].to_owned(), Word { text, corners }));
        place.limit(words.len(), MAX_RECORDS, "boxes")?;
    }
    let pages = words.chunk_by(|a, b| a.0 == b.0);
    Ok(pages
        .map(|page| Draft::of_words(page.iter().map(|it| it.1.clone()).collect(), place))
        .collect())
}
