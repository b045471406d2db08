//! Joins five records that each say only that they are part of a samurai.

use std::collections::VecDeque;

use crate::puzzle::text::{Item, Puzzle, TextError, TextErrorKind};
use crate::puzzle::{Grid, LayoutError, Samurai};

const GRIDS: usize = Samurai::OFFSETS.len();

pub fn is_named(item: &Item) -> bool {
    item.field("rules").is_some_and(|rules| rules.to_lowercase().contains("samurai"))
}

/// The grids at the front that still lack the others.
fn loose(found: &VecDeque<Item>) -> impl Iterator<Item = &Puzzle> {
    found.iter().take(GRIDS).map_while(|item| {
        let puzzle = item.variant.as_ref()?.puzzle.as_ref().ok()?;
        (puzzle.layout().samurai().is_none() && is_named(item)).then_some(puzzle)
    })
}

/// Whether the items so far are the start of one.
pub fn is_waiting(found: &VecDeque<Item>) -> bool {
    found.len() < GRIDS && loose(found).count() == found.len()
}

pub fn join_first(found: &mut VecDeque<Item>) {
    let parts: Vec<&Puzzle> = loose(found).collect();
    if parts.is_empty() {
        return;
    }
    let (count, joined) = (parts.len(), joined(&parts));
    for (place, item) in found.range_mut(..count).enumerate() {
        let error = |cause| TextError::of_kind(TextErrorKind::Malformed, item.line, cause);
        let puzzle = joined.as_ref().map(|all| all[place].clone()).map_err(error);
        *item = item.clone().or_variant(puzzle);
    }
}

fn joined(puzzles: &[&Puzzle]) -> Result<Vec<Puzzle>, String> {
    let all: [&Puzzle; GRIDS] = puzzles.try_into().map_err(|_| {
        format!("a samurai is five grids in a row, and this one has {}", puzzles.len())
    })?;
    // A clue in a shared box need be written in only one of its grids.
    let mut givens: [Grid; GRIDS] = all.map(|puzzle| puzzle.givens);
    Samurai::new(0, &givens).map_err(|cause| cause.to_string())?;
    for (from, to) in itertools::iproduct!(0..GRIDS, 0..GRIDS) {
        for (cell, digit) in all[from].givens.filled() {
            if let Some(twin) = Samurai::translate(cell, from, to)
                && *givens[to][twin].get_or_insert(digit) != digit
            {
                let (from, to) = (from + 1, to + 1);
                return Err(format!(
                    "{cell} of the samurai's grid {from} is {twin} of grid {to}, yet they differ"
                ));
            }
        }
    }
    let part = |(place, puzzle): (usize, &Puzzle)| {
        let layout = puzzle.layout().clone().with_samurai(Samurai::new(place, &givens)?)?;
        Ok(Puzzle { givens: givens[place], ..puzzle.clone() }
            .laid_out(layout, puzzle.unknown_rules().into()))
    };
    let parts: Result<_, LayoutError> = all.into_iter().enumerate().map(part).collect();
    parts.map_err(|cause| cause.to_string())
}
