//! Candidates, and the rules that remove them.

use super::network::{Constraint, Constraints, Demand, MOST_MEMBERS, Network};
use crate::puzzle::{Digit, Grid};
use crate::solve::masks::{balance, is_single, ones, place_singles};
use crate::solve::model::Model;

/// The candidates of a constraint's members.
type Members = [u16; MOST_MEMBERS];

#[derive(Clone)]
pub struct Board {
    /// By variable.
    pub candidates: Vec<u16>,
    /// By constraint, the digits that its members are known to hold.
    held: Vec<u16>,
}

/// The constraint that cannot be met.
pub struct Broken(pub usize);

impl Board {
    pub fn new(model: &Model) -> Self {
        let all = u16::MAX >> (MOST_MEMBERS - model.size.side());
        let candidates = model.givens.iter().map(|given| given.map_or(all, |d| 1 << d.index()));
        Self { candidates: candidates.collect(), held: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.candidates.iter().all(|&digits| is_single(digits))
    }

    /// The grid of a board that is full.
    pub fn grid(&self, model: &Model) -> Grid {
        model.grid(|variable| ones(self.candidates[variable]).next().map(Digit::from_index))
    }

    /// Applies the pending constraints, and those that they disturb, until nothing changes.
    pub fn propagate(
        &mut self,
        network: &Network,
        mut pending: Constraints,
        steps: &mut usize,
    ) -> Result<(), Broken> {
        self.held.resize(network.constraints.len(), 0);
        // Locked candidates cost more and find less, so they wait until all else is done.
        let mut unlocked = Constraints::default();
        loop {
            let (index, holds) = if let Some(index) = pending.pop() {
                unlocked.insert(index);
                (index, self.apply(network, index, &mut pending, steps))
            } else if let Some(index) = unlocked.pop() {
                (index, self.lock(network, index, &mut pending, steps))
            } else {
                return Ok(());
            };
            if !holds {
                return Err(Broken(index));
            }
        }
    }

    fn members(&self, constraint: &Constraint) -> Members {
        let mut members = [0; MOST_MEMBERS];
        for (digits, &variable) in members.iter_mut().zip(&constraint.members) {
            *digits = self.candidates[usize::from(variable)];
        }
        members
    }

    fn apply(
        &mut self,
        network: &Network,
        index: usize,
        pending: &mut Constraints,
        steps: &mut usize,
    ) -> bool {
        let constraint = &network.constraints[index];
        let members = &mut self.members(constraint)[..constraint.members.len()];
        *steps += members.len();
        let holds = match constraint.demand {
            Demand::Combination(sets) => combine(members, sets, &mut self.held[index], steps),
            Demand::Balance { added, difference } => {
                *steps += members.iter().map(|digits| digits.count_ones() as usize).sum::<usize>();
                balance(members, added, difference, network.size.side())
            }
        };
        if holds {
            for (&variable, &digits) in constraint.members.iter().zip(&*members) {
                self.keep(network, variable, digits, pending);
            }
            pending.remove(index);
        }
        holds
    }

    /// A digit that a combination must hold where it overlaps another is in that one too, and in
    /// no other part of it.
    fn lock(
        &mut self,
        network: &Network,
        index: usize,
        pending: &mut Constraints,
        steps: &mut usize,
    ) -> bool {
        let constraint = &network.constraints[index];
        let members = self.members(constraint);
        let placed = members.iter().filter(|&&digits| is_single(digits)).fold(0, |all, d| all | d);
        let wanted = self.held[index] & !placed;
        for overlap in constraint.overlaps.iter().take_while(|_| wanted != 0) {
            let elsewhere = members.iter().enumerate().fold(0, |all, (place, digits)| {
                all | if overlap.shared & 1 << place == 0 { *digits } else { 0 }
            });
            let locked = wanted & !elsewhere;
            *steps += 2;
            if locked == 0 {
                continue;
            }
            if locked & !self.held[overlap.other] != 0 {
                self.held[overlap.other] |= locked;
                pending.insert(overlap.other);
            }
            for place in ones(overlap.beyond) {
                let variable = network.constraints[overlap.other].members[place];
                *steps += 1;
                if self.keep(network, variable, !locked, pending) == 0 {
                    return false;
                }
            }
        }
        true
    }

    /// Leaves a variable only these of its digits, and returns what it has then.
    fn keep(
        &mut self,
        network: &Network,
        variable: u16,
        digits: u16,
        pending: &mut Constraints,
    ) -> u16 {
        let candidates = &mut self.candidates[usize::from(variable)];
        if *candidates & !digits != 0 {
            *candidates &= digits;
            *pending |= &network.watchers[usize::from(variable)];
        }
        *candidates
    }
}

/// Keeps the candidates that some set allows, and adds to `held` the digits that all possible sets
/// have. False if none is possible.
fn combine(members: &mut [u16], sets: &[u16], held: &mut u16, steps: &mut usize) -> bool {
    let offered = members.iter().fold(0, |all, digits| all | digits);
    let placed =
        members.iter().fold(0, |all, &digits| all | if is_single(digits) { digits } else { 0 });
    let needed = *held | placed;
    let (mut allowed, mut common) = ([0; MOST_MEMBERS], u16::MAX);
    *steps += sets.len() / 2;
    for &set in sets.iter().filter(|&&set| set & !offered == 0 && needed & !set == 0) {
        let trial = &mut [0; MOST_MEMBERS][..members.len()];
        trial.iter_mut().zip(&*members).for_each(|(trial, digits)| *trial = digits & set);
        *steps += members.len();
        if place_singles(trial, set) {
            allowed.iter_mut().zip(trial).for_each(|(allowed, digits)| *allowed |= *digits);
            common &= set;
        }
    }
    *held = common;
    members.copy_from_slice(&allowed[..members.len()]);
    allowed[0] != 0
}
