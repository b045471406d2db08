//! Holds JSON to a description of its fields and their types.

use serde_json::{Value, json};
use sudolens::puzzle::{Cell, Grid};

/// In `shape`, an object lists the fields that must be there, and an array describes every item.
/// A string gives alternatives, split by `|`: a type in angle brackets, or the value itself.
#[track_caller]
pub fn assert_shape(value: &Value, shape: &Value) {
    match shape {
        Value::Object(fields) => {
            for (name, shape) in fields {
                let field = value.get(name).unwrap_or_else(|| panic!("no {name} in {value}"));
                assert_shape(field, shape);
            }
        }
        Value::Array(item) => {
            let items = value.as_array().unwrap_or_else(|| panic!("{value} is no array"));
            items.iter().for_each(|each| assert_shape(each, &item[0]));
        }
        Value::String(kinds) => {
            assert!(kinds.split('|').any(|kind| is(value, kind)), "{value} is not {kinds}");
        }
        exact => assert_eq!(value, exact),
    }
}

/// As [`assert_shape`], for an array that would prove nothing if it were empty.
#[track_caller]
pub fn assert_items(value: &Value, item: Value) {
    assert_shape(value, &json!([item]));
    assert_ne!(value, &json!([]));
}

fn is(value: &Value, kind: &str) -> bool {
    let text = value.as_str().unwrap_or_default();
    match kind {
        "<null>" => value.is_null(),
        "<bool>" => value.is_boolean(),
        "<count>" => value.is_u64(),
        "<number>" => value.is_number(),
        "<text>" => value.is_string(),
        "<object>" => value.is_object(),
        "<digit>" => matches!(value.as_u64(), Some(1..=9)),
        "<cell>" => text.parse::<Cell>().is_ok(),
        "<grid>" => text.parse::<Grid>().is_ok() && !text.contains('0'),
        word => text == word,
    }
}

pub const STATUS: &str = "solved|uncertain|conflict|no_solution|multiple_solutions";

pub fn conflict() -> Value {
    json!({"unit": "row|column|box", "number": "<digit>", "digit": "<digit>", "cells": ["<cell>"]})
}

pub fn step() -> Value {
    json!({
        "technique": "<text>", "because": "<text>", "cells": ["<cell>"],
        "eliminations": [{"cell": "<cell>", "digit": "<digit>"}],
    })
}

pub fn hint() -> Value {
    json!({
        "kind": "place|fix", "cell": "<cell>", "digit": "<digit>|<null>", "technique": "<text>",
        "because": "<text>", "cells": ["<cell>"], "steps": [step()],
    })
}

/// A record of `scan` or `live`.
pub fn picture() -> Value {
    json!({
        "schema": 1, "source": "<text>", "page": "<count>|<null>",
        "width": "<count>|<null>", "height": "<count>|<null>",
        "status": "ok|no_grid|error", "error": "<object>|<null>",
        "grids": [{
            "kind": "puzzle|answer_key", "status": STATUS,
            "mirrored": "<bool>", "corners": [["<number>"]],
            "givens": "<grid>", "entries": "<grid>", "solution": "<grid>|<null>",
            "confidence": ["<number>"],
            "corrected": [{"cell": "<cell>", "seen": "<digit>|<null>", "used": "<digit>|<null>"}],
            "conflicts": [conflict()], "doubtful": ["<cell>"], "mistakes": ["<cell>"],
            "hint": "<object>|<null>",
        }],
    })
}

/// What the records of `check` and `solve` share.
pub fn text() -> Value {
    json!({
        "schema": 1, "source": "<text>", "index": "<count>", "givens": "<grid>|<null>",
        "valid": "<bool>|<null>", "conflicts": [conflict()],
        "status": format!("{STATUS}|valid|error"), "error": "<object>|<null>",
    })
}
