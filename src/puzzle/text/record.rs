//! A record of JSON or CSV: one field holds the puzzle, and others may add to it.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::constraints::Constraints;
use super::draft::{Cells, Draft, Fields};
use super::error::{Place, TextErrorKind};
use super::lines::{Passage, pattern};
use super::token::Token;
use crate::puzzle::{Cell, Regions, Rule, Size, Symbols};

/// The fields that may hold a puzzle or a list of them, best first.
pub const PUZZLE_FIELDS: &str = "givens initial_board puzzle puzzles quiz quizzes board grid sudoku \
                                 grids boards question problem prediction";
/// Those that hold other things as often.
pub const VAGUE_FIELDS: &str = "predictions data clues cells rows matrix metadata prompt response \
                                reply output completion choices message content text ocr boxes \
                                res result results";
/// Beside a puzzle, these hold examples, other views of it, or a player's work.
const ASIDE_FIELDS: [&str; 7] =
    ["question", "problem", "prompt", "clues", "cells", "boxes", "entries"];
/// How the names of further rules begin.
const RULE_NAMES: &str = "anti thermo arrow kropki sandwich renban whisper palindrome killer \
                          jigsaw diagonal windoku zones nonconsecutive constraint visual_elements";
/// What other programs call having no further rules.
const NO_RULES: [&str; 7] = ["", "classic", "normal", "standard", "sudoku", "none", "regular"];
const NO_FIELD: &str = "no puzzle under \"puzzle\", \"board\", \"grid\" or \"givens\"; if this is \
                        an app's own save, export the puzzle as 81 digits or scan a screenshot";

/// Reads the text of a field, as a file is read.
pub type ReadField<'a> = &'a dyn Fn(&Passage) -> Vec<Draft>;

/// What a field beside the puzzle holds, by its name. Of several answers, the first is scored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Beside {
    /// A model's: its answer, or its reading of the puzzle.
    Reply,
    Answer,
    /// The same puzzle, its answer, or something else.
    Grid,
    /// Only a full grid counts.
    Unknown,
}

impl Beside {
    fn of(name: &str) -> Self {
        let ends = |ends: &str| {
            let stem = ["grid", "board", "puzzle", "sudoku", "text"]
                .iter()
                .fold(name.trim_end_matches('s'), |name, noun| name.trim_end_matches(noun));
            ends.split(' ').any(|end| stem.trim_end_matches(['_', ' ', '-']).ends_with(end))
        };
        if ends("pred prediction predicted response reply output completion choice") {
            Self::Reply
        } else if ends("answer solution solved completed") && !ends("resolution resolved unsolved")
        {
            Self::Answer
        } else if rank(name).is_some() {
            Self::Grid
        } else {
            Self::Unknown
        }
    }

    /// Whether the field is worth reading. `solved` may as well be a flag, and `rows` a count.
    fn may_be_in(self, name: &str, text: &str) -> bool {
        let is_layout = || ["region", "zone", "box"].iter().any(|it| name.contains(it));
        let has_answer = || text.contains("solution\"") || text.contains("answer\"");
        match self {
            _ if ASIDE_FIELDS.contains(&name) => false,
            Self::Unknown if text.starts_with('{') && has_answer() => true,
            Self::Unknown => {
                text.matches(|it| matches!(it, '1'..='9')).count() == 81 && !is_layout()
            }
            _ => text.len() >= 16 || text.contains("E+") || name == "prediction",
        }
    }

    /// Adds an answer to the puzzle, or makes an error of a record with two puzzles.
    fn add(self, puzzle: &mut Draft, mut other: Draft, [first, second]: [&str; 2]) {
        let cells = |draft: &Draft| {
            draft.tokens().iter().map(|it| it.symbol().filter(|_| !it.is_blank())).collect_vec()
        };
        match other.cells {
            _ if let Some(answer) = other.answers.pop() => puzzle.answers.push(answer),
            _ if self == Self::Answer => puzzle.answers.push(other.cells),
            _ if other.is_full() => puzzle.answers.push(other.cells),
            _ if self == Self::Unknown || puzzle.cells.is_err() || other.words.is_some() => {}
            Err(mut error) if self == Self::Reply => {
                error.cause = format!("under {second:?}, {}", error.cause);
                puzzle.cells = Err(error);
            }
            Ok(_) if cells(puzzle) != cells(&other) => {
                let cause = format!("{first:?} and {second:?} hold different puzzles; keep one");
                puzzle.cells = Err(other.place.error_of(TextErrorKind::TwoPuzzles, cause));
            }
            _ => {}
        }
    }
}

