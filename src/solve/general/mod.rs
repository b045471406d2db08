//! Constraint propagation and backtracking for any layout, with a bitmask of digits for each cell.

mod board;
mod network;
mod search;

use super::model::Model;
use super::{Budget, Solutions};
use crate::puzzle::{Grid, Layout};
use board::Board;
use network::Network;

/// The steps that building the model and its network is worth, for each variable.
const SET_UP_STEPS: usize = 30;

/// The same for finding the constraints that those imply.
const IMPLICATION_STEPS: usize = 500;

/// `None` if the budget runs out.
pub fn solve(layout: &Layout, grid: &Grid, budget: &mut Budget) -> Option<Solutions> {
    let model = Model::new(layout, grid);
    let variables = model.as_ref().map_or(layout.size().area(), |model| model.givens.len());
    budget.spend(variables * SET_UP_STEPS)?;
    let Some(model) = model else { return Some(Solutions::None) };

    // The explicit rules settle most readings, and most of all wrong ones, so they go first.
    let mut network = Network::new(&model);
    let (mut board, mut steps) = (Board::new(&model), 0);
    let outcome = board.propagate(&network, network.all(), &mut steps);
    budget.spend(steps)?;
    if outcome.is_err() {
        return Some(Solutions::None);
    }
    if board.is_full() {
        return Some(Solutions::One(board.grid(&model)));
    }

    budget.spend(variables * IMPLICATION_STEPS)?;
    if !network.add_implied(&model) {
        return Some(Solutions::None);
    }
    search::run(&model, &network, board, budget)
}
