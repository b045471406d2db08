//! What was found, in words.

use super::{Advice, next_step};
use crate::puzzle::{Digit, Grid, Layout, Symbols};
use crate::solve::Notation;
use crate::{Reading, Reveal};

/// A line each for the breaches of the rules, all that the rules overruled, what the pencil marks
/// are taken to be, how the player is doing, and the hint.
///
/// `reveal` is what the reading was [restricted](Reading::restrict) to.
pub fn remarks(reading: &Reading, reveal: Reveal) -> Vec<String> {
    let symbols = reading.layout().symbols();
    let corrected = reading.corrected.iter().map(|fix| {
        let (seen, used) = (content(fix.seen, symbols), content(fix.used, symbols));
        format!("Corrected {}: it looked {seen}, but the rules need it {used}.", fix.cell)
    });
    let progress = Advice::for_player(reading, reveal).map(|advice| advice.to_string());
    let mut lines = breaches(reading.layout(), &reading.givens);
    lines.extend(corrected.chain(reading.corrected_layout.iter().map(ToString::to_string)));
    lines.extend(
        reading
            .notation
            .map(|notation| assumption(notation).to_owned())
            .into_iter()
            .chain(progress),
    );
    if !reading.mistakes.is_empty() && !reading.mark_mistakes.is_empty() {
        lines.push(Advice::FixMarks { cells: reading.mark_mistakes.clone() }.to_string());
    }
    lines.extend(next_step(reading));
    lines
}

fn assumption(notation: Notation) -> &'static str {
    match notation {
        Notation::Full => "Your pencil marks are taken to be full: every candidate that is left.",
        Notation::Partial => {
            "Your pencil marks are taken to be partial, so they are not checked or used."
        }
        Notation::Illegible => {
            "Too many pencil marks are hard to read, so they are not checked or used."
        }
    }
}

/// A clause for each fault of the layout, each conflict among the givens, and each cage that they
/// fill and miss the sum of.
pub fn breaches(layout: &Layout, givens: &Grid) -> Vec<String> {
    let faults = layout.faults().into_iter().map(|fault| fault.to_string());
    let conflicts = layout.conflicts(givens).into_iter();
    let conflicts = conflicts.map(|conflict| conflict.describe(layout.symbols()));
    let missed = layout.cages().iter().filter_map(|cage| {
        let total: u32 = cage
            .cells
            .iter()
            .map(|&cell| Some(u32::from(givens[cell]?.get())))
            .sum::<Option<_>>()?;
        let (first, sum) = (cage.cells[0], cage.sum);
        (total != u32::from(sum))
            .then(|| format!("the cage at {first} adds up to {total}, not {sum}"))
    });
    faults.chain(conflicts).chain(missed).collect()
}

/// A digit as the puzzle prints it, or `empty`.
pub fn content(content: Option<Digit>, symbols: Symbols) -> String {
    content.map_or_else(|| "empty".into(), |digit| symbols.name(digit))
}