/// A field's place among those that may hold the puzzle.
fn rank(name: &str) -> Option<usize> {
    // Models make up names, such as `sudoku_grid`.
    let made_up =
        pattern!("^(sudoku|puzzle|initial|original|extracted|detected)_?(grid|board|puzzle)$");
    let is_made_up = || name.ends_with(['d', 'e']) && name.len() > 9 && made_up.is_match(name);
    let mut listed = PUZZLE_FIELDS.split(' ').chain(VAGUE_FIELDS.split(' '));
    listed.position(|own| own == name).or_else(|| is_made_up().then_some(usize::MAX))
}

/// Whether the name says what its field holds.
pub fn is_known(name: &str) -> bool {
    Beside::of(name) != Beside::Unknown
}

/// `grids_in` reads the field of a name, if the record has one. None is read twice, since records nest.
pub fn read(
    fields: Fields,
    grids_in: impl Fn(&str) -> Option<Vec<Draft>>,
    place: Place,
) -> Vec<Draft> {
    let is_some = |draft: &Draft| !draft.has_no_puzzle() && !lacks_field(draft);
    let names =
        fields.keys().filter_map(|name| Some((rank(name)?, &**name))).sorted().collect_vec();
    let mut tried: Vec<_> = (names.iter())
        .filter_map(|&(_, name)| Some((name, grids_in(name)?)))
        .take_while_inclusive(|(_, drafts)| !drafts.iter().any(is_some))
        .collect();
    let best = tried.iter().find_or_first(|(_, drafts)| drafts.iter().any(is_some));
    let first = best.map_or("", |&(name, _)| name);
    let mut take = |name| Some(tried.remove(tried.iter().position(|it| it.0 == name)?).1);
    let held = take(first);
    let outer = constraints(&fields);
    let mut drafts = match (held.filter(|drafts| !drafts.is_empty()), &outer) {
        (Some(drafts), _) => drafts,
        // A killer needs no givens.
        (None, Ok(outer)) if outer.has_cages() => {
            let blanks = vec![Token::new("", place); outer.size.unwrap_or(Size::CLASSIC).area()];
            vec![Draft::new(Ok(Cells::Tokens(blanks)), place)]
        }
        _ if !names.is_empty() => vec![Draft::empty(place, "this record holds no puzzle")],
        _ => vec![Draft::failed(place.error(NO_FIELD))],
    };
    let others = (fields.iter())
        .filter(|(name, text)| ***name != *first && (text.len() > 6 || &***name == "prediction"))
        .map(|(name, text)| (Beside::of(name), &**name, text))
        .filter(|(beside, name, text)| beside.may_be_in(name, text));
    for (beside, name, _) in others.sorted() {
        let mut grids = take(name).or_else(|| grids_in(name)).unwrap_or_default();
        grids.retain(|it| is_some(it) || !it.answers.is_empty());
        // Or the label beside a failed prediction would stand in for it.
        if grids.is_empty() && name == "prediction" {
            grids.push(Draft::empty(place, "there is no puzzle"));
        }
        match &mut drafts[..] {
            all if all.len() > 1 && all.len() == grids.len() => {
                all.iter_mut().zip(grids).for_each(|(own, it)| beside.add(own, it, [first, name]));
            }
            // A question may show examples first, and a reply may repeat the puzzle.
            [earlier @ .., own] if earlier.first().is_none_or(|it| it.fields.is_empty()) => {
                grids.pop().into_iter().for_each(|it| beside.add(own, it, [first, name]));
            }
            _ => {}
        }
    }
    if let [only] = &mut drafts[..] {
        let entries = fields.contains_key("entries").then(|| grids_in("entries")).flatten();
        match entries.into_iter().flatten().rfind(is_some) {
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
    for (name, value) in fields {
        let is_unset = ["", "[]", "{}", "0", "false", "False"].contains(&&**value);
        if (name.ends_with("type") || &**name == "kind") && names_variant(value) {
            add_rules(&mut own, value);
        }
        let name = name.trim_start_matches("is_");
        if !is_unset && RULE_NAMES.split(' ').any(|rule| name.starts_with(rule)) {
            match serde_json::from_value(name.into()) {
                Ok(known) if value.eq_ignore_ascii_case("true") => own.rules.push(known),
                _ => own.name(name),
            }
        }
    }
    Ok(own)
}

/// A `type` is as often `text` or `easy`, so it counts only if it has the name of a rule in it.
pub fn names_variant(text: &str) -> bool {
    let text = with_our_names(&text[..text.floor_char_boundary(80)]);
    let others = "samurai irregular knight consecutive odd greater";
    let is_rule = |word: &str| {
        RULE_NAMES.split(' ').chain(others.split(' ')).any(|rule| word.starts_with(rule))
    };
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
