//! A record of JSON or CSV: one field holds the puzzle, and others may add to it.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::draft::{Cells, Draft, Fields};
use super::error::Place;
use super::fields::{Beside, rank};
use super::lines::Passage;
use super::stated::constraints;
use super::token::Token;
use crate::puzzle::Size;

const NO_FIELD: &str = "no puzzle under \"puzzle\", \"board\", \"grid\" or \"givens\"; if this is \
                        an app's own save, export the puzzle as 81 digits or scan a screenshot";

/// Reads the text of a field, as a file is read.
pub type ReadField<'a> = &'a dyn Fn(&Passage) -> Vec<Draft>;

/// A record's fields, and an error if two of one name differ in something that is read.
pub fn gather(
    members: impl Iterator<Item = (Arc<str>, String)>,
    place: Place,
) -> (Fields, Option<Draft>) {
    let is_read = |name: &Arc<str>, text: &String| {
        let alone = Fields::from([(Arc::clone(name), text.clone())]);
        Beside::of(name).may_be_in(name, text)
            || rank(name).is_some() && text.len() >= 16
            || ["marks", "status"].contains(&&**name)
            || constraints(&alone) != Ok(Default::default())
    };
    let (mut fields, mut twice) = (Fields::new(), None);
    for (name, text) in members {
        if let Some(old) = fields.get(&name).filter(|old| twice.is_none() && **old != text)
            && (is_read(&name, old) || is_read(&name, &text))
        {
            let cause = format!("this record has two different fields named {name:?}; keep one");
            twice = Some(Draft::failed(place.error(cause)));
        }
        fields.insert(name, text);
    }
    twice.iter_mut().for_each(|draft| draft.fields.push(fields.clone().into()));
    (fields, twice)
}

/// `grids_in` reads the field of a name, if the record has one. None is read twice, since records nest.
pub fn read(
    fields: Fields,
    grids_in: impl Fn(&str) -> Option<Vec<Draft>>,
    place: Place,
) -> Vec<Draft> {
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
    let mut unpaired = Vec::new();
    for (beside, name, _) in others.sorted() {
        let grids = take(name).or_else(|| grids_in(name)).unwrap_or_default();
        unpaired.extend(pair(&mut drafts, grids, beside, [first, name], place));
    }
    if let ([only], Some(marks)) = (&mut drafts[..], fields.get("marks"))
        && marks.starts_with('{')
    {
        match serde_json::from_str(marks) {
            Ok(marks) => only.marks = marks,
            Err(_) => only.cells = Err(place.error("marks are written like {\"r1c2\": \"139\"}")),
        }
    }
    drafts.extend(unpaired);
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

/// Adds the grids of another field to the puzzles. Lists that cannot be paired give an error.
fn pair(
    puzzles: &mut [Draft],
    mut grids: Vec<Draft>,
    beside: Beside,
    names @ [first, second]: [&str; 2],
    place: Place,
) -> Option<Draft> {
    let is_stated = |grid: &Draft| is_some(grid) || !grid.answers.is_empty();
    // Or the label beside a failed prediction would stand in for it.
    let failure = || (second == "prediction").then(|| Draft::empty(place, "there is no puzzle"));
    let count = grids.len();
    if count > 1 && count == puzzles.len() {
        let key = |draft: &Draft| draft.fields.last()?.get("file").cloned();
        let places: HashMap<_, _> = puzzles.iter().map(key).zip(0..).collect();
        grids.sort_by_cached_key(|grid| places.get(&key(grid)).filter(|_| places.len() == count));
        let grids = grids.into_iter().map(|grid| Some(grid).filter(is_stated).or_else(failure));
        for (puzzle, grid) in puzzles.iter_mut().zip(grids) {
            grid.into_iter().for_each(|grid| beside.add(puzzle, grid, names));
        }
        return None;
    }
    grids.retain(is_stated);
    grids.extend(failure().filter(|_| grids.is_empty()));
    // A question may show examples first, whereas a list's items have their places as fields.
    if let [earlier @ .., puzzle] = puzzles
        && earlier.first().is_none_or(|it| it.fields.is_empty())
    {
        // A reply may repeat the puzzle, so only the last grid of each text counts.
        let text = |grid: &Draft| grid.fields.first().map(Arc::as_ptr);
        for (_, grids) in &grids.into_iter().chunk_by(text) {
            grids.last().into_iter().for_each(|grid| beside.add(puzzle, grid, names));
        }
        return None;
    }
    let is_vague = matches!(beside, Beside::Grid | Beside::Unknown);
    let cause = format!(
        "{first:?} has {} items and {second:?} has {count}, so they cannot be paired",
        puzzles.len()
    );
    let has_grid = grids.iter().any(|grid| Size::of_area(grid.count()).is_some() || !is_vague);
    has_grid.then(|| Draft::failed(place.error(cause)))
}

fn is_some(draft: &Draft) -> bool {
    !draft.has_no_puzzle() && !lacks_field(draft)
}

/// Whether it comes of a record that has no field for a puzzle.
pub fn lacks_field(draft: &Draft) -> bool {
    draft.cells.as_ref().is_err_and(|error| error.cause.ends_with(NO_FIELD))
}
