//! The JSON of f-puzzles, SudokuPad, sudoku.coach and ipuz. Each member is read, known to be
//! harmless, or named as a rule. Each parser gives `None` for JSON that is not of its shape.

use itertools::Itertools;
use serde_json::Value;

use crate::puzzle::text::draft::{Cells, Draft, MAX_CELLS};
use crate::puzzle::text::error::Place;
use crate::puzzle::text::stated::whole_number;
use crate::puzzle::text::token::Token;
use crate::puzzle::{Cell, Regions, Rule, Size, Symbols};

static NOTHING: Value = Value::Null;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The members that are set, and are not among these.
fn others<'a>(value: &'a Value, known: &'a str) -> impl Iterator<Item = &'a str> {
    let is_set = |value: &Value| !["", "false", "f", "[]", "{}"].contains(&&*text(value));
    let members = value.as_object().into_iter().flatten().filter(move |(_, value)| is_set(value));
    members.map(|(name, _)| &**name).filter(move |name| !known.split(' ').contains(name))
}

/// The cells of a square array of rows.
fn square(rows: &Value) -> Option<Vec<&Value>> {
    let rows = list(rows);
    rows.iter()
        .all(|row| list(row).len() == rows.len())
        .then(|| rows.iter().flat_map(list).collect())
}

fn mask(digits: &Value) -> u64 {
    let digits = list(digits).iter().filter_map(whole_number).filter(|it| (1..=16).contains(it));
    digits.fold(0, |mask, digit| mask | 1 << (digit - 1))
}

/// A sum that is there but is no number, such as `<10`, is a rule of its own.
fn add_cage(draft: &mut Draft, cells: Vec<Cell>, sum: &Value) {
    if whole_number(sum).is_none() && !text(sum).is_empty() {
        draft.constraints.name("cages whose clue is no sum");
    }
    draft.constraints.add_group(cells, whole_number(sum));
}

fn add_answer(draft: &mut Draft, cells: impl Iterator<Item = String>) {
    let tokens = cells.take(MAX_CELLS).map(|cell| Token::new(&cell, draft.place)).collect_vec();
    draft.answers.extend((!tokens.is_empty()).then_some(Ok(Cells::Tokens(tokens))));
}

pub fn f_puzzles(json: &Value, place: Place) -> Option<Draft> {
    let cells = square(&json["grid"])?;
    let numbers = cells.iter().map(|cell| match text(&cell["value"]) {
        value if cell["given"] == true => (value, String::new()),
        value => (String::new(), value),
    });
    let (mut draft, size) = Draft::of_numbers(numbers, place)?;
    let (boxes, mut regions) = (Regions::boxes(size), Vec::new());
    for (cell, own) in size.cells().zip(cells) {
        draft.mark(cell, mask(&own["centerPencilMarks"]) | mask(&own["cornerPencilMarks"]));
        let known = "value given region centerPencilMarks cornerPencilMarks highlight candidates";
        others(own, known).for_each(|name| {
            draft.constraints.name(if matches!(name, "c" | "cArray") {
                "coloured cells"
            } else {
                name
            })
        });
        // A region is left out where it is the cell's box, and null for none.
        regions.push(own.get("region").map_or(Some(boxes.of(cell) as u64), Value::as_u64));
    }
    draft.constraints.regions =
        Regions::from_names(&regions).ok().filter(|_| !regions.contains(&None));
    draft.constraints.has_no_boxes = true;
    for group in ["killercage", "extraregion"].into_iter().flat_map(|name| list(&json[name])) {
        add_cage(&mut draft, serde_json::from_value(group["cells"].clone()).ok()?, &group["value"]);
    }
    for (_, is_rising) in
        [("diagonal+", true), ("diagonal-", false)].into_iter().filter(|it| json[it.0] == true)
    {
        draft.constraints.add_diagonal(size, is_rising);
    }
    add_answer(&mut draft, list(&json["solution"]).iter().map(text));
    draft.constraints.add_words(&text(&json["ruleset"]));
    let known = "size grid title author ruleset solution killercage extraregion diagonal+ diagonal- \
                 highlightConflicts disabledlogic truecandidatesoptions";
    others(json, known).for_each(|name| draft.constraints.name(name));
    Some(draft)
}

