//! The size, symbols and rules that a record's fields state, and the names of rules in any text.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::constraints::Constraints;
use super::draft::Fields;
use super::lines::pattern;
use crate::puzzle::{Cell, Regions, Rule, Size, Symbols};

/// How the names of further rules begin.
const RULE_NAMES: &str = "anti thermo arrow kropki sandwich renban whisper palindrome killer \
                          jigsaw diagonal windoku samurai irregular knight zones consecutive \
                          nonconsecutive odd greater constraint visual_elements";
/// What other programs call having no further rules.
const NO_RULES: [&str; 7] = ["", "classic", "normal", "standard", "sudoku", "none", "regular"];

/// A member of a JSON object as a field: a string as it is, strings joined, and the rest as JSON.
pub fn field(name: &str, json: &str) -> (Arc<str>, String) {
    let text = match json.as_bytes().first() {
        Some(b'"') => serde_json::from_str(json).ok(),
        Some(b'[') => serde_json::from_str::<Vec<String>>(json).ok().map(|all| all.join(", ")),
        _ => (json == "null").then(String::new),
    };
    (name.to_lowercase().into(), text.unwrap_or_else(|| json.into()))
}

/// Also one that is written as `7.0` or `"7"`.
pub fn whole_number(value: &Value) -> Option<u8> {
    value.to_string().trim_matches(['"', ' ']).trim_end_matches(".0").parse().ok()
}

/// Other programs use some of these names for other things, so a size that is none is passed over.
pub fn constraints(fields: &Fields) -> Result<Constraints, String> {
    let text = |name| fields.get(name).map(String::as_str).filter(|text| !text.is_empty());
    let json = |name| text(name).map(|text| serde_json::from_str(text).unwrap_or(Value::Null));
    let mut own = Constraints::default();
    own.size = json("size").and_then(|size| Size::new(whole_number(&size)?.into()));
    if let Some(names) = text("symbols").map(|names| names.replace(", ", "")) {
        let symbols =
            Symbols::new(&names).ok_or("the symbols are not a letter or numeral for each digit")?;
        let numbers = Symbols::numbers(symbols.size());
        let are_numbers =
            symbols.to_string() == numbers.to_string() && text("lettered") != Some("true");
        own.symbols = Some(if are_numbers { numbers } else { symbols });
    }
    if let Some([height, width]) =
        json("box").as_ref().and_then(|it| it.as_array()?.iter().map(whole_number).collect_array())
    {
        (own.box_height, own.box_width) = (height.map(usize::from), width.map(usize::from));
    }
    if let Some(names) = text("regions") {
        let numbers = names.split(|own: char| !own.is_ascii_digit()).filter(|it| !it.is_empty());
        let regions = match names.starts_with('[') && !names.contains(char::is_alphabetic) {
            true => Regions::from_names(&numbers.collect_vec()),
            false => names.replace([',', '/', '"', '[', ']'], "").parse(),
        };
        own.regions = Some(regions.map_err(|cause| cause.to_string())?);
    }
    let example = "a cage is written like {\"sum\": 7, \"cells\": [\"r1c2\", \"r2c2\"]}";
    for cage in json("cages")
        .iter()
        .flat_map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice))
    {
        let cells: Vec<Cell> =
            serde_json::from_value(cage["cells"].clone()).map_err(|_| example)?;
        let sum = whole_number(&cage["sum"]);
        if sum.is_none()
            && cage
                .as_object()
                .is_some_and(|it| it.iter().any(|(name, it)| name != "cells" && !it.is_null()))
        {
            return Err(example.into());
        }
        own.add_group(cells, sum);
    }
    if let Some(others) = json("samurai").filter(Value::is_object) {
        own.samurai =
            serde_json::from_value(others).map_err(|_| "the samurai's other grids are damaged")?;
    }
    if let Some(layout) = text("layout").filter(|layout| layout.contains("\"size\"")) {
        let members = serde_json::from_str::<serde_json::Map<_, _>>(layout)
            .map_err(|_| "the text is not valid JSON")?;
        own.inherit(&constraints(
            &members.iter().map(|(name, it)| field(name, &it.to_string())).collect(),
        )?);
    }
    let variant = text("variant").filter(|_| text("layout").is_none());
    [text("rules"), text("ruleset"), variant]
        .into_iter()
        .flatten()
        .for_each(|it| add_rules(&mut own, it));
    text("unchecked_rules").iter().flat_map(|names| names.split(',')).for_each(|it| own.name(it));
    for (name, value) in fields {
        let is_unset = ["", "[]", "{}", "0", "false", "False"].contains(&&**value);
        if (name.ends_with("type") || &**name == "kind") && names_variant(value) {
            add_rules(&mut own, value);
        }
        let name = name.trim_start_matches("is_");
        let is_read = name == "samurai" && own.samurai.is_some();
        if !is_unset && !is_read && is_rule(name) {
            match serde_json::from_value(name.into()) {
                Ok(known) if value.eq_ignore_ascii_case("true") => own.rules.push(known),
                _ => own.name(name),
            }
        }
    }
    Ok(own)
}

fn is_rule(word: &str) -> bool {
    RULE_NAMES.split(' ').any(|rule| word.starts_with(rule))
}

/// A `type` is as often `text` or `easy`, so it counts only if it has the name of a rule in it.
pub fn names_variant(text: &str) -> bool {
    let text = with_our_names(&text[..text.floor_char_boundary(80)]);
    text.split(|own: char| !own.is_alphabetic()).any(is_rule)
}

/// `X-Sudoku` as `diagonal`, `hyper` as `windoku`, and `Killer Sudoku` as `killer`.
fn with_our_names(text: &str) -> String {
    let text = text.trim().trim_end_matches('.').to_lowercase();
    if !text.contains("sudoku") && text != "x" && text != "hyper" {
        return text;
    }
    let text = pattern!(r"^x$|\bx[-_ ]?sudoku|sudoku[-_ ]?x\b").replace_all(&text, "diagonal");
    pattern!(r"[-_ ]?sudoku\b").replace_all(&text, "").trim().replace("hyper", "windoku")
}

/// The names of rules, with commas between them, or else prose.
pub fn add_rules(constraints: &mut Constraints, text: &str) {
    let text = with_our_names(text);
    let known = |name: &str| serde_json::from_value::<Rule>(name.into()).ok();
    let is_list = text.split([',', ';']).all(|name| !name.trim().contains(' '))
        || text.split([',', ';', ' ']).all(|name| name.is_empty() || known(name).is_some());
    if !is_list {
        return constraints.add_words(&text);
    }
    for name in text.split([',', ';', ' ']).filter(|name| !NO_RULES.contains(name)) {
        match known(name) {
            Some(rule) if !constraints.rules.contains(&rule) => constraints.rules.push(rule),
            None if !name.starts_with(|own: char| own.is_ascii_digit()) => constraints.name(name),
            _ => {}
        }
    }
}
