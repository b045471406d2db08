//! What a record's fields say of its layout. Other programs use some of their names for other
//! things, so a size that is none, and rules in prose, are passed over.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::puzzle::text::{Item, Puzzle, Result, Span};
use crate::puzzle::{Regions, Rule, Size, Symbols};

/// Those of a [`Layout`](crate::puzzle::Layout). A field `layout` may hold them all.
const FIELDS: [&str; 7] = ["size", "symbols", "lettered", "rules", "regions", "cages", "samurai"];
/// The status of a record whose picture showed rules that we do not know.
pub const UNKNOWN_RULES: &str = "unknown_rules";
/// What other programs call having no further rules.
const NO_RULES: [&str; 6] = ["", "classic", "normal", "standard", "sudoku", "none"];

/// A member of a JSON object as a field, still in JSON, if it is about the layout.
pub fn layout_field((name, member): (&str, &str)) -> Option<(Arc<str>, Arc<str>)> {
    let is_kept = (FIELDS.contains(&name) || name == "layout") && member.starts_with(['[', '{']);
    is_kept.then(|| (name.into(), member.into()))
}

pub struct Description {
    /// As a layout stores them.
    fields: Map<String, Value>,
    unknown_rules: Vec<String>,
}

impl Description {
    pub fn of(item: &Item) -> Self {
        let value = |name| {
            let text = item.field(name).filter(|text| !["", "[]"].contains(text))?;
            let is_text = ["symbols", "regions"].contains(&name) && !text.starts_with('[');
            Some(
                serde_json::from_str(text).ok().filter(|_| !is_text).unwrap_or_else(|| json!(text)),
            )
        };
        let mut fields = match value("layout") {
            Some(Value::Object(layout)) if layout.contains_key("size") => layout,
            // A damaged one must not pass for none, so it is kept for `lay_out` to refuse.
            Some(Value::String(text)) if text.contains("\"size\"") => {
                Map::from_iter([("layout".into(), json!(text))])
            }
            _ => Map::new(),
        };
        fields.extend(FIELDS.iter().filter_map(|&name| value(name).map(|it| (name.into(), it))));
        if let Some(regions @ Value::Array(_)) = fields.get_mut("regions") {
            *regions = json!(region_names(regions));
        }
        let cages = fields.get_mut("cages").and_then(Value::as_array_mut).into_iter().flatten();
        for sum in cages.filter_map(|cage| cage.get_mut("sum")) {
            *sum = whole_number(sum).map_or_else(|| sum.take(), Value::from);
        }
        let (rules, mut unknown_rules) = fields.get("rules").map(rules).unwrap_or_default();
        // Five records make a samurai only once they are all read.
        let has_others = fields.contains_key("samurai");
        let own = rules.iter().filter(|&&rule| rule != Rule::Samurai || has_others);
        fields.entry("rules").and_modify(|rules| *rules = json!(own.collect_vec()));
        let status = item.field("status").or_else(|| item.comment.split('\t').next());
        unknown_rules.extend((status == Some(UNKNOWN_RULES)).then(|| "marks on the page".into()));
        Self { fields, unknown_rules }
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.unknown_rules.is_empty()
    }

    pub fn has(&self, field: &str) -> bool {
        self.fields.contains_key(field)
    }

    /// As stated, or as the symbols or regions imply.
    pub fn size(&self) -> Option<Size> {
        let stated = || Size::new(whole_number(self.fields.get("size")?)?.into());
        let of_regions = || Size::of_area(self.fields.get("regions")?.as_str()?.len());
        stated().or_else(|| self.symbols().map(Symbols::size)).or_else(of_regions)
    }

    pub fn symbols(&self) -> Option<Symbols> {
        Symbols::new(self.fields.get("symbols")?.as_str()?)
    }

    /// The puzzle's own layout stands in for what the fields leave out.
    pub fn lay_out(mut self, puzzle: Puzzle, text: Span<'_>) -> Result<Puzzle> {
        if self.is_empty() {
            return Ok(puzzle);
        }
        if self.has("layout") {
            return Err(text.error("its layout is not valid JSON"));
        }
        let shown = puzzle.layout();
        self.fields.insert("size".into(), json!(shown.size()));
        self.fields.entry("symbols").or_insert(json!(shown.symbols().to_string()));
        if *shown.regions() != Regions::boxes(shown.size()) {
            self.fields.entry("regions").or_insert(json!(shown.regions()));
        }
        let layout = serde_json::from_value(self.fields.into());
        Ok(puzzle.laid_out(
            layout.map_err(|it| text.error(format!("in its layout, {it}")))?,
            self.unknown_rules,
        ))
    }
}

/// Also one that is written as `7.0` or `"7"`.
pub fn whole_number(value: &Value) -> Option<u8> {
    value.to_string().trim_matches(['"', ' ']).trim_end_matches(".0").parse().ok()
}

/// The rules in a list or a string that we know, and the names of the rest.
fn rules(value: &Value) -> (Vec<Rule>, Vec<String>) {
    let name = |name: &Value| name.as_str().map_or(name.to_string(), Into::into);
    let names: Vec<String> = match value {
        Value::Array(names) => names.iter().map(name).collect(),
        Value::String(text) => text.split([',', ';', ' ']).map(String::from).collect(),
        _ => Vec::new(),
    };
    let (known, unknown): (Vec<Rule>, Vec<String>) = (names.iter())
        .map(|name| format!("{:.20}", name.trim().to_lowercase()))
        .filter(|name| !NO_RULES.contains(&&**name))
        .map(|name| serde_json::from_value::<Rule>(json!(name)).map_err(|_| name))
        .partition_result();
    let has_words = value.as_str().is_some_and(|text| text.replace(", ", ",").contains(' '));
    if has_words && !unknown.is_empty() { Default::default() } else { (known, unknown) }
}

/// Rows of names, or a number for each cell, as one character a cell.
fn region_names(value: &Value) -> String {
    let name = |number: u64| char::from_digit(number.try_into().ok()?, 36);
    match value {
        Value::Array(parts) => parts.iter().map(region_names).collect(),
        Value::String(names) => names.clone(),
        number => number.as_u64().and_then(name).into_iter().collect(),
    }
}