/// SudokuPad's own format holds what is drawn. Its members have a long name and a short one.
pub fn sudokupad(json: &Value, place: Place) -> Option<Draft> {
    fn member<'a>(value: &'a Value, long: &str, short: &str) -> &'a Value {
        value.get(long).or(value.get(short)).unwrap_or(&NOTHING)
    }
    let cells = square(member(json, "cells", "ce"))?;
    let numbers = cells.iter().map(|cell| (text(member(cell, "value", "v")), String::new()));
    let (mut draft, size) = Draft::of_numbers(numbers, place)?;
    let cell = |at: &Value| {
        size.cell(whole_number(&at[0])?.checked_add(1)?, whole_number(&at[1])?.checked_add(1)?)
    };
    let group = |cells: &Value| list(cells).iter().map(cell).collect::<Option<Vec<_>>>();
    draft.constraints.has_no_boxes = true;
    for region in list(member(json, "regions", "re")) {
        draft.constraints.add_group(group(region)?, None);
    }
    let metadata = member(json, "metadata", "metaData");
    let mut notes =
        ["rules", "solution"].map(|name| format!("{name}: {}", text(&metadata[name]))).to_vec();
    for cage in list(member(json, "cages", "ca")) {
        let (cells, value) = (group(member(cage, "cells", "ce"))?, member(cage, "value", "v"));
        match text(&cage["unique"]).as_str() {
            // A cage with no cells holds a note, such as `rules: …`.
            _ if cells.is_empty() => notes.push(text(value)),
            "false" | "f" => draft.constraints.name("cages whose digits may repeat"),
            _ => add_cage(&mut draft, cells, value),
        }
    }
    for note in notes {
        match note.split_once(": ") {
            Some(("rules", words)) => draft.constraints.add_words(words),
            Some(("solution", digits)) => add_answer(&mut draft, digits.chars().map(String::from)),
            _ => {}
        }
    }
    let known = "id cellSize cs cells ce regions re cages ca metadata metaData settings title t \
                 author videos vd duration d source";
    let described =
        "title t author rules solution source msgcorrect msgincorrect msgvalid msginvalid";
    let names = others(json, known).chain(others(metadata, described));
    for name in names.chain(cells.iter().flat_map(|cell| others(cell, "value v given"))) {
        let long =
            ["lines", "overlays", "underlays", "arrows"].into_iter().find(|it| it[..1] == *name);
        draft.constraints.name(long.unwrap_or(name));
    }
    Some(draft)
}

pub fn coach(json: &Value, place: Place) -> Option<Draft> {
    let side = whole_number(&json["gridSize"]).map_or(9, usize::from);
    let digits = |name| match text(&json[name]) {
        digits if digits.is_empty() => "0".repeat(side * side),
        digits => digits,
    };
    let (givens, entries) = (digits("givenDigits"), digits("userDigits"));
    (givens.len() == side * side && entries.len() == givens.len()).then_some(())?;
    let (mut draft, size) = Draft::of_numbers(givens.chars().zip(entries.chars()), place)?;
    for masks in ["userCellCandidates", "userBoxCandidates"].map(|name| text(&json[name])) {
        for (cell, mask) in size.cells().zip(masks.split('-')) {
            draft.mark(cell, mask.parse::<u64>().unwrap_or(0) >> 1);
        }
    }
    if let Some(regions) = json["regions"].as_array() {
        draft.constraints.has_no_boxes = true;
        draft.constraints.regions = Regions::from_names(regions).ok();
    }
    let cell = |index: &Value| size.cells().nth(index.as_u64()?.try_into().ok()?);
    for constraint in list(&json["givenConstraints"]) {
        match &*text(&constraint["type"]) {
            "diagonalPositive" => draft.constraints.add_diagonal(size, true),
            "diagonalNegative" => draft.constraints.add_diagonal(size, false),
            "cage" | "region" => {
                for segment in list(&constraint["segments"]) {
                    let cells = list(&segment["cells"]).iter().map(cell).collect::<Option<_>>()?;
                    add_cage(&mut draft, cells, &segment["parameters"]["sum"]);
                }
            }
            name => draft.constraints.name(if name.is_empty() { "givenConstraints" } else { name }),
        }
    }
    let known = "gridSize givenDigits regions givenConstraints meta colours";
    others(json, known)
        .filter(|it| !it.starts_with("user"))
        .for_each(|it| draft.constraints.name(it));
    Some(draft)
}

