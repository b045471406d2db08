//! Depth-first search.

use arrayvec::ArrayVec;

use super::board::{Board, Until};
use super::branch;
use super::lanes::Parts;
use crate::puzzle::Grid;
use crate::solve::Solutions;

/// The hardest proper puzzles seldom take a thousand guesses. Far more means a sparse grid whose
/// one contradiction is being found again under every unrelated guess.
const MOST_GUESSES: usize = 2_000;

/// `None` if it takes too many guesses, which are counted up from zero.
#[inline(always)]
pub fn solve<P: Parts>(grid: &Grid, guesses: &mut usize) -> Option<Solutions> {
    let mut board = Board::<P>::new(grid);
    // Each guess on the way down decides a cell.
    let mut untried = ArrayVec::<_, 81>::new();
    let mut first: Option<Board<P>> = None;
    while *guesses < MOST_GUESSES {
        // Most puzzles need no guess, so the rules get every chance before the first.
        let until = if *guesses == 0 { Until::NothingChanges } else { Until::SinglesRunOut };
        if board.propagate(until) {
            if let Some(guess) = branch::choose(&board.candidates) {
                untried.push(board.split(guess));
                *guesses += 1;
                continue;
            }
            if let Some(first) = first.replace(board) {
                return Some(Solutions::Several(first.solution(), board.solution()));
            }
        }
        match (untried.pop(), &first) {
            (Some(next), _) => board = next,
            (None, Some(only)) => return Some(Solutions::One(only.solution())),
            (None, None) => return Some(Solutions::None),
        }
    }
    None
}
