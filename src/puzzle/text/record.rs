//! A record of JSON or CSV: one field holds the puzzle, and others may add to it.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::constraints::Constraints;
use super::draft::{Cells, Draft, Fields};
use super::error::Place;
use super::lines::{Passage, pattern};
use super::token::Token;
use crate::puzzle::{Cell, Regions, Rule, Size, Symbols};

/// The fields that may hold a puzzle or a list of them, best first.
pub const PUZZLE_FIELDS: &str = "givens initial_board puzzle puzzles quiz quizzes board grid sudoku \
                                 grids boards prediction question problem";
/// Those that hold other things as often.
pub const VAGUE_FIELDS: &str = "predictions data clues cells rows matrix metadata prompt response \
                                reply output completion choices message content text ocr boxes \
                                res result results";
const ANSWER_FIELDS: [&str; 6] =
    ["answer", "answers", "solution", "solutions", "solved_grid", "solved_board"];
/// What other programs call having no further rules.
const NO_RULES: [&str; 7] = ["", "classic", "normal", "standard", "sudoku", "none", "regular"];
const NO_FIELD: &str = "no puzzle under \"puzzle\", \"board\", \"grid\" or \"givens\"; if this is \
                        an app's own save, export the puzzle as 81 digits or scan a screenshot";

/// Reads the text of a field, as a file is read.
pub type ReadField<'a> = &'a dyn Fn(&Passage) -> Vec<Draft>;

/// `grids_in` reads the field of a name, if the record has one.
pub fn read(
    fields: Fields,
    grids_in: impl Fn(&str) -> Option<Vec<Draft>>,
    place: Place,
) -> Vec<Draft> {
    let has_some =
        |drafts: &Vec<Draft>| !drafts.iter().all(|it| it.has_no_puzzle() || lacks_field(it));
    let listed = PUZZLE_FIELDS.split(' ').chain(VAGUE_FIELDS.split(' '));
    // Models make up names, such as `sudoku_grid`.
    let made_up =
        pattern!("^(sudoku|puzzle|initial|original|extracted|detected)_?(grid|board|puzzle)$");
    let made_up = fields
        .keys()
        .map(|name| &**name)
        .filter(|&it| it != "initial_board" && it.len() > 9 && made_up.is_match(it));
    let names = listed.filter(|&name| fields.contains_key(name)).chain(made_up);
    let held = names.clone().filter_map(&grids_in).find_or_first(has_some);
    let outer = constraints(&fields);
    let mut drafts = match (held.filter(|drafts| !drafts.is_empty()), &outer) {
        (Some(drafts), _) => drafts,
        // A killer needs no givens.
        (None, Ok(outer)) if outer.has_cages() => {
            let blanks = vec![Token::new("", place); outer.size.unwrap_or(Size::CLASSIC).area()];
            vec![Draft::new(Ok(Cells::Tokens(blanks)), place)]
        }
        _ if names.count() > 0 => vec![Draft::empty(place, "this record holds no puzzle")],
        _ => vec![Draft::failed(place.error(NO_FIELD))],
    };
    let beside = |name| {
        let grids = fields.contains_key(name).then(|| grids_in(name)).flatten().unwrap_or_default();
        grids
            .into_iter()
            .filter(|draft| !draft.has_no_puzzle() && !lacks_field(draft))
            .collect_vec()
    };
    for answers in ANSWER_FIELDS.map(beside) {
        match &mut drafts[..] {
            all if all.len() > 1 && all.len() == answers.len() => {
                all.iter_mut().zip(answers).for_each(|(own, it)| own.answers.push(it.cells));
            }
            // A question may show examples first, and a reply may repeat the puzzle.
            all @ [.., _] if all.len() == 1 || all[0].fields.is_empty() => {
                let answer = answers.into_iter().next_back();
                let cells = answer.map(|mut it| it.answers.pop().unwrap_or(it.cells));
                all[all.len() - 1].answers.extend(cells);
            }
            _ => {}
        }
    }
    if let [only] = &mut drafts[..] {
        match beside("entries").pop() {
            Some(Draft { cells: Err(error), .. }) => only.cells = Err(error),
            entries => entries.into_iter().for_each(|it| only.played = it.tokens().into()),
        }
        match fields
            .get("marks")
            .filter(|it| it.starts_with('{'))
            .map(|it| serde_json::from_str(it))
        {
            Some(Ok(marks)) => only.marks = marks,
            Some(Err(_)) => {
                only.cells = Err(place.error("marks are written like {\"r1c2\": \"139\"}"))
            }
            None => {}
        }
    }
    let (fields, mut outer) = (Arc::new(fields), outer);
    // Around a list, a size may as well be its length.
    outer.iter_mut().for_each(|outer| outer.size = outer.size.filter(|_| drafts.len() == 1));
    for draft in &mut drafts {
        draft.fields.push(Arc::clone(&fields));
        match &outer {
            Ok(outer) => draft.constraints.inherit(outer),
            Err(cause) => draft.cells = Err(place.error(format!("in its layout, {cause}"))),
        }
    }
    drafts
}

/// Whether it comes of a record that has no field for a puzzle.
pub fn lacks_field(draft: &Draft) -> bool {
    draft.cells.as_ref().is_err_and(|error| error.cause.ends_with(NO_FIELD))
}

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
fn constraints(fields: &Fields) -> Result<Constraints, String> {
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
    let rules = "anti thermo arrow kropki sandwich renban whisper palindrome killer jigsaw diagonal \
                 windoku zones nonconsecutive constraint visual_elements";
    for (name, value) in fields {
        let is_unset = ["", "[]", "{}", "0", "false", "False"].contains(&&**value);
        let name = name.trim_start_matches("is_");
        if !is_unset && rules.split(' ').any(|rule| name.starts_with(rule)) {
            match serde_json::from_value(name.into()) {
                Ok(known) if value.eq_ignore_ascii_case("true") => own.rules.push(known),
                _ => own.name(name),
            }
        }
    }
    Ok(own)
}

/// The names of rules, with commas between them, or else prose.
fn add_rules(constraints: &mut Constraints, text: &str) {
    let text = text.to_lowercase();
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
