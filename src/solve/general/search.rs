//! Depth-first search that guesses where it has lately met most dead ends.
//!
//! That keeps one contradiction from being found again under every unrelated guess. The weights
//! were chosen on generated 16×16 and killer puzzles with no clue or cage to spare.

use itertools::izip;

use super::board::{Board, Broken};
use super::network::Network;
use crate::solve::masks::is_single;
use crate::solve::model::Model;
use crate::solve::{Budget, Solutions};

/// What a dead end adds to the weight of the variable last guessed, of each that the guess
/// decided, and of the members of the broken constraint between them.
const GUESSED: f32 = 2.0;
const DECIDED: f32 = 0.1;
const BROKEN: f32 = 1.0;

/// What is left of a weight after each dead end.
const DECAY: f32 = 0.99;

/// No weight decays below this, so that the number of candidates always counts.
const LEAST_WEIGHT: f32 = 1e-6;

/// A board that is still to be propagated.
struct Branch {
    board: Board,
    guessed: Option<usize>,
}

/// `None` if the budget runs out.
pub fn run(
    model: &Model,
    network: &Network,
    board: Board,
    budget: &mut Budget,
) -> Option<Solutions> {
    let mut weights = vec![1.0; board.candidates.len()];
    let mut untried = vec![Branch { board, guessed: None }];
    let (mut found, mut before) = (Solutions::None, Vec::new());
    while let Some(Branch { mut board, guessed }) = untried.pop().filter(|_| !found.are_several()) {
        let pending = guessed.map_or_else(|| network.all(), |each| network.watchers[each]);
        let mut steps = weights.len();
        before.clone_from(&board.candidates);
        let outcome = board.propagate(network, pending, &mut steps);
        budget.spend(steps)?;

        if let Err(Broken(index)) = outcome {
            let members = &network.constraints[index].members;
            for &member in members {
                weights[usize::from(member)] += BROKEN / members.len() as f32;
            }
            guessed.into_iter().for_each(|variable| weights[variable] += GUESSED);
            for (weight, &old, &new) in izip!(&mut weights, &before, &board.candidates) {
                let blame = if old != new && is_single(new) { DECIDED } else { 0.0 };
                *weight = ((*weight + blame) * DECAY).max(LEAST_WEIGHT);
            }
        } else if let Some(variable) = most_urgent(&board, &weights) {
            let mut made = board.clone();
            made.candidates[variable] = 1 << board.candidates[variable].trailing_zeros();
            board.candidates[variable] &= !made.candidates[variable];
            untried.extend([board, made].map(|board| Branch { board, guessed: Some(variable) }));
        } else {
            found = found.and(board.grid(model));
        }
    }
    Some(found)
}

/// A variable with much weight and few candidates. `None` if the board is full.
fn most_urgent(board: &Board, weights: &[f32]) -> Option<usize> {
    let open = (0..weights.len()).filter(|&variable| !is_single(board.candidates[variable]));
    // Positive floats are ordered as their bits are.
    open.max_by_key(|&variable| {
        (weights[variable] / board.candidates[variable].count_ones().pow(2) as f32).to_bits()
    })
}