pub fn ipuz(json: &Value, place: Place) -> Option<Draft> {
    let content = |cell: &Value| match ["value", "cell"]
        .iter()
        .find_map(|name| cell.get(name))
        .unwrap_or(cell)
    {
        Value::Array(_) | Value::Object(_) => String::new(),
        value if text(value) == text(&json["empty"]) => String::new(),
        value => text(value),
    };
    let (cells, saved) = (square(&json["puzzle"])?, square(&json["saved"])?);
    (saved.is_empty() || saved.len() == cells.len()).then_some(())?;
    let entries = saved.iter().map(|cell| content(cell)).chain(std::iter::repeat(String::new()));
    let (mut draft, size) =
        Draft::of_numbers(cells.iter().map(|cell| content(cell)).zip(entries), place)?;
    draft.constraints.symbols = Symbols::new(&text(&json["charset"]));
    for (cell, own) in size.cells().zip(saved) {
        draft.mark(cell, mask(own.get("value").unwrap_or(own)));
    }
    add_answer(&mut draft, square(&json["solution"])?.into_iter().map(content));
    draft.constraints.has_no_boxes = json["boxes"] == false;
    for kind in list(&json["kind"]).iter().map(text) {
        match kind.split('#').next()?.rsplit('/').next()? {
            _ if !kind.contains("sudoku") => return None,
            "sudoku" | "wordoku" => {}
            "diagonalsudoku" => draft.constraints.rules.push(Rule::Diagonal),
            "hypersudoku" => draft.constraints.rules.push(Rule::Windoku),
            "killersudoku" => draft.constraints.rules.push(Rule::Killer),
            "jigsawsudoku" | "latinsquare" => draft.constraints.has_no_boxes = true,
            name => draft.constraints.name(name),
        }
    }
    for group in list(&json["zones"]).iter().chain(list(&json["cages"])) {
        match &*text(&group["operator"]) {
            "" | "+" => add_cage(&mut draft, ipuz_cells(group, size)?, &group["value"]),
            _ => draft.constraints.name("cages that are not sums"),
        }
    }
    let known = "version kind puzzle saved solution charset displaycharset boxes zones cages empty \
                 block dimensions title author editor publisher publication copyright url uniqueid \
                 intro explanation annotation notes date difficulty origin checksum styles volatile \
                 showoperators cageborder";
    let names = others(json, known).chain(cells.iter().flat_map(|cell| others(cell, "value cell")));
    names.filter(|name| !name.contains(':')).for_each(|name| draft.constraints.name(name));
    Some(draft)
}

/// Each is a column and a row from 1. A `rect` gives two corners.
fn ipuz_cells(group: &Value, size: Size) -> Option<Vec<Cell>> {
    let cell = |at: &[Value]| size.cell(whole_number(at.get(1)?)?, whole_number(&at[0])?);
    let Some((first, last)) = list(&group["rect"]).split_at_checked(2) else {
        return list(&group["cells"]).iter().map(|at| cell(list(at))).collect();
    };
    let (first, last) = (cell(first)?, cell(last)?);
    let is_inside = |cell: &Cell| {
        (first.row()..=last.row()).contains(&cell.row())
            && (first.column()..=last.column()).contains(&cell.column())
    };
    Some(size.cells().filter(is_inside).collect())
}
