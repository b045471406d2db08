//! What was found, in words.

use super::{Advice, next_step};
use crate::puzzle::Digit;
use crate::{Reading, Reveal, Status};

/// A status in a few words, in lower case.
pub fn headline(status: Status) -> &'static str {
    match status {
        Status::Solved => "solved",
        Status::Uncertain => "uncertain: rival readings give different answers",
        Status::Conflict => "not valid: the givens break the rules",
        Status::NoSolution => "no solution, though no rule is broken",
        Status::MultipleSolutions => "several solutions",
    }
}

/// A line each for the conflicts, the overruled givens, how the player is doing, and the hint.
///
/// `reveal` is what the reading was [restricted](Reading::restrict) to.
pub fn remarks(reading: &Reading, reveal: Reveal) -> Vec<String> {
    let content = |content: Option<Digit>| content.map_or("empty".into(), |d| d.to_string());
    let conflicts = reading.conflicts.iter().map(ToString::to_string);
    let corrected = reading.corrected.iter().map(|fix| {
        let (seen, used) = (content(fix.seen), content(fix.used));
        format!("Corrected {}: it looked {seen}, but the rules need it {used}.", fix.cell)
    });
    let progress = Advice::for_player(reading, reveal).map(|advice| advice.to_string());
    conflicts.chain(corrected).chain(progress).chain(next_step(reading)).collect()
}
