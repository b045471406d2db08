//! Reads the player's digits, and marks the wrong ones.

use super::Options;
use super::belief::ENTRY_IS_RIGHT;
use crate::evidence::Scores;
use crate::puzzle::{Cell, Digit, Grid};

/// Players are mostly right, so the solution's digit wins unless another is this many times
/// likelier from the pixels.
const BENEFIT_OF_DOUBT: f32 = ENTRY_IS_RIGHT / ((1.0 - ENTRY_IS_RIGHT) / 8.0);
/// A wrong digit is called a mistake only if it is this surely there, and this surely that digit.
const CLEARLY_WRITTEN: f32 = 0.8;

/// If no digit is this likely, taking the solution's would be inventing an entry.
const READABLE: f32 = 0.3;

pub struct Played {
    pub entries: Grid,
    pub mistakes: Vec<Cell>,
    pub doubtful: Vec<Cell>,
}

pub fn read(
    scores: &[Scores; 81],
    givens: &Grid,
    solution: Option<&Grid>,
    Options { correct, stated }: Options,
) -> Played {
    let mut played = Played { entries: Grid::EMPTY, mistakes: Vec::new(), doubtful: Vec::new() };
    for cell in Cell::all().filter(|&cell| givens[cell].is_none()) {
        let scores = &scores[cell.index()];
        let Some(seen) = scores.likeliest_digit() else { continue };
        let right = solution.and_then(|solution| solution[cell]);
        if let Some(&entry) = stated.entries.get(&cell) {
            played.entries[cell] = entry;
            played.mistakes.extend(entry.zip(right).filter(|(a, b)| a != b).map(|_| cell));
            continue;
        }
        // A given that was dropped is not thereby the player's.
        let is_entry = scores.handwritten > scores.empty + scores.foreign
            || scores.handwritten > 0.05 && scores.has_digit() > 0.5;
        if !is_entry {
            continue;
        }
        let is_clear = scores.has_digit() * scores.of(seen) >= CLEARLY_WRITTEN;
        let is_plausible = |&right: &Digit| {
            right == seen || correct && scores.of(right) * BENEFIT_OF_DOUBT >= scores.of(seen)
        };
        if correct && scores.of(seen) < READABLE {
            played.doubtful.push(cell);
        } else if let Some(right) = right.filter(is_plausible) {
            played.entries[cell] = Some(right);
            played.doubtful.extend((right != seen).then_some(cell));
        } else if is_clear || !correct {
            played.entries[cell] = Some(seen);
            played.mistakes.extend(right.map(|_| cell));
        } else {
            played.entries[cell] = right.is_none().then_some(seen);
            played.doubtful.push(cell);
        }
    }
    played
}
