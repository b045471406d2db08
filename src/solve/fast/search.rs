//! Depth-first search.

use arrayvec::ArrayVec;

use super::board::{Board, Placement, Until, solution};
use super::branch;
use super::lanes::Lanes;
use crate::puzzle::Grid;
use crate::solve::Solutions;

/// The hardest proper puzzles take a few thousand guesses. Far more means a sparse grid whose
/// one contradiction is being found again under every unrelated guess.
const GUESSES_BEFORE_PROBING: u32 = 8_000;

#[inline(always)]
pub fn solve<V: Lanes>(grid: &Grid) -> Solutions {
    let mut board = Board::<V>::new(grid);
    // Each guess on the way down decides a cell.
    let mut untried = ArrayVec::<_, 81>::new();
    let mut found = Solutions::None;
    let mut guesses = 0_u32;
    loop {
        // Most puzzles need no guess, so the rules get every chance before the first.
        let until = if guesses == 0 { Until::NothingChanges } else { Until::SinglesRunOut };
        if board.propagate(until) && (guesses < GUESSES_BEFORE_PROBING || probe(&mut board)) {
            let candidates = board.candidates();
            if let Some(guess) = branch::choose(&candidates) {
                let (made, ruled_out) = board.split(guess);
                untried.push(ruled_out);
                board = made;
                guesses = guesses.saturating_add(1);
                continue;
            }
            found = found.and(solution(&candidates));
        }
        match untried.pop() {
            Some(next) if !found.are_several() => board = next,
            _ => return found,
        }
    }
}

/// Tries every candidate and drops those that fail at once. False if the board itself does.
#[inline(always)]
fn probe<V: Lanes>(board: &mut Board<V>) -> bool {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for index in 0..729 {
            let (band, digit, bit) = (index / 243, index / 27 % 9, (index % 27) as u32);
            if board.candidates()[band][digit] >> bit & 1 == 0 {
                continue;
            }
            let (mut made, ruled_out) = board.split(Placement { band, digit, bit });
            if !made.propagate(Until::NothingChanges) {
                (*board, has_changed) = (ruled_out, true);
                if !board.propagate(Until::NothingChanges) {
                    return false;
                }
            }
        }
    }
    true
}
